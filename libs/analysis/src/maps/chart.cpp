#include "maps/chart.hpp"

#include "maps/flood.hpp"
#include "maps/spreads.hpp"

namespace skulk::analysis {
namespace {

void map_watch(const World& world, const Lattice& lattice, Maps& maps) {
  Flood flood(world, lattice, {});
  const Tick ticks = world.level().last_tick() + 1;
  for (NodeId node = 0; node < lattice.nodes().size(); ++node) {
    Tick watched = ticks;
    for (auto [id, end] = flood.refuges_of(node); id != end; ++id)
      watched -= flood[id].stay.last + 1 - flood[id].stay.first;
    const std::size_t cell = lattice.nodes()[node].cell;
    maps.watched[cell] = static_cast<float>(watched) / static_cast<float>(ticks);
    maps.is_safe[cell] = watched == 0;
  }
}

/// The safe cells that a guard sees once these have fired.
std::vector<std::size_t> safe_no_more(const World& world, const Lattice& lattice, const Maps& maps,
                                      const std::vector<Firing>& firings) {
  std::vector<std::size_t> cells;
  if (firings.empty()) return cells;
  Flood flood(world, lattice, firings);
  for (const Lattice::Node& node : lattice.nodes()) {
    if (maps.is_safe[node.cell] &&
        !flood.timeline().unseen(node.at, firings.front().tick, node.at, world.level().last_tick()))
      cells.push_back(node.cell);
  }
  return cells;
}

void map_heat(std::span<const Route* const> routes, Maps& maps) {
  std::vector<int> counts(maps.grid.size());
  std::vector<const Route*> last_counted(maps.grid.size());
  for (const Route* route : routes) {
    for (std::size_t i = 1; i < route->size(); ++i) {
      const Segment leg{(*route)[i - 1].at, (*route)[i].at};
      const int parts = static_cast<int>(3 * length(leg.span()) / maps.grid.cell) + 1;
      for (int part = 0; part <= parts; ++part) {
        const std::size_t cell = maps.grid.number_at(lerp(leg.from, leg.to, 1.0 * part / parts));
        counts[cell] += last_counted[cell] == route ? 0 : 1;
        last_counted[cell] = route;
      }
    }
  }
  for (std::size_t cell = 0; cell < counts.size() && !routes.empty(); ++cell)
    maps.heat[cell] = static_cast<float>(counts[cell]) / static_cast<float>(routes.size());
}

}  // namespace

Maps chart(const Inquirer& inquirer, const std::vector<const Route*>& plans, std::span<const Route* const> sampled) {
  const World& world = inquirer.world();
  const Lattice lattice(world);
  Maps maps;
  maps.grid = lattice.grid();
  const std::size_t cells = maps.grid.size();
  maps.is_floor = maps.is_safe = std::vector<bool>(cells);
  maps.watched = maps.heat = std::vector<float>(cells);
  maps.winning.resize(cells);
  maps.spreads.resize(plans.size());
  for (const Lattice::Node& node : lattice.nodes()) maps.is_floor[node.cell] = true;

  std::vector<std::function<void()>> jobs;
  for (std::size_t i = 0; i < plans.size(); ++i) {
    jobs.emplace_back([&, i] {
      if (i == 0 || inquirer.has_time()) maps.spreads[i] = spread_of(world, lattice, *plans[i]);
    });
  }
  if (plans.empty()) jobs.emplace_back([&] { maps.spreads = spreads_without_route(world, lattice, maps.stopped_by); });
  jobs.emplace_back([&] { map_watch(world, lattice, maps); });
  jobs.emplace_back([&] { map_heat(sampled, maps); });
  run_all(jobs);
  maps.spreads.erase(
      std::find_if(maps.spreads.begin(), maps.spreads.end(), [](const Spread& s) { return s.reachable.empty(); }),
      maps.spreads.end());

  std::vector<std::vector<std::size_t>> exposed(maps.spreads.size());
  jobs.clear();
  for (std::size_t i = 0; i < exposed.size(); ++i)
    jobs.emplace_back([&, i] { exposed[i] = safe_no_more(world, lattice, maps, maps.spreads[i].firings); });
  run_all(jobs);
  for (std::size_t i = 0; i < exposed.size(); ++i) {
    for (const std::size_t cell : exposed[i]) maps.is_safe[cell] = false;
    const Timetable& winning = maps.spreads[i].winning;
    for (std::size_t cell = 0; cell < winning.size(); ++cell)
      maps.winning[cell].insert(maps.winning[cell].end(), winning[cell].begin(), winning[cell].end());
  }
  tidy(maps.winning);
  return maps;
}

}  // namespace skulk::analysis

#include "maps/chart.hpp"

#include "maps/flood.hpp"
#include "maps/spreads.hpp"
#include "maps/timetables.hpp"

namespace skulk::analysis {
namespace {

void map_heat(std::span<const Route* const> routes, Maps& maps) {
  std::vector<int> counts(maps.grid.size());
  std::vector<const Route*> last_counted(maps.grid.size());
  for (const Route* route : routes) {
    for (std::size_t i = 1; i < route->size(); ++i) {
      if (!(*route)[i - 1].take.empty()) continue;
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

/// Maps that say nothing yet.
Maps blank_maps(const MapGrid& grid) {
  Maps maps;
  maps.grid = grid;
  maps.is_floor = maps.is_safe = std::vector<bool>(grid.size());
  maps.watched = maps.heat = std::vector<float>(grid.size());
  maps.winning.resize(grid.size());
  maps.has_watch = false;
  return maps;
}

/// Leaves being seen as the only reason why a player could not be at a place.
void leave_only_sight(Level& level) {
  open_gates(level);
  std::erase_if(level.walls, [](const Wall& wall) { return wall.blocks == Blocks::kStanding; });
  if (level.player.takedown) level.player.takedown->leaves_bodies = false;
}

class Charter {
 public:
  Charter(const Inquirer& inquirer, const Lattice& lattice)
      : keeper_(inquirer.keeper()),
        world_(inquirer.world()),
        open_world_(world_.mobility().gates().empty() && !world_.rules().has_moves() ? world_
                                                                                     : inquirer.with(leave_only_sight)),
        lattice_(lattice),
        maps_(blank_maps(lattice.grid())),
        is_safe_(maps_.is_safe) {}

  Maps run(const std::vector<const Route*>& plans, std::span<const Route* const> sampled) {
    for (const Lattice::Node& node : lattice_.nodes()) maps_.is_floor[node.cell] = true;
    bool has_calm_watch = false;
    Jobs jobs = spread_jobs(plans);
    jobs.emplace_back([&] { has_calm_watch = finishes([&] { map_calm_watch(); }); });
    jobs.emplace_back([&] { map_heat(sampled, maps_); });
    keeper_.run_all(jobs);
    std::vector<Spread>& spreads = maps_.spreads;
    spreads.erase(std::find_if(spreads.begin(), spreads.end(), [](const Spread& s) { return s.reachable.empty(); }),
                  spreads.end());

    std::vector<Future> futures;
    for (std::size_t i = 0; i < std::max(plans.size(), spreads.size()); ++i)
      futures.push_back(i < plans.size() ? future_of(world_, *plans[i]) : Future{spreads[i].firings});
    if (has_calm_watch && (!futures.empty() || world_.level().distractions.empty())) finish_watch(futures);
    for (std::size_t i = 0; i < std::min(plans.size(), spreads.size()); ++i)
      maps_.winning = united(maps_.winning, spreads[i].winning);
    return std::move(maps_);
  }

 private:
  Jobs spread_jobs(const std::vector<const Route*>& plans) {
    maps_.spreads.resize(plans.size());
    Jobs jobs;
    for (std::size_t i = 0; i < plans.size(); ++i) {
      jobs.emplace_back([this, i, plan = plans[i]] {
        finishes([&] { maps_.spreads[i] = spread_of(world_, lattice_, *plan, for_spreads_); });
      });
    }
    if (!plans.empty()) return jobs;
    return {[this] {
      finishes([&] { maps_.spreads = spreads_without_route(world_, lattice_, for_spreads_, maps_.stopped_by); });
    }};
  }

  void map_calm_watch() {
    watched_ = calm_watch(open_world_);
    for (const Lattice::Node& node : lattice_.nodes()) is_safe_[node.cell] = watched_[node.cell] == 0;
    if (!world_.level().has(Ability::kCrouch)) return;
    Level upright = open_world_.level();
    upright.take_away(Ability::kCrouch);
    watched_standing_ = calm_watch(World(std::move(upright), open_world_));
  }

  std::vector<float> calm_watch(const World& world) {
    std::vector<float> shares(lattice_.grid().size());
    Flood flood(world, lattice_, {}, for_watch_);
    const Tick ticks = world.level().last_tick() + 1;
    for (NodeId node = 0; node < lattice_.nodes().size(); ++node) {
      Tick watched = ticks;
      for (auto [id, end] = flood.intervals_of(node); id != end; ++id)
        watched -= flood[id].ticks.last + 1 - flood[id].ticks.first;
      shares[lattice_.nodes()[node].cell] = static_cast<float>(watched) / static_cast<float>(ticks);
    }
    return shares;
  }

  /// The safe cells that a guard sees in another future.
  std::vector<std::size_t> safe_no_more(const Future& future) {
    std::vector<std::size_t> cells;
    if (future.firings.empty() && future.objectives.empty()) return cells;
    Tick parting = future.firings.empty() ? world_.level().last_tick() : future.firings.front().tick;
    for (const Occurrence done : future.objectives) parting = std::min(parting, done.tick);
    Flood flood(open_world_, lattice_, future, for_watch_);
    for (NodeId node = 0; node < lattice_.nodes().size(); ++node) {
      const std::size_t cell = lattice_.nodes()[node].cell;
      if (is_safe_[cell] && !flood.is_safe_after(node, parting)) cells.push_back(cell);
    }
    return cells;
  }

  /// No cell is called safe until it has been tested in all of these futures.
  void finish_watch(const std::vector<Future>& futures) {
    std::vector<std::optional<std::vector<std::size_t>>> exposed(futures.size());
    Jobs jobs;
    for (std::size_t i = 0; i < futures.size(); ++i)
      jobs.emplace_back([&, i] { finishes([&] { exposed[i] = safe_no_more(futures[i]); }); });
    keeper_.run_all(jobs);
    for (const std::optional<std::vector<std::size_t>>& cells : exposed) {
      if (!cells) return;
      for (const std::size_t cell : *cells) is_safe_[cell] = false;
    }
    maps_.watched = std::move(watched_);
    maps_.watched_standing = std::move(watched_standing_);
    maps_.is_safe = std::move(is_safe_);
    maps_.has_watch = true;
  }

  const TimeKeeper& keeper_;
  const World& world_;
  World open_world_;  // A place in a closed gate is not watched for that.
  const Lattice& lattice_;
  Maps maps_;
  std::vector<float> watched_;  // These three go into the maps when they are finished.
  std::vector<float> watched_standing_;
  std::vector<bool> is_safe_;
  Allowance for_spreads_{keeper_};
  Allowance for_watch_{keeper_};
};

}  // namespace

Maps chart(const Inquirer& inquirer, const std::vector<const Route*>& plans, std::span<const Route* const> sampled) {
  Allowance allowance(inquirer.keeper());
  std::optional<Lattice> lattice;
  finishes([&] { lattice.emplace(inquirer.world(), allowance); });
  if (lattice) return Charter(inquirer, *lattice).run(plans, sampled);
  const Box& bounds = inquirer.world().mobility().floor().bounds();
  return blank_maps({bounds.low, std::max(bounds.size().x, bounds.size().y), 1, 1});
}

}  // namespace skulk::analysis

#include "route_board.hpp"

#include <bit>
#include <utility>

#include "search/targets.hpp"
#include "skulk/solve/polish.hpp"
#include "skulk/world/verify.hpp"

namespace skulk::solver {

RouteBoard::RouteBoard(const World& world, Tick lag)
    : world_(world),
      last_tick_(world.level().last_tick() - lag),
      undisturbed_(world, meter_, lag),
      furthest_{outset(world).tick, outset(world).at, {}} {
  if (const auto required = world.rules().required(); !required.empty())
    furthest_.making_for = world.rules().objective_of(required.front());
}

RouteBoard::RouteBoard(RouteBoard& whole, std::span<const CrewId> crews)
    : whole_(whole),
      world_(whole.world_),
      last_tick_(whole.last_tick_),
      undisturbed_(whole.undisturbed_),
      furthest_(whole.furthest_) {
  for (std::size_t i = 0; i < world_.guards().crews().size(); ++i) {
    const auto crew = static_cast<CrewId>(i);
    if (std::find(crews.begin(), crews.end(), crew) == crews.end()) undisturbed_.ignore(crew);
  }
}

std::shared_ptr<MarkedRoadmap> RouteBoard::roadmap(double spacing) {
  std::shared_ptr<MarkedRoadmap> marked = whole_.roadmaps_[spacing].lock();
  if (marked) return marked;
  whole_.roadmaps_[spacing] = marked = std::make_shared<MarkedRoadmap>(MarkedRoadmap{{world_, spacing}, nullptr});
  meter() += cost::kNode * static_cast<Work>(marked->roadmap.size());
  if (marked->roadmap.size() <= tuning::kNodesWorthKeeping) whole_.small_roadmaps_.push_back(marked);
  return marked;
}

bool RouteBoard::keep(Route route) {
  if (route.back().tick > deadline()) return false;
  if (is_whole()) {
    meter_ += cost::kGuardTick * route.back().tick * std::ssize(world_.level().guards);
    if (verify(world_, route, CloseCalls::kAgainstRoute)) return false;
  }
  best_ = std::move(route);
  return true;
}

bool RouteBoard::submit(const Route& route, std::optional<Tick> timed_use) {
  if (!is_whole() || !world_.rules().opening().empty()) return keep(route);
  if (!timing || !timed_use) return keep(polish(world_, undisturbed_, route)) || keep(route);
  if (!wants(timed_use) || !keep(route)) return false;
  timing->open.erase(*timed_use);
  timing->won[*timed_use] = std::exchange(best_, {});
  return true;
}

double lateness_rank(const Level& level, Tick delay, bool after_gap) {
  if (delay <= 0) return 0;
  const auto coarsest = static_cast<Tick>(std::bit_floor(static_cast<unsigned>(Seconds{4} / level.tick) | 1));
  const Tick spacing = after_gap ? coarsest : std::min(delay & -delay, coarsest);
  return (1 + static_cast<double>(delay) / coarsest / 2) * coarsest / spacing;
}

}  // namespace skulk::solver

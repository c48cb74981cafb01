#include "route_board.hpp"

#include <bit>
#include <utility>

#include "skulk/solve/polish.hpp"
#include "skulk/world/verify.hpp"

namespace skulk::solver {

RouteBoard::RouteBoard(const World& world, Tick lag)
    : world_(world),
      last_tick_(world.level().last_tick() - lag),
      undisturbed_(world, meter_, lag),
      furthest_{0, world.level().player.start, {}} {
  if (const auto required = world.rules().required(); !required.empty())
    furthest_.making_for = world.rules().objective_of(required.front());
}

bool RouteBoard::keep(Route route) {
  if (route.back().tick > deadline()) return false;
  meter_ += cost::kGuardTick * route.back().tick * std::ssize(world_.level().guards);
  if (verify(world_, route, CloseCalls::kAgainstRoute)) return false;
  best_ = std::move(route);
  return true;
}

bool RouteBoard::submit(const Route& route, std::optional<Tick> timed_use) {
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

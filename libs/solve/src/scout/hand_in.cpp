#include "scout/hand_in.hpp"

#include "skulk/world/mobility.hpp"

namespace skulk::solver {
namespace {

/// Ends the last run at its first tick in the goal.
void stop_at_rim(const Disc& goal, Route& route) {
  if (route.size() < 2 || !route.back().use.empty() || route[route.size() - 2].at == route.back().at) return;
  const Keyframe& from = route[route.size() - 2];
  Keyframe& end = route.back();
  const double share_inside = (goal.radius - 2 * tolerance::kRouteMargin) / distance(from.at, end.at);
  const auto saved = static_cast<Tick>(std::clamp(share_inside, 0.0, 1.0) * (end.tick - from.tick));
  end = {end.tick - saved, position_between(from, end, end.tick - saved)};
  if (end.tick == from.tick) route.pop_back();
}

/// Whether the route would still go unseen without one of its uses.
bool has_needless_use(Futures& futures, const Route& route, FutureId future) {
  const std::vector<Occurrence> uses = futures.history_of(future);
  for (const Occurrence& left_out : uses) {
    FutureId without = FutureId::kUndisturbed;
    for (const Occurrence& use : uses) without = &use == &left_out ? without : futures.after(without, use);
    Timeline& timeline = futures.timeline(without);
    const auto is_seen = [&](const Keyframe& a, const Keyframe& b) {
      return b.tick > left_out.tick && !timeline.unseen(a.at, a.tick, b.at, b.tick);
    };
    if (std::adjacent_find(route.begin(), route.end(), is_seen) == route.end()) return true;
  }
  return false;
}

}  // namespace

void hand_in(RouteBoard& board, Futures& futures, Route route, FutureId future) {
  stop_at_rim(board.world().level().goal, route);
  // It needs polishing only if it goes out of its way for nothing.
  if (has_needless_use(futures, route, future)) {
    board.submit(route);
  } else {
    board.keep(std::move(route));
  }
}

}  // namespace skulk::solver

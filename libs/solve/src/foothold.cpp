#include <tbb/task_arena.h>

#include "exact_bounds.hpp"
#include "lanes.hpp"
#include "search/roadmap.hpp"

namespace skulk {
namespace {

using namespace solver;

/// The search for a route does not set out if walls cut off a target, so this finds the nearest place to it.
std::optional<Foothold> nearest_to_what_is_cut_off(const World& world) {
  const Level& level = world.level();
  Roadmap roadmap(world, first_spacing(world));
  roadmap.link(roadmap.size());
  const std::vector<Tick> ticks = roadmap.ticks_to(std::vector{roadmap.start()});
  const auto is_reached = [&](NodeId node) { return ticks[node] <= level.last_tick(); };
  for (std::size_t i = 0; i <= level.objectives.size(); ++i) {
    const bool is_goal = i == level.objectives.size();
    const Disc& area = is_goal ? level.goal : level.objectives[i].area;
    const std::vector<NodeId> inside = roadmap.nodes_in(area);
    if (std::any_of(inside.begin(), inside.end(), is_reached)) continue;
    NodeId nearest = roadmap.start();
    const auto gap = [&](NodeId node) { return distance_squared(roadmap.place(node), area.centre); };
    for (NodeId node = 0; node < roadmap.size(); ++node)
      nearest = is_reached(node) && gap(node) < gap(nearest) ? node : nearest;
    return Foothold{ticks[nearest], roadmap.place(nearest),
                    is_goal ? std::nullopt : std::optional(static_cast<ObjectiveId>(i))};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Foothold> furthest_foothold(const World& world) {
  return furthest_foothold(world, [] { return true; });
}

std::optional<Foothold> furthest_foothold(const World& world, const std::function<bool()>& keep_going) {
  if (is_seen_at_start(world)) return std::nullopt;
  if (world.level().guards.empty() && keep_going()) {
    if (const std::optional<Foothold> nearest = nearest_to_what_is_cut_off(world)) return nearest;
  }
  RouteBoard board(world);
  Lane lane = route_lane(board, false);
  constexpr Work kPatience = 10 * kMillisecond;
  Work last_gain = 0;
  tbb::task_arena(1).execute([&] {
    while (!lane.finished() && board.best().empty() && lane.spent() < kPatience + 2 * last_gain && keep_going()) {
      const Tick nearest = board.ticks_to_win();
      lane.take_turn();
      if (board.ticks_to_win() < nearest) last_gain = std::min(lane.spent(), 20 * kPatience);
    }
  });
  return board.furthest();
}

}  // namespace skulk

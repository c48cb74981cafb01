#include <tbb/task_arena.h>

#include "exact_bounds.hpp"
#include "portfolio.hpp"
#include "search/roadmap.hpp"
#include "tuning.hpp"

namespace skulk {
namespace {

using namespace solver;

/// The search for a route does not set out if walls cut off a target, so this finds the nearest place to it.
std::optional<Foothold> nearest_to_what_is_cut_off(const World& world) {
  const Level& level = world.level();
  Roadmap roadmap(world, first_spacing(world));
  roadmap.connect(roadmap.size());
  const std::vector<Tick> ticks = roadmap.ticks_to(std::vector{roadmap.start()});
  const auto is_reached = [&](NodeId node) { return ticks[node] <= level.last_tick(); };
  const Rules& rules = world.rules();
  for (std::size_t i = 0; i <= rules.required().size(); ++i) {
    const bool is_goal = i == rules.required().size();
    const Area& area = is_goal ? rules.goal() : rules[rules.required()[i]].area;
    const std::vector<NodeId> inside = roadmap.nodes_in(area);
    if (std::any_of(inside.begin(), inside.end(), is_reached)) continue;
    NodeId nearest = roadmap.start();
    const auto gap = [&](NodeId node) { return distance_squared(roadmap.place(node), area.centre); };
    for (NodeId node = 0; node < roadmap.size(); ++node)
      nearest = is_reached(node) && gap(node) < gap(nearest) ? node : nearest;
    return Foothold{ticks[nearest], roadmap.place(nearest),
                    is_goal ? std::nullopt : rules.objective_of(rules.required()[i])};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Foothold> furthest_foothold(const World& world) {
  return furthest_foothold(world, [] { return true; });
}

std::optional<Foothold> furthest_foothold(const World& world, const std::function<bool()>& keep_going) {
  if (is_seen_at_start(world)) return std::nullopt;
  if (world.level().guards.empty() && is_fixed(world) && keep_going()) {
    if (const std::optional<Foothold> nearest = nearest_to_what_is_cut_off(world)) return nearest;
  }
  RouteBoard board(world);
  Scheduler scheduler = route_scheduler(board, false);
  Work last_gain = 0;
  tbb::task_arena(1).execute([&] {
    while (!scheduler.finished() && board.best().empty() &&
           scheduler.spent() < tuning::kFootholdPatience + 2 * last_gain && keep_going()) {
      const Tick nearest = board.ticks_to_win();
      scheduler.take_turn();
      if (board.ticks_to_win() < nearest) last_gain = std::min(scheduler.spent(), 20 * tuning::kFootholdPatience);
    }
  });
  return board.furthest();
}

}  // namespace skulk

#include <fmt/core.h>

#include "checks.hpp"
#include "skulk/level/limits.hpp"

namespace skulk {
namespace {

/// The least time that any guard of the level can take over one round of the loop through `first`.
Seconds least_time(const Level& level, StepId first) {
  Guard quickest;
  for (const Guard& guard : level.guards) {
    quickest.speed = std::max(quickest.speed, guard.speed);
    quickest.turn_rate = std::max(quickest.turn_rate, guard.turn_rate);
  }
  std::optional<Vec2> at;
  std::optional<Degrees> facing;
  double seconds = 0;
  // The first round only settles where the guard stands and faces.
  for (int round = 0; round < 2; ++round) {
    seconds = 0;
    StepId id = first;
    do {
      const Step& step = level.steps[index(id)];
      if (const auto* move = std::get_if<Step::Move>(&step.action)) {
        const double way = distance(at.value_or(move->to), move->to);
        seconds += way > 1e-9 ? way / step.speed.value_or(quickest.speed) : 0;
        at = move->to;
      } else if (const auto* face = std::get_if<Step::Face>(&step.action)) {
        const Degrees turn = turn_between(facing.value_or(face->toward), face->toward);
        seconds += std::abs(turn.value) / step.turn_rate.value_or(quickest.turn_rate);
        facing = face->toward;
      } else {
        seconds += std::get<Step::Wait>(step.action).time.count();
      }
      id = step.next.value_or(first);
    } while (id != first);
  }
  return Seconds{seconds};
}

}  // namespace

std::vector<Problem> check_loops(const Level& level, const Sources& sources) {
  std::vector<Problem> problems;
  // Each step has one successor, so a walk that meets its own trail has found a loop, and finds it once.
  constexpr std::size_t kUnvisited = -1;
  std::vector<std::size_t> trail(level.steps.size(), kUnvisited);
  for (std::size_t start = 0; start < trail.size() && problems.size() < kMostProblems; ++start) {
    std::optional<StepId> id = static_cast<StepId>(start);
    while (id && trail[index(*id)] == kUnvisited) {
      trail[index(*id)] = start;
      id = level.steps[index(*id)].next;
    }
    if (!id || trail[index(*id)] != start) continue;
    const Seconds time = least_time(level, *id);
    if (time >= level.tick * limits::kShortestLoopInTicks) continue;
    problems.push_back(sources.steps[index(*id)].problem(
        time.count() == 0
            ? "the loop through this step takes no time"
            : fmt::format("the loop through this step takes almost no time: under the limit of {:g} ticks",
                          limits::kShortestLoopInTicks),
        R"(add a "wait", or end it with "next": "stop")"));
  }
  return problems;
}

}  // namespace skulk

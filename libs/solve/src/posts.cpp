#include "posts.hpp"

#include <set>

#include "tuning.hpp"

namespace skulk::solver {
namespace {

CrewState played_on(const GuardModel& guards, CrewId crew, CrewState state, Tick ticks) {
  thread_local std::vector<Glide> glides;
  glides.clear();
  guards.glide(crew, state, ticks, glides);
  return state;
}

/// Whether the loop or the stop that a guard's patrol comes to has at most one place in it.
bool ends_in_one_place(const Level& level, const Guard& guard) {
  std::vector<StepId> steps;
  std::optional<StepId> next = guard.patrol;
  for (std::set<StepId> known; next && known.insert(*next).second; next = level.steps[index(*next)].next)
    steps.push_back(*next);
  Box places;
  for (auto step = std::ranges::find(steps, next); step != steps.end(); ++step) {
    if (const auto* move = std::get_if<Step::Move>(&level.steps[index(*step)].action)) places.add(move->to);
  }
  return places.empty() || places.low == places.high;
}

}  // namespace

std::vector<GuardId> sentries_of(const Level& level) {
  std::vector<GuardId> sentries;
  for (std::size_t i = 0; i < level.guards.size(); ++i) {
    const Guard& guard = level.guards[i];
    if (!guard.is_camera && guard.tree.empty() && ends_in_one_place(level, guard))
      sentries.push_back(static_cast<GuardId>(i));
  }
  return sentries;
}

bool is_at_rest(const GuardModel& guards, CrewId crew, const CrewState& state) {
  return played_on(guards, crew, state, 1) == state;
}

std::optional<CrewState> post_of(const GuardModel& guards, CrewId crew) {
  const CrewState state = played_on(guards, crew, guards.start(crew), tuning::kTicksToTakePost);
  return is_at_rest(guards, crew, state) ? std::optional(state) : std::nullopt;
}

std::vector<Post> posts_of(const World& world) {
  const GuardModel& guards = world.guards();
  std::vector<Post> posts;
  for (std::size_t i = 0; i < guards.crews().size(); ++i) {
    const auto crew = static_cast<CrewId>(i);
    const std::optional<CrewState> state = post_of(guards, crew);
    if (!state) continue;
    const std::vector<GuardId>& members = guards.crews()[i].guards;
    std::vector<Pose> poses(members.size());
    guards.look(crew, *state, poses);
    for (std::size_t member = 0; member < members.size(); ++member) posts.push_back({members[member], poses[member]});
  }
  return posts;
}

}  // namespace skulk::solver

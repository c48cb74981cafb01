#include "posts.hpp"

#include "tuning.hpp"

namespace skulk::solver {
namespace {

CrewState played_on(const GuardModel& guards, CrewId crew, CrewState state, Tick ticks) {
  thread_local std::vector<Glide> glides;
  glides.clear();
  guards.glide(crew, state, ticks, glides);
  return state;
}

}  // namespace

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

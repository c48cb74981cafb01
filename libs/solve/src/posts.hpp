#pragma once

#include "skulk/world/world.hpp"

namespace skulk::solver {

/// Whether a crew in this state stays just as it is until something fires.
bool is_at_rest(const GuardModel& guards, CrewId crew, const CrewState& state);
/// The state in which a crew soon comes to rest if it is left alone, if it does.
std::optional<CrewState> post_of(const GuardModel& guards, CrewId crew);

/// A guard who stands still until something fires.
struct Post {
  GuardId guard{};
  Pose pose;
};
std::vector<Post> posts_of(const World& world);
/// The guards, not cameras, that come to keep to one place if nobody disturbs them, though they may turn. In order.
std::vector<GuardId> sentries_of(const Level& level);

}  // namespace skulk::solver

#include "skulk/level/read.hpp"
#include "skulk/world/playback.hpp"

/// Any bytes give a level or an InputError, and the guards of a level that was accepted can be played.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace skulk;
  try {
    const World world(parse_level({bytes, size}, "nowhere/level.json"));
    std::vector<Firing> firings;
    for (std::size_t i = 0; i < world.level().distractions.size(); ++i)
      firings.push_back({5, static_cast<DistractionId>(i), world.level().player.start});
    if (!world.level().guards.empty()) firings.push_back(Firing::takedown(20, GuardId{0}));
    for (const Pose& pose : poses_at(world, firings, 40)) {
      if (!std::isfinite(pose.at.x + pose.at.y + pose.facing.value)) __builtin_trap();
    }
  } catch (const InputError& error) {
    if (error.problems().front().fix.empty()) __builtin_trap();
  }
  return 0;
}

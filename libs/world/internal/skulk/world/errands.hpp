#pragma once

#include "skulk/world/playback.hpp"

namespace skulk {

/// By tick, up to and including `last`, the distraction that a guard with a routine is answering. An answer ends when
/// the guard is back on its patrol, or has stopped for good. `firings` is sorted.
std::vector<std::optional<DistractionId>> errands_of(const World& world, GuardId guard, std::span<const Firing> firings,
                                                     Tick last);

}  // namespace skulk

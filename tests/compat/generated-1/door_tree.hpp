// Written by skulk tree generate. Edit the tree, not this file. Checksum 15623305366995957201.
#pragma once

#include <skulk/behavior/call.hpp>

namespace door_tree {

/// Build it once, and share it between agents.
skulk::behavior::Tree build();

// door_leaves.hpp gives each kind its code. The constants are the numbers of its ports.

extern const skulk::behavior::NodeCode code_of_Push;
inline constexpr std::size_t kPush_force = 0;

}  // namespace door_tree

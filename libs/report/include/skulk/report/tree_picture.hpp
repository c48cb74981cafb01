#pragma once

#include "skulk/behavior/tree.hpp"

namespace skulk {

/// A tree as SVG, with its root on the left and every subtree laid out in full.
std::string draw_tree(const behavior::Tree& tree);

}  // namespace skulk

#pragma once

#include "plans.hpp"

namespace skulk::import {

/// A door whose line is not chosen yet.
struct Doorway {
  const Thing* thing = nullptr;
  std::size_t storey = 0;
};

/// Gives each of a level's `doors` its posts, once the ground is finished. There is a doorway for each, in order.
/// Throws InputError for one that has no width, or that could lie either way.
void hang_doors(const std::vector<Doorway>& doorways, const Plans& plans, const Frame& frame, JsonValue& level);

}  // namespace skulk::import

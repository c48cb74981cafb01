#pragma once

#include "skulk/level/route.hpp"
#include "skulk/play/game.hpp"

namespace skulk::play {

/// Plays a route through the game's own input: it keeps each pace, hacks, uses and throws things, takes guards down,
/// takes links, and shuts the doors behind it.
class Ghost {
 public:
  explicit Ghost(Route route) : route_(std::move(route)) {}

  [[nodiscard]] bool is_finished(const Game& game) const;
  /// For the game's next frame.
  Input act(const Game& game);

 private:
  [[nodiscard]] Vec2 place_at(const Game& game, int frame) const;

  Route route_;
  Input last_;
};

}  // namespace skulk::play

#pragma once

#include <deque>

#include "skulk/planning/random.hpp"
#include "skulk/play/game.hpp"
#include "wayfinder.hpp"

namespace skulk::play {

/// A player with a person's limits. It knows the floor plan, and the guards that were on its screen a moment ago.
class Bot {
 public:
  Bot(const Wayfinder& wayfinder, std::uint64_t seed);

  /// For the game's next frame.
  Input act(const Game& game);

 private:
  using Spot = Wayfinder::Spot;

  /// A guard as it was when the bot saw it.
  struct Sighting {
    std::size_t guard = 0;
    Seconds time{};
    Pose pose;
    Vec2 velocity;
    bool is_chasing = false;
  };

  void look(const Game& game);
  void choose_target(const Game& game, Spot here);
  void plan(const Game& game);
  [[nodiscard]] double danger(const Game& game, Spot spot, double seconds_ahead) const;
  [[nodiscard]] std::optional<std::size_t> choose_switch(const Game& game, Spot here);

  const Wayfinder& map_;
  planning::Random random_;
  Seconds reaction_;
  double caution_;
  std::deque<Sighting> unnoticed_;  // Seen, but not yet taken in.
  std::vector<Sighting> known_;
  std::optional<std::size_t> target_;
  std::vector<std::size_t> barred_;  // Switches that it could not get to.
  double nearest_to_target_ = kInfinity;
  Seconds last_progress_{};
  std::vector<Vec2> path_;  // The next place is last.
  bool is_chased_ = false;
  bool has_used_switch_ = false;  // The one that is its target.
  double nearest_guard_ = kInfinity;
  Input last_;
};

}  // namespace skulk::play

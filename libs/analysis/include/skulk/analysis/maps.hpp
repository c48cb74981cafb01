#pragma once

#include "skulk/world/alarms.hpp"
#include "skulk/world/playback.hpp"

namespace skulk {

/// Square cells over a level, numbered row by row from the bottom left.
struct MapGrid {
  Vec2 corner;
  double cell = 1;
  int columns = 0;
  int rows = 0;

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(columns) * rows; }
  [[nodiscard]] Vec2 centre(std::size_t number) const {
    const std::size_t row = number / columns;
    return corner + Vec2{static_cast<double>(number % columns) + 0.5, static_cast<double>(row) + 0.5} * cell;
  }
  /// The cell that holds a point, or the nearest.
  [[nodiscard]] std::size_t number_at(Vec2 at) const {
    const Vec2 place = (at - corner) / cell;
    return static_cast<std::size_t>(std::clamp(place.y, 0.0, rows - 1.0)) * columns +
           static_cast<std::size_t>(std::clamp(place.x, 0.0, columns - 1.0));
  }
};

/// By cell, some stretches of time. They are sorted, and do not touch.
using Timetable = std::vector<std::vector<Stay>>;

/// Where an unseen player can be over time, if these distractions fire. A player can be at all that it marks, and may
/// be able to get to more.
struct Spread {
  /// The last place that a player can be, when there is one before the time limit.
  struct End {
    Tick tick = 0;
    Vec2 at;
    GuardId seen_by{};
  };

  std::vector<Firing> firings;
  Timetable reachable;
  Timetable winning;  ///< The part of it from which the level can still be won.
  std::optional<End> end{};
  std::optional<std::size_t> strategy{};  ///< The one whose example it follows.
};

/// A narrow place that most sampled routes go through.
struct ChokePoint {
  Segment gate;
  double share = 0;
  std::string name{};  ///< Such as "in the north door of the vault". It may be empty.
};

/// A throw that a verified winning route makes, and fails without.
struct Throw {
  DistractionId distraction{};
  Tick tick = 0;
  Segment flight;
};

/// Each cell stands for one place in it where the player fits.
struct Maps {
  MapGrid grid;
  std::vector<bool> is_floor;
  std::vector<float> watched;  ///< The share of the time, while nothing distracts the guards.
  std::vector<bool> is_safe;   ///< Never watched, nor in any of the spreads.
  std::vector<float> heat;     ///< The share of the sampled routes that pass.
  /// For a level with a route, those of the main strategies, and then of other timings.
  /// For one with none, that with no distraction, and then that of each at its first chance.
  std::vector<Spread> spreads;
  Timetable winning;  ///< Of all the spreads together.
  /// For a level with no route: at each cell just beyond all the spreads, who keeps the player out.
  std::vector<std::optional<GuardId>> stopped_by;
  std::vector<ChokePoint> choke_points;
  /// Whether `watched` and `is_safe` were worked out. If the time or the memory ran out first they are all 0, and say
  /// nothing. Spreads that were not finished are left out, and then there are no choke points.
  bool has_watch = true;
  /// A player who can crouch does so when still, and `watched` is about that. This is for one who stands. It is empty
  /// if the player cannot crouch.
  std::vector<float> watched_standing{};
  /// By cell, one that works from there, if one was found. It is empty unless the level has a route, and a
  /// throw that a guard can hear.
  std::vector<std::optional<Throw>> throws{};
};

}  // namespace skulk

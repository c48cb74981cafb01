#pragma once

#include <functional>

#include "fix/draft.hpp"

namespace skulk::fixing {

/// Which way an edit should move a level for the player.
enum class Aim { kEasier, kHarder };

/// The largest of 1 and 5 times a power of ten that is no more than `most`.
double round_step(double most);
/// The nearest multiple of a step, without the noise of binary fractions.
double to_step(double value, double step);
Vec2 to_step(Vec2 point, double step);
/// Places are multiples of this: half a metre, for a player of the usual size.
double place_step(const Level& level);

/// A number in a level's file.
struct Dial {
  Change::Kind kind{};
  /// Where it is. Each is given the same value.
  std::vector<Setting> places;
  double now = 0;
  double step = 1;   ///< It is set only to multiples of this.
  double whole = 1;  ///< A change of this much has a size of 1.
  /// The edit in words is these, with the new value and its unit between them.
  std::string before{};
  std::string unit{};
  std::string after{};
  bool is_monotone = true;
  /// The text that a value is written into, at the `#`.
  std::string form = "#";

  /// Adds the ladder of values from `now` up or down to `limit`, if there are any.
  void turn_to(double limit, std::vector<Ladder>& ladders) const;
};

}  // namespace skulk::fixing

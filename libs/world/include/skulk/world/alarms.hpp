#pragma once

#include <compare>
#include <optional>
#include <vector>

#include "skulk/level/level.hpp"
#include "skulk/level/route.hpp"

namespace skulk {

/// Ticks in a row, ends included.
struct Stay {
  Tick first = 0;
  Tick last = 0;

  friend bool operator==(Stay, Stay) = default;
};

/// The ticks of a leg, both of its ends included, at which the player is in a disc.
std::optional<Stay> stay_in(const Disc& disc, const Keyframe& from, const Keyframe& to);
/// The tick at which a leg that begins outside a disc enters it.
std::optional<Tick> entry_into(const Disc& disc, const Keyframe& from, const Keyframe& to);
/// Whether at some tick of a leg after its first the player is within `margin` of a disc's rim.
bool grazes_rim(const Disc& disc, const Keyframe& from, const Keyframe& to, double margin);

/// The player walking into an alarm.
struct Trip {
  Tick tick = 0;
  DistractionId alarm{};

  friend auto operator<=>(const Trip&, const Trip&) = default;
};

/// Every time that a route sets off an alarm, sorted.
std::vector<Trip> trips_of(const Level& level, const Route& route);

}  // namespace skulk

#pragma once

#include "ground.hpp"

// The areas of a level's goal, objectives, keys, switches, distractions and alarms. These are in metres.
namespace skulk::import {

/// The largest disc in a thing. That of a point or a line is on it, and has no radius.
Disc disc_within(const Thing& thing, const Frame& frame);
/// A disc that reaches from end to end of a thing, and so closes whatever that closes.
Disc disc_across(const Thing& thing, const Frame& frame);
/// A thing's outline, as one polygon that a level accepts. Empty for a line, a sliver, or one that crosses itself.
Polygon shape_of(const Thing& thing, const Frame& frame);
/// A strip that cannot be stepped over, along a straight line or a thin rectangle. Empty for anything else.
Polygon tripwire_of(const Thing& thing, const Frame& frame);

}  // namespace skulk::import

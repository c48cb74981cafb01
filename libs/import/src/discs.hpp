#pragma once

#include "ground.hpp"

// A level's goal, objectives, distractions and alarms are discs, whatever they are drawn as. These are in metres.
namespace skulk::import {

/// The largest disc in a thing. That of a point or a line is on it, and has no radius.
Disc disc_within(const Thing& thing, const Frame& frame);
/// A disc that reaches from end to end of a thing, and so closes whatever that closes.
Disc disc_across(const Thing& thing, const Frame& frame);

}  // namespace skulk::import

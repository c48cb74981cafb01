#pragma once

#include "planted_site.hpp"

// The steps of planting a course that give it the player's moves, in order.
namespace skulk::test {

/// Chooses what the player can do, before the route is laid.
void give_moves(Site& site);
/// Has the route take guards down, throw, whistle and pick pockets at the limit of its reach, and adds what is there
/// for its paces. The guards that come with these notice nothing yet.
void add_moves(Site& site);
/// Makes every sense as keen, and every count as low, as the route allows.
void sharpen_senses(Site& site);

}  // namespace skulk::test

#pragma once

#include "every_game.hpp"

namespace skulk::test {

/// Plays the fast prover's waves along a legal route, with every rigour, and fails the test if one of them loses it.
///
/// At each tick some sheet must hold the player's cell, with a meter and counts no higher than the route's, no body
/// that the route has not left, and each guard either blind or just where it truly is. That a wave arrives shows far
/// less, since another route may take it there.
void keep_route(const World& world, const Route& route, Random& random, Tally& tally);

}  // namespace skulk::test

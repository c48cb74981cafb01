#pragma once

#include <span>

#include "skulk/analysis/maps.hpp"
#include "skulk/world/verify.hpp"

// The waves that go with any route that a page plays. An analysis keeps only those that its maps need.
namespace skulk::analysis {

/// Something that every player in a route's wave does when and where the route does, since the guards and the facts
/// depend on it. The wave shrinks to that spot, and spreads from there again.
struct Appointment {
  Stay ticks;
  std::string id;  ///< Of what is used or held, or of the guard who is taken down.
  bool is_takedown = false;
};

/// In order of time. A route that never does an objective has no appointment with it.
std::vector<Appointment> appointments_of(const World& world, const Route& route);

/// The part of a route before what `verify` finds wrong with it. That is all of it, if it only stops short.
Route legal_part(const Route& route, const std::optional<Violation>& fault);

/// The wave of each route in turn, on the grid of `Maps`, for as many as a set amount of work allows. A route need not
/// win, but must be legal as far as it goes. If it does not win, its `winning` is empty.
std::vector<Spread> spreads_along(const World& world, std::span<const Route* const> routes);

}  // namespace skulk::analysis

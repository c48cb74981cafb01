#pragma once

#include "places.hpp"
#include "readings.hpp"

// Games have keys, doors and ladders for their own purposes. So a class of such a name gives a role only to what a map
// wires up: a fact that a condition speaks of, a door that is locked or shut, and a link that leads somewhere.
namespace skulk::import {

struct Wiring {
  bool has_conditions = false;  ///< Some `if` or `unless` speaks of a fact in the map.
  std::vector<std::string> warnings{};
};

/// The role that something would have if it were wired up, by its class or tags, or else by its layer.
std::optional<Role> offered_role(const Layer& layer, const std::string& kind, const std::vector<std::string>& tags);

/// Gives those roles. The vocabulary is a copy, since looking is not to count as a use of its names.
Wiring claim_mechanisms(const Drawing& drawing, Vocabulary vocabulary, const References& references,
                        Readings& readings);

}  // namespace skulk::import

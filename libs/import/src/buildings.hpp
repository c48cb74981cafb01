#pragma once

#include "readers.hpp"
#include "vocabulary.hpp"

namespace skulk::import {

/// Some of an LDtk project's levels, which are the storeys of one level of Skulk's. The first gives it its name.
using Building = std::vector<std::size_t>;

/// Each level is in one. Levels are together if links join them from depth to depth, unless more than one of them has
/// a player or a goal.
std::vector<Building> buildings_in(const LdtkProject& project, const Vocabulary& vocabulary);
/// The one with the level of that name, which then comes first. A project of one building needs no name.
Building building_named(const LdtkProject& project, const Vocabulary& vocabulary,
                        const std::optional<std::string>& name);

}  // namespace skulk::import

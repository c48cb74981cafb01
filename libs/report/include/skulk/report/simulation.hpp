#pragma once

#include "skulk/analysis/simulate.hpp"

namespace skulk {

std::string describe(const Level& level, const Simulation& simulation, const Route& route);
std::string simulation_json(const Level& level, const Simulation& simulation);
/// One page that works offline, with the figures and a replay. The simulation must have kept its records.
std::string simulation_html(const World& world, const Simulation& simulation, const Route& route);

}  // namespace skulk

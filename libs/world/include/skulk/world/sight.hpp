#pragma once

#include "skulk/level/sight.hpp"
#include "skulk/world/guard_model.hpp"

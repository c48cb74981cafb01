#pragma once

// Programs include this path, so it stays.
#include "skulk/level/sight.hpp"
#include "skulk/world/guard_model.hpp"

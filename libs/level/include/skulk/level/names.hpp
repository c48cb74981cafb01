#pragma once

// Programs include this path, so it stays.
#include "skulk/base/names.hpp"

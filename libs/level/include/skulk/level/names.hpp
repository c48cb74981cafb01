#pragma once

#include "skulk/base/names.hpp"

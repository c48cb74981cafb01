#pragma once

#include "skulk/base/files.hpp"

#pragma once

#include "skulk/analysis/analyze.hpp"

namespace skulk {

/// All that the report's script draws, as the JSON that `page/data.js` describes.
std::string page_data(const World& world, const Analysis& analysis);

}  // namespace skulk

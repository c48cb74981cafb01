#pragma once

#include <span>

#include "cues.hpp"

namespace skulk {

/// All that the report's script draws, as the JSON that `page/data.js` describes.
std::string page_data(const World& world, const Analysis& analysis, std::span<const Cue> cues);

}  // namespace skulk

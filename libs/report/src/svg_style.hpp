#pragma once

#include <string>

#include "skulk/report/draw_styles.hpp"

namespace skulk {

std::string svg_colour(drawing::Rgba colour);
/// As attributes. Those of an area with a texture name its `svg_pattern`, which the picture must define.
std::string svg_style(const drawing::Style& style, double opacity = 1);
/// It is empty for a kind that needs none.
std::string svg_pattern(const drawing::Style& style);

}  // namespace skulk

#pragma once

#include <functional>

#include "canvas.hpp"
#include "key.hpp"
#include "skulk/report/draw.hpp"

namespace skulk {

/// `place` turns metres into pixels. Returns the keys of what was drawn.
std::vector<Key> draw_underlay(Canvas& canvas, const Underlay& underlay, const std::function<Vec2(Vec2)>& place);

}  // namespace skulk

#pragma once

#include "skulk/level/json_text.hpp"
#include "skulk/level/level.hpp"

namespace studio {

using namespace skulk;
using namespace skulk::editing;

/// Where the map shows each storey. The text has each storey's own coordinates, and the map has them side by side.
struct Layout {
  /// The number of the storey that an object of the text names, or else `usual`.
  [[nodiscard]] std::size_t storey_of(const Json& object, std::size_t usual = 0) const;
  /// The number of the storey that a place on the map is on.
  [[nodiscard]] std::size_t storey_at(Vec2 place) const;
  [[nodiscard]] Vec2 offset(std::size_t storey) const {
    return storey < storeys.size() ? storeys[storey].offset : Vec2{};
  }
  /// Whether what is worked out from a level can be drawn on this map as it is.
  [[nodiscard]] bool matches(const Level& level) const;

  std::vector<Storey> storeys{};  ///< Empty if the text names fewer than two.
};

/// As `last` lays the storeys out, if it has as many. A text with mistakes may have no level, so that may be null.
Layout layout_of(const Json& level, const Level* last);

}  // namespace studio

#pragma once

#include "skulk/level/json_document.hpp"

namespace skulk::import::tiled {

/// A map, tileset or template in either of Tiled's syntaxes, laid out as its JSON is. Tile data is left as text.
JsonValue parse_document(std::string_view bytes, const std::string& file);

}  // namespace skulk::import::tiled

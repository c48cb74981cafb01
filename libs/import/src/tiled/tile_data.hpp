#pragma once

#include <cstdint>

#include "skulk/level/json_node.hpp"

namespace skulk::import::tiled {

/// The numbers of a text of them with commas between. There must be exactly `count`.
std::vector<std::uint32_t> read_csv(const JsonNode& data, std::size_t count);
/// The same from a layer's or a chunk's `data`, in whatever way the layer says that it is stored.
std::vector<std::uint32_t> read_tile_data(const JsonNode& layer, const JsonNode& data, std::size_t count);

}  // namespace skulk::import::tiled

#pragma once

#include "raster.hpp"

namespace skulk::ai {

inline constexpr std::uint32_t kNoPart = UINT32_MAX;

/// The floor, cut into rooms and passages.
struct Partition {
  struct Part {
    std::optional<std::size_t> named;  ///< Its place in the level's rooms.
    bool is_narrow = false;
    std::vector<CellIndex> cells{};
  };

  std::vector<Part> parts;
  std::vector<std::uint32_t> part_of;  ///< By cell.
};

Partition partition(const Level& level, const Raster& raster);

}  // namespace skulk::ai

#include <array>

#include "readers.hpp"
#include "skulk/level/map_rows.hpp"

namespace skulk::import {

Drawing read_moving_ai(std::string_view bytes, const std::string& file) {
  const std::vector<std::string> rows = parse_map_rows(bytes, file);
  Drawing drawing{file, std::filesystem::path(file).stem().string()};
  drawing.is_bare = true;
  drawing.bounds = {{}, {static_cast<double>(rows.front().size()), static_cast<double>(rows.size())}};
  Patch patch{0, 0, static_cast<int>(rows.front().size())};
  std::array<std::uint32_t, 256> kinds{};
  for (const std::string& row : rows) {
    for (const char letter : row) {
      std::uint32_t& kind = kinds[static_cast<unsigned char>(letter)];
      if (kind == 0) {
        kind = static_cast<std::uint32_t>(drawing.tiles.size());
        drawing.tiles.push_back({-1, "", is_floor_letter(letter) ? "" : letter == 'W' ? "fence" : "wall", {letter}});
      }
      patch.cells.push_back(kind);
    }
  }
  drawing.layers.emplace_back(Layer{"map"}).patches.push_back(std::move(patch));
  return drawing;
}

}  // namespace skulk::import

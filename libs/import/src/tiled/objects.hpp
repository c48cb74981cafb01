#pragma once

#include "drawing.hpp"

namespace skulk::import::tiled {

/// How a grid is drawn. On the screen, the origin is the first tile's top left or top corner.
struct Projection {
  bool is_isometric = false;
  Vec2 tile{1, 1};  ///< In pixels.
  Vec2
      shear{};  ///< Of an oblique map: how far each pixel down moves a point right, and each pixel right moves it down.

  /// Objects on an isometric map are placed along its axes, in units of a tile's height.
  [[nodiscard]] Vec2 to_screen(Vec2 at) const {
    return is_isometric ? Vec2{(at.x - at.y) * tile.x / tile.y, at.x + at.y} / 2
                        : at + Vec2{at.y * shear.x, at.x * shear.y};
  }
  [[nodiscard]] Vec2 to_tiles(Vec2 screen) const {
    const Vec2 upright = (screen - Vec2{screen.y * shear.x, screen.x * shear.y}) / (1 - shear.x * shear.y);
    const Vec2 share{upright.x / tile.x, upright.y / tile.y};
    return is_isometric ? Vec2{share.y + share.x, share.y - share.x} : share;
  }
};

/// An object, over the template that it may be an instance of.
struct Object {
  JsonNode own;
  std::optional<JsonNode> base{};

  [[nodiscard]] std::optional<JsonNode> find(std::string_view key) const;
  [[nodiscard]] double number(std::string_view key, double fallback = 0) const;
  [[nodiscard]] Vec2 size() const;
  /// From an offset on the screen, before the object is turned, to a place on the screen.
  [[nodiscard]] Vec2 place(const Projection& projection, Vec2 offset) const;
  /// All but its properties, on the screen. If it is a tile, its shape is left to be set.
  [[nodiscard]] Thing thing(const Projection& projection) const;
};

/// Tiled 1.9 calls it `class`, and the others `type`.
std::string class_of(const JsonNode& object);

}  // namespace skulk::import::tiled

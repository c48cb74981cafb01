#pragma once

#include <map>

#include "tiled/objects.hpp"

namespace skulk::import::tiled {

/// A file of Tiled's, parsed.
struct Document {
  std::string file;
  JsonValue value;

  /// Refuses a document that is not of this type.
  [[nodiscard]] Field root(std::string_view type) const;
};

/// The files that a map refers to, each read once.
class Library {
 public:
  const Document& open(const Field& name, const std::string& from);

 private:
  std::map<std::filesystem::path, Document> documents_;
};

/// One tile, flipped as a `gid` says.
struct Tile {
  TileKind kind;                  ///< Its collision shapes are in pixels, from the top left of its picture.
  Vec2 size;                      ///< Of its picture.
  Vec2 offset;                    ///< By which it is drawn out of place.
  std::optional<Vec2> alignment;  ///< The point of the picture that an object's place refers to, as shares of its size.
  bool fills_cell = false;        ///< On a tile layer, it is stretched to the grid's size.
};

/// The tilesets that the numbers in one map or template refer to.
class Tilesets {
 public:
  Tilesets(const std::vector<Field>& entries, const std::string& file, Library& library);

  /// `user` is what holds the number.
  [[nodiscard]] Tile tile(std::uint32_t gid, const Field& user);

 private:
  struct Tileset {
    Field field;
    bool is_indexed = false;
    std::map<int, Field> tiles{};
    std::map<int, std::string> terrains{};
  };

  static void index(Tileset& set);

  std::map<std::uint32_t, Tileset> by_first_gid_;
};

}  // namespace skulk::import::tiled

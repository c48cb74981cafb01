#pragma once

#include <map>

#include "tiled/objects.hpp"
#include "tiled/project.hpp"

namespace skulk::import::tiled {

/// A file of Tiled's, parsed.
struct Document {
  std::string file;
  JsonValue value;

  /// Refuses a document that is not of this type.
  [[nodiscard]] JsonNode root(std::string_view type) const;
};

/// The files that a map refers to, each read once.
class Library {
 public:
  const Document& open(const JsonNode& name, const std::string& from);
  /// An object of a file, with its template if it has one.
  Object object(const JsonNode& node, const std::string& from);

 private:
  std::map<std::filesystem::path, Document> documents_;
};

/// The bits of a `gid` that number a tile. The rest flip it.
inline constexpr std::uint32_t kNumberBits = (1U << 28) - 1;

/// One tile, as a `gid` gives it.
struct Tile {
  TileKind kind;  ///< Its collision shapes are in pixels, from the top left of its picture.
  std::uint32_t gid = 0;
  Vec2 size;                      ///< Of its picture.
  Vec2 offset;                    ///< By which it is drawn out of place.
  std::optional<Vec2> alignment;  ///< The point of the picture that an object's place refers to, as shares of its size.
  bool fills_cell = false;        ///< On a tile layer, it is drawn at the grid's size.
  bool keeps_aspect = false;      ///< It is fitted into the middle of a box, and not stretched.

  /// A direction in the picture, once that is flipped.
  [[nodiscard]] Vec2 flipped(Vec2 way) const;
  /// Where a point of the picture is when it is drawn in a box of this size, from the box's top left.
  [[nodiscard]] Vec2 drawn(Vec2 point, Vec2 box) const;
};

/// The tilesets that the numbers in one map or template refer to.
class Tilesets {
 public:
  Tilesets(const std::vector<JsonNode>& entries, std::string file, Library& library, const Project& project);

  /// `user` is what holds the number.
  [[nodiscard]] Tile tile(std::uint32_t gid, const JsonNode& user);

 private:
  struct Tileset {
    JsonNode entry;
    std::optional<JsonNode> node{};
    bool is_indexed = false;
    std::map<int, JsonNode> tiles{};
    std::map<int, JsonNode> old_properties{};
    std::map<int, std::string> terrains{};
  };

  const JsonNode& open(Tileset& set);
  static void index(Tileset& set, const JsonNode& node);
  std::vector<Thing> collision_of(const JsonNode& set, const JsonNode& tile, Vec2 size);

  std::string file_;
  Library& library_;
  const Project& project_;
  std::map<std::uint32_t, Tileset> by_first_gid_;
};

}  // namespace skulk::import::tiled

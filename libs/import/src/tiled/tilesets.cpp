#include "tiled/tilesets.hpp"

#include <fmt/core.h>

#include <set>

#include "skulk/base/files.hpp"
#include "skulk/level/limits.hpp"
#include "tiled/tile_data.hpp"
#include "tiled/xml.hpp"

namespace skulk::import::tiled {
namespace {

constexpr std::uint32_t kFlippedAcross = 1U << 31;
constexpr std::uint32_t kFlippedOver = 1U << 30;
constexpr std::uint32_t kFlippedDiagonally = 1U << 29;
constexpr std::uint32_t kNumberBits = (1U << 28) - 1;
constexpr Range kTileNumbers{0, kNumberBits};
constexpr Range kSizes{0, 1e6};

std::optional<Vec2> alignment_of(const Field& set) {
  const std::string name = text_or_empty(set, "objectalignment");
  if (name.empty() || name == "unspecified") return std::nullopt;
  const Names names({"topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"});
  const std::size_t number = set["objectalignment"].pick(name, names, "alignment");
  const std::size_t row = number / 3;
  return Vec2{static_cast<double>(number % 3), static_cast<double>(row)} / 2;
}

/// In a collection of pictures, each tile has a size of its own.
Vec2 size_of(const Field& set, const Field* tile) {
  Vec2 size{set.number_or("tilewidth", 0, kSizes), set.number_or("tileheight", 0, kSizes)};
  if (tile == nullptr) return size;
  const std::optional<Field> image = tile->find("image");
  if (image && image->is_object())
    size = {image->number_or("width", size.x, kSizes), image->number_or("height", size.y, kSizes)};
  size = {tile->number_or("imagewidth", size.x, kSizes), tile->number_or("imageheight", size.y, kSizes)};
  return {tile->number_or("width", size.x, kSizes), tile->number_or("height", size.y, kSizes)};
}

std::vector<Polygon> collision_of(const Field& set, const Field& tile, Vec2 size) {
  const std::optional<Field> group = tile.find_unless_null("objectgroup");
  if (!group) return {};
  Projection projection;
  Vec2 origin;
  // Shapes may be drawn on an isometric cell at the foot of the picture.
  if (const std::optional<Field> grid = set.find("grid"); grid && text_or_empty(*grid, "orientation") == "isometric") {
    projection = {true, {(*grid)["width"].number({1, 1e6}), (*grid)["height"].number({1, 1e6})}};
    origin = {projection.tile.x / 2, size.y - projection.tile.y};
  }
  std::vector<Polygon> shapes;
  for (const Field& object : group->items_of("objects", limits::kVertices)) {
    auto [form, outline] = Object{object}.outline(projection);
    for (Vec2& point : outline) point = point + origin;
    if (form == Thing::Form::kPolyline) {
      for (Polygon& part : strokes(outline, std::max(size.x, 1.0) * kLineWidth)) shapes.push_back(std::move(part));
    } else if (form != Thing::Form::kPoint) {
      shapes.push_back(std::move(outline));
    }
  }
  return shapes;
}

void flip(Tile& tile, std::uint32_t gid) {
  const bool is_swapped = (gid & kFlippedDiagonally) != 0;
  if (is_swapped) std::swap(tile.size.x, tile.size.y);
  for (Polygon& shape : tile.kind.collision) {
    for (Vec2& point : shape) {
      if (is_swapped) std::swap(point.x, point.y);
      if ((gid & kFlippedAcross) != 0) point.x = tile.size.x - point.x;
      if ((gid & kFlippedOver) != 0) point.y = tile.size.y - point.y;
    }
  }
}

}  // namespace

Field Document::root(std::string_view type) const {
  Field field(value, file);
  const std::string found = text_or_empty(field, "type");
  if (!found.empty() && found != type)
    field.fail(fmt::format("this is a {}, not a {}", in_quotes(found), type),
               fmt::format("give a Tiled {} here", type));
  return field;
}

const Document& Library::open(const Field& name, const std::string& from) {
  const std::filesystem::path file = file_named(name, from);
  const auto known = documents_.find(file);
  if (known != documents_.end()) return known->second;
  return documents_[file] = {file.string(), parse_document(read_file(file), file.string())};
}

Tilesets::Tilesets(const std::vector<Field>& entries, const std::string& file, Library& library) {
  for (const Field& entry : entries) {
    const std::optional<Field> source = entry.find("source");
    by_first_gid_.emplace(entry["firstgid"].whole({1, kNumberBits}),
                          Tileset{source ? library.open(*source, file).root("tileset") : entry});
  }
}

void Tilesets::index(Tileset& set) {
  set.is_indexed = true;
  for (const Field& tile : set.field.items_of("tiles", limits::kJsonValues))
    set.tiles.emplace(tile["id"].whole(kTileNumbers), tile);
  for (const Field& terrains : set.field.items_of("wangsets", limits::kJsonValues)) {
    const std::vector<Field> colours = terrains.items_of("colors", limits::kJsonValues);
    for (const Field& tile :
         colours.empty() ? std::vector<Field>{} : terrains.items_of("wangtiles", limits::kJsonValues)) {
      const std::vector<std::uint32_t> parts = read_csv(tile["wangid"], 8);
      std::set<std::uint32_t> used(parts.begin(), parts.end());
      used.erase(0);
      if (used.size() == 1 && *used.begin() <= colours.size())
        set.terrains.emplace(tile["tileid"].whole(kTileNumbers), text_or_empty(colours[*used.begin() - 1], "name"));
    }
  }
}

Tile Tilesets::tile(std::uint32_t gid, const Field& user) {
  auto entry = by_first_gid_.upper_bound(gid & kNumberBits);
  if (entry == by_first_gid_.begin())
    user.fail(fmt::format("tile {} is in none of the tilesets", gid & kNumberBits), "add its tileset to the map");
  Tileset& set = (--entry)->second;
  if (!set.is_indexed) index(set);
  const auto number = static_cast<int>((gid & kNumberBits) - entry->first);
  const auto described = set.tiles.find(number);
  const Field* own = described == set.tiles.end() ? nullptr : &described->second;
  Tile tile{{number, text_or_empty(set.field, "name")},
            size_of(set.field, own),
            {},
            alignment_of(set.field),
            text_or_empty(set.field, "tilerendersize") == "grid"};
  if (const std::optional<Field> offset = set.field.find("tileoffset"))
    tile.offset = {offset->number_or("x", 0, kPixels), offset->number_or("y", 0, kPixels)};
  if (const auto terrain = set.terrains.find(number); terrain != set.terrains.end())
    tile.kind.terrain = terrain->second;
  if (own != nullptr) {
    tile.kind.kind = class_of(*own);
    tile.kind.collision = collision_of(set.field, *own, tile.size);
    add_properties(*own, tile.kind.properties);
  }
  flip(tile, gid);
  return tile;
}

}  // namespace skulk::import::tiled

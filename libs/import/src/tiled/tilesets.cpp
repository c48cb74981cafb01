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
constexpr Range kTileNumbers{0, kNumberBits};
constexpr Range kSizes{0, 1e6};

std::optional<Vec2> alignment_of(const JsonNode& set) {
  const std::string name = text_or_empty(set, "objectalignment");
  if (name.empty() || name == "unspecified") return std::nullopt;
  const Names names({"topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"});
  const std::size_t number = set["objectalignment"].pick(name, names, "alignment");
  const std::size_t row = number / 3;
  return Vec2{static_cast<double>(number % 3), static_cast<double>(row)} / 2;
}

/// In a collection of pictures, each tile has a size of its own.
Vec2 size_of(const JsonNode& set, const JsonNode* tile) {
  Vec2 size{set.number_or("tilewidth", 0, kSizes), set.number_or("tileheight", 0, kSizes)};
  if (tile == nullptr) return size;
  const auto take = [&](const JsonNode& from, const char* width, const char* height) {
    const Vec2 stated{from.number_or(width, 0, kSizes), from.number_or(height, 0, kSizes)};
    if (stated.x > 0 && stated.y > 0) size = stated;
  };
  if (const std::optional<JsonNode> image = tile->find("image"); image && image->is_object())
    take(*image, "width", "height");
  take(*tile, "imagewidth", "imageheight");
  take(*tile, "width", "height");
  return size;
}

/// JSON from before Tiled 1.2 has tiles' numbers as the keys of an object.
std::map<int, JsonNode> by_tile_number(const JsonNode& set, std::string_view key) {
  std::map<int, JsonNode> tiles;
  const std::optional<JsonNode> all = set.find_unless_null(key);
  if (!all) return tiles;
  for (const JsonNode& tile : all->is_object() ? all->members() : all->items(limits::kJsonValues)) {
    const double number = all->is_object() ? to_number(tile.key()).value_or(-1) : tile["id"].whole(kTileNumbers);
    if (number >= 0 && number <= kNumberBits) tiles.emplace(static_cast<int>(number), tile);
  }
  return tiles;
}

}  // namespace

Vec2 Tile::flipped(Vec2 way) const {
  if ((gid & kFlippedDiagonally) != 0) std::swap(way.x, way.y);
  return {(gid & kFlippedAcross) != 0 ? -way.x : way.x, (gid & kFlippedOver) != 0 ? -way.y : way.y};
}

Vec2 Tile::drawn(Vec2 point, Vec2 box) const {
  Vec2 scale{size.x > 0 ? box.x / size.x : 1, size.y > 0 ? box.y / size.y : 1};
  if (keeps_aspect) scale = Vec2{1, 1} * std::min(scale.x, scale.y);
  const auto scaled = [&](Vec2 way) { return Vec2{way.x * scale.x, way.y * scale.y}; };
  // A picture on its side keeps the bottom left corner of its box.
  const double shift = (gid & kFlippedDiagonally) != 0 ? (box.y - box.x) / 2 : 0;
  return box / 2 + Vec2{shift, shift} + scaled(offset) + flipped(scaled(point - size / 2));
}

JsonNode Document::root(std::string_view type) const {
  JsonNode node(value, file);
  const std::string found = text_or_empty(node, "type");
  if (!found.empty() && found != type)
    node.fail(fmt::format("this is a {}, not a {}", in_quotes(found), type), fmt::format("give a Tiled {} here", type));
  return node;
}

const Document& Library::open(const JsonNode& name, const std::string& from) {
  const std::filesystem::path file = file_named(name, from);
  const auto known = documents_.find(file);
  if (known != documents_.end()) return known->second;
  return documents_[file] = {file.string(), parse_document(read_file(file), file.string())};
}

Object Library::object(const JsonNode& node, const std::string& from) {
  const std::optional<JsonNode> name = node.find("template");
  return {node, name ? std::optional(open(*name, from).root("template")["object"]) : std::nullopt};
}

Tilesets::Tilesets(const std::vector<JsonNode>& entries, std::string file, Library& library, const Project& project)
    : file_(std::move(file)), library_(library), project_(project) {
  for (const JsonNode& entry : entries) {
    Tileset& set =
        by_first_gid_.insert_or_assign(entry["firstgid"].whole({1, kNumberBits}), Tileset{entry}).first->second;
    try {
      open(set);
    } catch (const InputError&) {
      continue;  // It is a mistake only if one of its tiles is used, and is met again then.
    }
  }
}

const JsonNode& Tilesets::open(Tileset& set) {
  if (set.node) return *set.node;
  const std::optional<JsonNode> source = set.entry.find("source");
  // Those that are built into Tiled have no file, and nothing in them has a meaning here.
  const bool is_in_file = source && !source->text().starts_with(":/") && !source->text().starts_with("qrc:");
  return set.node.emplace(is_in_file ? library_.open(*source, file_).root("tileset") : set.entry);
}

std::vector<Thing> Tilesets::collision_of(const JsonNode& set, const JsonNode& tile, Vec2 size) {
  const std::optional<JsonNode> group = tile.find_unless_null("objectgroup");
  if (!group) return {};
  Projection projection;
  Vec2 origin;
  // Shapes may be drawn on an isometric cell at the foot of the picture.
  if (const std::optional<JsonNode> grid = set.find("grid");
      grid && text_or_empty(*grid, "orientation") == "isometric") {
    projection = {true, {(*grid)["width"].number({1, 1e6}), (*grid)["height"].number({1, 1e6})}};
    origin = {projection.tile.x / 2, size.y - projection.tile.y};
  }
  std::vector<Thing> shapes;
  for (const JsonNode& node : group->items_of("objects", limits::kVertices)) {
    const Object object = library_.object(node, set.problem("", "").file);
    Thing shape = object.thing(projection);
    if (shape.is_label) continue;
    shape.move([&](Vec2 point) { return point + origin; });
    if (object.base) project_.add_properties(*object.base, shape.properties);
    project_.add_properties(node, shape.properties);
    project_.add_defaults(shape.kind, "object", shape.properties);
    shapes.push_back(std::move(shape));
  }
  return shapes;
}

void Tilesets::index(Tileset& set, const JsonNode& node) {
  set.is_indexed = true;
  set.tiles = by_tile_number(node, "tiles");
  set.old_properties = by_tile_number(node, "tileproperties");
  for (const JsonNode& terrains : node.items_of("wangsets", limits::kJsonValues)) {
    const std::vector<JsonNode> colours = terrains.items_of("colors", limits::kJsonValues);
    for (const JsonNode& tile :
         colours.empty() ? std::vector<JsonNode>{} : terrains.items_of("wangtiles", limits::kJsonValues)) {
      const std::vector<std::uint32_t> parts = read_csv(tile["wangid"], 8);
      std::set<std::uint32_t> used(parts.begin(), parts.end());
      used.erase(0);
      if (used.size() == 1 && *used.begin() <= colours.size())
        set.terrains.emplace(tile["tileid"].whole(kTileNumbers), text_or_empty(colours[*used.begin() - 1], "name"));
    }
  }
}

Tile Tilesets::tile(std::uint32_t gid, const JsonNode& user) {
  auto entry = by_first_gid_.upper_bound(gid & kNumberBits);
  if (entry == by_first_gid_.begin())
    user.fail(fmt::format("tile {} is in none of the tilesets", gid & kNumberBits), "add its tileset to the map");
  Tileset& set = (--entry)->second;
  const JsonNode& node = open(set);
  if (!set.is_indexed) index(set, node);
  const auto number = static_cast<int>((gid & kNumberBits) - entry->first);
  const auto described = set.tiles.find(number);
  const JsonNode* own = described == set.tiles.end() ? nullptr : &described->second;
  Tile tile{{number, text_or_empty(node, "name")},
            gid,
            size_of(node, own),
            {},
            alignment_of(node),
            text_or_empty(node, "tilerendersize") == "grid",
            text_or_empty(node, "fillmode") == "preserve-aspect-fit"};
  if (std::string kind = text_or_empty(node, "class"); !kind.empty()) tile.kind.tags.push_back(std::move(kind));
  if (const std::optional<JsonNode> offset = node.find("tileoffset"))
    tile.offset = {offset->number_or("x", 0, kPixels), offset->number_or("y", 0, kPixels)};
  if (const auto terrain = set.terrains.find(number); terrain != set.terrains.end())
    tile.kind.terrain = terrain->second;
  if (own != nullptr) {
    tile.kind.kind = class_of(*own);
    tile.kind.collision = collision_of(node, *own, tile.size);
    project_.add_properties(*own, tile.kind.properties);
  }
  if (const auto old = set.old_properties.find(number); old != set.old_properties.end())
    project_.add_named_values(old->second, std::nullopt, tile.kind.properties);
  return tile;
}

}  // namespace skulk::import::tiled

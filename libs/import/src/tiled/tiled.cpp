#include <fmt/core.h>

#include <unordered_map>

#include "readers.hpp"
#include "skulk/base/text.hpp"
#include "skulk/level/limits.hpp"
#include "tiled/tile_data.hpp"
#include "tiled/tilesets.hpp"
#include "tiled/xml.hpp"
#include "tuning.hpp"

namespace skulk::import {
namespace {

using namespace tiled;

constexpr Range kSide{0, limits::kMapSide};
constexpr std::size_t kMostTileKinds = 500'000;

Projection projection_of(const JsonNode& map) {
  const JsonNode orientation = map["orientation"];
  const bool is_isometric = equal_ignoring_case(orientation.text(), "isometric");
  const bool is_oblique = equal_ignoring_case(orientation.text(), "oblique");
  if (!is_isometric && !is_oblique && !equal_ignoring_case(orientation.text(), "orthogonal")) {
    orientation.fail(
        fmt::format("this map is {}, and its tiles do not lie in a square grid", in_quotes(orientation.text())),
        "use an orthogonal or an isometric map");
  }
  const Vec2 tile{map["tilewidth"].number({1, 1e6}), map["tileheight"].number({1, 1e6})};
  if (!is_oblique) return {is_isometric, tile};
  const Vec2 shear{map.number_or("skewx", 0, kPixels) / tile.y, map.number_or("skewy", 0, kPixels) / tile.x};
  if (std::abs(1 - shear.x * shear.y) < kFlattestSkew)
    map.fail("the skew flattens this map into a line", "make it less");
  return {false, tile, shear};
}

class MapReader {
 public:
  explicit MapReader(const Document& document)
      : map_(document.root("map")),
        projection_(projection_of(map_)),
        drawing_{document.file, std::filesystem::path(document.file).stem().string(), map_.value().line},
        project_(drawing_),
        tilesets_(map_.items_of("tilesets", kMostLayers), document.file, library_, project_) {}

  Drawing read() {
    const std::optional<JsonNode> infinite = map_.find("infinite");
    if (!infinite || infinite->value().number == 0)
      drawing_.bounds = {{}, {1.0 * map_["width"].whole({1, kSide.most}), 1.0 * map_["height"].whole({1, kSide.most})}};
    project_.add_properties(map_, drawing_.properties);
    project_.add_defaults(text_or_empty(map_, "class"), "map", drawing_.properties);
    read_layers(map_, {""}, {});
    return std::move(drawing_);
  }

 private:
  /// `parent` holds what the layers inherit, and `offset` is in pixels.
  void read_layers(const JsonNode& group, const Layer& parent, Vec2 offset) {
    for (const JsonNode& node : group.items_of("layers", kMostLayers)) {
      const Vec2 own_offset =
          offset + Vec2{node.number_or("offsetx", 0, kPixels), node.number_or("offsety", 0, kPixels)};
      Layer layer{text_or_empty(node, "name"), parent.name.empty() ? parent.group : parent.path() + "/",
                  text_or_empty(node, "class"), node.value().line, projection_.to_tiles(own_offset)};
      inherit(parent, layer);
      project_.add_properties(node, layer.properties);
      project_.add_defaults(layer.kind, "layer", layer.properties);
      drawing_.count_points(layer.properties.size(), node);
      const std::string type = node["type"].text();
      if (type == "group") {
        read_layers(node, layer, own_offset);
        continue;
      }
      if (type == "tilelayer") read_cells(node, layer);
      for (const JsonNode& object : node.items_of("objects", limits::kVertices))
        layer.things.push_back(read_thing(object, layer.origin));
      if (type == "imagelayer")
        drawing_.notes.push_back(fmt::format("ignored image layer {}", in_quotes(layer.path())));
      drawing_.layers.push_back(std::move(layer));
      if (drawing_.layers.size() > kMostLayers)
        node.fail(fmt::format("the map has more than the limit of {} layers", kMostLayers), "merge some");
    }
  }

  static void inherit(const Layer& parent, Layer& layer) {
    layer.properties = parent.properties;
    layer.group_names = parent.group_names;
    layer.group_kinds = parent.group_kinds;
    if (!parent.name.empty()) layer.group_names.insert(layer.group_names.begin(), parent.name);
    if (!parent.kind.empty()) layer.group_kinds.insert(layer.group_kinds.begin(), parent.kind);
  }

  void read_cells(const JsonNode& node, Layer& layer) {
    // Early versions of Tiled could move a layer by whole tiles.
    const auto moved = [&](const char* key) { return node.find(key) ? node[key].whole({-1e6, 1e6}) : 0; };
    const auto read_patch = [&](const JsonNode& part, bool is_chunk) {
      Patch patch{is_chunk ? part["x"].whole(kPixels) : moved("x"), is_chunk ? part["y"].whole(kPixels) : moved("y"),
                  part["width"].whole(kSide)};
      const std::size_t count = static_cast<std::size_t>(patch.width) * part["height"].whole(kSide);
      drawing_.count_cells(count, part);
      patch.cells = read_tile_data(node, part["data"], count);
      std::pair<std::uint32_t, std::uint32_t> last;
      for (std::uint32_t& cell : patch.cells) {
        if (cell != last.first) last = {cell, kind_of(cell, part)};
        cell = last.second;
      }
      layer.patches.push_back(std::move(patch));
    };
    for (const JsonNode& chunk : node.items_of("chunks", limits::kJsonValues)) read_patch(chunk, true);
    const std::optional<JsonNode> data = node.find_unless_null("data");
    const bool is_blank = !data || (data->value().children.empty() && trimmed(data->value().text).empty());
    if (!node.find("chunks") && !is_blank) read_patch(node, false);
  }

  std::uint32_t kind_of(std::uint32_t gid, const JsonNode& user) {
    // An empty cell may still have the flags that flip a tile.
    if (gid << 4 == 0) return 0;
    const auto [known, is_new] = kinds_.try_emplace(gid, static_cast<std::uint32_t>(drawing_.tiles.size()));
    if (!is_new) return known->second;
    if (kinds_.size() > kMostTileKinds)
      user.fail(fmt::format("the map uses more than the limit of {} different tiles", kMostTileKinds), "split it");
    Tile tile = tilesets_.tile(gid, user);
    const Vec2 box = tile.fills_cell ? projection_.tile : tile.size;
    // A picture's bottom left corner lies on that of its cell, or of the box round an isometric one.
    const Vec2 foot = projection_.is_isometric ? Vec2{-projection_.tile.x / 2, projection_.tile.y}
                                               : projection_.to_screen({0, projection_.tile.y});
    place_shapes(tile, user, [&](Vec2 point) {
      return projection_.to_tiles(foot - Vec2{0, box.y} + tile.drawn(point, box));
    });
    tile.kind.facing = facing_of(tile.flipped(projection_.to_screen({1, 0})));
    tile.kind.is_wide = box.x >= 1.5 * projection_.tile.x;
    project_.add_defaults(tile.kind.kind, "tile", tile.kind.properties);
    drawing_.count_points(tile.kind.properties.size(), user);
    drawing_.tiles.push_back(std::move(tile.kind));
    return known->second;
  }

  /// Of a direction on the screen, unless it is that of something that was never turned.
  [[nodiscard]] std::optional<Degrees> facing_of(Vec2 screen) const {
    if (screen == projection_.to_screen({1, 0})) return std::nullopt;
    const Vec2 way = projection_.to_tiles(screen);
    return heading({way.x, -way.y});
  }

  template <class Place>
  void place_shapes(Tile& tile, const JsonNode& user, Place place) {
    for (Thing& shape : tile.kind.collision) {
      drawing_.count_points(shape.outline.size() + shape.properties.size(), user);
      shape.move(place);
      shape.line = user.value().line;
    }
  }

  /// An instance whose `gid` numbers no tile has its template's.
  std::optional<Tile> tile_of(const Object& object) {
    const auto gid_of = [](const JsonNode& node) {
      return static_cast<std::uint32_t>(node.number_or("gid", 0, {0, 0xffffffff}));
    };
    const std::uint32_t own = gid_of(object.own);
    if ((own & kNumberBits) != 0) return tilesets_.tile(own, object.own["gid"]);
    const std::uint32_t base = object.base ? gid_of(*object.base) : 0;
    if ((base & kNumberBits) == 0) return std::nullopt;
    const Document& document = library_.open(object.own["template"], drawing_.file);
    const std::optional<JsonNode> set = document.root("template").find("tileset");
    Tilesets& tilesets =
        set ? template_tilesets_.try_emplace(&document, std::vector{*set}, document.file, library_, project_)
                  .first->second
            : tilesets_;
    return tilesets.tile(own != 0 ? own | (base & kNumberBits) : base, (*object.base)["gid"]);
  }

  Thing read_thing(const JsonNode& node, Vec2 origin) {
    const Object object = library_.object(node, drawing_.file);
    Thing thing = object.thing(projection_);
    Vec2 ahead = projection_.to_screen({1, 0});
    if (std::optional<Tile> tile = tile_of(object)) {
      ahead = tile->flipped(ahead);
      shape_as_tile(thing, object, std::move(*tile), origin);
    } else {
      thing.move([&](Vec2 screen) { return origin + projection_.to_tiles(screen); });
    }
    thing.facing = facing_of(rotate(ahead, direction({object.number("rotation")})));
    if (object.base) project_.add_properties(*object.base, thing.properties);
    project_.add_properties(node, thing.properties);
    project_.add_defaults(thing.kind, "object", thing.properties);
    drawing_.count_points(thing.outline.size() + thing.properties.size(), node);
    return thing;
  }

  void shape_as_tile(Thing& thing, const Object& object, Tile tile, Vec2 origin) {
    const Vec2 stated = object.size();
    const Vec2 box{stated.x == 0 ? tile.size.x : stated.x, stated.y == 0 ? tile.size.y : stated.y};
    // A tileset need not say how large its pictures are.
    if (tile.size.x == 0 || tile.size.y == 0) tile.size = box;
    const Vec2 alignment = tile.alignment.value_or(Vec2{projection_.is_isometric ? 0.5 : 0, 1});
    const auto place = [&](Vec2 in_box) {
      return origin +
             projection_.to_tiles(object.place(projection_, in_box - Vec2{alignment.x * box.x, alignment.y * box.y}));
    };
    const Box picture = Segment{tile.drawn({}, box), tile.drawn(tile.size, box)}.bounds();
    thing.form = box.x == 0 || box.y == 0 ? Thing::Form::kPoint : Thing::Form::kBox;
    thing.outline = picture.corners();
    thing.anchor = middle_of(thing.outline);
    if (projection_.is_isometric) {
      // The picture stands upright, and takes up the ground at its foot.
      const double half = picture.size().x / projection_.tile.x / 2;
      thing.anchor = place({thing.anchor.x, picture.high.y - half * projection_.tile.y});
      thing.outline = Disc{thing.anchor, half}.bounds().corners();
    } else {
      thing.move(place);
    }
    place_shapes(tile, object.own, [&](Vec2 point) { return place(tile.drawn(point, box)); });
    if (thing.kind.empty()) {
      thing.kind = tile.kind.kind;
      project_.add_defaults(thing.kind, "tile", tile.kind.properties);
    }
    thing.collision = std::move(tile.kind.collision);
    thing.properties = std::move(tile.kind.properties);
    thing.tags = std::move(tile.kind.tags);
    thing.aliases.insert(thing.aliases.end(), {joined(tile.kind.set, ":", tile.kind.number), tile.kind.set});
  }

  JsonNode map_;
  Projection projection_;
  Drawing drawing_;
  Project project_;
  Library library_;
  Tilesets tilesets_;
  std::map<const Document*, Tilesets> template_tilesets_;
  std::unordered_map<std::uint32_t, std::uint32_t> kinds_;  // By gid.
};

}  // namespace

Drawing read_tiled(std::string_view bytes, const std::string& file) {
  const Document document{file, parse_document(bytes, file)};
  return MapReader(document).read();
}

}  // namespace skulk::import

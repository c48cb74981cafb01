#include <fmt/core.h>

#include <unordered_map>

#include "readers.hpp"
#include "skulk/level/limits.hpp"
#include "tiled/tile_data.hpp"
#include "tiled/tilesets.hpp"
#include "tiled/xml.hpp"

namespace skulk::import {
namespace {

using namespace tiled;

constexpr Range kSide{0, limits::kMapSide};
constexpr std::size_t kMostTileKinds = 500'000;

Projection projection_of(const Field& map) {
  const Field orientation = map["orientation"];
  const bool is_isometric = equal_ignoring_case(orientation.text(), "isometric");
  if (!is_isometric && !equal_ignoring_case(orientation.text(), "orthogonal")) {
    orientation.fail(
        fmt::format("this map is {}, and its tiles do not lie in a square grid", in_quotes(orientation.text())),
        "use an orthogonal or an isometric map");
  }
  return {is_isometric, {map["tilewidth"].number({1, 1e6}), map["tileheight"].number({1, 1e6})}};
}

class MapReader {
 public:
  explicit MapReader(const Document& document)
      : map_(document.root("map")),
        projection_(projection_of(map_)),
        tilesets_(map_.items_of("tilesets", kMostLayers), document.file, library_),
        drawing_{document.file, std::filesystem::path(document.file).stem().string(), map_.value().line} {}

  Drawing read() {
    const std::optional<Field> infinite = map_.find("infinite");
    if (!infinite || infinite->value().number == 0)
      drawing_.bounds = {{}, {1.0 * map_["width"].whole({1, kSide.most}), 1.0 * map_["height"].whole({1, kSide.most})}};
    add_properties(map_, drawing_.properties);
    read_layers(map_, {""}, {});
    return std::move(drawing_);
  }

 private:
  /// `parent` holds what the layers inherit, and `offset` is in pixels.
  void read_layers(const Field& group, const Layer& parent, Vec2 offset) {
    for (const Field& field : group.items_of("layers", kMostLayers)) {
      const Vec2 own_offset =
          offset + Vec2{field.number_or("offsetx", 0, kPixels), field.number_or("offsety", 0, kPixels)};
      Layer layer{text_or_empty(field, "name"), parent.name.empty() ? parent.group : parent.path() + "/",
                  text_or_empty(field, "class"), field.value().line, projection_.to_tiles(own_offset)};
      if (layer.kind.empty()) layer.kind = parent.kind;
      add_properties(field, layer.properties);
      const std::string type = field["type"].text();
      if (type == "group") {
        read_layers(field, layer, own_offset);
        continue;
      }
      if (type == "tilelayer") read_cells(field, layer);
      for (const Field& object : field.items_of("objects", limits::kVertices))
        layer.things.push_back(read_thing(object, layer.origin));
      if (type == "imagelayer")
        drawing_.notes.push_back(fmt::format("ignored image layer {}", in_quotes(layer.path())));
      drawing_.layers.push_back(std::move(layer));
      if (drawing_.layers.size() > kMostLayers)
        field.fail(fmt::format("the map has more than the limit of {} layers", kMostLayers), "merge some");
    }
  }

  void read_cells(const Field& field, Layer& layer) {
    const auto read_patch = [&](const Field& part, bool is_chunk) {
      Patch patch{is_chunk ? part["x"].whole(kPixels) : 0, is_chunk ? part["y"].whole(kPixels) : 0,
                  part["width"].whole(kSide)};
      const std::size_t count = static_cast<std::size_t>(patch.width) * part["height"].whole(kSide);
      drawing_.count_cells(count, part);
      patch.cells = read_tile_data(field, part["data"], count);
      std::pair<std::uint32_t, std::uint32_t> last;
      for (std::uint32_t& cell : patch.cells) {
        if (cell != last.first) last = {cell, kind_of(cell, part)};
        cell = last.second;
      }
      layer.patches.push_back(std::move(patch));
    };
    for (const Field& chunk : field.items_of("chunks", limits::kJsonValues)) read_patch(chunk, true);
    // An infinite map's layer may have nothing in it.
    const std::optional<Field> data = field.find("data");
    const bool is_blank = !data || data->value().text.find_first_not_of(" \t\n") == std::string::npos;
    if (!field.find("chunks") && !(is_blank && drawing_.bounds.empty())) read_patch(field, false);
  }

  std::uint32_t kind_of(std::uint32_t gid, const Field& user) {
    // An empty cell may still have the flags that flip a tile.
    if (gid << 4 == 0) return 0;
    const auto [known, is_new] = kinds_.try_emplace(gid, static_cast<std::uint32_t>(drawing_.tiles.size()));
    if (!is_new) return known->second;
    if (kinds_.size() > kMostTileKinds)
      user.fail(fmt::format("the map uses more than the limit of {} different tiles", kMostTileKinds), "split it");
    Tile tile = tilesets_.tile(gid, user);
    const Vec2 scale = tile.fills_cell ? stretch(tile.size, projection_.tile) : Vec2{1, 1};
    // A picture's bottom left corner lies on that of the box round its cell.
    const Vec2 foot{projection_.is_isometric ? -projection_.tile.x / 2 : 0, projection_.tile.y};
    place_shapes(tile, user, [&](Vec2 point) {
      const Vec2 at = point + tile.offset - Vec2{0, tile.size.y};
      return projection_.to_tiles(foot + Vec2{at.x * scale.x, at.y * scale.y});
    });
    drawing_.tiles.push_back(std::move(tile.kind));
    return known->second;
  }

  static Vec2 stretch(Vec2 from, Vec2 to) { return {from.x > 0 ? to.x / from.x : 1, from.y > 0 ? to.y / from.y : 1}; }

  template <class Place>
  void place_shapes(Tile& tile, const Field& user, Place place) {
    drawing_.count_points(tile.kind.properties.size(), user);
    for (Polygon& shape : tile.kind.collision) {
      drawing_.count_points(shape.size(), user);
      std::transform(shape.begin(), shape.end(), shape.begin(), place);
    }
  }

  Thing read_thing(const Field& field, Vec2 origin) {
    Object object{field};
    Tilesets* tilesets = &tilesets_;
    if (const std::optional<Field> name = field.find("template")) {
      const Document& document = library_.open(*name, drawing_.file);
      const Field root = document.root("template");
      object.base = root["object"];
      if (!field.find("gid") && root.find("tileset"))
        tilesets =
            &template_tilesets_.try_emplace(&document, std::vector<Field>{root["tileset"]}, document.file, library_)
                 .first->second;
    }
    const std::optional<Field> name = object.find("name");
    Thing thing{fmt::format("{:.0f}", field.number_or("id", 0, kPixels)), name ? name->text() : "", class_of(field),
                field.value().line};
    if (thing.kind.empty() && object.base) thing.kind = class_of(*object.base);
    const auto to_tiles = [&](Vec2 screen) { return origin + projection_.to_tiles(screen); };
    if (const std::optional<Field> gid = object.find("gid")) {
      shape_as_tile(thing, object, tilesets->tile(static_cast<std::uint32_t>(gid->number({1, 0xffffffff})), *gid),
                    origin);
    } else {
      std::tie(thing.form, thing.outline) = object.outline(projection_);
      std::transform(thing.outline.begin(), thing.outline.end(), thing.outline.begin(), to_tiles);
      const bool is_path = thing.form == Thing::Form::kPolyline || thing.form == Thing::Form::kPolygon;
      thing.anchor = is_path ? thing.outline.front() : middle_of(thing.outline);
    }
    if (const double turn = object.number("rotation"); turn != 0) {
      const Vec2 way = projection_.to_tiles(rotate(projection_.to_screen({1, 0}), direction({turn})));
      thing.facing = heading({way.x, -way.y});
    }
    if (object.base) add_properties(*object.base, thing.properties);
    add_properties(field, thing.properties);
    drawing_.count_points(thing.outline.size() + thing.properties.size(), field);
    return thing;
  }

  void shape_as_tile(Thing& thing, const Object& object, Tile tile, Vec2 origin) {
    const Vec2 size = object.size() == Vec2{} ? tile.size : object.size();
    const Vec2 scale = stretch(tile.size, size);
    const Vec2 alignment = tile.alignment.value_or(Vec2{projection_.is_isometric ? 0.5 : 0, 1});
    const auto place = [&](Vec2 point) {
      const Vec2 at =
          point + Vec2{tile.offset.x * scale.x - alignment.x * size.x, tile.offset.y * scale.y - alignment.y * size.y};
      return origin + projection_.to_tiles(object.place(projection_, at));
    };
    thing.form = size.x == 0 || size.y == 0 ? Thing::Form::kPoint : Thing::Form::kBox;
    for (const Vec2 corner : Box{{}, size}.corners()) thing.outline.push_back(place(corner));
    thing.anchor = middle_of(thing.outline);
    if (projection_.is_isometric) {
      // The picture stands upright, and takes up the ground at its foot.
      const double half = size.x / projection_.tile.x / 2;
      thing.anchor = place({size.x / 2, size.y - half * projection_.tile.y});
      thing.outline = Disc{thing.anchor, half}.bounds().corners();
    }
    place_shapes(tile, object.own, [&](Vec2 point) { return place({point.x * scale.x, point.y * scale.y}); });
    thing.collision = std::move(tile.kind.collision);
    thing.properties = std::move(tile.kind.properties);
    if (thing.kind.empty()) thing.kind = tile.kind.kind;
  }

  Field map_;
  Projection projection_;
  Library library_;
  Tilesets tilesets_;
  std::map<const Document*, Tilesets> template_tilesets_;
  std::unordered_map<std::uint32_t, std::uint32_t> kinds_;  // By gid.
  Drawing drawing_;
};

}  // namespace

Drawing read_tiled(std::string_view bytes, const std::string& file) {
  const Document document{file, parse_document(bytes, file)};
  return MapReader(document).read();
}

}  // namespace skulk::import

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "readers.hpp"
#include "skulk/base/files.hpp"
#include "skulk/level/limits.hpp"
#include "tiled/tile_data.hpp"

namespace skulk::import {
namespace {

constexpr Range kGridSize{1, 1e6};
constexpr std::size_t kAny = limits::kJsonValues;

JsonValue parse_ldtk(std::string_view bytes, const std::string& file) {
  return parse_json(
      bytes, file,
      {.packed = {"intGridCsv"},
       .skipped = {"src", "d", "f", "a", "realEditorValues", "autoRuleGroups", "cachedPixelData", "savedSelections"}});
}

class LevelReader {
 public:
  /// Adds a level to a drawing.
  LevelReader(JsonNode project, JsonNode level, std::string file, Drawing& drawing)
      : project_(std::move(project)), level_(std::move(level)), file_(std::move(file)), drawing_(drawing) {}

  void read(const std::vector<std::string>& solid) {
    const std::vector<JsonNode> layers = level_["layerInstances"].items(kMostLayers);
    unit_ = project_["defaultGridSize"].number(kGridSize);
    for (auto named = solid.rbegin(); named != solid.rend(); ++named) {
      for (const JsonNode& layer : layers) {
        if (equal_ignoring_case(layer["__identifier"].text(), named->substr(0, named->find('='))))
          unit_ = layer["__gridSize"].number(kGridSize);
      }
    }
    const Box bounds{{}, Vec2{level_["pxWid"].number({1, 1e9}), level_["pxHei"].number({1, 1e9})} / unit_};
    if (drawing_.sheets.empty()) {
      drawing_.file = file_;
      drawing_.name = level_["identifier"].text();
      drawing_.line = level_.value().line;
    }
    drawing_.sheets.push_back({level_["identifier"].text(), bounds, file_});
    drawing_.bounds.add(bounds);
    // What the first level does not say of the whole, another may.
    const std::size_t known = drawing_.properties.size();
    for (Property& property : read_fields(level_, {""})) {
      const auto is_same = [&](const Property& other) { return other.name == property.name; };
      if (std::ranges::none_of(std::span(drawing_.properties).first(known), is_same))
        drawing_.properties.push_back(std::move(property));
    }
    for (const JsonNode& layer : layers) read_layer(layer);
  }

 private:
  static Vec2 pair_of(const JsonNode& node) {
    const std::vector<JsonNode> items = node.items(2);
    if (items.size() != 2) node.fail("this needs two numbers", "save the project again from LDtk");
    return {items[0].number(kPixels), items[1].number(kPixels)};
  }

  void read_layer(const JsonNode& node) {
    const double grid = node["__gridSize"].number(kGridSize);
    const Vec2 offset{node.number_or("__pxTotalOffsetX", 0, kPixels), node.number_or("__pxTotalOffsetY", 0, kPixels)};
    Layer layer{node["__identifier"].text(), "", "", node.value().line, offset / unit_, grid / unit_};
    layer.sheet = drawing_.sheets.size() - 1;
    const std::string type = node["__type"].text();
    if (type == "Entities") {
      for (const JsonNode& entity : node.items_of("entityInstances", limits::kVertices))
        layer.things.push_back(read_entity(entity, layer));
    } else {
      Patch patch{0, 0, node["__cWid"].whole({1, limits::kMapSide})};
      const std::size_t count = static_cast<std::size_t>(patch.width) * node["__cHei"].whole({1, limits::kMapSide});
      drawing_.count_cells(count, node);
      kinds_.clear();
      set_ = layer.name;
      layer.patches.push_back(std::move(patch));
      if (type == "IntGrid") {
        read_values(node, count, layer.patches.front());
      } else {
        read_tiles(node, count, layer.patches);
      }
    }
    drawing_.layers.push_back(std::move(layer));
  }

  std::uint32_t kind_of(int number) {
    const auto [known, is_new] = kinds_.try_emplace(number, static_cast<std::uint32_t>(drawing_.tiles.size()));
    if (is_new) drawing_.tiles.push_back({number, set_});
    return known->second;
  }

  void name_values(const JsonNode& definition) {
    std::map<double, std::string> groups;
    for (const JsonNode& group : definition.items_of("intGridValuesGroups", kMostLayers))
      groups[group["uid"].value().number] = text_or_empty(group, "identifier");
    int number = 0;
    for (const JsonNode& value : definition.items_of("intGridValues", kMostLayers)) {
      // Early versions numbered them by their order.
      number = value.find("value") ? value["value"].whole(kPixels) : number + 1;
      TileKind& tile = drawing_.tiles[kind_of(number)];
      tile.kind = text_or_empty(value, "identifier");
      const std::optional<JsonNode> uid = value.find_unless_null("groupUid");
      if (uid && !groups[uid->value().number].empty()) tile.tags.push_back(groups[uid->value().number]);
    }
  }

  /// Gives the tiles that a layer uses their tileset's name, and their enum tags.
  void name_tiles(const JsonNode& layer) {
    const std::optional<JsonNode> uid = layer.find_unless_null("__tilesetDefUid");
    if (!uid) return;
    for (const JsonNode& set : project_["defs"].items_of("tilesets", kMostLayers)) {
      if (set["uid"].value().number != uid->value().number) continue;
      for (const auto& [number, place] : kinds_) drawing_.tiles[place].set = text_or_empty(set, "identifier");
      for (const JsonNode& tag : set.items_of("enumTags", kAny)) {
        const std::vector<JsonNode> numbers = tag.items_of("tileIds", kAny);
        for (const JsonNode& number : numbers) {
          const auto used = kinds_.find(number.whole(kPixels));
          if (used == kinds_.end()) continue;
          drawing_.count_points(1, number);
          drawing_.tiles[used->second].tags.push_back(text_or_empty(tag, "enumValueId"));
        }
      }
      return;
    }
  }

  void read_values(const JsonNode& layer, std::size_t count, Patch& patch) {
    if (!layer.find("intGridCsv"))
      layer.fail("this layer is stored as before LDtk 0.8", "save the project with a newer LDtk");
    for (const JsonNode& definition : project_["defs"].items_of("layers", kMostLayers)) {
      if (definition["uid"].value().number != layer["layerDefUid"].value().number) continue;
      name_values(definition);
      break;
    }
    patch.cells = tiled::read_csv(layer["intGridCsv"], count);
    for (std::uint32_t& cell : patch.cells) {
      if (cell > 0xffff)
        layer["intGridCsv"].fail(fmt::format("{} is not a value of an IntGrid", cell),
                                 "save the project again from LDtk");
      if (cell != 0) cell = kind_of(static_cast<int>(cell));
    }
  }

  void read_tiles(const JsonNode& layer, std::size_t count, std::vector<Patch>& patches) {
    const int width = patches.front().width;
    patches.front().cells.resize(count);
    const double grid = layer["__gridSize"].number(kGridSize);
    for (const char* key : {"autoLayerTiles", "gridTiles"}) {
      for (const JsonNode& tile : layer.items_of(key, kAny)) {
        const Vec2 at = pair_of(tile["px"]) / grid + Vec2{0.5, 0.5};
        const double place = std::floor(at.y) * width + std::floor(at.x);
        if (at.x < 0 || at.x >= width || place < 0 || place >= static_cast<double>(count)) continue;
        const std::uint32_t kind = kind_of(tile["t"].whole({0, 1e9}));
        // Tiles may be stacked in a cell, and each of them counts.
        const std::uint32_t under = std::exchange(patches.front().cells[static_cast<std::size_t>(place)], kind);
        if (under != 0 && under != kind)
          patches.push_back({static_cast<int>(at.x), static_cast<int>(at.y), 1, {under}});
      }
    }
    name_tiles(layer);
  }

  Thing read_entity(const JsonNode& node, const Layer& layer) {
    Thing thing{text_or_empty(node, "iid"), "", node["__identifier"].text(), node.value().line, Thing::Form::kBox};
    const Vec2 size = Vec2{node["width"].number({1, 1e9}), node["height"].number({1, 1e9})} / unit_;
    const Vec2 pivot = pair_of(node["__pivot"]);
    const Vec2 corner = layer.origin + pair_of(node["px"]) / unit_ - Vec2{pivot.x * size.x, pivot.y * size.y};
    thing.outline = Box{corner, corner + size}.corners();
    // One that is taller than a cell stands in the cell that it was put in, as a sprite does.
    const bool is_large = std::max(size.x, size.y) > layer.cell;
    thing.anchor = is_large ? centre_of(pair_of(node["__grid"]), layer) : corner + size / 2;
    thing.properties = read_fields(node, layer);
    for (const JsonNode& tag : node.items_of("__tags", kAny)) thing.tags.push_back(tag.text());
    drawing_.count_points(4 + thing.properties.size(), node);
    return thing;
  }

  static Vec2 centre_of(Vec2 cell, const Layer& layer) { return layer.origin + (cell + Vec2{0.5, 0.5}) * layer.cell; }

  [[nodiscard]] std::vector<Property> read_fields(const JsonNode& owner, const Layer& layer) const {
    std::vector<Property> properties;
    for (const JsonNode& node : owner.items_of("fieldInstances", kAny)) {
      const std::optional<JsonNode> value = node.find_unless_null("__value");
      if (value)
        properties.push_back({node["__identifier"].text(), node.value().line,
                              value_of(node["__type"].text(), *value, layer), false, file_});
    }
    return properties;
  }

  static Property::Value value_of(const std::string& type, const JsonNode& value, const Layer& layer) {
    std::vector<JsonNode> items = value.is_list() ? value.items(limits::kSteps) : std::vector<JsonNode>{value};
    std::erase_if(items, [](const JsonNode& item) { return item.is_null(); });
    if (type == "Point" || type == "Array<Point>") {
      Polygon points;
      for (const JsonNode& item : items)
        points.push_back(centre_of({item["cx"].number(kPixels), item["cy"].number(kPixels)}, layer));
      return points;
    }
    if (type == "EntityRef" || type == "Array<EntityRef>") {
      Property::Links links;
      for (const JsonNode& item : items) links.keys.push_back(item["entityIid"].text());
      return links;
    }
    if (value.is_list()) {
      std::string names;
      for (const JsonNode& item : items) {
        if (item.value().kind != JsonValue::Kind::kText) return Property::Other{};
        names.append(names.empty() ? "" : ",").append(item.text());
      }
      return names.empty() ? Property::Value(Property::Links{}) : names;
    }
    if (value.value().kind == JsonValue::Kind::kBoolean) return value.boolean();
    if (value.value().kind == JsonValue::Kind::kNumber) return value.value().number;
    if (value.value().kind == JsonValue::Kind::kText) return value.text();
    return Property::Other{};
  }

  JsonNode project_;
  JsonNode level_;
  std::string file_;
  Drawing& drawing_;
  double unit_ = 1;                     // Pixels to a tile.
  std::map<int, std::uint32_t> kinds_;  // Of the layer that is being read.
  std::string set_;
};

}  // namespace

LdtkProject::LdtkProject(std::string_view bytes, std::string file)
    : file_(std::move(file)), document_(parse_ldtk(bytes, file_)) {
  const JsonNode root(document_, file_);
  if (root.find("layerInstances"))
    root.fail("this is one level's part of a project", "give the project's .ldtk file, and --level");
  std::vector<JsonNode> worlds = root.items_of("worlds", kAny);
  const bool has_several = worlds.size() > 1;
  if (worlds.empty()) worlds.push_back(root);
  for (const JsonNode& world : worlds) {
    for (const JsonNode& level : world["levels"].items(kAny)) {
      names_.push_back((has_several ? world["identifier"].text() + "/" : "") + level["identifier"].text());
      levels_.push_back(level);
    }
  }
  if (levels_.empty()) root.fail("the project has no levels", "add one in LDtk");
}

std::size_t LdtkProject::find(const std::optional<std::string>& name) const {
  std::vector<std::size_t> matches;
  for (std::size_t i = 0; i < names_.size(); ++i) {
    if (name == names_[i]) return i;
    if (!name || equal_ignoring_case(*name, names_[i]) || equal_ignoring_case(*name, levels_[i]["identifier"].text()))
      matches.push_back(i);
  }
  if (matches.size() == 1) return matches.front();
  std::vector<std::string> choices;
  choices.reserve(matches.size());
  for (const std::size_t match : matches) choices.push_back(names_[match]);
  const std::string cause = !name             ? fmt::format("the project has {} levels", names_.size())
                            : matches.empty() ? "there is no level called " + in_quotes(*name)
                                              : "several worlds have a level called " + in_quotes(*name);
  throw InputError(
      Problem{file_, 0, "--level", cause, "give one of " + list_of(matches.empty() ? names_ : choices, 60)});
}

double LdtkProject::depth(std::size_t level) const {
  const std::optional<JsonNode> stated = levels_[level].find_unless_null("worldDepth");
  return stated ? stated->value().number : 0;
}

Drawing LdtkProject::read(const std::vector<std::size_t>& levels, const std::vector<std::string>& solid) const {
  const JsonNode root(document_, file_);
  if (levels.size() > limits::kStoreys)
    levels_[levels.front()].fail(
        fmt::format("links join this level to more than the limit of {} storeys", limits::kStoreys), "join fewer");
  Drawing drawing{file_};
  for (const std::size_t level : levels) {
    const std::optional<JsonNode> external = levels_[level].find_unless_null("externalRelPath");
    if (!external || levels_[level].find_unless_null("layerInstances")) {
      LevelReader(root, levels_[level], file_, drawing).read(solid);
      continue;
    }
    const std::string file = file_named(*external, file_).string();
    const JsonValue document = parse_ldtk(read_file(file), file);
    LevelReader(root, JsonNode(document, file), file, drawing).read(solid);
  }
  return drawing;
}

}  // namespace skulk::import

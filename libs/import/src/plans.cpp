#include "plans.hpp"

#include <fmt/core.h>

#include "json_builder.hpp"
#include "skulk/base/text.hpp"
#include "skulk/level/limits.hpp"

namespace skulk::import {
namespace {

/// What the storey of the layers that name none is called, if they make one of their own.
constexpr const char* kUnnamedStorey = "ground";

bool has_walls_or_floor(const Drawing& drawing, const Readings& readings, const Layer& layer) {
  const auto has_some = [&](const auto& item) {
    const std::vector<Part> parts = readings.parts(layer, item);
    return std::any_of(parts.begin(), parts.end(), [](const Part& part) { return bounds_movement(part.reading.role); });
  };
  const std::vector<std::uint32_t> tiles = tiles_in(drawing, layer);
  return std::any_of(layer.things.begin(), layer.things.end(), has_some) ||
         std::any_of(tiles.begin(), tiles.end(), [&](std::uint32_t tile) { return has_some(drawing.tiles[tile]); });
}

/// Empty if it names none.
std::string storey_named_by(const Layer& layer, PropertyLog& log) {
  // Asking must not list the properties of a layer of pictures among those that were ignored.
  PropertyLog own_log{log.file, log.vocabulary};
  const Property* property =
      Properties(layer.properties, nullptr, {}, joined("layer ", in_quotes(layer.path())), own_log).find("storey");
  if (property == nullptr) return "";
  log.read.insert(property);
  return std::string(trimmed(words_of(*property)));
}

}  // namespace

Plans::Plans(const Drawing& drawing, const Readings& readings, const Frame& frame, PropertyLog& log)
    : sheets_(drawing.sheets) {
  for (const Layer& layer : drawing.layers) by_layer_[&layer] = layer.sheet;
  if (sheets_.empty()) sort_layers(drawing, readings, log);
  grounds_.assign(size(), Ground(frame));
  for (const Layer& layer : drawing.layers) {
    if (size() == 1) break;
    for (const Thing& thing : layer.things) by_thing_[&thing] = of(layer);
  }
}

std::size_t Plans::add(const std::string& name, const Drawing& drawing, int line) {
  for (std::size_t storey = 0; storey < size(); ++storey) {
    if (equal_ignoring_case(sheets_[storey].name, name)) return storey;
  }
  if (size() == limits::kStoreys) {
    throw InputError(Problem{drawing.file, line, "",
                             fmt::format("the map has more than the limit of {} storeys", limits::kStoreys),
                             "merge some, or split the map"});
  }
  sheets_.push_back({name, drawing.bounds, drawing.file});
  return size() - 1;
}

void Plans::sort_layers(const Drawing& drawing, const Readings& readings, PropertyLog& log) {
  std::map<const Layer*, std::string> named;
  for (const Layer& layer : drawing.layers) {
    const std::optional<Reading>& reading = readings.of_layer(layer);
    if (reading && reading->role == Role::kIgnored) continue;
    if (const std::string name = storey_named_by(layer, log); !name.empty()) named[&layer] = name;
  }
  std::vector<std::string> others;
  bool others_are_a_storey = named.empty();
  for (const Layer& layer : drawing.layers) {
    if (named.empty() || named.contains(&layer)) continue;
    const bool has_plan = has_walls_or_floor(drawing, readings, layer);
    others_are_a_storey = others_are_a_storey || has_plan;
    if (has_plan || !layer.things.empty()) others.push_back(in_quotes(layer.path()));
  }
  if (others_are_a_storey) add(kUnnamedStorey, drawing, drawing.line);
  for (const auto& [layer, name] : named) by_layer_[layer] = add(name, drawing, layer->line);
  if (size() > 1 && !others.empty())
    notes_.push_back(fmt::format("put these layers, which name no storey, on {}: {}", in_quotes(sheets_.front().name),
                                 list_of(others)));
}

std::optional<std::size_t> Plans::find(std::string_view name) const {
  for (std::size_t storey = 0; storey < size() && size() > 1; ++storey) {
    if (plain(sheets_[storey].name) == plain(name)) return storey;
  }
  return std::nullopt;
}

bool Plans::has_void() const {
  return std::any_of(grounds_.begin(), grounds_.end(), [](const Ground& ground) { return ground.has_void(); });
}

void Plans::name_storey(JsonValue& object, std::size_t storey, std::size_t usual) const {
  if (storey != usual) json::add(object, "storey", json::text(sheets_[storey].name));
}

void Plans::finish() {
  for (std::size_t storey = 0; storey < size(); ++storey) grounds_[storey].finish(sheets_[storey].bounds);
}

void Plans::write(JsonValue& level) const {
  if (size() > 1) {
    JsonValue& names = json::add(level, "storeys", json::list());
    for (const Sheet& one : sheets_) names.children.push_back(json::text(one.name));
  }
  grounds_.front().write(level);
  for (std::size_t storey = 1; storey < size(); ++storey) grounds_[storey].write_as_shapes(level, sheets_[storey].name);
}

}  // namespace skulk::import

#include "solids.hpp"

#include <fmt/core.h>

#include <set>

#include "properties.hpp"

namespace skulk::import {
namespace {

/// Its class, one of its tags, or a property that it has.
template <class Item>
bool is_called(std::string_view value, const Item& item) {
  const auto is_it = [&](const std::string& name) { return equal_ignoring_case(value, name); };
  const std::vector<std::string> traits = traits_of(item.properties);
  return is_it(item.kind) || std::any_of(item.tags.begin(), item.tags.end(), is_it) ||
         std::any_of(traits.begin(), traits.end(), is_it);
}

bool matches(std::string_view value, const Thing& thing) {
  return equal_ignoring_case(value, thing.name) || is_called(value, thing);
}

bool matches(std::string_view value, const TileKind& tile) {
  return equal_ignoring_case(value, tile.terrain) || tile.is_numbered(value) || is_called(value, tile);
}

std::vector<std::string> values_in(const Drawing& drawing, const Layer& layer) {
  std::set<std::string> names;
  for (const Thing& thing : layer.things) names.insert(thing.kind.empty() ? thing.name : thing.kind);
  names.erase("");
  return names.empty() ? values_of(drawing, tiles_in(drawing, layer)) : std::vector(names.begin(), names.end());
}

std::vector<const Layer*> layers_named(const Drawing& drawing, const std::string& name) {
  std::vector<const Layer*> found;
  for (const bool is_exact : {true, false}) {
    const auto is_named = [&](std::string_view text) {
      return is_exact ? text == name : equal_ignoring_case(text, name);
    };
    for (const Layer& layer : drawing.layers) {
      // A group stands for all the layers in it.
      const bool is_group = layer.group.size() > name.size() && layer.group[name.size()] == '/' &&
                            is_named(std::string_view(layer.group).substr(0, name.size()));
      if (is_named(layer.name) || is_named(layer.path()) || is_group) found.push_back(&layer);
    }
    if (!found.empty()) break;
  }
  return found;
}

}  // namespace

std::vector<std::uint32_t> tiles_in(const Drawing& drawing, const Layer& layer) {
  std::vector<bool> is_used(layer.patches.empty() ? 0 : drawing.tiles.size());
  std::vector<std::uint32_t> used;
  for (const Patch& patch : layer.patches) {
    for (const std::uint32_t tile : patch.cells) {
      if (tile != 0 && !is_used[tile]) used.push_back(tile);
      is_used[tile] = true;
    }
  }
  return used;
}

std::vector<std::string> values_of(const Drawing& drawing, const std::vector<std::uint32_t>& tiles) {
  std::set<std::string> names;
  std::set<std::pair<std::string, int>> numbers;
  std::set<std::string> sets;
  for (const std::uint32_t place : tiles) {
    const TileKind& tile = drawing.tiles[place];
    names.insert({tile.kind, tile.terrain});
    names.insert(tile.tags.begin(), tile.tags.end());
    for (const Property& property : tile.properties) {
      if (is_set(property)) names.insert(property.name);
    }
    sets.insert(tile.set);
    if (tile.number >= 0) numbers.emplace(tile.set, tile.number);
  }
  names.erase("");
  std::vector<std::string> values(names.begin(), names.end());
  for (auto run = numbers.begin(); run != numbers.end();) {
    const auto [set, first] = *run;
    int last = first;
    while (++run != numbers.end() && *run == std::pair(set, last + 1)) ++last;
    values.push_back(
        fmt::format("{}{}{}", sets.size() > 1 ? set + ":" : "", first, last > first ? fmt::format("-{}", last) : ""));
  }
  return values;
}

std::string solid_candidates(const Drawing& drawing) {
  std::vector<std::string> layers;
  for (const Layer& layer : drawing.layers) {
    const std::vector<std::string> values = values_in(drawing, layer);
    if (values.empty() && layer.things.empty()) continue;
    layers.push_back(in_quotes(layer.path()) + (values.empty() ? "" : fmt::format(" ({})", list_of(values, 8))));
  }
  return layers.empty() ? "it has no layer with anything in it"
                        : "the layers, with their values, are " + list_of(layers, 40);
}

Solids::Solids(const Drawing& drawing, const std::vector<std::string>& options) {
  for (const std::string& option : options) add(drawing, option);
}

void Solids::add(const Drawing& drawing, const std::string& option) {
  // A layer's own name may hold an equals sign.
  const std::size_t equals = layers_named(drawing, option).empty() ? option.rfind('=') : std::string::npos;
  const std::string name = option.substr(0, equals);
  const std::vector<const Layer*> layers = layers_named(drawing, name);
  if (layers.empty())
    throw InputError(
        Problem{drawing.file, 0, "--solid", "there is no layer called " + in_quotes(name), solid_candidates(drawing)});
  const std::vector<std::string> values =
      equals == std::string::npos ? std::vector<std::string>{} : split_at_commas(option.substr(equals + 1));
  if (equals != std::string::npos && values.empty())
    throw InputError(
        Problem{drawing.file, 0, "--solid", "there is no value after the =", "give one, or leave the = out"});
  for (const std::string& value : values) {
    const auto holds_it = [&](const Layer* layer) {
      const std::vector<std::uint32_t> tiles = tiles_in(drawing, *layer);
      return std::any_of(tiles.begin(), tiles.end(),
                         [&](std::uint32_t tile) { return matches(value, drawing.tiles[tile]); }) ||
             std::any_of(layer->things.begin(), layer->things.end(),
                         [&](const Thing& thing) { return matches(value, thing); });
    };
    if (std::any_of(layers.begin(), layers.end(), holds_it)) continue;
    const std::vector<std::string> present = values_in(drawing, *layers.front());
    throw InputError(Problem{
        drawing.file, layers.front()->line, "--solid",
        fmt::format("layer {} has nothing that is {}", in_quotes(name), in_quotes(value)),
        present.empty() ? "it has no values, so name another layer" : "its values are " + list_of(present, 60)});
  }
  for (const Layer* layer : layers) choices_.push_back({layer, values});
}

template <class Item>
bool Solids::any_picks(const Layer& layer, const Item& item) const {
  return std::any_of(choices_.begin(), choices_.end(), [&](const Choice& choice) {
    const auto is_item = [&](const std::string& value) { return matches(value, item); };
    return choice.layer == &layer &&
           (choice.values.empty() || std::any_of(choice.values.begin(), choice.values.end(), is_item));
  });
}

bool Solids::picks(const Layer& layer, const TileKind& tile) const { return any_picks(layer, tile); }
bool Solids::picks(const Layer& layer, const Thing& thing) const { return any_picks(layer, thing); }

}  // namespace skulk::import

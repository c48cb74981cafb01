#include "solids.hpp"

#include <fmt/core.h>

#include <set>

namespace skulk::import {
namespace {

bool matches(std::string_view value, const Thing& thing) {
  return equal_ignoring_case(value, thing.kind) || equal_ignoring_case(value, thing.name);
}

/// A name, or a number or a range of them, which may have a tileset in front.
bool matches(std::string_view value, const TileKind& tile) {
  if (equal_ignoring_case(value, tile.kind) || equal_ignoring_case(value, tile.terrain)) return true;
  if (const std::size_t colon = value.rfind(':'); colon != std::string_view::npos) {
    if (!equal_ignoring_case(value.substr(0, colon), tile.set)) return false;
    value.remove_prefix(colon + 1);
  }
  const std::size_t dash = value.find('-');
  const std::optional<double> first = to_number(value.substr(0, dash));
  const std::optional<double> last = dash == std::string_view::npos ? first : to_number(value.substr(dash + 1));
  return first && last && *first <= tile.number && tile.number <= *last;
}

std::vector<std::string> split(std::string_view values) {
  std::vector<std::string> parts;
  for (std::size_t from = 0; from <= values.size();) {
    const std::size_t to = std::min(values.find(',', from), values.size());
    const std::string_view part = values.substr(from, to - from);
    const std::size_t first = part.find_first_not_of(' ');
    if (first != std::string_view::npos) parts.emplace_back(part.substr(first, part.find_last_not_of(' ') + 1 - first));
    from = to + 1;
  }
  return parts;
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
      equals == std::string::npos ? std::vector<std::string>{} : split(option.substr(equals + 1));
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

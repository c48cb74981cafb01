#include "misfits.hpp"

#include <fmt/core.h>

#include "skulk/base/text.hpp"

namespace skulk::import {
namespace {

std::string quoted_list(const std::set<std::string>& names) {
  std::vector<std::string> quoted;
  quoted.reserve(names.size());
  for (const std::string& name : names) quoted.push_back(in_quotes(name));
  return list_of(quoted, 6);
}

std::string options_for_all(const std::set<std::string>& names, std::string_view ours) {
  std::set<std::string> options;
  for (const std::string& name : names) options.insert(as_option(name, ours));
  return in_a_row(options);
}

}  // namespace

template <class Item>
void Misfits::add(const Layer& layer, const Item& item, const std::vector<std::string>& names,
                  const std::vector<Part>& parts, bool has_area) {
  const std::optional<Reading> own = readings_.own(item);
  const std::optional<Reading>& shared = readings_.of_layer(layer);
  const auto any_part = [&](const auto& test) {
    return std::any_of(parts.begin(), parts.end(), [&](const Part& part) { return test(part.reading); });
  };
  has_walls_ = has_walls_ || any_part([](const Reading& part) { return part.role == Role::kWall; });
  const bool is_open = !any_part([](const Reading& part) { return part.role != Role::kFloor; });
  if (is_open && has_area && !(own && own->is_told) && !readings_.has_solid_option()) {
    if (const auto option =
            option_for_obstacle(item.kind, item.properties, shared || own ? nullptr : &layer, vocabulary_))
      obstacles_.insert(*option);
  }
  if (!shared || shared->role == Role::kFloor || is_place(shared->role)) return;
  Takers& takers = takers_[&layer];
  takers.is_mixed = takers.is_mixed || (own && own->role == shared->role);
  if (own || !any_part([&](const Reading& part) { return part.role == shared->role && part.basis == shared->basis; }))
    return;
  if (fit_of(item.kind, shared->role) == Fit::kUnknown && !item.kind.empty() && plain(item.kind) != plain(layer.name))
    takers.unknown.insert(item.kind);
  for (const std::string& name : names) {
    const Fit fit = fit_of(name, shared->role);
    if (fit == Fit::kUnlikely) takers.unlikely.insert(name);
    if (fit != Fit::kUnknown) break;
  }
  for (const Property& property : item.properties) {
    if (shared->role <= Role::kFence && says_it_blocks(property) == false &&
        vocabulary_.renaming(property.name) == nullptr)
      takers.unlikely.insert(traits_of({property}).front());
  }
}

void Misfits::add(const Layer& layer, const Thing& thing, const std::vector<Part>& parts) {
  std::vector<std::string> names{thing.kind, std::string(without_number(thing.name))};
  names.insert(names.end(), thing.tags.begin(), thing.tags.end());
  add(layer, thing, names, parts, thing.form != Thing::Form::kPoint && !thing.is_label);
}

void Misfits::add(const Layer& layer, const TileKind& tile, const std::vector<Part>& parts) {
  std::vector<std::string> names{tile.kind, tile.terrain};
  names.insert(names.end(), tile.tags.begin(), tile.tags.end());
  add(layer, tile, names, parts, true);
  if (parts.empty()) unused_[&layer].insert(&tile);
}

std::vector<std::string> Misfits::doubts_of_layers() const {
  std::vector<std::string> doubts;
  for (const auto& [layer, takers] : takers_) {
    const std::optional<Reading>& shared = readings_.of_layer(*layer);
    if (!shared) continue;
    std::set<std::string> names = takers.unlikely;
    // Many kinds of thing can be an objective or cover. Whoever gave the layer a role meant it for all in it.
    if (!shared->is_told && (takers.is_mixed || shared->role <= Role::kFence || is_watcher(shared->role)))
      names.insert(takers.unknown.begin(), takers.unknown.end());
    if (names.empty()) continue;
    doubts.push_back(
        fmt::format("Only for being in layer {}, {} took the role of {}. If that is wrong, try {}; to keep it, give {}",
                    in_quotes(layer->path()), quoted_list(names), name_of(shared->role),
                    options_for_all(names, "ignore"), options_for_all(names, name_of(shared->role))));
  }
  return doubts;
}

std::optional<std::string> Misfits::doubt_of_obstacles() const {
  if (obstacles_.empty()) return std::nullopt;
  return "Some things that seem to block can be walked through. If they block, try " + in_a_row(obstacles_);
}

std::optional<std::string> Misfits::doubt_of_floor(const Plans& plans) const {
  if (!plans.has_void()) return std::nullopt;
  std::set<const TileKind*> solid;
  for (const auto& entry : unused_) {
    const Layer& layer = *entry.first;
    const Ground& ground = plans.ground(plans.of(layer));
    layer.each_cell([&](int column, int row, std::uint32_t place) {
      const TileKind* tile = &drawing_.tiles[place];
      if (entry.second.contains(tile) && ground.is_void(layer.corner_of(column, row) + Vec2{0.5, 0.5} * layer.cell))
        solid.insert(tile);
    });
  }
  std::set<std::string> names;
  for (const TileKind* tile : solid) {
    // In a map that marks only its floor, the tiles with no class are its walls.
    if (tile->kind.empty() && has_walls_) names.insert(joined(tile->set, ":", tile->number));
    if (!tile->kind.empty() && fit_of(tile->kind, Role::kWall) != Fit::kLikely) names.insert(tile->kind);
  }
  if (names.empty()) return std::nullopt;
  return fmt::format(
      "Tiles {} are solid only because they are not floor. If they can be walked on, try {}; to keep it, give {}",
      quoted_list(names), options_for_all(names, "floor"), options_for_all(names, "wall"));
}

}  // namespace skulk::import

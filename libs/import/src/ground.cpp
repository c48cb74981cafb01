#include "ground.hpp"

#include <fmt/core.h>

#include <utility>

#include "json_builder.hpp"
#include "skulk/level/limits.hpp"

namespace skulk::import {
namespace {

constexpr std::string_view kWeakestFirst = " .W@";

bool is_whole(double tiles) { return std::abs(tiles - std::round(tiles)) < 1e-9; }

JsonValue& list_for(Role role, JsonValue& level) {
  if (role == Role::kForbidden)
    return json::member(json::member(level, "expect", json::object()), "never_reaches", json::list());
  const char* key = role == Role::kFloor    ? "floor"
                    : role == Role::kCover  ? "cover"
                    : role == Role::kShadow ? "shadows"
                                            : "walls";
  return json::member(level, key, json::list());
}

}  // namespace

Ground::Ground(const Frame& frame, std::string file)
    : frame_(frame), file_(std::move(file)), letters_(static_cast<std::size_t>(frame.columns) * frame.rows, ' ') {}

void Ground::add_shape(const Surface& surface, const Polygon& tiles) {
  has_floor_ = has_floor_ || surface.role == Role::kFloor;
  has_solids_ = has_solids_ || surface.role <= Role::kFloor;
  if ((vertices_ += tiles.size()) > limits::kVertices) {
    throw InputError(Problem{file_, surface.line, "",
                             fmt::format("the shapes have more than the limit of {} vertices", limits::kVertices),
                             "use whole tiles where you can, or split the map"});
  }
  shapes_.emplace_back(surface, frame_.to_metres(tiles));
}

void Ground::add_cell(const Surface& surface, const Layer& layer, int column, int row) {
  const Vec2 at = layer.origin + Vec2{1.0 * column, 1.0 * row} - frame_.corner;
  if (surface.role <= Role::kFloor && layer.cell == 1 && is_whole(at.x) && is_whole(at.y)) {
    has_floor_ = has_floor_ || surface.role == Role::kFloor;
    has_solids_ = true;
    if (at.x < -0.5 || at.y < -0.5 || at.x > frame_.columns - 0.5 || at.y > frame_.rows - 0.5) return;
    char& letter = letters_[std::lround(at.y) * frame_.columns + std::lround(at.x)];
    const char mine = "@W."[index(surface.role)];
    if (kWeakestFirst.find(mine) > kWeakestFirst.find(letter)) letter = mine;
    return;
  }
  std::vector<Run>& runs = runs_[surface];
  const bool goes_on = !runs.empty() && runs.back().row == row && runs.back().last + 1 == column;
  goes_on ? void(++runs.back().last) : runs.push_back({column, column, row});
}

void Ground::finish_layer(const Layer& layer) {
  for (auto& [surface, runs] : std::exchange(runs_, {})) {
    std::sort(runs.begin(), runs.end());
    for (auto top = runs.begin(); top != runs.end();) {
      auto end = top + 1;
      while (end != runs.end() && *end == Run{top->first, top->last, (end - 1)->row + 1}) ++end;
      const Box cells{{1.0 * top->first, 1.0 * top->row}, {top->last + 1.0, (end - 1)->row + 1.0}};
      add_shape(surface, Box{layer.origin + cells.low * layer.cell, layer.origin + cells.high * layer.cell}.corners());
      top = end;
    }
  }
}

char Ground::letter_at(int column, int row) const {
  if (column < 0 || row < 0 || column >= frame_.columns || row >= frame_.rows) return '@';
  const char letter = letters_[static_cast<std::size_t>(row) * frame_.columns + column];
  return letter != ' ' ? letter : has_floor_ ? '@' : '.';
}

void Ground::check_free(TilePlace place, const std::string& option) const {
  const Vec2 at = Vec2{1.0 * place.column, 1.0 * place.row} - frame_.corner;
  const auto show = [&](Vec2 tile) {
    return fmt::format("{:.0f},{:.0f}", tile.x + frame_.corner.x, tile.y + frame_.corner.y);
  };
  const Box all{{}, {frame_.columns - 1.0, frame_.rows - 1.0}};
  if (!all.contains({at, at})) {
    throw InputError(Problem{file_, 0, option, fmt::format("tile {} is off the map", show(at)),
                             fmt::format("give a column and a row from {} to {}", show(all.low), show(all.high))});
  }
  // Floor that is drawn as shapes is left for the level's own checks.
  const bool has_floor_shapes =
      std::any_of(shapes_.begin(), shapes_.end(), [](const auto& s) { return s.first.role == Role::kFloor; });
  if (has_floor_shapes || letter_at(static_cast<int>(at.x), static_cast<int>(at.y)) == '.') return;
  std::optional<Vec2> nearest;
  for (int row = 0; row < frame_.rows; ++row) {
    for (int column = 0; column < frame_.columns; ++column) {
      const Vec2 other{1.0 * column, 1.0 * row};
      if (letter_at(column, row) == '.' && (!nearest || distance_squared(other, at) < distance_squared(*nearest, at)))
        nearest = other;
    }
  }
  throw InputError(Problem{
      file_, 0, option, fmt::format("tile {} is solid", show(at)),
      nearest ? "the nearest free tile is " + show(*nearest) : "every tile is; give --solid a value, as in LAYER=3"});
}

double Ground::longest_walk(Vec2 start) const {
  // The furthest tile by steps along the grid, and a way round every shape.
  const Vec2 from = frame_.to_tiles(start) - frame_.corner;
  std::vector<std::pair<int, int>> front{{static_cast<int>(std::clamp(from.x, 0.0, frame_.columns - 1.0)),
                                          static_cast<int>(std::clamp(from.y, 0.0, frame_.rows - 1.0))}};
  std::vector<bool> is_known(letters_.size());
  double metres = 0;
  for (; !front.empty(); metres += frame_.tile) {
    for (const auto& [x, y] : std::exchange(front, {})) {
      for (const auto& [column, row] : {std::pair(x + 1, y), {x - 1, y}, {x, y + 1}, {x, y - 1}}) {
        if (letter_at(column, row) != '.' || is_known[static_cast<std::size_t>(row) * frame_.columns + column])
          continue;
        is_known[static_cast<std::size_t>(row) * frame_.columns + column] = true;
        front.emplace_back(column, row);
      }
    }
  }
  for (const auto& [surface, shape] : shapes_) {
    for (std::size_t i = 0; i < shape.size() && surface.role <= Role::kFloor; ++i)
      metres += distance(shape[i], shape[(i + 1) % shape.size()]) / 2;
  }
  return metres;
}

void Ground::write(JsonValue& level) const {
  JsonValue map = json::object();
  json::add(map, "tile", json::number(frame_.tile));
  JsonValue& rows = json::add(map, "rows", json::list());
  for (int row = 0; row < frame_.rows; ++row) {
    std::string letters;
    for (int column = 0; column < frame_.columns; ++column) letters += letter_at(column, row);
    rows.children.push_back(json::text(std::move(letters)));
  }
  json::add(level, "map", std::move(map));
  for (const auto& [surface, polygon] : shapes_) {
    JsonValue shape = json::shape(polygon);
    if (surface.role == Role::kFence) json::add(shape, "blocks", json::text("movement"));
    if (surface.role == Role::kCurtain) json::add(shape, "blocks", json::text("sight"));
    if (surface.sight) json::add(shape, "sight", json::number(*surface.sight));
    if (!surface.id.empty()) json::add(shape, "id", json::text(surface.id));
    list_for(surface.role, level).children.push_back(json::on_line(surface.line, std::move(shape)));
  }
}

}  // namespace skulk::import

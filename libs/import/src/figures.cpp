#include "figures.hpp"

#include <fmt/core.h>

#include "json_builder.hpp"
#include "skulk/geometry/drawn_shapes.hpp"
#include "skulk/geometry/overlay.hpp"
#include "skulk/level/limits.hpp"
#include "tuning.hpp"

namespace skulk::import {
namespace {

constexpr std::size_t kMostTangledCorners = 10'000;
constexpr std::size_t kMostCrossings = 1'000;

bool is_too_tangled(const Polygon& corners) {
  if (corners.size() > kMostTangledCorners) return true;
  std::size_t crossings = 0;
  for (std::size_t i = 1; i < corners.size() && crossings <= kMostCrossings; ++i) {
    for (std::size_t j = 1; j < i; ++j)
      crossings += crosses({corners[i - 1], corners[i]}, {corners[j - 1], corners[j]}) ? 1 : 0;
  }
  return crossings > kMostCrossings;
}

bool is_upright_box(const Polygon& corners) { return !corners.empty() && corners == bounds_of(corners).corners(); }

}  // namespace

bool is_in_range(const Polygon& metres) { return Box{{}, {}}.padded(limits::kCoordinate).contains(bounds_of(metres)); }

std::vector<Polygon> strokes(const Polygon& line, double width) {
  std::vector<Polygon> boxes;
  for (std::size_t i = 1; i < line.size(); ++i) {
    if (distance(line[i - 1], line[i]) < kRoundingError) continue;
    const Vec2 along = unit(line[i] - line[i - 1]) * (width / 2);
    const Vec2 from = line[i - 1] - along;
    const Vec2 to = line[i] + along;
    boxes.push_back({from - left_of(along), to - left_of(along), to + left_of(along), from + left_of(along)});
  }
  return boxes;
}

std::vector<Polygon> filled_parts(const Polygon& outline, double width, const Problem& place) {
  Polygon corners;
  for (const Vec2 point : outline) corners.push_back({json::rounded(point.x), json::rounded(point.y)});
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
  // The level's reader names what is out of range.
  if (!is_in_range(corners)) return {corners};
  if (corners.size() < 3) return strokes(corners, width);
  // With y turned up, an editor's box runs the other way.
  if (is_upright_box({corners.rbegin(), corners.rend()})) return {corners};
  std::string cause = fmt::format("this polygon crosses itself, and has over {} crossings or {} corners",
                                  kMostCrossings, kMostTangledCorners);
  try {
    if (!find_self_crossing(corners)) return {corners};
    if (!is_too_tangled(corners)) {
      const std::vector<Polygon> parts = simple_parts(corners, json::kPrecision);
      return parts.empty() ? strokes(corners, width) : parts;
    }
  } catch (const std::runtime_error& error) {
    cause = error.what();
  }
  throw InputError(Problem{place.file, place.line, place.key, cause, "draw it as several simpler ones"});
}

bool is_rectangle(const Thing& thing) {
  const Polygon& corners = thing.outline;
  return thing.form != Thing::Form::kPolyline && corners.size() == 4 &&
         distance(corners[0] + corners[2], corners[1] + corners[3]) < kSamePlace &&
         std::abs(distance(corners[0], corners[2]) - distance(corners[1], corners[3])) < kSamePlace;
}

std::pair<Segment, Segment> axes_of(const Polygon& rectangle) {
  const auto middle = [&](std::size_t side) { return lerp(rectangle[side], rectangle[(side + 1) % 4], 0.5); };
  const Segment one{middle(0), middle(2)};
  const Segment other{middle(1), middle(3)};
  return length(one.span()) >= length(other.span()) ? std::pair(one, other) : std::pair(other, one);
}

bool fills_cell(const Thing& shape) {
  const auto is_corner = [](Vec2 at) {
    return std::abs(std::abs(at.x - 0.5) - 0.5) + std::abs(std::abs(at.y - 0.5) - 0.5) < kSamePlace;
  };
  const Polygon& corners = shape.outline;
  return shape.form != Thing::Form::kPolyline && corners.size() == 4 &&
         std::all_of(corners.begin(), corners.end(), is_corner) && distance(corners[0], corners[2]) > 1.4 &&
         distance(corners[1], corners[3]) > 1.4 && distance(corners[0], corners[1]) > 0.9 &&
         distance(corners[1], corners[2]) > 0.9;
}

}  // namespace skulk::import

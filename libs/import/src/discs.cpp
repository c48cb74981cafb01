#include "discs.hpp"

#include "figures.hpp"
#include "json_builder.hpp"
#include "skulk/geometry/drawn_shapes.hpp"
#include "tuning.hpp"

namespace skulk::import {
namespace {

/// The least and the greatest distance from a point to the corners.
std::pair<double, double> reach_from(Vec2 centre, const Polygon& corners) {
  std::pair reach{kInfinity, 0.0};
  for (const Vec2 corner : corners)
    reach = {std::min(reach.first, distance(centre, corner)), std::max(reach.second, distance(centre, corner))};
  return reach;
}

Vec2 halfway_along(const Polygon& line) {
  double left = 0;
  for (std::size_t i = 1; i < line.size(); ++i) left += distance(line[i - 1], line[i]) / 2;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double leg = distance(line[i - 1], line[i]);
    if (leg > left) return lerp(line[i - 1], line[i], left / leg);
    left -= leg;
  }
  return line.front();
}

}  // namespace

Disc disc_within(const Thing& thing, const Frame& frame) {
  if (thing.form == Thing::Form::kPoint) return {frame.to_metres(thing.anchor), 0};
  const Polygon outline = frame.to_metres(thing.outline);
  const Vec2 middle = middle_of(outline);
  if (thing.form == Thing::Form::kPolyline) return {halfway_along(outline), 0};
  if (thing.form == Thing::Form::kEllipse) return {middle, json::rounded(reach_from(middle, outline).first)};
  if (is_rectangle(thing))
    return {middle, json::rounded(std::min(distance(outline[0], outline[1]), distance(outline[1], outline[2])) / 2)};
  if (thing.form != Thing::Form::kPolygon) {
    double radius = kInfinity;
    for (std::size_t i = 0; i < outline.size(); ++i)
      radius =
          std::min(radius, std::sqrt(distance_squared(Segment{outline[i], outline[(i + 1) % outline.size()]}, middle)));
    return {middle, json::rounded(radius)};
  }
  Disc best{outline.front(), 0};
  if (!is_in_range(outline)) return best;
  for (const Polygon& part :
       filled_parts(outline, kLineWidth * frame.tile, {frame.file, thing.line, label_of(thing), "", ""})) {
    const Disc disc = largest_disc_in(part);
    if (disc.radius > best.radius) best = disc;
  }
  return {best.centre, json::rounded(best.radius)};
}

Disc disc_across(const Thing& thing, const Frame& frame) {
  if (thing.form == Thing::Form::kPoint) return disc_within(thing, frame);
  const Polygon outline = frame.to_metres(thing.outline);
  const Vec2 middle = middle_of(outline);
  return {middle, json::rounded(is_rectangle(thing)
                                    ? std::max(distance(outline[0], outline[1]), distance(outline[1], outline[2])) / 2
                                    : reach_from(middle, outline).second)};
}

Polygon shape_of(const Thing& thing, const Frame& frame) {
  const Polygon outline = frame.to_metres(thing.outline);
  if (!is_in_range(outline) || 2 * disc_within(thing, frame).radius < kLineWidth * frame.tile) return {};
  std::vector<Polygon> parts =
      filled_parts(outline, kLineWidth * frame.tile, {frame.file, thing.line, label_of(thing), "", ""});
  return parts.size() == 1 ? std::move(parts.front()) : Polygon{};
}

Polygon tripwire_of(const Thing& thing, const Frame& frame) {
  Polygon line = frame.to_metres(thing.outline);
  if (is_rectangle(thing)) {
    const auto [along, across] = axes_of(line);
    if (length(across.span()) >= kTripwireWidth) return {};
    line = {along.from, along.to};
  }
  if (line.size() != 2 || !is_in_range(line) || distance(line[0], line[1]) < kSamePlace) return {};
  const Vec2 side = left_of(unit(line[1] - line[0])) * (kTripwireWidth / 2);
  return {line[0] - side, line[1] - side, line[1] + side, line[0] + side};
}

}  // namespace skulk::import

#include "doors.hpp"

#include "figures.hpp"
#include "json_builder.hpp"
#include "tuning.hpp"

namespace skulk::import {
namespace {

/// How many of a line's ends meet a wall, or the next leaf of a wide door.
int posts_of(const Segment& line, const Doorway& door, const std::vector<Doorway>& doorways, const Plans& plans) {
  const Vec2 beyond = unit(line.span()) * kBeyondDoorPost;
  int posts = 0;
  for (const Vec2 at : {line.from - beyond, line.to + beyond}) {
    const auto is_there = [&](const Doorway& other) {
      return &other != &door && other.storey == door.storey && bounds_of(other.thing->outline).contains({at, at});
    };
    if (plans.ground(door.storey).is_solid(at) || std::any_of(doorways.begin(), doorways.end(), is_there)) ++posts;
  }
  return posts;
}

Segment line_of(const Doorway& door, const std::vector<Doorway>& doorways, const Plans& plans) {
  const Thing& thing = *door.thing;
  const auto refuse = [&](const char* cause) {
    return InputError(Problem{plans.sheet(door.storey).file, thing.line, label_of(thing), cause,
                              "draw it as a line or a rectangle, from one post to the other"});
  };
  if (thing.form == Thing::Form::kPolyline && thing.outline.size() == 2) return {thing.outline[0], thing.outline[1]};
  if (!is_rectangle(thing)) throw refuse("this door is neither a straight line nor a rectangle");
  const auto [along, across] = axes_of(thing.outline);
  const int lead = posts_of(along, door, doorways, plans) - posts_of(across, door, doorways, plans);
  if (lead == 0 && length(along.span()) - length(across.span()) < kSamePlace)
    throw refuse("this door is square, and the walls beside it do not show which way it lies");
  return lead >= 0 ? along : across;
}

}  // namespace

void hang_doors(const std::vector<Doorway>& doorways, const Plans& plans, const Frame& frame, JsonValue& level) {
  for (std::size_t i = 0; i < doorways.size(); ++i) {
    const Segment line = line_of(doorways[i], doorways, plans);
    JsonValue& door = json::member(level, "doors", json::list()).children[i];
    json::add(door, "from", json::on_line(door.line, json::point(frame.to_metres(line.from))));
    json::add(door, "to", json::on_line(door.line, json::point(frame.to_metres(line.to))));
  }
}

}  // namespace skulk::import

#include "markers.hpp"

#include <fmt/core.h>

#include "json_builder.hpp"
#include "properties.hpp"
#include "skulk/level/limits.hpp"

namespace skulk::import {
namespace {

/// An editor has no routines, so a distraction that is drawn in one is always a noise.
constexpr double kUsualEarshot = 10;

bool is_path(const Thing& thing) { return thing.form == Thing::Form::kPolyline || thing.form == Thing::Form::kPolygon; }

class Caster {
 public:
  Caster(const Drawing& drawing, const Frame& frame, const ImportOptions& options, JsonValue& level)
      : drawing_(drawing), frame_(frame), options_(options), level_(level) {
    for (const Layer& layer : drawing.layers) {
      for (const Thing& thing : layer.things) by_key_.emplace(thing.key, &thing);
    }
  }

  Cast run(const std::vector<Marker>& markers) {
    for (const Marker& marker : markers) {
      if (marker.role != Role::kPatrol && marker.role != Role::kNoise) add(marker.role, *marker.thing);
    }
    const auto put = [&](const char* part, const char* key, TilePlace place) {
      const Vec2 at = frame_.to_metres(Vec2{place.column + 0.5, place.row + 0.5});
      JsonValue& object = json::member(level_, part, json::object());
      std::erase_if(object.children, [&](const JsonValue& child) { return child.key == key; });
      json::add(object, key, json::point(at));
      cast_.labels[part] = key == std::string_view("at") ? "--goal" : "--start";
      return at;
    };
    if (options_.start) cast_.start = put("player", "start", *options_.start);
    if (options_.goal) put("goal", "at", *options_.goal);
    cast_.has_goal = cast_.has_goal || options_.goal;
    std::vector<std::string> unused;
    for (const Marker& marker : markers) {
      const bool needs_user = marker.role == Role::kPatrol || marker.role == Role::kNoise;
      if (needs_user && !linked_.contains(marker.thing)) unused.push_back(label_of(*marker.thing));
    }
    if (!unused.empty()) cast_.notes.push_back("ignored what nothing refers to: " + list_of(unused));
    return std::move(cast_);
  }

 private:
  void add(Role role, const Thing& thing) {
    if ((role == Role::kGoal && options_.goal) || (role == Role::kPlayer && options_.start && cast_.start)) return;
    Properties properties(thing.properties, label_of(thing), drawing_.file);
    JsonValue item = json::object();
    if (role != Role::kPlayer && role != Role::kGoal) json::add(item, "id", json::text(id_of(role, thing, properties)));
    if (role == Role::kPlayer) {
      json::add(item, "start", json::point(frame_.to_metres(thing.anchor)));
      properties.copy_numbers({"speed", "radius"}, item);
      cast_.speed = properties.number("speed").value_or(cast_.speed);
    } else if (role == Role::kGuard || role == Role::kCamera) {
      describe_watcher(role, thing, properties, item);
    } else {
      describe_disc(role, thing, properties, item);
    }
    properties.add_unread(cast_.unread);
    store(role, thing, json::on_line(thing.line, std::move(item)));
  }

  void store(Role role, const Thing& thing, JsonValue item) {
    std::string key = name_of(role);
    if (role == Role::kPlayer || role == Role::kGoal) {
      if (cast_.labels.contains(key)) {
        throw InputError(
            Problem{drawing_.file, thing.line, label_of(thing),
                    fmt::format("there is a {} already: {}", key, cast_.labels[key]),
                    fmt::format("keep one, or choose a place with --{}", role == Role::kGoal ? "goal" : "start")});
      }
      if (role == Role::kPlayer) cast_.start = frame_.to_metres(thing.anchor);
      cast_.has_goal = cast_.has_goal || role == Role::kGoal;
      json::add(level_, key, std::move(item));
    } else {
      JsonValue& list = json::member(level_, key + "s", json::on_line(thing.line, json::list()));
      key = fmt::format("{}s[{}]", key, list.children.size());
      list.children.push_back(std::move(item));
    }
    cast_.labels[key] = label_of(thing);
  }

  /// Copies in an editor keep their names, so a number is added to tell them apart.
  std::string id_of(Role role, const Thing& thing, Properties& properties) {
    std::optional<std::string> given = properties.text("id");
    if (!given) given = properties.text("name");
    const std::string name = given.value_or(thing.name.empty() ? name_of(role) : thing.name);
    const Role kind = role == Role::kCamera ? Role::kGuard : role == Role::kAlarm ? Role::kDistraction : role;
    std::string id = name;
    for (int& copies = copies_[{kind, name}]; !ids_.emplace(kind, id).second;)
      id = fmt::format("{} {}", name, 1 + ++copies);
    return id;
  }

  /// The largest disc in a thing or, to be sure of spanning what it spans, the one across its longer side.
  [[nodiscard]] Disc disc_of(const Thing& thing, bool spans) const {
    if (thing.form == Thing::Form::kPoint) return {frame_.to_metres(thing.anchor), 0};
    const Polygon outline = frame_.to_metres(thing.outline);
    const Vec2 size = thing.form == Thing::Form::kBox
                          ? Vec2{distance(outline[0], outline[1]), distance(outline[1], outline[2])}
                          : bounds_of(outline).size();
    return {middle_of(outline), std::round((spans ? std::max(size.x, size.y) : std::min(size.x, size.y)) * 5e5) / 1e6};
  }

  void describe_disc(Role role, const Thing& thing, Properties& properties, JsonValue& item) {
    const Disc disc = disc_of(thing, role == Role::kAlarm);
    json::add(item, "at", json::point(disc.centre));
    if (disc.radius > 0) json::add(item, "radius", json::number(disc.radius));
    if (disc.radius > 0 && std::abs(disc_of(thing, true).radius - disc_of(thing, false).radius) > frame_.tile / 4)
      cast_.notes.push_back(fmt::format("{} is taken as a disc of radius {:g} m", label_of(thing), disc.radius));
    properties.copy_numbers({"radius"}, item);
    if (role == Role::kObjective) properties.copy_numbers({"hold"}, item);
    if (role != Role::kDistraction && role != Role::kAlarm) return;
    properties.copy_numbers({"delay", "uses"}, item);
    JsonValue noise = json::object();
    json::add(noise, "range", json::number(kUsualEarshot));
    const Places places = places_of(properties, "noise");
    if (!places.points.empty()) json::add(noise, "at", json::point(frame_.to_metres(places.points.front())));
    if (places.only != nullptr && places.only->form == Thing::Form::kEllipse)
      noise.children[0].number = disc_of(*places.only, true).radius;
    properties.copy_numbers({"range", "look"}, noise);
    json::add(item, "noise", std::move(noise));
    if (properties.flag("needed").value_or(false))
      json::member(json::member(level_, "expect", json::object()), "needs", json::list())
          .children.push_back(item.children[0]);
  }

  void describe_watcher(Role role, const Thing& thing, Properties& properties, JsonValue& item) {
    json::add(item, "at", json::point(frame_.to_metres(thing.anchor)));
    if (thing.facing && !is_path(thing))
      json::add(item, "facing", json::number(std::round(thing.facing->value * 1e6) / 1e6));
    properties.copy_numbers({"facing", "turn_rate", "fov", "range"}, item);
    if (role == Role::kCamera) return properties.copy_numbers({"sweep", "pause"}, item);
    properties.copy_numbers({"speed", "touch"}, item);
    Places path = is_path(thing) ? Places{thing.outline, &thing} : places_of(properties, "patrol");
    const bool is_drawn = path.only != nullptr && is_path(*path.only);
    // A list of points leads on from the guard, as the editor shows it.
    if (!is_drawn && !path.points.empty() && path.points.front() != thing.anchor)
      path.points.insert(path.points.begin(), thing.anchor);
    const bool is_closed = path.points.size() > 2 && distance(path.points.front(), path.points.back()) < 1e-6;
    if (is_closed) path.points.pop_back();
    const bool loops =
        properties.flag("loop").value_or(false) || is_closed || (is_drawn && path.only->form == Thing::Form::kPolygon);
    JsonValue patrol = json::object();
    json::add(patrol, "points", json::points(frame_.to_metres(path.points)));
    json::add(patrol, "mode", json::text(loops ? "loop" : "back-and-forth"));
    properties.copy_numbers({"wait"}, patrol);
    if (path.points.size() > 1) json::add(item, "patrol", std::move(patrol));
  }

  struct Places {
    Polygon points;
    const Thing* only = nullptr;  // If they come from just one.
  };

  /// The points that a property gives, itself or by the things that it refers to.
  Places places_of(Properties& properties, std::string_view name) {
    const Property* property = properties.find(name);
    if (property == nullptr) return {};
    if (const auto* points = std::get_if<Polygon>(&property->value)) return {*points};
    const auto* links = std::get_if<Property::Links>(&property->value);
    if (links == nullptr)
      properties.fail(*property, "this is not a place", "make it refer to an object or an entity, or give it points");
    Places places;
    for (const std::string& key : links->keys) {
      const auto found = by_key_.find(key);
      if (found == by_key_.end())
        properties.fail(*property, "what this refers to is not in the level", "point it at something that is");
      const Thing& target = *found->second;
      linked_.insert(&target);
      places.only = links->keys.size() == 1 ? &target : nullptr;
      is_path(target) ? void(places.points.insert(places.points.end(), target.outline.begin(), target.outline.end()))
                      : places.points.push_back(target.anchor);
      if ((points_ += is_path(target) ? target.outline.size() : 1) > limits::kSteps)
        properties.fail(*property, fmt::format("the patrols have more than the limit of {} points", limits::kSteps),
                        "shorten them");
    }
    return places;
  }

  const Drawing& drawing_;
  const Frame& frame_;
  const ImportOptions& options_;
  JsonValue& level_;
  Cast cast_;
  std::map<std::string, const Thing*> by_key_;
  std::set<const Thing*> linked_;
  std::set<std::pair<Role, std::string>> ids_;
  std::map<std::pair<Role, std::string>, int> copies_;
  std::size_t points_ = 0;
};

}  // namespace

Cast add_markers(const Drawing& drawing, const std::vector<Marker>& markers, const Frame& frame,
                 const ImportOptions& options, JsonValue& level) {
  return Caster(drawing, frame, options, level).run(markers);
}

std::string label_of(const Thing& thing) {
  return fmt::format("{}{} at tile {:.0f},{:.0f}", thing.kind.empty() ? "object" : printable(thing.kind.substr(0, 60)),
                     thing.name.empty() ? "" : fmt::format(" {}", in_quotes(thing.name)),
                     std::floor(thing.anchor.x) + 0.0, std::floor(thing.anchor.y) + 0.0);
}

}  // namespace skulk::import

#include "markers.hpp"

#include <fmt/core.h>

#include <cassert>

#include "discs.hpp"
#include "doubts.hpp"
#include "json_builder.hpp"
#include "skulk/level/field_table.hpp"
#include "tuning.hpp"

namespace skulk::import {
namespace {

/// The object of a level that a marker becomes.
const ObjectSpec& spec_of(Role role) {
  const fields::Table& table = fields::table();
  switch (role) {
    case Role::kPlayer:
      return table.player;
    case Role::kGoal:
      return table.goal;
    case Role::kObjective:
      return table.objective;
    case Role::kDistraction:
      return table.distraction;
    case Role::kAlarm:
      return table.alarm;
    case Role::kCamera:
      return table.camera;
    default:
      assert(role == Role::kGuard);
      return table.guard;
  }
}

class MarkerConverter {
 public:
  MarkerConverter(std::vector<Marker> markers, const Frame& frame, const ImportOptions& options, References& references,
                  PropertyLog& log, JsonValue& level)
      : markers_(std::move(markers)),
        frame_(frame),
        options_(options),
        references_(references),
        log_(log),
        level_(level) {}

  Cast run() {
    for (const Marker& marker : markers_) follow_references(marker);
    drop_weak_markers();
    for (const Marker& marker : markers_) {
      if (marker.reading.role == Role::kPatrol && marker.thing->is_path() && !references_.is_referred_to(*marker.thing))
        loose_lines_.emplace(marker.thing->name, marker.thing);
    }
    for (const Marker& marker : markers_) {
      if (!is_place(marker.reading.role)) add(marker);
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
    report_leftovers();
    return std::move(cast_);
  }

 private:
  Properties properties_of(const Marker& marker) {
    const Thing& thing = *marker.thing;
    return {thing.properties, marker.layer,
            names_for_defaults(thing, marker.layer, marker.reading.role, log_.vocabulary), label_of(thing), log_};
  }

  void follow_references(const Marker& marker) {
    const Role role = marker.reading.role;
    const bool walks = role == Role::kGuard && !marker.thing->is_path();
    if (!walks && role != Role::kDistraction && role != Role::kAlarm) return;
    Properties properties = properties_of(marker);
    places_[marker.thing] = references_.places(*marker.thing, properties, walks ? "patrol" : "noise");
  }

  /// A guard's line may share its layer or its name, and is not another guard. Nor is all in the player's layer a
  /// player.
  void drop_weak_markers() {
    std::erase_if(markers_, [&](const Marker& marker) {
      return marker.reading.basis < Reading::Basis::kClass && references_.is_referred_to(*marker.thing) &&
             (is_watcher(marker.reading.role) || marker.reading.basis < Reading::Basis::kHint);
    });
    for (const Role role : {Role::kPlayer, Role::kGoal}) {
      Reading::Basis firmest = Reading::Basis::kShapes;
      for (const Marker& marker : markers_) {
        if (marker.reading.role == role) firmest = std::max(firmest, marker.reading.basis);
      }
      std::erase_if(markers_, [&](const Marker& marker) {
        return marker.reading.role == role && marker.reading.basis < firmest;
      });
    }
  }

  void report_leftovers() {
    std::vector<std::string> noises;
    std::vector<std::string> patrols;
    for (const Marker& marker : markers_) {
      if (!is_place(marker.reading.role) || references_.is_referred_to(*marker.thing)) continue;
      if (marker.reading.role == Role::kPatrol) {
        patrols.push_back(label_of(*marker.thing));
      } else {
        noises.push_back(label_of(*marker.thing));
      }
    }
    if (!noises.empty()) cast_.notes.push_back("ignored what nothing refers to: " + list_of(noises));
    if (!patrols.empty())
      cast_.warnings.push_back(
          fmt::format("No guard walks {}. Refer to each with a guard's patrol property.", list_of(patrols, 4)));
    if (!misnamed_.empty())
      cast_.warnings.push_back("Guards have properties that were not read. If they mean what they seem to, try " +
                               in_a_row(misnamed_));
    if (!wide_alarms_.empty())
      cast_.warnings.push_back(fmt::format(
          "An alarm is always a disc, so more than was drawn sets off {}. Draw a strip as a row of small alarms.",
          list_of(wide_alarms_, 4)));
    if (!shrunk_.empty())
      cast_.warnings.push_back(
          fmt::format("Only a disc in it counts for {}. Draw each where it should be reached, or give it a radius.",
                      list_of(shrunk_, 4)));
  }

  void add(const Marker& marker) {
    const Role role = marker.reading.role;
    const Thing& thing = *marker.thing;
    if ((role == Role::kGoal && options_.goal) || (role == Role::kPlayer && options_.start && cast_.start)) return;
    Properties properties = properties_of(marker);
    JsonValue item = json::object();
    if (role != Role::kPlayer && role != Role::kGoal) json::add(item, "id", json::text(id_of(role, thing, properties)));
    if (role == Role::kPlayer) {
      cast_.start =
          thing.form == Thing::Form::kPolygon ? disc_within(thing, frame_).centre : frame_.to_metres(thing.anchor);
      json::add(item, "start", json::point(*cast_.start));
      properties.copy_numbers(spec_of(role), item);
      cast_.player.speed = properties.number("speed").value_or(cast_.player.speed);
      cast_.player.radius = properties.number("radius").value_or(cast_.player.radius);
    } else if (is_watcher(role)) {
      describe_watcher(marker, properties, item);
    } else {
      describe_disc(role, thing, properties, item);
    }
    store(role, thing, json::on_line(thing.line, std::move(item)));
  }

  void store(Role role, const Thing& thing, JsonValue item) {
    std::string key = name_of(role);
    if (role == Role::kPlayer || role == Role::kGoal) {
      if (cast_.labels.contains(key)) {
        throw InputError(Problem{
            frame_.file, thing.line, label_of(thing), fmt::format("there is a {} already: {}", key, cast_.labels[key]),
            fmt::format("keep one, or choose a place with --{}", role == Role::kGoal ? "goal" : "start")});
      }
      cast_.has_goal = cast_.has_goal || role == Role::kGoal;
      json::add(level_, key, std::move(item));
    } else {
      JsonValue& list = json::member(level_, key + "s", json::on_line(thing.line, json::list()));
      key = fmt::format("{}s[{}]", key, list.children.size());
      list.children.push_back(std::move(item));
    }
    cast_.objectives += role == Role::kObjective ? 1 : 0;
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

  void describe_disc(Role role, const Thing& thing, Properties& properties, JsonValue& item) {
    const Disc inner = disc_within(thing, frame_);
    const Disc outer = disc_across(thing, frame_);
    const Disc disc = role == Role::kAlarm ? outer : inner;
    json::add(item, "at", json::point(disc.centre));
    if (properties.is_chosen("radius") || disc.radius == 0) {
      properties.copy_number("radius", item);
    } else {
      json::add(item, "radius", json::number(disc.radius));
    }
    if (!properties.is_chosen("radius") && outer.radius - inner.radius > kRoundEnough * frame_.tile) {
      const double radius = disc.radius > 0
                                ? disc.radius
                                : properties.number("radius").value_or(spec_of(role)["radius"].default_number());
      const std::string told = fmt::format("{} (radius {:g} m)", label_of(thing), radius);
      if (role == Role::kAlarm) {
        wide_alarms_.push_back(told);
      } else if (outer.radius >= kShrinkageWarnedOf * radius) {
        shrunk_.push_back(told);
      } else {
        cast_.notes.push_back(fmt::format("{} is taken as a disc of radius {:g} m", label_of(thing), radius));
      }
    }
    properties.copy_numbers(spec_of(role), item, "radius");
    if (role == Role::kDistraction || role == Role::kAlarm) describe_noise(thing, properties, item);
  }

  void describe_noise(const Thing& thing, Properties& properties, JsonValue& item) {
    JsonValue noise = json::object();
    json::add(noise, "range", json::number(kUsualEarshot));
    const Places& places = places_[&thing];
    if (!places.points.empty()) json::add(noise, "at", json::point(frame_.to_metres(places.points.front())));
    properties.copy_numbers(fields::table().noise, noise);
    if (places.only != nullptr && places.only->form == Thing::Form::kEllipse && !properties.is_chosen("range"))
      noise.children[0].number = disc_across(*places.only, frame_).radius;
    json::add(item, "noise", std::move(noise));
    if (properties.flag("needed").value_or(false))
      json::member(json::member(level_, "expect", json::object()), "needs", json::list())
          .children.push_back(item.children[0]);
  }

  std::optional<Degrees> facing_of(const Thing& thing, Properties& properties) {
    const std::optional<Degrees> turned = thing.is_path() ? std::nullopt : thing.facing;
    const Property* property = properties.find("facing");
    if (property == nullptr || (turned && property->is_default)) return turned;
    if (std::holds_alternative<Polygon>(property->value) || std::holds_alternative<Property::Links>(property->value)) {
      const Polygon targets = references_.places(thing, properties, "facing").points;
      return targets.empty() ? turned : heading(frame_.to_metres(targets.front()) - frame_.to_metres(thing.anchor));
    }
    const std::optional<Degrees> stated = properties.angle("facing");
    if (turned && stated && std::abs(turn_between(*turned, *stated).value) > kFacingsAgree)
      cast_.notes.push_back(fmt::format("ignored how {} is turned, since it has a facing", label_of(thing)));
    // A class must give a default, and 0 is how it gives none.
    return property->is_default && stated == Degrees{} ? std::nullopt : stated;
  }

  void describe_watcher(const Marker& marker, Properties& properties, JsonValue& item) {
    const Thing& thing = *marker.thing;
    json::add(item, "at", json::point(frame_.to_metres(thing.anchor)));
    if (const std::optional<Degrees> facing = facing_of(thing, properties))
      json::add(item, "facing", json::number(json::rounded(facing->value)));
    properties.copy_numbers(spec_of(marker.reading.role), item, "facing");
    if (marker.reading.role == Role::kCamera) {
      doubt_camera(marker);
    } else {
      describe_patrol(thing, properties, item);
    }
    misnamed_.merge(options_for_unread(properties, thing.properties, log_));
    if (marker.layer != nullptr) misnamed_.merge(options_for_unread(properties, marker.layer->properties, log_));
  }

  void doubt_camera(const Marker& marker) {
    const Thing& thing = *marker.thing;
    const Vec2 size = bounds_of(thing.outline).size();
    if (marker.reading.is_told || thing.form != Thing::Form::kBox || std::min(size.x, size.y) <= kLargestCamera) return;
    const bool is_by_layer = marker.reading.basis <= Reading::Basis::kLayer && marker.layer != nullptr;
    cast_.warnings.push_back(fmt::format(
        "The {} is {:.3g} by {:.3g} tiles, and was read as one that watches. If it is the game's view, try {}",
        label_of(thing), size.x, size.y, as_option(is_by_layer ? marker.layer->name : thing.kind, "ignore")));
  }

  /// A patrol that nothing refers to belongs to a guard of its name.
  Places loose_line_of(const Thing& guard) {
    const auto found = guard.name.empty() ? loose_lines_.end() : loose_lines_.find(guard.name);
    if (found == loose_lines_.end()) return {};
    const Thing& line = *found->second;
    loose_lines_.erase(found);
    cast_.notes.push_back(fmt::format("took {} as the patrol of {}", label_of(line), label_of(guard)));
    return references_.places(line);
  }

  void describe_patrol(const Thing& thing, Properties& properties, JsonValue& item) {
    Places path = thing.is_path() ? Places{thing.outline, &thing} : places_[&thing];
    if (path.points.empty()) path = loose_line_of(thing);
    const bool is_drawn = path.only != nullptr && path.only->is_path();
    // A list of points leads on from the guard, as the editor shows it.
    if (!is_drawn && !path.is_ring && !path.points.empty() && path.points.front() != thing.anchor)
      path.points.insert(path.points.begin(), thing.anchor);
    const bool is_closed = path.points.size() > 2 && distance(path.points.front(), path.points.back()) < kSamePlace;
    if (is_closed) path.points.pop_back();
    const bool loops = properties.flag("loop").value_or(false) || is_closed || path.is_ring ||
                       (is_drawn && path.only->form == Thing::Form::kPolygon);
    JsonValue patrol = json::object();
    json::add(patrol, "points", json::points(frame_.to_metres(path.points)));
    json::add(patrol, "mode", json::text(loops ? "loop" : "back-and-forth"));
    properties.copy_numbers(fields::table().patrol, patrol);
    if (!path.points.empty() && bounds_of(path.points).size() != Vec2{}) json::add(item, "patrol", std::move(patrol));
  }

  std::vector<Marker> markers_;
  const Frame& frame_;
  const ImportOptions& options_;
  References& references_;
  PropertyLog& log_;
  JsonValue& level_;
  Cast cast_;
  std::map<const Thing*, Places> places_;            // Each guard's patrol, and each distraction's noise.
  std::map<std::string, const Thing*> loose_lines_;  // By name.
  std::set<std::pair<Role, std::string>> ids_;
  std::map<std::pair<Role, std::string>, int> copies_;
  std::set<std::string> misnamed_;
  std::vector<std::string> wide_alarms_;
  std::vector<std::string> shrunk_;
};

}  // namespace

Cast add_markers(std::vector<Marker> markers, const Frame& frame, const ImportOptions& options, References& references,
                 PropertyLog& log, JsonValue& level) {
  return MarkerConverter(std::move(markers), frame, options, references, log, level).run();
}

}  // namespace skulk::import

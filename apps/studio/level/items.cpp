#include "level/items.hpp"

#include <cassert>

#include "skulk/base/names.hpp"
#include "skulk/base/text.hpp"
#include "skulk/level/field_table.hpp"

namespace studio {
namespace {

using Kind = Item::Kind;

/// A number as the reader would take it, except that a mistake gives the nearest value that can be drawn.
double number_in(const Json& object, const FieldSpec& field) {
  const Range& range = field.quantity.range;
  const double* usual = std::get_if<double>(&field.default_value);
  return std::clamp(object[field.key].number_or(usual != nullptr ? *usual : 0), range.least, range.most);
}

void add_pin(const Json& point, Item& item) {
  if (point.is_point()) item.pins.push_back({point.children.data(), &point.children[1]});
}

void read_shape(const Json& value, Item& item) {
  const std::vector<Json>& rect = value["rect"].children;
  if (rect.size() == 4 &&
      std::all_of(rect.begin(), rect.end(), [](const Json& one) { return one.kind == Json::Kind::kNumber; }))
    item.pins = {{rect.data(), &rect[1]}, {&rect[2], &rect[1]}, {&rect[2], &rect[3]}, {rect.data(), &rect[3]}};
  for (const Json& corner : value["polygon"].children) add_pin(corner, item);
  add_pin(value["from"], item);
  add_pin(value["to"], item);
  for (const Pin& pin : item.pins) item.outline.push_back(pin.at());
}

/// The routine that a name such as `lobby.turn` is in.
const Json& routine_named(const Json& level, const std::string& name) {
  return level["routines"][name.substr(0, name.find('.'))];
}

void read_watcher(const Json& level, const Json& value, const ObjectSpec& spec, Item& item) {
  const Json& patrol = value["patrol"];
  for (const Json& point : (patrol.kind == Json::Kind::kObject ? patrol["points"] : patrol).children) {
    add_pin(point, item);
    if (point.is_point()) item.patrol.push_back(point.point());
  }
  for (const Json& step : routine_named(level, patrol.text).children) {
    if (step["move"].is_point()) item.patrol.push_back(step["move"].point());
  }
  // No floor is wider than this, and a longer cone is slow to draw.
  item.eyes = {{number_in(value, spec["fov"])},
               std::min(number_in(value, spec["range"]), limits::kFloorSide),
               item.kind == Kind::kCamera ? 0 : number_in(value, spec["touch"])};
  const Vec2 at = item.pins.empty() ? Vec2{} : item.pins.front().at();
  const auto elsewhere = std::find_if(item.patrol.begin(), item.patrol.end(), [&](Vec2 point) { return point != at; });
  item.facing = {value["facing"].number_or(patrol.text.empty() && elsewhere != item.patrol.end()
                                               ? heading(*elsewhere - at).value
                                               : spec["facing"].default_number())};
}

Item read_item(const Json& level, Kind kind, Path path) {
  const Json& value = level.at(path);
  Item item{kind, std::move(path), &value};
  if (item.is_shape()) {
    read_shape(value, item);
    return item;
  }
  for (const Json* place : {&value, &value["at"], &value["start"], &value["move"], &value["noise"]["at"]})
    add_pin(*place, item);
  const ObjectSpec* spec = object_spec_at(item.path);  // A spawn point is no object.
  assert(spec != nullptr || kind == Kind::kSpawn);
  if (spec != nullptr && kind >= Kind::kCamera) read_watcher(level, value, *spec, item);
  if (item.pins.empty()) return item;
  const FieldSpec* radius = spec != nullptr ? spec->find("radius") : nullptr;
  item.area = {item.pins.front().at(), radius != nullptr ? number_in(value, *radius) : 0};
  if (value["noise"].kind == Json::Kind::kObject)
    item.earshot = {item.pins.back().at(), number_in(value["noise"], fields::table().noise["range"])};
  return item;
}

void add_reflexes(const Json& level, const Item& guard, Items& items) {
  std::vector<const Json*> owners{guard.value};
  for (const Json& step : routine_named(level, (*guard.value)["patrol"].text).children) owners.push_back(&step);
  for (const Json* owner : owners) {
    for (const Json& reaction : (*owner)["on"].children) {
      const auto cause = std::find_if(items.all.begin(), items.all.end(), [&](const Item& item) {
        return (item.kind == Kind::kAlarm || item.kind == Kind::kDistraction) &&
               equal_ignoring_case((*item.value)["id"].text, reaction.key);
      });
      if (cause == items.all.end() || reaction.text.empty()) continue;
      const std::vector<Json>& steps = routine_named(level, reaction.text).children;
      const auto move =
          std::find_if(steps.begin(), steps.end(), [](const Json& step) { return step["move"].is_point(); });
      items.reflexes.push_back({cause->area.centre, guard.area.centre,
                                move != steps.end() ? std::optional((*move)["move"].point()) : std::nullopt});
    }
  }
}

bool is_hit(const Item& item, Vec2 place, double reach) {
  if (!item.is_shape()) return distance(place, item.area.centre) <= std::max(reach, item.area.radius);
  bool is_inside = false;
  for (std::size_t i = 0; i < item.outline.size(); ++i) {
    const Segment edge{item.outline[i], item.outline[(i + 1) % item.outline.size()]};
    if (distance_squared(edge, place) <= square(reach / 2)) return true;
    if ((edge.from.y > place.y) != (edge.to.y > place.y) && (edge.side(place) > 0) == (edge.to.y > edge.from.y))
      is_inside = !is_inside;
  }
  // A room is only a name for some floor, so it is picked by its outline.
  return is_inside && item.kind != Kind::kRoom;
}

}  // namespace

std::string Item::label() const {
  if (kind == Kind::kPlayer || kind == Kind::kGoal || kind == Kind::kSpawn)
    return kind == Kind::kSpawn ? "spawn" : path.front();
  return kind == Kind::kStep || kind == Kind::kDoor ? "" : (*value)["id"].text;
}

Items::Items(const Json& level) {
  const auto add = [&](Kind kind, Path path) {
    if (Item item = read_item(level, kind, std::move(path)); !item.pins.empty()) all.push_back(std::move(item));
  };
  const auto add_list = [&](Kind kind, const Path& list) {
    for (const Json& member : level.at(list).children) add(kind, list / member.key);
  };
  for (const auto& [kind, key] : {std::pair{Kind::kFloor, "floor"},
                                  {Kind::kRoom, "rooms"},
                                  {Kind::kShadow, "shadows"},
                                  {Kind::kCover, "cover"},
                                  {Kind::kWall, "walls"},
                                  {Kind::kTrap, "traps"},
                                  {Kind::kDoor, "doors"},
                                  {Kind::kObjective, "objectives"},
                                  {Kind::kAlarm, "alarms"},
                                  {Kind::kDistraction, "distractions"},
                                  {Kind::kCamera, "cameras"},
                                  {Kind::kGuard, "guards"}}) {
    add_list(kind, {key});
  }
  for (const Json& routine : level["routines"].children) add_list(Kind::kStep, {"routines", routine.key});
  add_list(Kind::kSpawn, {"squads", "spawns"});
  add(Kind::kGoal, {"goal"});
  add(Kind::kPlayer, {"player"});
  std::stable_sort(all.begin(), all.end(), [](const Item& a, const Item& b) { return a.kind < b.kind; });
  for (const Item& item : all) {
    if (item.eyes) add_reflexes(level, item, *this);
  }
}

const Item* Items::at(Vec2 place, double reach) const {
  const auto hit = std::find_if(all.rbegin(), all.rend(), [&](const Item& item) { return is_hit(item, place, reach); });
  return hit != all.rend() ? &*hit : nullptr;
}

const Item* Items::holding(const Path& path) const {
  const auto found = std::find_if(all.begin(), all.end(), [&](const Item& item) {
    return item.path.size() <= path.size() &&
           std::equal(item.path.begin(), item.path.end(), path.begin(), equal_ignoring_case);
  });
  return found != all.end() ? &*found : nullptr;
}

Path patrol_list(const Item& guard) {
  return (*guard.value)["patrol"].kind == Json::Kind::kObject ? guard.path / "patrol" / "points"
                                                              : guard.path / "patrol";
}

const ObjectSpec* object_spec_at(const Path& path) {
  const ObjectSpec* object = &fields::table().level;
  for (std::size_t depth = 0; depth < path.size() && object != nullptr;) {
    const FieldSpec* field = object->find(path[depth++]);
    if (field == nullptr) return nullptr;
    if (field->type == FieldType::kRoutines) depth += 2;  // The routine's name, and the step's place in it.
    if (field->is_list) ++depth;
    object = depth <= path.size() ? field->object : nullptr;
  }
  return object;
}

const FieldSpec* field_spec_at(const Path& path) {
  const ObjectSpec* owner = path.empty() ? nullptr : object_spec_at({path.begin(), path.end() - 1});
  return owner != nullptr ? owner->find(path.back()) : nullptr;
}

Path path_of(std::string_view key) {
  Path path;
  for (std::size_t at = 0; at < key.size();) {
    const std::size_t end = std::min(key.find_first_of(".[]", at), key.size());
    if (end > at) path.emplace_back(key.substr(at, end - at));
    at = end + 1;
  }
  return path;
}

}  // namespace studio

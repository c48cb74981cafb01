#include "level/items.hpp"

#include "skulk/base/names.hpp"
#include "skulk/base/text.hpp"

namespace studio {
namespace {

using Kind = Item::Kind;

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

void read_watcher(const Json& level, const Json& value, Item& item) {
  const Json& patrol = value["patrol"];
  for (const Json& point : (patrol.kind == Json::Kind::kObject ? patrol["points"] : patrol).children) {
    add_pin(point, item);
    if (point.is_point()) item.patrol.push_back(point.point());
  }
  for (const Json& step : routine_named(level, patrol.text).children) {
    if (step["move"].is_point()) item.patrol.push_back(step["move"].point());
  }
  const Eyes usual = item.kind == Kind::kCamera ? Eyes{{45}, 8, 0} : Eyes{};
  item.eyes = {{std::clamp(value["fov"].number_or(usual.fov.value), 0.0, 360.0)},
               std::clamp(value["range"].number_or(usual.range), 0.0, 1e4),
               usual.touch};
  const Vec2 at = item.pins.empty() ? Vec2{} : item.pins.front().at();
  const auto elsewhere = std::find_if(item.patrol.begin(), item.patrol.end(), [&](Vec2 point) { return point != at; });
  item.facing = {value["facing"].number_or(
      patrol.text.empty() && elsewhere != item.patrol.end() ? heading(*elsewhere - at).value : 0)};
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
  if (kind >= Kind::kCamera) read_watcher(level, value, item);
  const bool is_disc = kind >= Kind::kGoal && kind <= Kind::kPlayer;
  if (!item.pins.empty())
    item.area = {item.pins.front().at(), is_disc ? value["radius"].number_or(kind == Kind::kPlayer ? 0.25 : 0.5) : 0};
  if (value["noise"].kind == Json::Kind::kObject && !item.pins.empty())
    item.earshot = {item.pins.back().at(), value["noise"]["range"].number_or(0)};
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

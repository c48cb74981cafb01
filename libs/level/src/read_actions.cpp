#include "read_actions.hpp"

#include "skulk/base/text.hpp"

namespace skulk {
namespace {

/// In metres: how near to its guard a key can be taken, unless it says.
constexpr double kPocketRadius = 1;

bool names_a_place(const FieldReader& object) {
  return object.find("at") || object.find("rect") || object.find("polygon");
}

class ActionReader {
 public:
  ActionReader(Level& level, Sources& sources, ShapeReader& shapes, FactReader& facts)
      : level_(level), sources_(sources), shapes_(shapes), facts_(facts) {}

  void read(const FieldReader& root) {
    read_goal(root.object("goal").value());
    Names objectives;
    for (const FieldReader& object : root.objects("objectives")) read_objective(object, objectives);
    for (const FieldReader& object : root.objects("distractions")) add_distraction(object, false);
    for (const FieldReader& object : root.objects("alarms", level_.distractions.size())) add_distraction(object, true);
    for (const FieldReader& object : root.objects("keys")) add_key(object);
    for (const FieldReader& object : root.objects("switches")) add_switch(object);
    level_.timers = facts_.timers(root, level_, ids_);
    for (const FieldReader& object : root.objects("links")) read_link(object);
  }

 private:
  void read_goal(const FieldReader& object) {
    ShapeReader::Area area = shapes_.read_area(object);
    level_.goal = area.disc;
    if (!area.shape.empty()) level_.goal_shape = std::move(area.shape);
    level_.goal_condition = facts_.condition(object);
  }

  void read_objective(const FieldReader& object, Names& ids) {
    std::string id = object.id(ids);
    ShapeReader::Area area = shapes_.read_area(object);
    level_.objectives.push_back(
        {std::move(id), area.disc, object.seconds("hold"), std::move(area.shape), facts_.condition(object)});
  }

  Distraction& add(const FieldReader& object, bool has_place) {
    if (level_.distractions.size() == limits::kDistractions) {
      object.fail(joined("the level has more than the limit of ", limits::kDistractions,
                         " distractions, alarms, keys and switches"),
                  "remove some");
    }
    std::string id = object.id(ids_);
    ShapeReader::Area area = has_place ? shapes_.read_area(object) : ShapeReader::Area{{level_.player.start, 0}};
    sources_.distractions.push_back(object.node());
    return level_.distractions.emplace_back(Distraction{
        .id = std::move(id), .area = area.disc, .shape = std::move(area.shape), .condition = facts_.condition(object)});
  }

  void read_firing(const FieldReader& object, Distraction& distraction) const {
    distraction.delay = object.seconds("delay");
    const std::optional<FieldReader> noise = object.object("noise");
    if (!noise) return;
    const Vec2 own = shapes_.offset(object);
    const Vec2 heard_on = shapes_.offset(*noise, own);
    const Vec2 at =
        noise->find("at") ? shapes_.place(noise->point("at"), heard_on) : distraction.area.centre + (heard_on - own);
    const std::size_t kind = noise->choice("kind");
    distraction.noise = {.earshot = {at, noise->number("range")},
                         .look = noise->seconds("look"),
                         .kind = kind < kSoundKinds ? static_cast<SoundKind>(kind) : SoundKind::kProp,
                         .volume = noise->number("volume"),
                         .is_placed_by_use = distraction.throw_range || (distraction.is_carried && !noise->find("at"))};
  }

  void add_distraction(const FieldReader& object, bool is_alarm) {
    const bool is_carried = !is_alarm && !names_a_place(object);
    if (is_carried && object.find("radius")) {
      object["radius"].fail("this distraction has a radius, and no place",
                            R"(give it an "at", or remove the radius for one that the player carries)");
    }
    Distraction& distraction = add(object, !is_carried);
    distraction.is_carried = is_carried;
    if (!is_alarm) distraction.throw_range = object.number_if_given("throw");
    distraction.is_alarm = is_alarm;
    distraction.uses = is_alarm && !object.find("uses") ? kWithoutEnd : object.whole("uses");
    read_firing(object, distraction);
  }

  Distraction& add_fact(const FieldReader& object, Distraction::Kind kind, bool has_place = true) {
    Distraction& added = add(object, has_place);
    added.kind = kind;
    added.fact = facts_.fact_of(added.id);
    added.hold = object.seconds("hold");
    return added;
  }

  void add_key(const FieldReader& object) {
    const std::optional<JsonNode> carrier = object.find("carried_by");
    if (carrier && names_a_place(object))
      carrier->fail("a key lies in a place or is carried, not both", "remove this, or its place");
    Distraction& key = add_fact(object, Distraction::Kind::kKey, !carrier);
    if (carrier) key.area.radius = object.find("radius") ? object.number("radius") : kPocketRadius;
  }

  void add_switch(const FieldReader& object) {
    Distraction& added = add_fact(object, Distraction::Kind::kSwitch);
    if (object.find("lasts")) added.lasts = object.seconds("lasts");
    added.toggles = object.flag("toggle");
    if (added.lasts || added.toggles) added.uses = kWithoutEnd;
    if (object.find("uses")) added.uses = object.whole("uses");
    read_firing(object, added);
  }

  void read_link(const FieldReader& object) {
    const double radius = object.number("radius");
    const Vec2 usual = shapes_.offset(object);
    const auto end = [&](std::string_view key) {
      if (!object[key].is_object()) return shapes_.place(object[key].point(), usual, radius);
      const FieldReader place = object.object(key).value();
      return shapes_.place(place.point("at"), shapes_.offset(place, usual), radius);
    };
    level_.links.push_back({object.id(ids_), end("from"), end("to"), radius, object.seconds("seconds"),
                            object.flag("one_way"), object.flag("guards"), facts_.condition(object)});
  }

  Level& level_;
  Sources& sources_;
  ShapeReader& shapes_;
  FactReader& facts_;
  Names ids_;
};

}  // namespace

void read_actions(const FieldReader& root, Level& level, Sources& sources, ShapeReader& shapes, FactReader& facts) {
  ActionReader(level, sources, shapes, facts).read(root);
}

void find_carriers(Level& level, const Sources& sources) {
  for (std::size_t i = 0; i < level.distractions.size(); ++i) {
    if (const std::optional<JsonNode> name = sources.distractions[i].find("carried_by"))
      level.distractions[i].carried_by = static_cast<GuardId>(name->pick(name->text(), ids_of(level.guards), "guard"));
  }
}

}  // namespace skulk

#include <utility>

#include "boundary.hpp"
#include "skulk/ai/force.hpp"
#include "skulk/level/guard_ways.hpp"
#include "skulk/level/limits.hpp"
#include "skulk/world/detection.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/rules.hpp"
#include "skulk/world/scenes.hpp"

using namespace skulk;
using namespace skulk::c;

struct skulk_guards {
  World world;
  std::vector<CrewState> states;  // By crew. If guards run trees, theirs is the last, and is their force's state.
  std::vector<skulk_guard> guards;
  std::vector<const char*> storeys = std::vector<const char*>(guards.size());  // By guard; null in a link.
  StoreyId storey_given{};
  RuleState rules = world.rules().start();
  Tick tick = 0;
  std::optional<Vec2> last_seen = world.level().player.start;  // The player's place at this tick, in the plane.
  std::vector<std::optional<Tick>> fell =
      std::vector<std::optional<Tick>>(guards.size());  // By guard: the tick of its takedown.

  [[nodiscard]] bool is_down(std::size_t guard) const { return fell[guard].value_or(tick) < tick; }

  [[nodiscard]] bool runs_trees(std::size_t crew) const {
    return world.force() != nullptr && crew + 1 == states.size();
  }

  /// Where a place that the caller gives is in the level's plane, unless it is so far off as to be on another storey.
  [[nodiscard]] std::optional<Vec2> in_plane(Vec2 at) const {
    const Level& level = world.level();
    if (!level.storeys.empty()) at = at + level.storeys[index(storey_given)].offset;
    return storey_at(level, at) == storey_given ? std::optional(at) : std::nullopt;
  }

  void look(std::optional<Vec2> player, Gait gait = Gait::kStill) {
    const FactSet facts = world.rules().facts_at(rules, tick);
    for (std::size_t crew = 0; crew < states.size(); ++crew) {
      const std::vector<GuardId>& members = world.guards().crews()[crew].guards;
      std::vector<Pose> poses(members.size());
      world.guards().look(static_cast<CrewId>(crew), states[crew], poses);
      for (std::size_t i = 0; i < members.size(); ++i) {
        const Guard& guard = world.level().guards[index(members[i])];
        const ai::Suspicion suspicion =
            runs_trees(crew)
                ? world.force()->view(states[crew].bytes(), world.force()->find(guard.id).value()).suspicion
                : ai::Suspicion{};
        skulk_guard& shown = guards[index(members[i])];
        if (is_down(index(members[i]))) {
          shown.sees_player = 0;
          continue;
        }
        const bool is_in_link = GuardWays(world.level(), world.terrain()).is_nowhere(poses[i].at);
        const Vec2 at = is_in_link ? Vec2{shown.x, shown.y} : within_storey(world.level(), poses[i].at);
        storeys[index(members[i])] = is_in_link ? nullptr : name_of_storey_at(world.level(), poses[i].at);
        shown = {guard.id.c_str(),
                 at.x,
                 at.y,
                 poses[i].facing.value,
                 suspicion.meter,
                 static_cast<std::int32_t>(suspicion.mood),
                 player && detects(world, facts, members[i], poses[i], *player, gait) ? 1 : 0};
      }
    }
  }
};

namespace {

Vec2 place_of(double x, double y) {
  require(std::abs(x) <= limits::kCoordinate && std::abs(y) <= limits::kCoordinate,
          "a coordinate is not a number within 100,000 m");
  return {x, y};
}

/// A distraction, a key, a switch or an objective.
ActionId action_named(const World& world, std::string_view id) {
  const Level& level = world.level();
  if (const std::optional<ActionId> action = world.rules().find(id)) return *action;
  if (const std::optional<std::size_t> objective = find_id(level.objectives, id))
    return world.rules().action_of(static_cast<ObjectiveId>(*objective));
  throw std::invalid_argument(
      joined("there is no distraction called ", in_quotes(id), "; ", ids_of(level.distractions).advice(id)));
}

void fire(skulk_guards& guards, ActionId action, std::optional<Vec2> at) {
  const World& world = guards.world;
  world.rules().fire(guards.rules, action, guards.tick);
  const std::optional<DistractionId> id = world.rules()[action].stimulus();
  for (std::size_t crew = 0; id && crew < guards.states.size(); ++crew) {
    if (world.guards().crews()[crew].can_hear(*id))
      Firing{guards.tick, *id, at}.act_on(world.guards(), static_cast<CrewId>(crew), guards.states[crew]);
  }
}

}  // namespace

skulk_status skulk_guards_create(const skulk_level* level, skulk_guards** guards, skulk_error** error) {
  return make(guards, error, [&] {
    const World& world = given(level, "level").world;
    skulk_guards made{world, {}, std::vector<skulk_guard>(world.level().guards.size())};
    for (std::size_t crew = 0; crew < world.guards().crews().size(); ++crew)
      made.states.push_back(world.guards().start(static_cast<CrewId>(crew)));
    made.look(std::nullopt);
    return made;
  });
}

skulk_status skulk_guards_copy(const skulk_guards* guards, skulk_guards** copy, skulk_error** error) {
  return make(copy, error, [&] { return given(guards, "guards"); });
}

skulk_status skulk_guards_set_storey(skulk_guards* guards, const char* storey, skulk_error** error) {
  return attempt(error, [&] {
    Names names;
    for (const Storey& one : given(guards, "guards").world.level().storeys) names.add(one.name);
    const std::string_view name = text_of(storey, "storey");
    const std::optional<std::size_t> number = name.empty() ? 0 : names.find(name);
    if (!number)
      throw std::invalid_argument(joined("there is no storey called ", in_quotes(name), "; ", names.advice(name)));
    guards->storey_given = static_cast<StoreyId>(*number);
  });
}

skulk_status skulk_guards_step(skulk_guards* guards, const double* player, skulk_error** error) {
  return attempt(error, [&] {
    const World& world = given(guards, "guards").world;
    const std::optional<Vec2> intruder =
        player != nullptr ? guards->in_plane(place_of(player[0], player[1])) : std::nullopt;
    world.rules().begin_tick(guards->rules, ++guards->tick);
    const Vec2 here = intruder.value_or(Vec2{});
    const Vec2 before = std::exchange(guards->last_seen, intruder).value_or(here);
    const bool has_walked = storey_at(world.level(), before) == storey_at(world.level(), here);
    const Gait gait = world.mobility().gait_of({has_walked ? before : here, here}, 1, tolerance::kLenient);
    ai::Moment moment{intruder};
    if (world.rules().has_moves()) {
      moment.facts = world.rules().facts_at(guards->rules, guards->tick);
      moment.stance = stance_of(gait);
      moment.scene = &scene_of(world, moment.facts, moment.stance).terrain();
    }
    for (std::size_t crew = 0; crew < guards->states.size(); ++crew) {
      CrewState& state = guards->states[crew];
      if (guards->runs_trees(crew)) {
        world.force()->step(state.bytes(), moment);
      } else {
        Pose pose;
        world.guards().advance(static_cast<CrewId>(crew), state, {&pose, 1});
      }
    }
    guards->look(intruder, gait);
  });
}

skulk_status skulk_guards_fire(skulk_guards* guards, const char* distraction, skulk_error** error) {
  return attempt(error, [&] {
    const World& world = given(guards, "guards").world;
    const ActionId action = action_named(world, text_of(distraction, "distraction"));
    if (world.rules()[action].is_aimed)
      throw std::invalid_argument(
          joined(in_quotes(distraction), " is heard where it is used or lands; give that place"));
    fire(*guards, action, std::nullopt);
  });
}

skulk_status skulk_guards_fire_at(skulk_guards* guards, const char* distraction, double x, double y,
                                  skulk_error** error) {
  return attempt(error, [&] {
    const World& world = given(guards, "guards").world;
    const ActionId action = action_named(world, text_of(distraction, "distraction"));
    const std::optional<Vec2> at = guards->in_plane(place_of(x, y));
    fire(*guards, action, world.rules()[action].is_aimed ? at : std::nullopt);
  });
}

skulk_status skulk_guards_take_down(skulk_guards* guards, const char* guard, skulk_error** error) {
  return attempt(error, [&] {
    const World& world = given(guards, "guards").world;
    const std::vector<Guard>& all = world.level().guards;
    const std::string_view id = text_of(guard, "guard");
    const std::optional<std::size_t> number = find_id(all, id);
    if (!number)
      throw std::invalid_argument(joined("there is no guard called ", in_quotes(id), "; ", ids_of(all).advice(id)));
    require(world.rules().takedown() != nullptr, "the player of this level cannot take guards down");
    require(all[*number].can_be_taken_down(), "a camera, and a guard that is immune, cannot be taken down");
    require(guards->storeys[*number] != nullptr, "the guard is in a link");
    require(!guards->fell[*number], "the guard is down already");
    const CrewId crew = world.guards().crew_of(static_cast<GuardId>(*number));
    world.guards().take_down(crew, guards->states[index(crew)], static_cast<GuardId>(*number));
    guards->fell[*number] = guards->tick;
  });
}

skulk_status skulk_guards_hear(skulk_guards* guards, int32_t kind, double x, double y, double volume, double range,
                               skulk_error** error) {
  return attempt(error, [&] {
    const ai::Force* force = given(guards, "guards").world.force();
    require(kind >= SKULK_ALARM && kind <= SKULK_FOOTSTEP, "kind is not a kind of sound");
    require(volume >= 0 && volume <= 1 && range >= 0, "the volume must be from 0 to 1, and the range 0 or more");
    const std::optional<Vec2> at = guards->in_plane(place_of(x, y));
    if (force != nullptr && at)
      force->hear(guards->states.back().bytes(), {static_cast<SoundKind>(kind), *at, volume, range});
  });
}

size_t skulk_guards_count(const skulk_guards* guards) { return guards != nullptr ? guards->guards.size() : 0; }
const skulk_guard* skulk_guards_get(const skulk_guards* guards, size_t number) {
  return number < skulk_guards_count(guards) ? &guards->guards[number] : nullptr;
}
const char* skulk_guards_storey(const skulk_guards* guards, size_t number) {
  return number < skulk_guards_count(guards) ? guards->storeys[number] : nullptr;
}
int32_t skulk_guards_is_down(const skulk_guards* guards, size_t number) {
  return number < skulk_guards_count(guards) && guards->is_down(number) ? 1 : 0;
}
void skulk_guards_free(skulk_guards* guards) { delete guards; }

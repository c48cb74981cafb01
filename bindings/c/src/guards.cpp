#include "boundary.hpp"
#include "skulk/ai/force.hpp"
#include "skulk/level/limits.hpp"

using namespace skulk;
using namespace skulk::c;

struct skulk_guards {
  World world;
  std::vector<CrewState> states;  // By crew. If guards run trees, theirs is the last, and is their force's state.
  std::vector<skulk_guard> guards;

  [[nodiscard]] bool runs_trees(std::size_t crew) const {
    return world.force() != nullptr && crew + 1 == states.size();
  }

  void look(std::optional<Vec2> player) {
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
        guards[index(members[i])] = {guard.id.c_str(),
                                     poses[i].at.x,
                                     poses[i].at.y,
                                     poses[i].facing.value,
                                     suspicion.meter,
                                     static_cast<std::int32_t>(suspicion.mood),
                                     player && sees(world.terrain(), guard.eyes, poses[i], *player) ? 1 : 0};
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

skulk_status skulk_guards_step(skulk_guards* guards, const double* player, skulk_error** error) {
  return attempt(error, [&] {
    const World& world = given(guards, "guards").world;
    const std::optional<Vec2> intruder =
        player != nullptr ? std::optional(place_of(player[0], player[1])) : std::nullopt;
    for (std::size_t crew = 0; crew < guards->states.size(); ++crew) {
      CrewState& state = guards->states[crew];
      if (guards->runs_trees(crew)) {
        world.force()->step(state.bytes(), {intruder});
      } else {
        Pose pose;
        world.guards().advance(static_cast<CrewId>(crew), state, {&pose, 1});
      }
    }
    guards->look(intruder);
  });
}

skulk_status skulk_guards_fire(skulk_guards* guards, const char* distraction, skulk_error** error) {
  return attempt(error, [&] {
    const World& world = given(guards, "guards").world;
    const DistractionId id = distraction_named(world.level(), distraction);
    for (std::size_t crew = 0; crew < guards->states.size(); ++crew) {
      if (world.guards().crews()[crew].can_hear(id))
        world.guards().fire(static_cast<CrewId>(crew), guards->states[crew], id);
    }
  });
}

skulk_status skulk_guards_hear(skulk_guards* guards, int32_t kind, double x, double y, double volume, double range,
                               skulk_error** error) {
  return attempt(error, [&] {
    const ai::Force* force = given(guards, "guards").world.force();
    require(kind >= SKULK_ALARM && kind <= SKULK_FOOTSTEP, "kind is not a kind of sound");
    require(volume >= 0 && volume <= 1 && range >= 0, "the volume must be from 0 to 1, and the range 0 or more");
    const ai::Sound sound{static_cast<SoundKind>(kind), place_of(x, y), volume, range};
    if (force != nullptr) force->hear(guards->states.back().bytes(), sound);
  });
}

size_t skulk_guards_count(const skulk_guards* guards) { return guards != nullptr ? guards->guards.size() : 0; }
const skulk_guard* skulk_guards_get(const skulk_guards* guards, size_t number) {
  return number < skulk_guards_count(guards) ? &guards->guards[number] : nullptr;
}
void skulk_guards_free(skulk_guards* guards) { delete guards; }

#include "errands.hpp"

#include "skulk/geometry/tolerances.hpp"
#include "skulk/world/rules.hpp"

namespace skulk::bench {
namespace {

/// An action of the known route, and the ticks that it takes.
struct Deed {
  const Action* action = nullptr;
  Stay ticks;
};

std::vector<Deed> deeds_of(const World& world, const Route& known) {
  const Rules& rules = world.rules();
  std::vector<Deed> deeds;
  for (const Occurrence taken : rules.taken_by(known)) {
    const Action& action = rules[taken.action];
    // To step into an alarm, the player must be outside it a tick before.
    deeds.push_back({&action, {taken.tick - (action.is_forced() ? 1 : 0), taken.tick}});
  }
  for (const ActionId id : rules.required()) {
    const Tick first = rules.first_hold(known, id, 0).value();
    deeds.push_back({&rules[id], {first, first + rules[id].hold}});
  }
  std::stable_sort(deeds.begin(), deeds.end(),
                   [](const Deed& a, const Deed& b) { return a.ticks.first < b.ticks.first; });
  return deeds;
}

Route piece_of(const Route& known, Stay ticks) {
  Route piece{{ticks.first, position_at(known, ticks.first)}};
  for (const Keyframe& keyframe : known) {
    if (ticks.first <= keyframe.tick && keyframe.tick <= ticks.last) extend(piece, keyframe);
  }
  extend(piece, {ticks.last, position_at(known, ticks.last)});
  return piece;
}

/// An errand ends in a disc, so for any other shape it ends where the known route was.
Disc disc_within(const Area& area, Vec2 known_place) {
  if (area.shape) return {known_place, 0};
  return {area.centre, std::max(area.radius - tolerance::kRouteMargin, 0.0)};
}

Errand goal_errand(const World& world, const Route& known) {
  const Vec2 place = known.back().at;
  return {disc_within(world.rules().goal(), place), place, world.level().last_tick()};
}

}  // namespace

void Errand::carry_out(Route& route) const {
  for (const Keyframe& keyframe : script) extend(route, keyframe);
  extend(route, {route.back().tick + hold, route.back().at, use});
}

std::vector<Errand> timed_errands(const World& world, const Route& known) {
  std::vector<Stay> busy;
  for (const Deed& deed : deeds_of(world, known)) {
    if (busy.empty() || deed.ticks.first > busy.back().last) busy.push_back(deed.ticks);
    busy.back().last = std::max(busy.back().last, deed.ticks.last);
  }
  std::vector<Errand> errands;
  for (const Stay ticks : busy) {
    const Vec2 place = position_at(known, ticks.first);
    errands.push_back(
        {.area = {place, 0}, .known_place = place, .deadline = ticks.first, .script = piece_of(known, ticks)});
  }
  errands.push_back(goal_errand(world, known));
  return errands;
}

std::vector<Errand> ordered_errands(const World& world, const Route& known) {
  const Tick spare = world.level().last_tick() - known.back().tick;
  std::vector<Errand> errands;
  for (const auto& [action, ticks] : deeds_of(world, known)) {
    if (action->is_forced()) continue;
    const Vec2 place = position_at(known, ticks.first);
    errands.push_back({disc_within(action->area, place), place, ticks.first + spare, action->hold});
    if (action->trigger == Trigger::kUse) errands.back().use.emplace_back(action->id);
  }
  errands.push_back(goal_errand(world, known));
  return errands;
}

void extend(Route& route, const Keyframe& keyframe) {
  if (keyframe.tick > route.back().tick) route.push_back({keyframe.tick, keyframe.at});
  route.back().use.insert(route.back().use.end(), keyframe.use.begin(), keyframe.use.end());
}

}  // namespace skulk::bench

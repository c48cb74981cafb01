#include "skulk/planning/tripwires.hpp"

#include "skulk/planning/footing.hpp"

namespace skulk::planning {

Tripwires::Tripwires(const World& world) {
  std::vector<Alarm> alarms;
  for (std::size_t i = 0; i < world.level().distractions.size(); ++i) {
    const Distraction& alarm = world.level().distractions[i];
    const auto id = static_cast<DistractionId>(i);
    if (alarm.is_alarm && world.guards().is_heard(id)) alarms.push_back({id, alarm.area, alarm.uses});
  }
  if (!alarms.empty()) alarms_ = std::make_shared<std::vector<Alarm>>(std::move(alarms));
}

std::optional<Trip> Tripwires::first_surprise(const Keyframe& from, const Keyframe& to) const {
  std::optional<Trip> first;
  if (empty() || to.tick <= from.tick) return first;
  for (const Alarm& alarm : *alarms_) {
    if (distance_squared(Segment{from.at, to.at}, alarm.area.centre) > square(alarm.area.radius + kRouteMargin))
      continue;
    const bool grazes = grazes_rim(alarm.area, from, to, kRouteMargin);
    const std::optional<Tick> entry = entry_into(alarm.area, from, to);
    if (!grazes && !entry) continue;
    const Trip trip{entry.value_or(from.tick + 1), alarm.id};
    const auto is_earlier = [&](const Trip& other) { return other.alarm == alarm.id && other.tick < trip.tick; };
    const bool is_spent = std::count_if(allowed_.begin(), allowed_.end(), is_earlier) >= alarm.uses;
    const bool is_allowed = std::find(allowed_.begin(), allowed_.end(), trip) != allowed_.end();
    if ((grazes || !(is_spent || is_allowed)) && (!first || trip < *first)) first = trip;
  }
  return first;
}

}  // namespace skulk::planning

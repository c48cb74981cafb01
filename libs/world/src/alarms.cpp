#include "skulk/world/alarms.hpp"

#include "skulk/level/storeys.hpp"
#include "skulk/world/rules.hpp"

namespace skulk {

std::optional<Stay> stay_in(const Disc& disc, const Keyframe& from, const Keyframe& to) {
  if (to.tick <= from.tick) return std::nullopt;
  const auto is_inside = [&](Tick tick) { return disc.contains(position_between(from, to, tick)); };
  if (!from.take.empty()) {
    const Tick end = is_inside(to.tick) ? to.tick : from.tick;
    return is_inside(end) ? std::optional(Stay{end, end}) : std::nullopt;
  }
  const Segment leg{from.at, to.at};
  const double share = from.at == to.at ? 0 : distance(from.at, leg.nearest(disc.centre)) / length(leg.span());
  Tick nearest = from.tick + static_cast<Tick>(share * (to.tick - from.tick));
  if (!is_inside(nearest) && (nearest == to.tick || !is_inside(++nearest))) return std::nullopt;
  // A disc is convex, so each way from a tick inside it there is one place where the leg leaves.
  const auto last_inside_toward = [&](Tick end) {
    if (is_inside(end)) return end;
    Tick inside = nearest;
    while (std::abs(end - inside) > 1) {
      const Tick middle = inside + (end - inside) / 2;
      if (is_inside(middle)) {
        inside = middle;
      } else {
        end = middle;
      }
    }
    return inside;
  };
  return Stay{last_inside_toward(from.tick), last_inside_toward(to.tick)};
}

std::optional<Tick> entry_into(const Disc& disc, const Keyframe& from, const Keyframe& to) {
  return entry_into(Area(disc), from, to);
}

bool grazes_rim(const Disc& disc, const Keyframe& from, const Keyframe& to, double margin) {
  // Standing still cannot change which side of the rim the player is on.
  if (from.at == to.at) return false;
  const auto ticks_within = [&](double radius) {
    const std::optional<Stay> stay = stay_in({disc.centre, radius}, from, to);
    return stay ? stay->last - std::max(stay->first - 1, from.tick) : 0;
  };
  return ticks_within(disc.radius + margin) != ticks_within(disc.radius - margin);
}

std::vector<Trip> trips_of(const Level& level, const Route& route) {
  const Rules rules(level);
  std::vector<Trip> trips;
  for (const Occurrence forced : rules.forced_by(laid_out(level, route)))
    trips.push_back({forced.tick, rules[forced.action].stimulus().value()});
  return trips;
}

}  // namespace skulk

#include "skulk/world/alarms.hpp"

namespace skulk {

std::optional<Stay> stay_in(const Disc& disc, const Keyframe& from, const Keyframe& to) {
  if (to.tick <= from.tick) return std::nullopt;
  const auto is_inside = [&](Tick tick) { return disc.contains(position_between(from, to, tick)); };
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
      (is_inside(middle) ? inside : end) = middle;
    }
    return inside;
  };
  return Stay{last_inside_toward(from.tick), last_inside_toward(to.tick)};
}

std::optional<Tick> entry_into(const Disc& disc, const Keyframe& from, const Keyframe& to) {
  const std::optional<Stay> stay = stay_in(disc, from, to);
  return stay && stay->first > from.tick ? std::optional(stay->first) : std::nullopt;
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
  std::vector<Trip> trips;
  for (std::size_t alarm = 0; alarm < level.distractions.size(); ++alarm) {
    int left = level.distractions[alarm].is_alarm ? level.distractions[alarm].uses : 0;
    for (std::size_t leg = 1; leg < route.size() && left > 0; ++leg) {
      const std::optional<Tick> tick = entry_into(level.distractions[alarm].area, route[leg - 1], route[leg]);
      if (!tick) continue;
      trips.push_back({*tick, static_cast<DistractionId>(alarm)});
      --left;
    }
  }
  std::sort(trips.begin(), trips.end());
  return trips;
}

}  // namespace skulk

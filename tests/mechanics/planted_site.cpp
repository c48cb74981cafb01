#include "planted_site.hpp"

#include "skulk/world/verify.hpp"

namespace skulk::test {

Tick Site::any_tick() {
  Tick tick = random.below(end() + 1);
  while (is_in_link(route, tick)) --tick;
  return tick;
}

FactSet Site::add_timer(Tick first, Tick last) {
  const Tick period = last - first + 2 + random.below(4);
  const bool repeats = random.chance(0.7) && first % period <= last % period;
  const auto time = [&](Tick ticks) { return level.tick * (ticks + random.between(0, 0.4)); };
  const Tick from = repeats ? first % period : first;
  level.timers.push_back({new_id(), new_fact(), time(from), time(from + last - first + 1),
                          repeats ? std::optional(time(period)) : std::nullopt});
  return level.timers.back().fact;
}

void Site::attempt(const std::function<void()>& change) {
  Planted before{level, route};
  change();
  if (!verify(World(level, looking, margin), route)) return;
  level = std::move(before.level);
  route = std::move(before.route);
}

double Site::stretch(const std::function<void(double)>& set, double most, bool moves_terrain) const {
  const World terrain(level, looking, margin);
  const auto is_legal = [&](double length) {
    set(length);
    return !verify(moves_terrain ? World(level, looking, margin) : World(level, terrain), route,
                   CloseCalls::kAgainstRoute);
  };
  if (is_legal(most)) return most;
  // Between ticks, `verify` settles a margin only to a millimetre.
  const double enough = looking == Looking::kContinuously || margin > 0 ? 0.01 : kHair;
  double legal = 0;
  for (double illegal = most; illegal - legal > enough;) {
    const double middle = (legal + illegal) / 2;
    (is_legal(middle) ? legal : illegal) = middle;
  }
  set(legal);
  return legal;
}

}  // namespace skulk::test

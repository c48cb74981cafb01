#pragma once

#include "skulk/level/level.hpp"

namespace skulk {

/// A timer, in ticks.
struct TickTimer {
  static constexpr Tick kNever = std::numeric_limits<Tick>::max();

  TickTimer(const Level& level, const Timer& timer)
      : fact(timer.fact),
        from(level.nearest_ticks(timer.from)),
        to(level.nearest_ticks(timer.to)),
        period(timer.period ? std::max(level.nearest_ticks(*timer.period), 1) : kNever) {}

  /// Ticks with the same phase have the same future.
  [[nodiscard]] Tick phase(Tick tick) const { return period == kNever ? std::min(tick, to) : tick % period; }
  [[nodiscard]] bool is_on(Tick tick) const { return from <= phase(tick) && phase(tick) < to; }
  [[nodiscard]] bool is_ever_on() const { return from < std::min(to, period); }
  /// It does not change after `tick` and before this.
  [[nodiscard]] Tick next_change(Tick tick) const {
    const Tick now = phase(tick);
    const Tick next = std::min(now < from ? from : now < to ? to : kNever, period);
    return next == kNever ? kNever : tick + (next - now);
  }

  FactSet fact;
  Tick from;
  Tick to;
  Tick period;
};

/// The facts that a level's timers make true at a tick.
inline FactSet timer_facts(const Level& level, Tick tick) {
  FactSet facts = 0;
  for (const Timer& timer : level.timers) facts |= TickTimer(level, timer).is_on(tick) ? timer.fact : 0;
  return facts;
}

}  // namespace skulk

#include "skulk/world/fact_history.hpp"

#include "skulk/world/rules.hpp"

namespace skulk {

void FactHistory::add(Occurrence fired) {
  if (((*rules_)[fired.action].facts() & rules_->named_facts()) == 0) return;
  fired_.insert(std::upper_bound(fired_.begin(), fired_.end(), fired), fired);
  work_out();
}

void FactHistory::presume(FactSet facts) {
  presumed_ ^= facts;
  work_out();
}

void FactHistory::work_out() {
  changes_.clear();
  RuleState state{presumed_};
  const auto lapse_until = [&](Tick tick) {
    while (!state.lapses.empty() && state.lapses.front().tick <= tick) {
      const Tick lapse = state.lapses.front().tick;
      rules_->begin_tick(state, lapse);
      changes_.push_back({lapse, state.facts});
    }
  };
  for (const Occurrence fired : fired_) {
    lapse_until(fired.tick);
    rules_->fire(state, fired.action, fired.tick);
    changes_.push_back({fired.tick + 1, state.facts});
  }
  lapse_until(TickTimer::kNever);
}

std::vector<FactHistory::Change>::const_iterator FactHistory::first_after(Tick tick) const {
  return std::partition_point(changes_.begin(), changes_.end(), [&](const Change& one) { return one.tick <= tick; });
}

FactSet FactHistory::at(Tick tick) const {
  const auto next = first_after(tick);
  return (next == changes_.begin() ? presumed_ : (next - 1)->facts) | rules_->timer_facts(tick);
}

Tick FactHistory::next_change(Tick tick, FactSet among) const {
  auto next = first_after(tick);
  const FactSet now = next == changes_.begin() ? presumed_ : (next - 1)->facts;
  while (next != changes_.end() && ((next->facts ^ now) & among) == 0) ++next;
  Tick soonest = next == changes_.end() ? TickTimer::kNever : next->tick;
  for (const TickTimer& timer : rules_->timers()) {
    if ((timer.fact & among) != 0) soonest = std::min(soonest, timer.next_change(tick));
  }
  return soonest;
}

std::optional<Tick> FactHistory::first_holding(const Condition& condition, Tick first, Tick last) const {
  std::optional<Tick> found;
  any_phase(first, last, condition.facts(), [&](Tick begin, Tick /*end*/, FactSet facts) {
    if (condition.holds(facts)) found = begin;
    return found.has_value();
  });
  return found;
}

}  // namespace skulk

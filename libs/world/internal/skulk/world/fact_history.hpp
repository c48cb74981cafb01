#pragma once

#include <algorithm>
#include <optional>

#include "skulk/world/detail/rule_state.hpp"

namespace skulk {

class Rules;

/// Which facts are true at each tick, given what fires when. The rules must outlive it.
class FactHistory {
 public:
  explicit FactHistory(const Rules& rules) : rules_(&rules) {}

  /// Lets an action fire. They may be added in any order.
  void add(Occurrence fired);
  /// Flips some facts from tick 0 on. Nothing may fire them.
  void presume(FactSet facts);

  [[nodiscard]] FactSet at(Tick tick) const;
  /// The facts of `among` do not change after `tick` and before this.
  [[nodiscard]] Tick next_change(Tick tick, FactSet among) const;

  /// Calls `visit(first, last, facts)` for runs of ticks in which the facts of `among` stay the same, and which
  /// together go from `first` to `last`. It stops when that returns true, and says whether it did.
  template <class Visit>
  bool any_phase(Tick first, Tick last, FactSet among, Visit visit) const {
    for (Tick next = 0; first <= last; first = next) {
      next = next_change(first, among);
      if (visit(first, std::min(next - 1, last), at(first))) return true;
    }
    return false;
  }
  /// The first of some ticks at which a condition holds.
  [[nodiscard]] std::optional<Tick> first_holding(const Condition& condition, Tick first, Tick last) const;

 private:
  struct Change {
    Tick tick = 0;
    FactSet facts = 0;  // From then on, but for the timers.
  };

  void work_out();
  [[nodiscard]] std::vector<Change>::const_iterator first_after(Tick tick) const;

  const Rules* rules_;
  FactSet presumed_ = 0;
  std::vector<Occurrence> fired_;
  std::vector<Change> changes_;
};

}  // namespace skulk

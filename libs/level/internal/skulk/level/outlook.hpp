#pragma once

#include <compare>

#include "skulk/level/facts.hpp"

namespace skulk {

/// What is known of the facts, where some may be either true or false.
struct Outlook {
  FactSet may_be_true = 0;
  FactSet may_be_false = ~FactSet{0};

  [[nodiscard]] static Outlook exactly(FactSet facts) { return {facts, ~facts}; }
  /// The same, but nothing is known of some facts.
  [[nodiscard]] Outlook unsure_of(FactSet facts) const { return {may_be_true | facts, may_be_false | facts}; }

  [[nodiscard]] bool may_hold(const Condition& condition) const {
    return (condition.all & ~may_be_true) == 0 && (condition.none & ~may_be_false) == 0;
  }
  [[nodiscard]] bool may_fail(const Condition& condition) const {
    return (condition.all & may_be_false) != 0 || (condition.none & may_be_true) != 0;
  }

  friend auto operator<=>(const Outlook&, const Outlook&) = default;
};

}  // namespace skulk

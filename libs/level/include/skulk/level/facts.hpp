#pragma once

#include <cstdint>

namespace skulk {

/// Keys, switches, timers and objectives are *facts*: each is true or false at a tick, and has a bit. An objective's
/// bit is its place in the level's list.
using FactSet = std::uint64_t;

/// An `if` and an `unless`.
struct Condition {
  FactSet all = 0;
  FactSet none = 0;

  [[nodiscard]] FactSet facts() const { return all | none; }
  [[nodiscard]] bool is_always() const { return facts() == 0; }
  [[nodiscard]] bool holds(FactSet facts) const { return (all & ~facts) == 0 && (none & facts) == 0; }

  friend bool operator==(const Condition&, const Condition&) = default;
};

}  // namespace skulk

#include "landmark.hpp"

namespace skulk::rrt {
namespace {

/// The first tick of a run from `first` on, of `ticks` more, in which a condition holds or, if not `wanted`, fails.
std::optional<Tick> first_run(const Condition& condition, bool wanted, const FactHistory& facts, Tick first, Tick last,
                              Tick ticks) {
  Tick begin = first;
  const bool is_found = facts.any_phase(first, last + ticks, condition.facts(), [&](Tick, Tick end, FactSet then) {
    if (condition.holds(then) != wanted) begin = end + 1;
    return end - begin >= ticks;
  });
  return is_found ? std::optional(begin) : std::nullopt;
}

}  // namespace

std::optional<Tick> Landmark::first_done(const FactHistory& facts, Tick arrival, Tick last) const {
  if (condition.is_always()) return arrival + hold;
  if (!is_objective) return facts.first_holding(condition, arrival + hold, last);
  const std::optional<Tick> begin = first_run(condition, true, facts, arrival, last - hold, hold);
  return begin ? std::optional(*begin + hold) : std::nullopt;
}

std::optional<Tick> first_opening(const Gate& gate, const FactHistory& facts, Tick first, Tick last, Tick ticks) {
  return first_run(gate.condition, gate.is_door, facts, first, last, ticks);
}

}  // namespace skulk::rrt

#pragma once

#include <map>
#include <vector>

#include "search/roadmap.hpp"

namespace skulk::solver {

/// Somewhere that a part of a route makes for.
struct Target {
  std::optional<ActionId> action;  ///< With none, it is the goal.
  Vec2 centre;
  Tick hold = 0;
  FactSet facts = 0;             ///< That are true afterwards.
  std::vector<NodeId> nodes;     ///< For a forced action, those from which the player can step into it.
  std::vector<Tick> ticks_from;  ///< By node; empty until somebody needs it.

  /// Whether it is worth a visit only for what the guards then do.
  [[nodiscard]] bool is_errand() const { return action && facts == 0; }
};

/// What is left of a route after some target, with no guards about.
struct Remainder {
  Tick at_least = 0;
  Tick likely = 0;
};

/// The goal and the actions as they lie on one roadmap, and how far apart they are.
class Targets {
 public:
  /// The roadmap must be linked.
  Targets(const World& world, const Roadmap& roadmap, Work& meter);

  /// The actions that the goal still needs, or else the goal.
  [[nodiscard]] std::vector<Target*> next_after(FactSet done);
  /// The actions that some guard can hear.
  [[nodiscard]] std::vector<Target>& errands() { return errands_; }

  const std::vector<Tick>& ticks_to(Target& target);
  /// From the end of a visit to `from`, through what the goal needs besides `done`, to the goal.
  Remainder remainder(const Target& from, FactSet done);

 private:
  Tick ticks_between(const Target& from, Target& to);

  const Roadmap& roadmap_;
  Work& meter_;
  FactSet all_;
  Target goal_;
  std::vector<Target> required_;
  std::vector<Target> errands_;
  std::map<std::pair<const Target*, const Target*>, Tick> distances_;
  std::map<std::pair<const Target*, FactSet>, Remainder> remainders_;
};

}  // namespace skulk::solver

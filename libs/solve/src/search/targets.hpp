#pragma once

#include <map>
#include <variant>
#include <vector>

#include "search/roadmap.hpp"

namespace skulk::solver {

/// Somewhere that one leg of a route makes for.
struct Target {
  struct Goal {};

  std::variant<Goal, ObjectiveId, DistractionId> what;
  Vec2 centre;
  Tick hold = 0;
  std::vector<NodeId> nodes;     ///< For an alarm, those from which the player can step into it.
  std::vector<Tick> ticks_from;  ///< By node; empty until somebody needs it.
};

/// What is left of a route after some target, with no guards about.
struct Remainder {
  Tick at_least = 0;
  Tick likely = 0;
};

/// The goal, objectives and distractions as they lie on one roadmap, and how far apart they are.
class Targets {
 public:
  /// The roadmap must be linked.
  Targets(const World& world, const Roadmap& roadmap, Work& meter);

  /// The objectives that are not done, or else the goal.
  [[nodiscard]] std::vector<Target*> next_after(ObjectiveSet done);
  /// The distractions that some guard can hear.
  [[nodiscard]] std::vector<Target>& distractions() { return distractions_; }

  const std::vector<Tick>& ticks_to(Target& target);
  /// From the end of a visit to `from`, through the objectives not yet `done`, to the goal.
  Remainder remainder(const Target& from, ObjectiveSet done);

 private:
  Tick ticks_between(const Target& from, Target& to);

  const Roadmap& roadmap_;
  Work& meter_;
  ObjectiveSet all_;
  Target goal_;
  std::vector<Target> objectives_;
  std::vector<Target> distractions_;
  std::map<std::pair<const Target*, const Target*>, Tick> distances_;
  std::map<std::pair<const Target*, ObjectiveSet>, Remainder> remainders_;
};

}  // namespace skulk::solver

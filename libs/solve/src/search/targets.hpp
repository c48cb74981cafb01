#pragma once

#include <map>
#include <memory>
#include <vector>

#include "search/roadmap.hpp"

namespace skulk::solver {

/// Somewhere that a part of a route makes for.
struct Target {
  std::optional<ActionId> action;  ///< With none, it is the goal.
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

/// How far each node is from winning, once some facts are true.
struct Estimate {
  std::vector<Tick> ticks;  ///< By node, with no guards about.
  Tick excess = 0;          ///< They may be too long by this much, where the best order was only guessed.
};

/// The goal and the actions as they lie on one roadmap, and how far apart they are.
class Targets {
 public:
  /// The roadmap must be linked.
  Targets(const World& world, const Roadmap& roadmap, Work& meter);

  /// Calls `visit` with each target that a node belongs to.
  template <class Visit>
  void each_at(NodeId node, Visit visit) const {
    if (!is_in_target_[node]) return;
    const auto [first, end] = by_node_.equal_range(node);
    for (auto entry = first; entry != end; ++entry) visit(*entry->second);
  }
  /// Where the shortest way to win goes first.
  const Target& next_from(NodeId node, FactSet done);
  /// It lasts as long as this does.
  const Estimate& estimate(FactSet done);
  [[nodiscard]] std::size_t bytes() const { return estimates_.size() * roadmap_.size() * sizeof(Tick); }

 private:
  /// The actions that the goal still needs, or else the goal.
  [[nodiscard]] std::vector<Target*> next_after(FactSet done);
  const std::vector<Tick>& ticks_to(Target& target);
  /// From the end of a visit to `from`, through what the goal needs besides `done`, to the goal.
  Remainder remainder(const Target& from, FactSet done);
  Tick ticks_between(const Target& from, Target& to);

  const Roadmap& roadmap_;
  Work& meter_;
  FactSet all_;
  Target goal_;
  std::vector<Target> required_;
  std::vector<Target> errands_;
  std::vector<bool> is_in_target_;
  std::multimap<NodeId, const Target*> by_node_;
  std::map<FactSet, Estimate> estimates_;
  std::map<std::pair<const Target*, const Target*>, Tick> distances_;
  std::map<std::pair<const Target*, FactSet>, Remainder> remainders_;
};

/// A roadmap, and once it is linked, the targets on it.
struct MarkedRoadmap {
  Roadmap roadmap;
  std::unique_ptr<Targets> targets;
};

}  // namespace skulk::solver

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
  FactSet facts = 0;             ///< That it changes.
  std::vector<NodeId> nodes;     ///< For one that is sprung, those from which the player can step into it.
  std::vector<Tick> ticks_from;  ///< By node; empty until somebody needs it.

  /// Whether it matters just when it is taken. If not it is a *milestone*, which is simply done from then on.
  bool is_errand = false;
  /// 1 if its fact matters within a step of it, so that the player must wait for that to show.
  Tick settling = 0;
  /// Whether more must be chosen than a node and a tick: an aim, or a way to a guard. One that is carried has no nodes,
  /// and one in a guard's pocket has those by the guard's patrol.
  bool is_improvised = false;
};

/// What a player has done to the facts.
struct Gains {
  FactSet facts = 0;
  FactSet unsure = 0;  ///< These depend on the tick.

  friend auto operator<=>(const Gains&, const Gains&) = default;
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
  /// By node, where the level has facts or links: what to make for first.
  std::vector<const Target*> next{};
};

class RelaxedPlans;

/// The goal and the actions as they lie on one roadmap, and how far apart they are.
class Targets {
 public:
  /// The roadmap must be connected.
  Targets(const World& world, const Roadmap& roadmap, Work& meter);
  Targets(const Targets&) = delete;
  Targets& operator=(const Targets&) = delete;
  ~Targets();

  /// Calls `visit` with each target that a node belongs to.
  template <class Visit>
  void each_at(NodeId node, Visit visit) const {
    if (!is_in_target_[node]) return;
    const auto [first, end] = by_node_.equal_range(node);
    for (auto entry = first; entry != end; ++entry) visit(*entry->second);
  }
  [[nodiscard]] const std::vector<const Target*>& improvised() const { return improvised_; }
  /// Where the shortest way to win goes first.
  const Target& next_from(NodeId node, Gains gains);
  /// It lasts as long as this does.
  const Estimate& estimate(Gains gains);
  [[nodiscard]] std::size_t bytes() const {
    return estimates_.size() * roadmap_.size() * (sizeof(Tick) + (plans_ ? sizeof(void*) : 0));
  }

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
  std::vector<Target> optional_;
  std::vector<const Target*> improvised_;
  std::unique_ptr<RelaxedPlans> plans_;  // Only for a level with facts or links.
  std::vector<bool> is_in_target_;
  std::multimap<NodeId, const Target*> by_node_;
  std::map<Gains, Estimate> estimates_;
  std::map<std::pair<const Target*, const Target*>, Tick> distances_;
  std::map<std::pair<const Target*, FactSet>, Remainder> remainders_;
};

/// A roadmap, and once it is connected, the targets on it.
struct MarkedRoadmap {
  Roadmap roadmap;
  std::unique_ptr<Targets> targets;
};

}  // namespace skulk::solver

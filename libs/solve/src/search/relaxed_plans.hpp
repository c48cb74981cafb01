#pragma once

#include "search/targets.hpp"

namespace skulk::solver {

/// Estimates the way to win in a level with gates, conditions or links.
///
/// A *relaxed plan* ignores the guards and the clock, and keeps whatever any action has once opened. So there is one
/// wherever there is a route. Plans are made on a small graph whose points are the targets, the gates and the passages.
/// Only what the plan cannot do without is in it, so the work grows with the number of keys, and not with their
/// subsets.
class RelaxedPlans {
 public:
  /// `gainers` are the targets that change a fact. All must outlive it.
  RelaxedPlans(const World& world, const Roadmap& roadmap, const Target& goal,
               const std::vector<const Target*>& gainers, Work& meter);

  /// Leaves out the facts that open nothing.
  [[nodiscard]] Gains what_matters(Gains gains) const { return {gains.facts & access_, gains.unsure & access_}; }
  Estimate estimate(Gains gains);

 private:
  /// The goal, then the targets, the gates and the passages.
  using PointId = std::size_t;
  static constexpr PointId kGoal = 0;
  struct Point {
    std::vector<NodeId> ways_in;
    std::vector<NodeId> ways_out;
    const Target* target = nullptr;
    const Gate* gate = nullptr;
    const Passage* passage = nullptr;
    std::vector<std::pair<PointId, Tick>> neighbours{};  // On foot, with every gate closed.
  };
  struct Source {
    NodeId node = 0;
    Tick ticks = 0;
    const Target* target = nullptr;
  };
  /// By point: whether a plan may visit it.
  using Choice = std::vector<bool>;

  struct Plan {
    Choice choice;
    Tick ticks = Roadmap::kNoWay;
  };

  void add_gate(const Gate& gate);
  void add_neighbours();
  /// By node, the way to the nearest source. With no outlook, all gates and passages are closed.
  Estimate flood(const std::vector<Source>& sources, const std::optional<Outlook>& outlook);
  /// By point.
  std::vector<Tick> ticks_from(PointId from, const Outlook& outlook);

  [[nodiscard]] bool is_goal_open(const Outlook& outlook) const;
  /// It is the same if the target cannot be taken, or would open nothing new.
  [[nodiscard]] Outlook after(PointId target, const Outlook& outlook) const;
  bool can_win(PointId from, Outlook outlook, const Choice& choice);
  const Plan& plan_from(PointId from, const Outlook& outlook);
  Tick follow(PointId from, Outlook outlook, const Choice& choice);

  const Rules& rules_;
  const Mobility& mobility_;
  const Roadmap& roadmap_;
  Work& meter_;
  Tick going_back_;
  FactSet access_ = 0;
  FactSet timers_ = 0;
  std::vector<Point> points_;
  std::size_t targets_ = 0;                            // The goal is one.
  std::vector<std::vector<std::size_t>> gated_edges_;  // By gate.
  std::map<std::pair<PointId, Outlook>, Plan> plans_;
  std::vector<Tick> at_least_;  // By node: the way to the goal with everything open.
};

}  // namespace skulk::solver

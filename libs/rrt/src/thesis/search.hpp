#pragma once

#include "line_casts.hpp"
#include "trial.hpp"

namespace skulk::rrt {

/// The thesis's RRT, from the end of a route to one landmark.
class Search {
 public:
  /// `casts` is null when that improvement is off.
  Search(Trial& trial, LineCasts* casts, const Route& so_far, const Landmark& target, Tick deadline);

  /// Grows one tree. Returns the route carried on to the target, if it gets there.
  std::optional<Route> attempt();
  [[nodiscard]] const Tree& tree() const { return tree_; }

 private:
  struct Sample {
    Spot spot;
    Tick tick = 0;
    std::optional<ActionId> distraction{};
  };

  std::optional<Sample> draw();
  [[nodiscard]] std::optional<NodeId> parent_for(const Sample& sample) const;
  bool can_walk(const Node& from, Vec2 to, Tick arrival);
  bool connects(const Node& from, Vec2 to, Tick arrival);
  /// The future at a sample, if it can be walked to.
  std::optional<FutureId> future_after(const Node& from, const Sample& sample);
  void note(const Node& node);
  std::optional<Route> connect_to_target(NodeId id);

  Trial& trial_;
  const Site& site_;
  const Improvements& improvements_;
  LineCasts* casts_;
  const Route& so_far_;
  const Landmark& target_;
  Tick deadline_;
  Node root_;
  Metric metric_;
  std::optional<Dag> dag_;
  Frontier frontier_;
  Tree tree_;
  KdTree index_;
  Box box_;          // Where samples may lie.
  Tick latest_ = 0;  // And when.
};

}  // namespace skulk::rrt

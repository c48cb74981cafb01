#pragma once

#include "staged/flow_field.hpp"
#include "trial.hpp"

namespace skulk::rrt {

/// What one stage is to do: get past a cut or, with none, to a landmark.
struct Aim {
  const Ground& ground;
  const FlowField& flow_field;
  const Landmark& landmark;
  std::optional<FlowField::Cut> cut;
  Tick deadline = 0;           ///< For being done with the landmark.
  double leisure = kInfinity;  ///< How many ticks it may lose against a straight run by the flow field.
  Tick linger = 0;             ///< How long it is to stay at the landmark, besides the hold.
};

/// A small RRT that grows from one node of a larger tree.
///
/// The player only ever stands or runs. A move that would be seen is kept up to just before that, and from each new
/// node the player dashes on by the flow field, round corners too.
class Stage {
 public:
  /// Each crew that sees a dash gets a mark in `blame`.
  Stage(Trial& trial, Tree& tree, Frontier& frontier, std::vector<double>& blame, const Aim& aim, NodeId root);

  /// Returns the node that meets the aim, if one is found in so many samples.
  std::optional<NodeId> grow(int samples);
  /// Waits at a node until `departure`, or for as long as is safe, and then dashes.
  void dash(NodeId from, Tick departure);
  /// The node that is nearest to the target.
  [[nodiscard]] NodeId best() const { return best_; }

 private:
  [[nodiscard]] double cost(NodeId id) const { return aim_.flow_field.cost(tree_[id].at, tree_[id].triangle); }
  [[nodiscard]] Timeline& timeline() { return trial_.futures.timeline(root_.future); }

  void note(NodeId id);
  /// When a player who stays at a node is done with the landmark, if that is in time and unseen.
  std::optional<Tick> done_at(const Node& node);
  /// If a gate would stop a run: the node at which it has waited for that to open, or else `from`.
  std::optional<NodeId> halt_at_gate(NodeId from, Vec2 to);
  [[nodiscard]] Spot spot_after(const Node& node, Vec2 to) const {
    return {to, aim_.ground.mesh.follow(node.triangle, {node.at, to})};
  }
  std::optional<NodeId> add(NodeId parent, const Spot& spot, Tick tick);
  NodeId wait(NodeId at, Tick until);
  /// Returns the node where the run ends, if it gets anywhere.
  std::optional<NodeId> run(NodeId from, const Spot& to, bool is_dash);
  [[nodiscard]] std::optional<Spot> next_waypoint(const Node& node) const;
  [[nodiscard]] Tick any_wait();
  void step_toward(NodeId from, Tick departure, Vec2 to);
  void explore();
  void press_on();

  Trial& trial_;
  const Site& site_;
  Tree& tree_;
  Frontier& frontier_;
  std::vector<double>& blame_;
  const Aim& aim_;
  Node root_;
  double root_metres_;
  Metric metric_;
  KdTree index_;
  std::vector<NodeId> nodes_;  // As the index numbers them.
  Tick latest_;
  NodeId best_;
  std::optional<NodeId> reached_;
};

}  // namespace skulk::rrt

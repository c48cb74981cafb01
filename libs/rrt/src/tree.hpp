#pragma once

#include "kd_tree.hpp"
#include "mesh/mesh.hpp"
#include "skulk/planning/futures.hpp"

namespace skulk::rrt {

using planning::FutureId;
using planning::Futures;
using planning::Timeline;

enum class NodeId : std::uint32_t { kRoot };

/// A place and time that the player can get to unseen. If its future is not its parent's, something is done there.
struct Node {
  Vec2 at;
  Tick tick = 0;
  NodeId parent{};
  FutureId future{};
  TriangleId triangle = kNoTriangle;
  const Passage* came_by = nullptr;
  Tick calm_at = 0;  ///< When the meter will be back at 0, if the player is not seen again.

  [[nodiscard]] Tick meter() const { return std::max(calm_at - tick, 0); }
};

class Tree {
 public:
  explicit Tree(const Node& root) : nodes_{root} {}

  NodeId add(Node node) {
    node.calm_at = std::max(node.calm_at, (*this)[node.parent].calm_at);
    nodes_.push_back(node);
    return static_cast<NodeId>(nodes_.size() - 1);
  }
  const Node& operator[](NodeId id) const { return nodes_[index(id)]; }
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }

  /// A route that ends at the root, carried on to a node.
  [[nodiscard]] Route extend(Route route, NodeId to, const Futures& futures) const;

 private:
  std::vector<Node> nodes_;
};

/// Measures nearness in space and time together.
class Metric {
 public:
  Metric(const Node& origin, double metres_per_tick)
      : at_(origin.at), tick_(origin.tick), metres_per_tick_(metres_per_tick) {}

  KdTree::Point operator()(Vec2 at, Tick tick) const {
    return {static_cast<float>(at.x - at_.x), static_cast<float>(at.y - at_.y),
            static_cast<float>((tick - tick_) * metres_per_tick_)};
  }

 private:
  Vec2 at_;
  Tick tick_;
  double metres_per_tick_;
};

}  // namespace skulk::rrt

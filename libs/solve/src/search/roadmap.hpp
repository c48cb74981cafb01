#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "job.hpp"
#include "search/spots.hpp"
#include "skulk/world/mobility.hpp"
#include "tuning.hpp"

namespace skulk::solver {

using NodeId = std::uint32_t;

/// Places where the player can stand, and straight walks between them that no wall is in the way of.
///
/// A square lattice covers the open floor. Extra nodes line the walls and round the corners, so that a door is found
/// however coarse the lattice is, and ring the discs that the player must visit.
class Roadmap {
 public:
  struct Edge {
    NodeId to;
    Tick ticks;
  };

  /// A passage, from one of the nodes at its entry.
  struct Jump {
    NodeId from;
    NodeId to;
    const Passage* passage;
  };

  /// The lattice is spaced at about `spacing`, adjusted so that its edges take close to whole ticks.
  /// This only places the nodes. Connecting takes longer, and is done in parts so that it can be paused.
  Roadmap(const World& world, double spacing);

  /// Connects up to this many more nodes. Nothing that needs edges may be called until `is_connected`.
  void connect(std::size_t nodes);
  [[nodiscard]] bool is_connected() const { return spots_.empty(); }

  [[nodiscard]] std::size_t size() const { return places_.size(); }
  [[nodiscard]] NodeId start() const { return start_; }
  [[nodiscard]] Vec2 place(NodeId node) const { return places_[node]; }
  [[nodiscard]] std::span<const Edge> edges(NodeId node) const {
    return {edges_.data() + first_edge_[node], edges_.data() + first_edge_[node + 1]};
  }
  /// The number of a node's first edge, among those of all nodes in turn.
  [[nodiscard]] std::size_t first_edge(NodeId node) const { return first_edge_[node]; }
  [[nodiscard]] std::span<const Jump> jumps_from(NodeId node) const {
    if (by_from_.empty()) return {};
    const auto [first, end] = std::equal_range(by_from_.begin(), by_from_.end(), Jump{node, 0, nullptr}, kByFrom);
    return {first, end};
  }
  [[nodiscard]] std::span<const Jump> jumps_to(NodeId node) const {
    if (by_to_.empty()) return {};
    const auto [first, end] = std::equal_range(by_to_.begin(), by_to_.end(), Jump{0, node, nullptr}, kByTo);
    return {first, end};
  }
  [[nodiscard]] std::span<const Jump> jumps() const { return by_from_; }
  /// No edge is longer than this many metres.
  [[nodiscard]] double reach() const { return reach_; }
  /// The ticks that one step along the lattice takes.
  [[nodiscard]] Tick pace() const { return pace_; }
  [[nodiscard]] std::vector<NodeId> nodes_in(const Area& area) const;
  /// For each node, the fewest ticks to one of `targets` on foot with no guards or gates about, or `kNoWay`.
  [[nodiscard]] std::vector<Tick> ticks_to(std::span<const NodeId> targets) const;

  static constexpr Tick kNoWay = 1 << 28;

 private:
  static constexpr auto kByFrom = [](const Jump& a, const Jump& b) { return a.from < b.from; };
  static constexpr auto kByTo = [](const Jump& a, const Jump& b) { return a.to < b.to; };

  void connect_pair(NodeId a, NodeId b);
  void add_jumps();

  const Mobility& mobility_;
  Tick last_tick_;
  double reach_ = 0;
  // While connecting.
  std::vector<Spot> spots_;
  std::vector<NodeId> cursors_;  // For each row ahead, the first spot that may still be near.
  std::vector<std::pair<NodeId, Edge>> pairs_;
  NodeId next_to_connect_ = 0;

  std::vector<Vec2> places_;  // Row by row of the lattice.
  std::vector<std::uint32_t> first_edge_;
  std::vector<Edge> edges_;
  std::vector<Jump> by_from_;
  std::vector<Jump> by_to_;
  NodeId start_ = 0;
  Tick pace_ = 1;
  Tick longest_edge_ = 1;
};

}  // namespace skulk::solver

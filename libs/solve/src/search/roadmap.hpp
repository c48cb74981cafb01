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
  struct Link {
    NodeId to;
    Tick ticks;
  };

  /// The lattice is spaced at about `spacing`, adjusted so that its links take close to whole ticks.
  /// This only places the nodes. Linking takes longer, and is done in parts so that it can be paused.
  Roadmap(const World& world, double spacing);

  /// Links up to this many more nodes. Nothing that needs links may be called until `is_linked`.
  void link(std::size_t nodes);
  [[nodiscard]] bool is_linked() const { return spots_.empty(); }

  [[nodiscard]] std::size_t size() const { return places_.size(); }
  [[nodiscard]] NodeId start() const { return start_; }
  [[nodiscard]] Vec2 place(NodeId node) const { return places_[node]; }
  [[nodiscard]] std::span<const Link> links(NodeId node) const {
    return {links_.data() + first_link_[node], links_.data() + first_link_[node + 1]};
  }
  /// The ticks that one step along the lattice takes.
  [[nodiscard]] Tick pace() const { return pace_; }
  [[nodiscard]] std::vector<NodeId> nodes_in(const Disc& disc) const;
  /// For each node, the fewest ticks to one of `targets` with no guards about, or `kNoWay`.
  [[nodiscard]] std::vector<Tick> ticks_to(std::span<const NodeId> targets) const;

  static constexpr Tick kNoWay = 1 << 28;

 private:
  void link_pair(NodeId a, NodeId b);

  const Mobility& mobility_;
  Tick last_tick_;
  double reach_ = 0;
  // While linking.
  std::vector<Spot> spots_;
  std::vector<NodeId> cursors_;  // For each row ahead, the first spot that may still be near.
  std::vector<std::pair<NodeId, Link>> pairs_;
  NodeId next_to_link_ = 0;

  std::vector<Vec2> places_;  // Row by row of the lattice.
  std::vector<std::uint32_t> first_link_;
  std::vector<Link> links_;
  NodeId start_ = 0;
  Tick pace_ = 1;
  Tick longest_link_ = 1;
};

}  // namespace skulk::solver

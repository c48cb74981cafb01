#pragma once

#include "skulk/analysis/maps.hpp"
#include "skulk/world/mobility.hpp"
#include "time_keeper.hpp"

namespace skulk::analysis {

using NodeId = std::uint32_t;

/// A place to stand in each cell of a map that has one, and the straight runs between neighbours, at each pace.
/// The ends of the level's links are nodes too.
class Lattice {
 public:
  struct Link {
    NodeId to = 0;
    Tick ticks = 1;
    const Passage* passage = nullptr;  ///< With none, it is a walk, which goes both ways.
    bool is_way_in = false;            ///< The passage leads here from `to`.
  };
  struct Node {
    Vec2 at;
    std::size_t cell = 0;
    std::vector<Link> links{};
  };

  /// Throws Abandoned.
  Lattice(const World& world, Allowance& allowance);

  /// Adds a place where the player fits, and links it to those of the cells round it.
  NodeId add(Vec2 at);
  /// Does nothing if a wall is in the way.
  void link(NodeId a, NodeId b);

  [[nodiscard]] const MapGrid& grid() const { return grid_; }
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }

 private:
  [[nodiscard]] std::optional<NodeId> node_at(std::size_t cell, int columns_on, int rows_on) const;

  const Mobility& mobility_;
  std::vector<Pace> paces_;
  MapGrid grid_;
  std::vector<Node> nodes_;
  std::vector<std::optional<NodeId>> by_cell_;
};

}  // namespace skulk::analysis

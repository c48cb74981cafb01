#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <memory_resource>
#include <optional>

#include "corner_spots.hpp"
#include "job.hpp"
#include "skulk/world/mobility.hpp"

namespace skulk::solver {

/// The start, the centres of the goal and of the actions, and a place beside each corner, linked as shortest paths
/// would link them. A link is tested against the walls only when it is about to be used.
class CornerGraph {
 public:
  using Node = std::uint8_t;
  static constexpr std::size_t kMostNodes = 128;
  static constexpr Node kStart = 0;
  static constexpr Node kGoal = 1;
  static constexpr float kNoWay = 1e9F;
  /// By node, in strides.
  using Distances = std::array<float, kMostNodes>;

  /// It has no nodes if there would be too many. `memory` must free its tables by itself.
  CornerGraph(const World& world, Work& meter, std::pmr::memory_resource& memory);

  /// Adds a place of the floor, unless there is no more room or some node is within `spacing` of it.
  std::optional<Node> add(Vec2 at, double spacing);

  [[nodiscard]] Node size() const { return static_cast<Node>(places_.size()); }
  [[nodiscard]] Vec2 place(Node node) const { return places_[node]; }
  [[nodiscard]] static Node node_of(ActionId action) { return static_cast<Node>(2 + index(action)); }

  /// The length of the run to each node, or `kNoWay` where there is known to be no link.
  [[nodiscard]] const float* strides_from(Node node) const { return &strides_[node * capacity_]; }
  bool is_linked(Node a, Node b);
  /// The length of the shortest way from each node, with no guards about. It is kept up as nodes are added.
  const Distances& distances_to(Node target);
  /// The same as if there were no walls, which is much less work.
  const Distances& straight_distances_to(Node target);

 private:
  void measure_links(const std::pmr::vector<Corner>& nodes);
  void search_from(Node target, Distances& distances);
  void extend(Distances& distances, Node added);

  const Mobility& mobility_;
  Work& meter_;
  std::pmr::polymorphic_allocator<> allocator_;
  double stride_;
  Rounding rounded_;
  std::size_t capacity_ = 0;
  std::pmr::vector<Vec2> places_;
  float* strides_ = nullptr;  // A row of `capacity_` for each node.
  std::pmr::vector<std::bitset<kMostNodes>> is_clear_;
  std::pmr::vector<std::pair<Node, Distances*>> distances_;  // By target.
};

}  // namespace skulk::solver

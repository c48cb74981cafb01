#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "job.hpp"
#include "skulk/planning/footing.hpp"

namespace skulk::solver {

/// The start, the centres of discs, and a place beside each corner, linked as shortest paths would link them.
/// A link is tested against the walls only when it is about to be used.
class CornerGraph {
 public:
  using Node = std::uint8_t;
  static constexpr std::size_t kMostNodes = 96;
  static constexpr Node kStart = 0;
  static constexpr Node kGoal = 1;
  static constexpr float kNoWay = 1e9F;
  /// By node, in strides.
  using Distances = std::array<float, kMostNodes>;

  /// It has no nodes if there would be too many.
  CornerGraph(const World& world, const Footing& footing, Work& meter);

  [[nodiscard]] std::size_t size() const { return places_.size(); }
  [[nodiscard]] Vec2 place(Node node) const { return places_[node]; }
  [[nodiscard]] static Node node_of(ObjectiveId objective) { return static_cast<Node>(2 + index(objective)); }
  [[nodiscard]] Node node_of(DistractionId distraction) const {
    return static_cast<Node>(first_distraction_ + index(distraction));
  }

  /// The length of the run to each node, or `kNoWay` where there is known to be no link.
  [[nodiscard]] const float* strides_from(Node node) const { return &strides_[node * size()]; }
  bool is_linked(Node a, Node b);
  /// The length of the shortest way from each node, with no guards about.
  [[nodiscard]] Distances distances_to(Node target);

 private:
  void measure_links(const std::vector<Corner>& nodes, double stride);

  const Footing& footing_;
  Work& meter_;
  std::size_t first_distraction_;
  std::vector<Vec2> places_;
  std::vector<float> strides_;
  std::vector<std::uint8_t> is_clear_;
};

}  // namespace skulk::solver

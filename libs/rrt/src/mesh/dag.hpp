#pragma once

#include "mesh/mesh.hpp"

namespace skulk::rrt {

/// The triangles as a graph without cycles: a child is a neighbour that is one step further from the root.
/// The end's triangle has no children, so whatever lies only beyond it is left out.
class Dag {
 public:
  Dag(const Mesh& mesh, TriangleId root, TriangleId end);

  [[nodiscard]] TriangleId root() const { return order_.front(); }
  [[nodiscard]] TriangleId end() const { return end_; }
  /// Every triangle of the graph, parents before children.
  [[nodiscard]] const std::vector<TriangleId>& order() const { return order_; }
  [[nodiscard]] bool has_child(TriangleId parent, int side) const;

  /// One link of the graph, or of its simplification.
  struct Link {
    std::vector<TriangleId> triangles;  ///< After the parent, up to the child.
    std::vector<double> distances;      ///< Of each from the parent.
  };
  /// By parent. When `simplified`, a triangle with one parent and one child is only part of a longer link.
  [[nodiscard]] std::vector<std::vector<Link>> links(bool simplified) const;

 private:
  const Mesh& mesh_;
  TriangleId end_;
  std::vector<TriangleId> order_;
  std::vector<int> depths_;
};

}  // namespace skulk::rrt

#pragma once

#include "mesh/dag.hpp"
#include "skulk/planning/random.hpp"

namespace skulk::rrt {

struct Spot {
  Vec2 at;
  TriangleId triangle = kNoTriangle;
};

/// The triangles that samples are drawn from: those within reach of one that the tree has entered.
class Frontier {
 public:
  /// With a `dag`, distances run only from parents to children.
  Frontier(const Mesh& mesh, double reach, const Dag* dag);

  void visit(TriangleId triangle);
  void open_all();
  /// Forgets every visit.
  void clear();
  /// A point of the open triangles, with every part of their area as likely.
  Spot draw(planning::Random& random) const;

 private:
  void open(TriangleId triangle, double distance);

  const Mesh& mesh_;
  double reach_;
  const Dag* dag_;
  std::vector<double> distances_;  // Infinite until it is open.
  std::vector<TriangleId> open_;
  std::vector<double> running_area_;
  std::vector<TriangleId> queue_;
};

}  // namespace skulk::rrt

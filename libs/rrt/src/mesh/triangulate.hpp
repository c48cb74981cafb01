#pragma once

#include "mesh/mesh.hpp"

namespace skulk::rrt {

/// The constrained Delaunay triangulation of a region. It adds no vertices, and its rings may touch.
std::vector<Triangle> triangulate(const Region& region);

}  // namespace skulk::rrt

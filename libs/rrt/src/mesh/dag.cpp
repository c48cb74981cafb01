#include "mesh/dag.hpp"

namespace skulk::rrt {

Dag::Dag(const Mesh& mesh, TriangleId root, TriangleId end)
    : mesh_(mesh), end_(end), order_{root}, depths_(mesh.size(), -1) {
  depths_[index(root)] = 0;
  for (std::size_t done = 0; done < order_.size();) {
    const TriangleId parent = order_[done++];
    if (parent == end) continue;
    for (const TriangleId child : mesh[parent].neighbours) {
      if (child == kNoTriangle || depths_[index(child)] >= 0) continue;
      depths_[index(child)] = depths_[index(parent)] + 1;
      order_.push_back(child);
    }
  }
}

bool Dag::has_child(TriangleId parent, int side) const {
  const TriangleId child = mesh_[parent].neighbours[side];
  if (child == kNoTriangle || parent == end_ || depths_[index(parent)] < 0) return false;
  return child == end_ || depths_[index(child)] > depths_[index(parent)];
}

std::vector<std::vector<Dag::Link>> Dag::links(bool simplified) const {
  std::vector<std::vector<Link>> links(mesh_.size());
  std::vector<int> parents(mesh_.size());
  for (const TriangleId parent : order_) {
    for (int side = 0; side < 3; ++side) {
      if (!has_child(parent, side)) continue;
      const TriangleId child = mesh_[parent].neighbours[side];
      links[index(parent)].push_back({{child}, {mesh_.distance_across(parent, side)}});
      ++parents[index(child)];
    }
  }
  if (!simplified) return links;
  for (const TriangleId parent : order_) {
    for (Link& link : links[index(parent)]) {
      for (std::size_t last = index(link.triangles.back()); parents[last] == 1 && links[last].size() == 1;
           last = index(link.triangles.back())) {
        link.triangles.push_back(links[last].front().triangles.front());
        link.distances.push_back(link.distances.back() + links[last].front().distances.front());
        links[last].clear();
      }
    }
  }
  return links;
}

}  // namespace skulk::rrt

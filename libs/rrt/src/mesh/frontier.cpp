#include "mesh/frontier.hpp"

namespace skulk::rrt {

Frontier::Frontier(const Mesh& mesh, double reach, const Dag* dag)
    : mesh_(mesh), reach_(reach), dag_(dag), distances_(mesh.size(), kInfinity) {}

void Frontier::open(TriangleId triangle, double distance) {
  if (distances_[index(triangle)] == kInfinity) {
    open_.push_back(triangle);
    running_area_.push_back((running_area_.empty() ? 0 : running_area_.back()) + mesh_[triangle].area());
  }
  distances_[index(triangle)] = distance;
}

void Frontier::visit(TriangleId triangle) {
  if (distances_[index(triangle)] == 0) return;
  open(triangle, 0);
  queue_.assign(1, triangle);
  for (std::size_t done = 0; done < queue_.size();) {
    const TriangleId from = queue_[done++];
    for (int side = 0; side < 3; ++side) {
      const TriangleId to = mesh_[from].neighbours[side];
      if (dag_ != nullptr ? !dag_->has_child(from, side) : to == kNoTriangle) continue;
      const double distance = distances_[index(from)] + mesh_.distance_across(from, side);
      // A neighbour opens however far it is, or one huge triangle would end the search.
      if (distance >= distances_[index(to)] || (distance > reach_ && from != triangle)) continue;
      open(to, distance);
      queue_.push_back(to);
    }
  }
}

void Frontier::open_all() {
  for (std::size_t i = 0; i < mesh_.size(); ++i) open(static_cast<TriangleId>(i), 0);
}

void Frontier::clear() {
  for (const TriangleId triangle : open_) distances_[index(triangle)] = kInfinity;
  open_.clear();
  running_area_.clear();
}

Spot Frontier::draw(planning::Random& random) const {
  const double area = random.between(0, running_area_.back());
  const TriangleId id =
      open_[std::upper_bound(running_area_.begin(), running_area_.end() - 1, area) - running_area_.begin()];
  const auto& [a, b, c] = mesh_[id].corners;
  const double first = random.share();
  const double second = random.share();
  return {a + (b - a) * std::max(first, second) + (c - b) * std::min(first, second), id};
}

}  // namespace skulk::rrt

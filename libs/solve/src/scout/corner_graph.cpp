#include "scout/corner_graph.hpp"

#include "corner_spots.hpp"

namespace skulk::solver {
namespace {

constexpr Work kLinkWork = 60;
/// Lets a link along a wall count as passing its corners, whichever way their places were rounded.
constexpr float kGrazing = 0.02F;

}  // namespace

CornerGraph::CornerGraph(const World& world, const Footing& footing, Work& meter)
    : footing_(footing), meter_(meter), first_distraction_(2 + world.level().objectives.size()) {
  const Level& level = world.level();
  const Region& floor = world.terrain().walkable();
  if (floor.outline().size() > 2 * kMostNodes) return;
  // The first nodes have no edges to pass, so any line through them will do.
  std::vector<Corner> nodes;
  nodes.reserve(first_distraction_ + level.distractions.size() + floor.outline().size());
  nodes.push_back({level.player.start, {}, {}});
  nodes.push_back({level.goal.centre, {}, {}});
  for (const Objective& objective : level.objectives) nodes.push_back({objective.area.centre, {}, {}});
  for (const Distraction& distraction : level.distractions) nodes.push_back({distraction.area.centre, {}, {}});
  const Rounding rounding(footing.radius());
  for (const Corner& corner : floor.corners()) {
    go_round(corner, footing.radius() + rounding.quantum(), -0.2, [&](const Corner& node) {
      nodes.push_back({rounding(node.at), node.arriving, node.leaving});
    });
  }
  if (nodes.size() <= kMostNodes) measure_links(nodes, level.stride());
}

void CornerGraph::measure_links(const std::vector<Corner>& nodes, double stride) {
  const std::size_t count = nodes.size();
  Distances x;
  Distances y;
  std::array<Distances, 4> edges;
  places_.reserve(count);
  for (const Corner& node : nodes) {
    const std::size_t i = places_.size();
    x[i] = static_cast<float>((node.at.x - nodes[0].at.x) / stride);
    y[i] = static_cast<float>((node.at.y - nodes[0].at.y) / stride);
    edges[0][i] = static_cast<float>(node.arriving.x);
    edges[1][i] = static_cast<float>(node.arriving.y);
    edges[2][i] = static_cast<float>(node.leaving.x);
    edges[3][i] = static_cast<float>(node.leaving.y);
    places_.push_back(node.at);
  }
  strides_.resize(count * count);
  is_clear_.resize(count * count);
  for (std::size_t a = 0; a < count; ++a) {
    float* const row = &strides_[a * count];
    for (std::size_t b = 0; b < count; ++b) {
      const float dx = x[b] - x[a];
      const float dy = y[b] - y[a];
      const float squared = dx * dx + dy * dy;
      // Above zero if the line leads into the corner's solid, or straight away from it.
      const auto into = [&](std::size_t i) {
        return (dx * edges[1][i] - dy * edges[0][i]) * (dx * edges[3][i] - dy * edges[2][i]);
      };
      row[b] = std::sqrt(squared) + (std::max(into(a), into(b)) > kGrazing * squared ? kNoWay : 0);
    }
    row[a] = kNoWay;
  }
  meter_ += 2 * std::ssize(strides_);
}

bool CornerGraph::is_linked(Node a, Node b) {
  if (is_clear_[a * size() + b] != 0) return true;
  if (strides_[a * size() + b] >= kNoWay) return false;
  meter_ += kLinkWork;
  if (footing_.fits(places_[a], places_[b])) {
    is_clear_[a * size() + b] = is_clear_[b * size() + a] = 1;
    return true;
  }
  strides_[a * size() + b] = strides_[b * size() + a] = kNoWay;
  return false;
}

/// Dijkstra's search, on hope: a node's link is tested when it comes up, and if that fails it goes back in the queue.
CornerGraph::Distances CornerGraph::distances_to(Node target) {
  struct Hope {
    float distance;
    Node node;
    Node via;
  };
  Distances distances;
  distances.fill(kNoWay);
  distances[target] = 0;
  std::array<Node, kMostNodes> settled{target};
  std::array<Hope, kMostNodes> open;
  std::size_t settled_count = 1;
  std::size_t open_count = 0;
  for (Node node = 0; node < size(); ++node) {
    if (node != target) open[open_count++] = {strides_from(target)[node], node, target};
  }
  while (open_count > 0) {
    Hope& next = *std::min_element(open.begin(), open.begin() + open_count,
                                   [](const Hope& a, const Hope& b) { return a.distance < b.distance; });
    if (next.distance >= kNoWay) break;
    const float* const strides = strides_from(next.node);
    const auto hope_for = [](Hope& hope, Node via, float distance) {
      if (distance < hope.distance) hope = {distance, hope.node, via};
    };
    meter_ += static_cast<Work>(size());
    if (is_linked(next.node, next.via)) {
      const Node node = settled[settled_count++] = next.node;
      distances[node] = next.distance;
      next = open[--open_count];
      for (std::size_t i = 0; i < open_count; ++i) hope_for(open[i], node, distances[node] + strides[open[i].node]);
    } else {
      next.distance = kNoWay;
      for (std::size_t i = 0; i < settled_count; ++i)
        hope_for(next, settled[i], distances[settled[i]] + strides[settled[i]]);
    }
  }
  return distances;
}

}  // namespace skulk::solver

#include "scout/corner_graph.hpp"
#include "skulk/planning/costs.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

/// Lets a link along a wall count as passing its corners, whichever way their places were rounded.
constexpr float kGrazing = 0.02F;

}  // namespace

CornerGraph::CornerGraph(const World& world, Work& meter, std::pmr::memory_resource& memory)
    : mobility_(world.mobility()),
      meter_(meter),
      allocator_(&memory),
      stride_(world.mobility().stride()),
      rounded_(mobility_.clearance()),
      places_(&memory),
      is_clear_(&memory),
      distances_(&memory) {
  const Level& level = world.level();
  const Region& floor = world.mobility().floor();
  if (floor.outline().size() > 2 * kMostNodes) return;
  // The first nodes have no edges to pass, so any line through them will do.
  std::pmr::vector<Corner> nodes(&memory);
  nodes.reserve(2 + world.rules().actions().size() + floor.outline().size());
  nodes.push_back({level.player.start, {}, {}});
  nodes.push_back({level.goal.centre, {}, {}});
  for (const Action& action : world.rules().actions()) nodes.push_back({action.area.centre, {}, {}});
  for (const Corner& corner : floor.corners()) {
    go_round(corner, mobility_.clearance() + rounded_.quantum(), -0.2, [&](const Corner& node) {
      nodes.push_back({rounded_(node.at), node.arriving, node.leaving});
    });
  }
  if (nodes.size() <= kMostNodes) measure_links(nodes);
}

void CornerGraph::measure_links(const std::pmr::vector<Corner>& nodes) {
  const std::size_t count = nodes.size();
  Distances x;
  Distances y;
  std::array<Distances, 4> edges;
  capacity_ = std::min(count + tuning::kMostDodges, kMostNodes);
  places_.reserve(capacity_);
  for (const Corner& node : nodes) {
    const std::size_t i = places_.size();
    x[i] = static_cast<float>((node.at.x - nodes[0].at.x) / stride_);
    y[i] = static_cast<float>((node.at.y - nodes[0].at.y) / stride_);
    edges[0][i] = static_cast<float>(node.arriving.x);
    edges[1][i] = static_cast<float>(node.arriving.y);
    edges[2][i] = static_cast<float>(node.leaving.x);
    edges[3][i] = static_cast<float>(node.leaving.y);
    places_.push_back(node.at);
  }
  strides_ = allocator_.allocate_object<float>(capacity_ * capacity_);
  is_clear_.resize(capacity_);
  for (std::size_t a = 0; a < count; ++a) {
    float* const row = &strides_[a * capacity_];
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
  meter_ += static_cast<Work>(count * count);
}

std::optional<CornerGraph::Node> CornerGraph::add(Vec2 at, double spacing) {
  const auto is_near = [&](Vec2 place) { return distance_squared(place, at) < square(spacing); };
  if (size() == capacity_ || std::any_of(places_.begin(), places_.end(), is_near)) return std::nullopt;
  const Node added = size();
  places_.push_back(rounded_(at));
  for (Node node = 0; node <= added; ++node) {
    const float strides =
        node == added ? kNoWay : static_cast<float>(distance(places_[node], places_[added]) / stride_);
    strides_[node * capacity_ + added] = strides_[added * capacity_ + node] = strides;
  }
  for (const auto& [target, distances] : distances_) extend(*distances, added);
  return added;
}

void CornerGraph::extend(Distances& distances, Node added) {
  const float* const strides = strides_from(added);
  for (Node via = 0;;) {
    for (Node node = 0; node < added; ++node)
      via = strides[node] + distances[node] < strides[via] + distances[via] ? node : via;
    meter_ += added;
    distances[added] = std::min(strides[via] + distances[via], kNoWay);
    if (distances[added] == kNoWay || is_linked(added, via)) return;
  }
}

bool CornerGraph::is_linked(Node a, Node b) {
  if (is_clear_[a][b]) return true;
  if (strides_from(a)[b] >= kNoWay) return false;
  meter_ += cost::kLink;
  const bool fits = mobility_.can_walk(places_[a], places_[b]);
  is_clear_[a][b] = is_clear_[b][a] = fits;
  if (!fits) strides_[a * capacity_ + b] = strides_[b * capacity_ + a] = kNoWay;
  return fits;
}

const CornerGraph::Distances& CornerGraph::distances_to(Node target) {
  for (const auto& [known, distances] : distances_) {
    if (known == target) return *distances;
  }
  Distances& distances = *distances_.emplace_back(target, allocator_.new_object<Distances>()).second;
  search_from(target, distances);
  return distances;
}

const CornerGraph::Distances& CornerGraph::straight_distances_to(Node target) {
  // It is listed under no target, only so that it is kept up.
  Distances& distances = *distances_.emplace_back(kMostNodes, allocator_.allocate_object<Distances>()).second;
  for (Node node = 0; node < size(); ++node)
    distances[node] = static_cast<float>(distance(places_[node], places_[target]) / stride_);
  meter_ += 2 * static_cast<Work>(size());
  return distances;
}

/// Dijkstra's search, on hope: a node's link is tested when it comes up, and if that fails it goes back in the queue.
void CornerGraph::search_from(Node target, Distances& distances) {
  struct Hope {
    float distance;
    Node node;
    Node via;
  };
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
}

}  // namespace skulk::solver

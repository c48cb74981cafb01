#include "search/roadmap.hpp"

#include <bit>
#include <numeric>
#include <utility>

#include "skulk/level/limits.hpp"

namespace skulk::solver {

Roadmap::Roadmap(const World& world, double spacing)
    : mobility_(world.mobility()), last_tick_(world.level().last_tick()) {
  Layout layout = lay_out_spots(world, spacing);
  spots_ = std::move(layout.spots);
  reach_ = layout.reach;
  pace_ = std::max(1, mobility_.ticks_for(layout.spacing));
  places_.reserve(spots_.size());
  for (const Spot& spot : spots_) places_.push_back(spot.at);
  start_ = static_cast<NodeId>(std::find(places_.begin(), places_.end(), outset(world).at) - places_.begin());
  add_jumps();
  cursors_.resize(1 + std::max(1, static_cast<int>(reach_ / layout.spacing)));
  pairs_.reserve(5 * size());
  first_edge_.assign(size() + 2, 0);
}

void Roadmap::add_jumps() {
  for (const Passage& passage : mobility_.passages()) {
    const auto exit = static_cast<NodeId>(std::find(places_.begin(), places_.end(), passage.exit) - places_.begin());
    for (const NodeId node : nodes_in(Area(passage.entry))) {
      if (node != exit && exit < size()) by_from_.push_back({node, exit, &passage});
    }
  }
  std::stable_sort(by_from_.begin(), by_from_.end(), kByFrom);
  by_to_ = by_from_;
  std::stable_sort(by_to_.begin(), by_to_.end(), kByTo);
}

void Roadmap::connect(std::size_t nodes) {
  const int cells = static_cast<int>(cursors_.size()) - 1;
  const auto count = static_cast<NodeId>(size());
  for (; nodes > 0 && next_to_connect_ < count; --nodes) {
    const NodeId node = next_to_connect_++;
    const Spot& spot = spots_[node];
    for (int ahead = 0; ahead <= cells; ++ahead) {
      const std::pair first(spot.row + ahead, spot.column - cells);
      NodeId& cursor = cursors_[ahead];
      cursor = std::max(cursor, node + 1);
      while (cursor < count && std::pair(spots_[cursor].row, spots_[cursor].column) < first) ++cursor;
      for (NodeId other = cursor; other < count; ++other) {
        if (spots_[other].row != first.first || spots_[other].column > spot.column + cells) break;
        connect_pair(node, other);
      }
    }
  }
  if (next_to_connect_ < count) return;
  std::partial_sum(first_edge_.begin(), first_edge_.end(), first_edge_.begin());
  edges_.resize(2 * pairs_.size());
  for (const auto& [from, edge] : std::exchange(pairs_, {})) {
    edges_[first_edge_[from + 1]++] = edge;
    edges_[first_edge_[edge.to + 1]++] = {from, edge.ticks};
  }
  spots_ = std::vector<Spot>();
}

void Roadmap::connect_pair(NodeId a, NodeId b) {
  if (distance_squared(places_[a], places_[b]) > square(reach_)) return;
  const double way = distance(places_[a], places_[b]);
  const Tick ticks = std::max(1, mobility_.ticks_for(way));
  if (ticks > last_tick_ || (way > spots_[a].leeway + spots_[b].leeway && !mobility_.can_walk(places_[a], places_[b])))
    return;
  pairs_.push_back({a, {b, ticks}});
  longest_edge_ = std::max(longest_edge_, ticks);
  ++first_edge_[a + 2];
  ++first_edge_[b + 2];
}

std::vector<NodeId> Roadmap::nodes_in(const Area& area) const {
  std::vector<NodeId> nodes;
  const Box bounds = area.bounds();
  for (NodeId node = 0; node < size(); ++node) {
    if (bounds.overlaps({places_[node], places_[node]}) && well_inside(area, places_[node])) nodes.push_back(node);
  }
  return nodes;
}

/// Dijkstra's search with a ring of buckets in place of a heap, since edges take few and whole ticks.
std::vector<Tick> Roadmap::ticks_to(std::span<const NodeId> targets) const {
  struct Entry {
    NodeId node;
    int next;
  };
  std::vector<Tick> ticks(size(), kNoWay);
  std::vector<int> heads(std::bit_ceil(static_cast<unsigned>(longest_edge_) + 1), -1);
  std::vector<Entry> entries;
  entries.reserve(2 * size());
  const auto push = [&](NodeId node, Tick at) {
    ticks[node] = at;
    int& head = heads[at & (heads.size() - 1)];
    entries.push_back({node, std::exchange(head, static_cast<int>(entries.size()))});
  };
  for (const NodeId target : targets) push(target, 0);
  std::size_t taken = 0;
  for (Tick now = 0; taken < entries.size() && now <= 2 * limits::kTicks; ++now) {
    for (int at = std::exchange(heads[now & (heads.size() - 1)], -1); at >= 0; at = entries[at].next, ++taken) {
      const NodeId node = entries[at].node;
      if (ticks[node] != now) continue;
      for (const Edge& edge : edges(node)) {
        if (now + edge.ticks < ticks[edge.to]) push(edge.to, now + edge.ticks);
      }
    }
  }
  return ticks;
}

}  // namespace skulk::solver

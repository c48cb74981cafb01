#include "maps/lattice.hpp"

#include <utility>

#include "skulk/planning/exposure.hpp"
#include "skulk/world/detection.hpp"
#include "tuning.hpp"

namespace skulk::analysis {
namespace {

MapGrid grid_for(const World& world) {
  const Level& level = world.level();
  const Region& floor = world.mobility().floor();
  const double spans =
      level.guards.empty() && world.mobility().gates().empty() ? 1 : 1 + level.last_tick() / double{planning::kSpan};
  const Vec2 size = floor.bounds().size();
  // Cells much wider than the player miss doors, so a large level has more of them.
  double cell = std::min(std::sqrt(floor.area() / tuning::kUsualNodes), 6 * world.mobility().radius());
  cell = std::max({cell, std::sqrt(floor.area() / std::min(tuning::kMostNodes, tuning::kMostNodeSpans / spans)),
                   std::sqrt(size.x * size.y / tuning::kMostCells), std::max(size.x, size.y) / 2'000});
  // A whole number of strides, so that a run along the lattice loses no time.
  const double strides = cell / level.stride();
  cell = level.stride() * (strides > 0.5 ? std::max(1.0, std::round(strides)) : 1 / std::round(1 / strides));
  return {floor.bounds().low, cell, static_cast<int>(size.x / cell) + 1, static_cast<int>(size.y / cell) + 1};
}

/// The cell's centre, or a place in it that is just clear of the walls.
std::optional<Vec2> spot_in(const Region& floor, double radius, Vec2 centre, double cell) {
  Vec2 at = centre;
  for (int nudge = 0; nudge < 3 && Disc{centre, 0.5001 * cell}.bounds().contains({at, at}); ++nudge) {
    const bool is_on_floor = floor.encloses(at);
    const std::optional<Vec2> wall = floor.nearest_on_outline(at, is_on_floor ? radius : 0.71 * cell);
    if (!wall) return is_on_floor ? std::optional(at) : std::nullopt;
    const Vec2 away = distance(at, *wall) < kOnOutline ? Vec2{0.6, 0.8} : unit(at - *wall) * (is_on_floor ? 1 : -1);
    at = *wall + away * (1.01 * radius);
  }
  return std::nullopt;
}

}  // namespace

Lattice::Lattice(const World& world, Allowance& allowance)
    : mobility_(world.mobility()), paces_(distinct_paces(world)), grid_(grid_for(world)), by_cell_(grid_.size()) {
  constexpr std::size_t kBetweenAsks = 256;
  // A question about the floor looks at about a row of its edges.
  const auto query_work = static_cast<Work>(40 + std::sqrt(world.mobility().floor().outline().size()));
  for (std::size_t cell = 0; cell < grid_.size(); ++cell) {
    if (cell % kBetweenAsks == 0) allowance.spend(Work{kBetweenAsks} * query_work);
    const std::optional<Vec2> at =
        spot_in(world.mobility().floor(), mobility_.clearance(), grid_.centre(cell), grid_.cell);
    if (!at) continue;
    by_cell_[cell] = static_cast<NodeId>(nodes_.size());
    nodes_.push_back({*at, cell});
  }
  std::vector<std::pair<int, int>> ways{{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
  // A step that takes a tick or two is rounded up by a lot, and a longer one makes up for it.
  const int longer = static_cast<int>(std::round(std::clamp(world.mobility().stride() / grid_.cell, 0.0, 4.0)));
  if (longer > 0) ways.insert(ways.end(), {{2 * longer, 2 * longer}, {-2 * longer, 2 * longer}});
  if (longer > 1) ways.insert(ways.end(), {{longer, 0}, {0, longer}});
  for (NodeId node = 0; node < nodes_.size(); ++node) {
    if (node % kBetweenAsks == 0) allowance.spend(Work{kBetweenAsks} * query_work * std::ssize(ways));
    nodes_[node].links.reserve(2 * ways.size());
    for (const auto& [columns, rows] : ways) {
      if (const std::optional<NodeId> other = node_at(nodes_[node].cell, columns, rows)) link(node, *other);
    }
  }
  const auto first_end = static_cast<NodeId>(nodes_.size());
  for (const Passage& passage : mobility_.passages()) {
    const NodeId entry = add(passage.entry.centre);
    const NodeId exit = add(passage.exit);
    nodes_[entry].links.push_back({exit, passage.ticks, &passage});
    nodes_[exit].links.push_back({entry, passage.ticks, &passage, true});
    // One link may begin where another ends.
    for (NodeId other = first_end; other < entry; ++other) {
      for (const NodeId end : {entry, exit}) {
        if (distance(nodes_[end].at, nodes_[other].at) < grid_.cell) link(end, other);
      }
    }
  }
}

std::optional<NodeId> Lattice::node_at(std::size_t cell, int columns_on, int rows_on) const {
  const int column = static_cast<int>(cell % grid_.columns) + columns_on;
  const int row = static_cast<int>(cell / grid_.columns) + rows_on;
  if (column < 0 || row < 0 || column >= grid_.columns || row >= grid_.rows) return std::nullopt;
  return by_cell_[static_cast<std::size_t>(row) * grid_.columns + column];
}

NodeId Lattice::add(Vec2 at) {
  const auto added = static_cast<NodeId>(nodes_.size());
  const std::size_t cell = nodes_.emplace_back(Node{at, grid_.number_at(at)}).cell;
  for (int near = 0; near < 9; ++near) {
    if (const std::optional<NodeId> other = node_at(cell, near % 3 - 1, near / 3 - 1)) link(added, *other);
  }
  return added;
}

void Lattice::link(NodeId a, NodeId b) {
  if (!mobility_.can_walk(nodes_[a].at, nodes_[b].at)) return;
  const double metres = distance(nodes_[a].at, nodes_[b].at);
  Tick quicker = 0;
  for (auto pace = paces_.rbegin(); pace != paces_.rend() && pace->stride > 0; ++pace) {
    const Tick ticks = std::max(1, quicker == 0 ? mobility_.ticks_for(metres) : Mobility::ticks_for(metres, *pace));
    if (std::exchange(quicker, ticks) == ticks) continue;
    nodes_[a].links.push_back({b, ticks});
    nodes_[b].links.push_back({a, ticks});
  }
}

}  // namespace skulk::analysis

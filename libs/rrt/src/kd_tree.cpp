#include "kd_tree.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace skulk::rrt {
namespace {

constexpr float kFar = std::numeric_limits<float>::infinity();

float squared(float value) { return value * value; }

}  // namespace

KdTree::Bucket::Bucket() : places() {
  for (auto& axis : places) axis.fill(kFar);
}

void KdTree::Bucket::add(const Point& point, std::uint32_t number) {
  for (int axis = 0; axis < 3; ++axis) places[axis][count] = point[axis];
  numbers[count++] = number;
}

KdTree::Cell::Cell(std::uint32_t bucket) : low{kFar, kFar, kFar}, high{-kFar, -kFar, -kFar}, first(bucket) {}

void KdTree::Cell::cover(const Point& point) {
  for (int i = 0; i < 3; ++i) {
    low[i] = std::min(low[i], point[i]);
    high[i] = std::max(high[i], point[i]);
  }
}

float KdTree::Cell::gap_squared(const Point& point) const {
  const auto gap = [&](int i) { return squared(std::min(std::max(point[i], low[i]), high[i]) - point[i]); };
  return gap(0) + gap(1) + gap(2);
}

void KdTree::clear() {
  cells_.assign(1, Cell(0));
  buckets_.assign(1, {});
  count_ = 0;
}

void KdTree::add(const Point& point) {
  std::uint32_t at = 0;
  for (cells_[at].cover(point); cells_[at].axis >= 0; cells_[at].cover(point)) {
    const Cell& cell = cells_[at];
    // Equal values go to either side, or many of them would make one long chain of cells.
    const bool is_high =
        point[cell.axis] == cell.cut ? (count_ * 0x9e3779b1 >> at % 31 & 1) != 0 : point[cell.axis] > cell.cut;
    at = cell.first + (is_high ? 1 : 0);
  }
  Bucket& bucket = buckets_[cells_[at].first];
  bucket.add(point, count_++);
  if (bucket.count == kBucket) split(at);
}

void KdTree::split(std::uint32_t cell) {
  const Cell whole = cells_[cell];
  int axis = 0;
  for (int i = 1; i < 3; ++i) axis = whole.high[i] - whole.low[i] > whole.high[axis] - whole.low[axis] ? i : axis;
  const Bucket full = std::exchange(buckets_[whole.first], {});
  const std::array<float, kBucket>& values = full.places[axis];
  std::array<int, kBucket> order{};
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](int a, int b) { return std::pair(values[a], a) < std::pair(values[b], b); });

  const auto first = static_cast<std::uint32_t>(cells_.size());
  cells_[cell].axis = axis;
  cells_[cell].cut = values[order[kBucket / 2]];
  cells_[cell].first = first;
  cells_.emplace_back(whole.first);
  cells_.emplace_back(static_cast<std::uint32_t>(buckets_.size()));
  buckets_.emplace_back();
  for (int rank = 0; rank < kBucket; ++rank) {
    const int i = order[rank];
    const Point point{full.places[0][i], full.places[1][i], full.places[2][i]};
    Cell& half = cells_[first + rank / (kBucket / 2)];
    half.cover(point);
    buckets_[half.first].add(point, full.numbers[i]);
  }
}

template <std::size_t kCount>
void KdTree::search(const Cell& cell, const Point& point, std::array<Neighbour, kCount>& found) const {
  if (cell.axis >= 0) {
    const std::array gaps{cells_[cell.first].gap_squared(point), cells_[cell.first + 1].gap_squared(point)};
    const std::uint32_t near = gaps[1] < gaps[0] ? 1 : 0;
    if (gaps[near] < found.back().gap_squared) search(cells_[cell.first + near], point, found);
    if (gaps[1 - near] < found.back().gap_squared) search(cells_[cell.first + 1 - near], point, found);
    return;
  }
  const Bucket& bucket = buckets_[cell.first];
  const auto& [xs, ys, ts] = bucket.places;
  std::array<float, kBucket> gaps{};
  for (int i = 0; i < kBucket; ++i)
    gaps[i] = squared(xs[i] - point[0]) + squared(ys[i] - point[1]) + squared(ts[i] - point[2]);
  for (int i = 0; i < bucket.count; ++i) {
    if (gaps[i] >= found.back().gap_squared) continue;
    std::size_t rank = kCount - 1;
    for (; rank > 0 && gaps[i] < found[rank - 1].gap_squared; --rank) found[rank] = found[rank - 1];
    found[rank] = {gaps[i], bucket.numbers[i]};
  }
}

template <std::size_t kCount>
std::array<KdTree::Neighbour, kCount> KdTree::nearest(const Point& point) const {
  std::array<Neighbour, kCount> found{};
  search(cells_.front(), point, found);
  return found;
}

template std::array<KdTree::Neighbour, 1> KdTree::nearest(const Point&) const;
template std::array<KdTree::Neighbour, 3> KdTree::nearest(const Point&) const;

}  // namespace skulk::rrt

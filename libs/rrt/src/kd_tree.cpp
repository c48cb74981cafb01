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

KdTree::Subtree::Subtree(std::uint32_t bucket) : low{kFar, kFar, kFar}, high{-kFar, -kFar, -kFar}, first(bucket) {}

void KdTree::Subtree::cover(const Point& point) {
  for (int i = 0; i < 3; ++i) {
    low[i] = std::min(low[i], point[i]);
    high[i] = std::max(high[i], point[i]);
  }
}

float KdTree::Subtree::gap_squared(const Point& point) const {
  const auto gap = [&](int i) { return squared(std::min(std::max(point[i], low[i]), high[i]) - point[i]); };
  return gap(0) + gap(1) + gap(2);
}

void KdTree::clear() {
  subtrees_.assign(1, Subtree(0));
  buckets_.assign(1, {});
  count_ = 0;
}

void KdTree::add(const Point& point) {
  std::uint32_t at = 0;
  for (subtrees_[at].cover(point); subtrees_[at].axis >= 0; subtrees_[at].cover(point)) {
    const Subtree& subtree = subtrees_[at];
    // Equal values go to either side, or many of them would make one long chain of subtrees.
    const bool is_high = point[subtree.axis] == subtree.cut ? (count_ * 0x9e3779b1 >> at % 31 & 1) != 0
                                                            : point[subtree.axis] > subtree.cut;
    at = subtree.first + (is_high ? 1 : 0);
  }
  Bucket& bucket = buckets_[subtrees_[at].first];
  bucket.add(point, count_++);
  if (bucket.count == kBucket) split(at);
}

void KdTree::split(std::uint32_t subtree) {
  const Subtree whole = subtrees_[subtree];
  int axis = 0;
  for (int i = 1; i < 3; ++i) axis = whole.high[i] - whole.low[i] > whole.high[axis] - whole.low[axis] ? i : axis;
  const Bucket full = std::exchange(buckets_[whole.first], {});
  const std::array<float, kBucket>& values = full.places[axis];
  std::array<int, kBucket> order{};
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](int a, int b) { return std::pair(values[a], a) < std::pair(values[b], b); });

  const auto first = static_cast<std::uint32_t>(subtrees_.size());
  subtrees_[subtree].axis = axis;
  subtrees_[subtree].cut = values[order[kBucket / 2]];
  subtrees_[subtree].first = first;
  subtrees_.emplace_back(whole.first);
  subtrees_.emplace_back(static_cast<std::uint32_t>(buckets_.size()));
  buckets_.emplace_back();
  for (int rank = 0; rank < kBucket; ++rank) {
    const int i = order[rank];
    const Point point{full.places[0][i], full.places[1][i], full.places[2][i]};
    Subtree& half = subtrees_[first + rank / (kBucket / 2)];
    half.cover(point);
    buckets_[half.first].add(point, full.numbers[i]);
  }
}

template <std::size_t kCount>
void KdTree::search(const Subtree& subtree, const Point& point, std::array<Neighbour, kCount>& found) const {
  if (subtree.axis >= 0) {
    const std::array gaps{subtrees_[subtree.first].gap_squared(point), subtrees_[subtree.first + 1].gap_squared(point)};
    const std::uint32_t near = gaps[1] < gaps[0] ? 1 : 0;
    if (gaps[near] < found.back().gap_squared) search(subtrees_[subtree.first + near], point, found);
    if (gaps[1 - near] < found.back().gap_squared) search(subtrees_[subtree.first + 1 - near], point, found);
    return;
  }
  const Bucket& bucket = buckets_[subtree.first];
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
  search(subtrees_.front(), point, found);
  return found;
}

template std::array<KdTree::Neighbour, 1> KdTree::nearest(const Point&) const;
template std::array<KdTree::Neighbour, 3> KdTree::nearest(const Point&) const;

}  // namespace skulk::rrt

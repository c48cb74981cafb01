#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

namespace skulk::rrt {

/// Nearest neighbours among points of three dimensions that arrive one by one. Points are numbered as they are added.
class KdTree {
 public:
  using Point = std::array<float, 3>;
  struct Neighbour {
    float gap_squared = std::numeric_limits<float>::infinity();
    std::uint32_t number = 0;
  };

  KdTree() { clear(); }

  void clear();
  void add(const Point& point);
  /// Nearest first. If there are too few points, the rest are infinitely far. It is built for 1 and 3.
  template <std::size_t kCount>
  [[nodiscard]] std::array<Neighbour, kCount> nearest(const Point& point) const;

 private:
  static constexpr int kBucket = 16;

  /// Empty places are infinitely far, so that a whole bucket is measured in a few vector instructions.
  struct Bucket {
    std::array<std::array<float, kBucket>, 3> places;
    std::array<std::uint32_t, kBucket> numbers{};
    int count = 0;

    Bucket();
    void add(const Point& point, std::uint32_t number);
  };
  /// A bucket, or a cut between two subtrees.
  struct Subtree {
    Point low;  // Of its points. Samples are mostly far from the tree, where this prunes much more than the cuts would.
    Point high;
    int axis = -1;
    float cut = 0;
    std::uint32_t first = 0;  // The bucket, or the first of two subtrees.

    explicit Subtree(std::uint32_t bucket);
    void cover(const Point& point);
    [[nodiscard]] float gap_squared(const Point& point) const;
  };

  void split(std::uint32_t subtree);
  template <std::size_t kCount>
  void search(const Subtree& subtree, const Point& point, std::array<Neighbour, kCount>& found) const;

  std::vector<Subtree> subtrees_;
  std::vector<Bucket> buckets_;
  std::uint32_t count_ = 0;
};

}  // namespace skulk::rrt

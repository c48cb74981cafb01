#pragma once

#include "maps/lattice.hpp"
#include "skulk/planning/timeline.hpp"

namespace skulk::analysis {

/// Waves over a lattice, in one future of the guards. They make only moves that are legal.
///
/// A *refuge* is a run of ticks in which a player can stand at a node. A wave forward finds the first tick in each at
/// which a player can be there, and a wave backward the last from which one can still get to where it began.
class Flood {
 public:
  using RefugeId = std::uint32_t;
  struct Refuge {
    NodeId node = 0;
    Stay stay;
  };
  struct Seed {
    RefugeId refuge = 0;
    Tick tick = 0;
  };
  /// By refuge. It is shorter than the list of refuges if the last of them are not reached.
  using Front = std::vector<Tick>;
  static constexpr Tick kUnreached = -1;

  /// The lattice must outlive it, and gain no more nodes. All that it does may throw Abandoned, as it also does if the
  /// guards' future grows too large to hold.
  Flood(const World& world, const Lattice& lattice, std::span<const Firing> firings, Allowance& allowance);
  Flood(const Flood&) = delete;
  Flood& operator=(const Flood&) = delete;
  ~Flood() = default;

  [[nodiscard]] planning::Timeline& timeline() { return timeline_; }
  [[nodiscard]] const Refuge& operator[](RefugeId id) const { return refuges_[id]; }
  /// The first of a node's refuges, and one past the last.
  std::pair<RefugeId, RefugeId> refuges_of(NodeId node);
  /// Whether a player who stands at a node is unseen at every tick after this one.
  bool is_safe_after(NodeId node, Tick tick);
  /// Adds a seed, if a player can stand at the node then.
  void sow(NodeId node, Tick tick, std::vector<Seed>& seeds);

  Front forward(const std::vector<Seed>& seeds, Tick until);
  /// It keeps to what `reached` has, since nothing else can be on a route.
  Front backward(const std::vector<Seed>& seeds, const Front& reached);

  /// Counts some work besides the timeline's, and now and then takes both from the allowance.
  void spend(Work work) {
    if ((meter_ += work) >= 200 * kMicrosecond) settle_up();
  }

  static Tick tick_in(const Front& front, RefugeId id) { return id < front.size() ? front[id] : kUnreached; }

 private:
  template <int kWay>
  class Wave;

  void settle_up();

  const Lattice& lattice_;
  Allowance& allowance_;
  Tick last_tick_;
  bool is_unwatched_;
  Work meter_ = 0;  // Not yet taken from the allowance.
  planning::Timeline timeline_;
  std::vector<Refuge> refuges_;
  std::vector<std::optional<std::pair<RefugeId, RefugeId>>> by_node_;
};

}  // namespace skulk::analysis

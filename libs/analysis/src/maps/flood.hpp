#pragma once

#include "maps/lattice.hpp"
#include "skulk/planning/timeline.hpp"
#include "skulk/world/rules.hpp"

namespace skulk::analysis {

/// What happens in one playing of a level, and when.
struct Future {
  std::vector<Firing> firings{};
  std::vector<Occurrence> objectives{};  ///< Those that change something. The ones that guards hear are in both.
};

Future future_of(const World& world, const Route& route);
/// The last of some ticks at which a condition holds.
std::optional<Tick> last_holding(const FactHistory& facts, const Condition& condition, TickRange ticks);

/// Waves over a lattice, in one future of the guards and the facts. They make only moves that are legal, and
/// make no use of grace.
///
/// A *safe interval* is a run of ticks in which a player can stand at a node. A wave forward finds the first tick in
/// each at which a player can be there, and a wave backward the last from which one can still get to where it began.
class Flood {
 public:
  using IntervalId = std::uint32_t;
  struct SafeInterval {
    NodeId node = 0;
    TickRange ticks;
  };
  struct Seed {
    IntervalId interval = 0;
    Tick tick = 0;
  };
  /// By interval. It is shorter than the list of intervals if the last of them are not reached.
  using Front = std::vector<Tick>;
  static constexpr Tick kUnreached = -1;
  /// How a wave came to an interval. With no link, it was sown there.
  struct Origin {
    IntervalId from = 0;
    const Lattice::Link* link = nullptr;
  };
  using Trail = std::vector<Origin>;  ///< By interval.

  /// The lattice must outlive it, and gain no more nodes. All that it does may throw Abandoned, as it also does if the
  /// guards' future grows too large to hold.
  Flood(const World& world, const Lattice& lattice, const Future& future, Allowance& allowance);
  Flood(const Flood&) = delete;
  Flood& operator=(const Flood&) = delete;
  ~Flood() = default;

  /// Keeps the player out of each objective that could do harm, until the future has it begun. Call it first of all.
  void fence_off_objectives(const World& world, const Future& future);

  [[nodiscard]] planning::Timeline& timeline() { return timeline_; }
  [[nodiscard]] const SafeInterval& operator[](IntervalId id) const { return intervals_[id]; }
  /// The first of a node's intervals, and one past the last.
  std::pair<IntervalId, IntervalId> intervals_of(NodeId node);
  /// Whether a player who stands at a node is unseen at every tick after this one.
  bool is_safe_after(NodeId node, Tick tick);
  /// Adds a seed, if a player can stand at the node then.
  void sow(NodeId node, Tick tick, std::vector<Seed>& seeds);

  Front forward(const std::vector<Seed>& seeds, Tick until, Trail* trail = nullptr);
  /// It keeps to what `reached` has, since nothing else can be on a route.
  Front backward(const std::vector<Seed>& seeds, const Front& reached, Trail* trail = nullptr);

  /// Counts some work besides the timeline's, and now and then takes both from the allowance.
  void spend(Work work) {
    if ((meter_ += work) >= 200 * kMicrosecond) settle_up();
  }

  static Tick tick_in(const Front& front, IntervalId id) { return id < front.size() ? front[id] : kUnreached; }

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
  std::vector<std::pair<const Area*, Tick>> fences_;  // With the first tick at which each is open.
  std::vector<SafeInterval> intervals_;
  std::vector<std::optional<std::pair<IntervalId, IntervalId>>> by_node_;
};

}  // namespace skulk::analysis

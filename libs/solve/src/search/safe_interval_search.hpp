#pragma once

#include <memory_resource>
#include <optional>
#include <vector>

#include "search/roadmap.hpp"
#include "skulk/planning/timeline.hpp"
#include "skulk/world/mobility.hpp"

namespace skulk::solver {

/// Safe-interval A* from some places and times toward some targets, in one future of the guards.
///
/// A state is a run of ticks within one span for which the player can stand at a node. It offers its neighbours all the
/// ticks at which the player could arrive, as the bits of a word. Sight is tested only when a node's earliest offer
/// comes off the heap, so most moves are never tested at all. Each move is also tried straight from the place before
/// the last, so that routes run at any angle.
///
/// Where a slower pace is quieter, each edge is offered at that too. With grace a state may begin at a tick at which
/// the player is seen. The first to reach a node and tick keeps it, though a later one might have less on its meter.
class SafeIntervalSearch {
 public:
  using StateId = std::uint32_t;

  struct State {
    NodeId node = 0;
    Tick arrival = 0;
    Tick until = 0;      ///< The last tick of the run.
    Tick departure = 0;  ///< From the parent's node.
    StateId parent = 0;  ///< For a source, the caller's own number for it.
    bool is_source = false;
    std::optional<std::uint16_t> passage{};  ///< By which it came, if not on foot.
    std::uint16_t meter = 0;                 ///< At its arrival, which is the only tick at which it may be seen.
    StateId earlier = 0;                     ///< The one that was found before it, of its node and span.

    /// At a later tick, for a player who has not been seen since.
    [[nodiscard]] Tick meter_at(Tick tick) const { return std::max(meter - (tick - arrival), 0); }
  };

  struct Setting {
    const Roadmap& roadmap;
    const Mobility& mobility;
    /// How many ticks of delay it will accept to get one tick nearer, in quarters. 4 is plain A*.
    int greed = 4;
    /// The most that the meter may show. At 0 the player is never seen.
    Tick grace = 0;
    /// Those worth trying when the fastest is noticed, fastest first.
    std::vector<Pace> slower_paces{};

    /// The meter at the end of a leg, or nothing if the player is caught on it.
    [[nodiscard]] std::optional<Tick> meter_after(Timeline& timeline, Vec2 from, Tick departure, Vec2 to, Tick arrival,
                                                  Tick meter) const {
      if (grace == 0) return timeline.unseen(from, departure, to, arrival) ? std::optional(0) : std::nullopt;
      const std::optional<Tick> after = timeline.meter_after({departure, from}, {arrival, to}, meter);
      return after <= grace ? after : std::nullopt;
    }
    /// Calls `test(ticks)` with the time that a leg takes at each pace, fastest first, until that returns true.
    template <class Test>
    bool any_pace(Vec2 from, Vec2 to, Test test) const {
      const double metres = distance(from, to);
      const auto takes = [&](const Pace& pace) { return test(Mobility::ticks_for(metres, pace)); };
      return test(mobility.ticks_for(metres)) || std::any_of(slower_paces.begin(), slower_paces.end(), takes);
    }
  };

  /// Cutting corners beats a distance on the roadmap by up to a sixth.
  static constexpr Tick at_best(Tick ticks) { return ticks - ticks / 6; }

  /// `ticks_left` gives each node's distance from the nearest target.
  SafeIntervalSearch(const Setting& setting, Timeline& timeline, const std::vector<Tick>& ticks_left)
      : setting_(setting), timeline_(timeline), ticks_left_(ticks_left) {}

  /// Adds a place and time to set out from, at which the player must not have been caught.
  void add_source(NodeId node, Tick tick, StateId number, Tick meter = 0);
  /// Tries the most promising arrival, unless it cannot get to a target by `deadline`. Returns any state that it adds.
  std::optional<StateId> step(Tick deadline);
  [[nodiscard]] bool exhausted() const { return heap_.empty() && new_sources_.empty(); }
  [[nodiscard]] const State& state(StateId id) const { return states_[id]; }
  [[nodiscard]] StateId size() const { return static_cast<StateId>(states_.size()); }
  /// Whether a state only carries on its parent's wait.
  [[nodiscard]] bool is_wait(StateId id) const {
    return !states_[id].is_source && states_[id].node == states_[states_[id].parent].node;
  }
  /// Adds the keyframes from the arrival of a state back to a source, which it returns.
  const State& trace_back(StateId id, Route& reversed) const;
  /// Ends the search, and keeps only its states.
  void stop();
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// One node over one span.
  struct Slot {
    TickBits closed = 0;  // Reached, or known to be seen.
    TickBits reached = 0;
    TickBits offered = 0;
    StateId newest = 0;
    std::uint8_t queued = kSpan;  // The tick of its entry in the heap.
    std::uint8_t failures = 0;
    bool knows_sight = false;
  };
  static constexpr std::size_t kPageNodes = 16;
  using Page = std::array<Slot, kPageNodes>;
  struct Entry {
    std::uint64_t rank = 0;
    NodeId node = 0;
    Tick tick = 0;
  };

  [[nodiscard]] Slot* find(NodeId node, int span) const;
  Slot& slot(NodeId node, int span);
  /// The same, with the ticks at which the node is seen closed.
  Slot& sighted_slot(NodeId node, int span);
  [[nodiscard]] std::optional<StateId> state_at(NodeId node, Tick tick) const;
  [[nodiscard]] Tick latest_at(NodeId node, Tick deadline) const { return deadline - at_best(ticks_left_[node]); }
  void offer(NodeId node, int span, TickBits ticks);
  void queue(NodeId node, int span, Slot& slot);
  [[nodiscard]] std::optional<State> way_to(NodeId node, Tick arrival);
  /// The same at any pace and with grace, with the least on the meter. It lowers `next_try` to when a slower pace would
  /// first arrive by an edge that failed.
  [[nodiscard]] std::optional<State> quietest_way_to(NodeId node, Tick arrival, Tick& next_try);
  [[nodiscard]] std::optional<State> jump_to(NodeId node, Tick arrival);
  /// Takes back the offers that follow one, for longer each time, up to `next_try`.
  static void back_off(Slot& slot, Tick tick, Tick next_try);
  void offer_wait_in_view(const State& state);
  void cut_corner(State& state);
  StateId add(State state);
  void expand(StateId id, Tick deadline);

  const Setting& setting_;
  Timeline& timeline_;
  const std::vector<Tick>& ticks_left_;
  std::vector<State> states_;
  std::vector<StateId> new_sources_;
  std::vector<Entry> heap_;
  std::pmr::monotonic_buffer_resource memory_{16 * sizeof(Page)};
  std::vector<std::span<Page*>> pages_;  // By span, and then by node. Most are never made.
  std::size_t page_bytes_ = 0;
  std::uint32_t entries_queued_ = 0;
};

}  // namespace skulk::solver

#pragma once

#include <optional>
#include <vector>

#include "search/roadmap.hpp"
#include "skulk/planning/timeline.hpp"
#include "skulk/world/mobility.hpp"

namespace skulk::solver {

struct SearchStyle {
  /// How many ticks of delay the search will accept to get one tick nearer, in quarters. 4 is plain A*.
  int greed = 8;
  /// Also tries to cut each corner of the roadmap. It costs more, and finds routes that have no time to lose.
  bool any_angle = false;
};

/// Safe-interval A* from some places and times toward some targets, in one future of the guards.
///
/// A state is a run of ticks within one span for which the player can stand at a node. Sight is tested only when a
/// move comes off the heap, so most moves are never tested at all.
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
  };

  struct Setting {
    const Roadmap& roadmap;
    const Mobility& mobility;
    SearchStyle style;
  };

  /// `ticks_left` gives each node's distance from the nearest target.
  SafeIntervalSearch(const Setting& setting, Timeline& timeline, const std::vector<Tick>& ticks_left);

  /// Adds a place and time to set out from, at which the player must be unseen.
  void add_source(NodeId node, Tick tick, StateId number);
  /// Tries the most promising move, unless it cannot get to the target by `deadline`. Returns any state that it adds.
  std::optional<StateId> step(Tick deadline);
  [[nodiscard]] bool exhausted() const { return heap_.empty(); }
  [[nodiscard]] const State& state(StateId id) const { return states_[id]; }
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
  struct Move {
    std::uint64_t rank = 0;
    StateId from = 0;
    NodeId to = 0;
    Tick ticks = 0;
    Tick earliest = 0;  ///< Arrivals, ends included.
    Tick latest = 0;
    std::uint16_t failures = 0;
    bool cuts_corner = false;
    bool is_source = false;
  };
  /// For one node and span: the ticks that are safe and that no state covers yet.
  struct Slot {
    std::uint64_t key = 0;
    TickBits open = 0;
  };

  void offer(Move move, Tick deadline);
  void expand(StateId id, Tick deadline);
  [[nodiscard]] bool passable(const Move& move, Tick arrival);
  [[nodiscard]] Slot& probe(NodeId node, int span);
  TickBits& open_ticks(NodeId node, int span);

  const Setting& setting_;
  Timeline& timeline_;
  const std::vector<Tick>& ticks_left_;
  std::vector<State> states_;
  std::vector<Move> heap_;
  std::vector<Slot> slots_;
  std::size_t slots_used_ = 0;
  std::uint32_t moves_offered_ = 0;
};

}  // namespace skulk::solver

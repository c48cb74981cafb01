#pragma once

#include <functional>
#include <memory>

#include "proof/cone_cache.hpp"
#include "proof/slow_wave.hpp"
#include "proof/time_left.hpp"
#include "proof/watchers.hpp"
#include "wave/front.hpp"

namespace skulk::solver::proof {

/// What a wave is to reach, and by when.
struct Aim {
  Tick deadline = 0;
  const TimeLeft* time_left = nullptr;  ///< If there is one, what cannot win in time is dropped.
};

/// What became of a branch in one epoch.
struct Outcome {
  std::optional<Tick> arrival;
  bool is_relaxed = false;
  bool has_loose_facts = false;
  bool is_out_of_memory = false;
  /// Those that it forked, and itself if it lives on.
  std::vector<Branch> branches;
  Work work = 0;
  std::vector<LureNote> lures{};
};

/// Is shown each sheet of a branch once the actions of a tick have been taken. Tests follow routes with it.
using Spectator = std::function<void(Tick, const std::vector<Watch>&, const RuleState&, const Plane&)>;

/// Plays branches forward, one at a time. It belongs to one thread.
class OuterWave {
 public:
  /// All three must outlive it. With a spectator it plays on past the goal, and can arrive only at the deadline.
  OuterWave(const GameRules& game, const RasterLevel& raster, ConeCache& cones, Spectator spectator = {});

  /// The branches at the outset. Whether the start is seen then is settled exactly, before any wave is made.
  Outcome start(const Aim& aim);
  /// Plays a branch to the end of the epoch that its next tick is in.
  Outcome play(Branch branch, const Aim& aim);
  [[nodiscard]] std::size_t bytes() const {
    return (live_.size() + spare_.size() + 1) * (1 + windows_.size()) * Front::bytes(raster_);
  }

 private:
  /// A sheet while it is played.
  struct Live : Front {
    using Front::Front;
    RuleState state;
    std::vector<SlowWave> slow;  // For each of the game's paces but the fastest.

    void drain() {
      clear();
      for (SlowWave& wave : slow) wave.clear();
    }
  };
  /// A way to put some watchers out of the way at this tick.
  struct Opening {
    std::optional<ActionId> lure;  // With none, it is a takedown.
    /// It is of no use unless it is news to this one, or with none to any.
    std::optional<std::size_t> mark;
    std::vector<std::size_t> watchers;
    std::optional<Stamp> where{};  // With none, anywhere.
    Vec2 guard{};
  };

  void begin(Branch branch, const Aim& aim, Tick end);
  Outcome finish();
  [[nodiscard]] bool goes_on() const { return !live_.empty() && !outcome_.arrival && !outcome_.is_out_of_memory; }
  void move();
  void grow(Live& sheet);
  void merge_equal_sheets();
  void come_out_of_links();
  void look();
  void take_links();
  /// What conditions may see in a sheet at this tick.
  [[nodiscard]] Outlook outlook(const Live& sheet) const {
    return Outlook::exactly(rules_.facts_at(sheet.state, tick_)).unsure_of(loose_);
  }
  void drop_stragglers();
  Live* find_or_add(const RuleState& state);
  void drop_empty();
  void pour_into(const RuleState& state);
  Live* add_sheet(const RuleState& state);
  /// Gives one sheet the players of another, or those that are crossing.
  static void join(Live& sheet, const Live& other);
  void join_crossing(Live& sheet);

  // In outer_wave_looks.cpp.
  void look_at_moves();
  [[nodiscard]] bool is_body_found(const Live& sheet);
  /// Takes out of a sheet the players who are noticed, at whatever pace they came.
  void detect(Live& sheet, bool with_cones);
  void erase_noticed(Plane& plane, const Live& sheet, Gait gait, bool with_cones);
  void erase_heard(Plane& plane, GuardId guard, Vec2 at, Gait gait);

  // In outer_wave_moves.cpp.
  void make_moves();
  void take_opening(const Live& sheet, const Opening& opening);
  void add_lures(const GameRules::Lure& lure, const TileSet& occupied, std::vector<Opening>& openings);
  void add_takedowns(const TileSet& occupied, std::vector<Opening>& openings);
  /// Puts the players of a sheet who can take an opening into `crossing_`. Returns whether there are any.
  bool gather_takers(const Live& sheet, const Opening& opening);
  [[nodiscard]] RuleState state_after(RuleState state, const Opening& opening) const;
  void note(const Opening& opening);
  /// Where a player of a sheet can take an action now. It lasts until the next call.
  const Stamp& area_of(const Live& sheet, ActionId id);
  /// Whether it is not known where a guard is, for the players of a sheet.
  [[nodiscard]] bool is_lost(const Live& sheet, GuardId guard) const;

  // In outer_wave_holds.cpp.
  void count_holds();
  void finish_hold(Live& sheet, ActionId id);
  /// Whether some player of a sheet can take an action now.
  [[nodiscard]] bool is_ready(const Live& sheet, ActionId id);
  /// Puts those players, and their holds, into `crossing_`.
  void gather_takers(const Live& sheet, ActionId id);
  void spring(ActionId id);
  [[nodiscard]] bool has_won(const Live& sheet);
  [[nodiscard]] std::size_t clock_of(ActionId id) const;

  // In outer_wave_actions.cpp.
  void take_actions(std::size_t first);
  void offer(ActionId id);
  void fork(ActionId id, const std::vector<Live*>& takers);
  void take_in_place(ActionId id, const std::vector<Live*>& takers);
  void enter_unarmed(ActionId id);
  void loosen(ActionId id);
  [[nodiscard]] std::vector<RuleState> states_after(const RuleState& before, ActionId id) const;
  void cross_rim(ActionId id);
  void fire();
  void repeat_firing(ActionId id);
  Branch& add_branch(std::size_t next_action, int rank);

  const GameRules& game_;
  const RasterLevel& raster_;
  const Rules& rules_;
  ConeCache& cones_;
  Spectator spectator_;
  Tick epoch_;
  Work work_ = 0;
  Watchers watchers_{game_, work_};
  std::vector<std::unique_ptr<Live>> live_;
  std::vector<std::unique_ptr<Live>> spare_;
  Front crossing_;  // Cells on their way from one sheet to another.
  std::vector<SlowWave::Window> windows_;
  // These two are made only for a level with moves.
  std::optional<Plane> scratch_;
  std::optional<Plane> glare_;  // The cells that cones have erased from one sheet.
  Stamp pocket_;
  Tick end_ = 0;
  Aim aim_;
  Outcome outcome_;
  Tick tick_ = 0;
  int rank_ = 0;
  FactSet loose_ = 0;
  std::vector<TickRange> chances_;  // By action: the latest ticks in a row at which it was forked.
};

}  // namespace skulk::solver::proof

#pragma once

#include <memory>

#include "wave/branch.hpp"
#include "wave/cone_batches.hpp"
#include "wave/goal_distance.hpp"
#include "wave/stamp_cache.hpp"

namespace skulk::solver {

/// Which game a wave plays. Whatever an outer wave leaves out, it leaves out in the player's favour.
struct WaveGame {
  /// The guards of other crews are blind.
  std::vector<CrewId> crews;
  /// Outer: these are taken in every way that they can be. The effects of any other that guards hear are relaxed.
  std::vector<ActionId> forked;
  /// Inner: exactly these actions are taken for the guards to hear. Sorted.
  std::vector<Occurrence> plan;
  /// If not, the effects of holds are relaxed.
  bool tracks_holds = true;
  /// Outer: branches that differ only in when, within a bundle of this many ticks, an action fired are merged.
  /// Their guards then see only what they would see in all of them.
  Tick bundle = 1;
  /// Outer: a forced action with more uses than this may run out at that firing or at any later one, as the player
  /// likes.
  int counted_entries = std::numeric_limits<int>::max();
};

std::vector<CrewId> all_crews(const World& world);

/// An inner wave at one tick.
struct Snapshot {
  struct Layer {
    FactSet facts = 0;
    PackedPlane plane;
    std::vector<HoldClock> clocks;
  };

  Tick tick = 0;
  std::vector<Layer> layers;
};

/// The places where an unseen player can be, carried forward tick by tick.
class Wave {
 public:
  enum class Status { kRunning, kArrived, kDied, kOutOfMemory };

  /// The raster must outlive it.
  Wave(const RasterLevel& raster, WaveGame game);
  /// Goes on from the part of a snapshot that is in `window`.
  Wave(const RasterLevel& raster, WaveGame game, const Snapshot& from, const TileRect& window);

  /// Outer: from now on, drops what is too far from the goal to get there by `deadline`.
  void aim(const GoalDistance& distance, Tick deadline) {
    distance_ = &distance;
    deadline_ = deadline;
  }
  /// Runs until `last_tick` at the latest, for about `budget` of work. Returns the work done.
  Work run(Tick last_tick, Work budget);

  [[nodiscard]] Status status() const { return status_; }
  [[nodiscard]] Tick tick() const { return tick_; }
  [[nodiscard]] const WaveGame& game() const { return game_; }
  /// By action, the ticks so far at which the wave has been within its reach.
  [[nodiscard]] const std::vector<std::vector<Tick>>& chances() const { return chances_; }
  /// Whether an action that is not forked has blinded anybody yet.
  [[nodiscard]] bool has_blinded() const;
  [[nodiscard]] std::span<const std::unique_ptr<Branch>> branches() const { return branches_; }
  /// The crews whose states each branch keeps, in the order of `History::crews`.
  [[nodiscard]] std::span<const CrewId> forked_crews() const { return forked_crews_; }
  /// The facts that count as true in every branch.
  [[nodiscard]] FactSet granted_facts() const { return granted_facts_; }
  [[nodiscard]] Snapshot snapshot() const;
  /// About how much memory it holds.
  [[nodiscard]] std::size_t bytes() const {
    return (branches_.size() + spare_.size()) * Branch::bytes(raster_) + cones_.bytes() + 2 * stamps_.bytes();
  }

 private:
  Wave(const RasterLevel& raster, WaveGame game, Tick now);

  void step();
  void act();
  void move_forked_crews(bool guards_look);
  void move_player(bool guards_look);
  void count_holds();
  void visit_goal();
  void follow_plan();
  void offer_actions();
  void relax(ActionId id);
  Branch* fork(Branch& parent, ActionId id);
  void enter(Branch& parent, ActionId id);
  void cross_rim(ActionId id, const Stamp& core);
  void avoid_forced_actions();
  void fire();
  [[nodiscard]] bool fire_once(History& history, ActionId id);
  void repeat_firing(const Branch& branch, ActionId id);
  void merge();
  void merge_bundles();
  void drop_stragglers();
  [[nodiscard]] bool has_settled() const;

  /// A new, empty branch; or null, if there is no memory for one.
  Branch* add_branch(const History& history, const std::vector<Occurrence>& bundles = {});
  void drop_empty_branches();
  [[nodiscard]] bool is_blind(CrewId crew, Tick at) const { return at >= blind_from_[index(crew)]; }

  const RasterLevel& raster_;
  const Level& level_;
  const Rules& rules_;
  const GuardModel& guards_;
  WaveGame game_;
  std::vector<CrewId> forked_crews_;
  ConeBatches cones_;
  StampCache stamps_;
  std::vector<std::unique_ptr<Branch>> branches_;
  std::vector<std::unique_ptr<Branch>> spare_;
  std::vector<Tick> blind_from_;  // By crew.
  std::vector<std::vector<Tick>> chances_;
  const GoalDistance* distance_ = nullptr;
  Tick deadline_ = 0;
  FactSet granted_facts_ = 0;
  Tick tick_ = 0;
  Tick last_stirred_ = 0;
  Status status_ = Status::kRunning;
  Work work_ = 0;
};

}  // namespace skulk::solver

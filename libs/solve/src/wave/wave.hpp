#pragma once

#include <memory>

#include "wave/branch.hpp"
#include "wave/goal_distance.hpp"
#include "wave/lookout.hpp"
#include "wave/stamp_cache.hpp"

namespace skulk::solver {

struct PlannedUse {
  Tick tick = 0;
  DistractionId distraction{};

  friend auto operator<=>(const PlannedUse&, const PlannedUse&) = default;
};

/// Which game a wave plays. Whatever an outer wave leaves out, it leaves out in the player's favour.
struct WaveRules {
  /// The guards of other crews are blind.
  std::vector<CrewId> crews;
  /// Outer: these are used in every way that they can be. Any other blinds those who hear it, from the first tick at
  /// which it could have fired.
  std::vector<DistractionId> forked;
  /// Inner: exactly these uses are made. Sorted.
  std::vector<PlannedUse> plan;
  /// If not, each objective need only have been held by some player, not the one who reaches the goal.
  bool tracks_objectives = true;
  /// Outer: branches that differ only in when, within a bundle of this many ticks, a distraction fired are merged.
  /// Their guards then see only what they would see in all of them.
  Tick bundle = 1;
  /// Outer: an alarm with more uses than this may run out at that firing or at any later one, as the player likes.
  int counted_entries = std::numeric_limits<int>::max();
};

std::vector<CrewId> all_crews(const World& world);

/// An inner wave at one tick.
struct Snapshot {
  struct Layer {
    ObjectiveSet done = 0;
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

  /// The medium must outlive it.
  Wave(const Medium& medium, WaveRules rules);
  /// Goes on from the part of a snapshot that is in `window`.
  Wave(const Medium& medium, WaveRules rules, const Snapshot& from, const TileRect& window);

  /// Outer: from now on, drops what is too far from the goal to get there by `deadline`.
  void aim(const GoalDistance& distance, Tick deadline) {
    distance_ = &distance;
    deadline_ = deadline;
  }
  /// Runs until `last_tick` at the latest, for about `budget` of work. Returns the work done.
  Work run(Tick last_tick, Work budget);

  [[nodiscard]] Status status() const { return status_; }
  [[nodiscard]] Tick tick() const { return tick_; }
  [[nodiscard]] const WaveRules& rules() const { return rules_; }
  /// By distraction, the ticks so far at which the wave has been within its reach.
  [[nodiscard]] const std::vector<std::vector<Tick>>& chances() const { return chances_; }
  /// Whether a distraction that is not forked has blinded anybody yet.
  [[nodiscard]] bool has_blinded() const;
  [[nodiscard]] std::span<const std::unique_ptr<Branch>> branches() const { return branches_; }
  /// The crews whose states each branch keeps, in the order of `History::crews`.
  [[nodiscard]] std::span<const CrewId> forked_crews() const { return forked_crews_; }
  /// The objectives that count as done in every branch.
  [[nodiscard]] ObjectiveSet done_by_anyone() const { return done_by_anyone_; }
  [[nodiscard]] Snapshot snapshot() const;
  /// About how much memory it holds.
  [[nodiscard]] std::size_t bytes() const {
    return (branches_.size() + spare_.size()) * Branch::bytes(medium_) + lookout_.bytes() + 2 * stamps_.bytes();
  }

 private:
  Wave(const Medium& medium, WaveRules rules, Tick now);

  void step();
  void act();
  void move_forked_crews(bool guards_look);
  void move_player(bool guards_look);
  void visit_objectives();
  void visit_goal();
  void follow_plan();
  void visit_distractions();
  void blind_hearers(DistractionId distraction);
  Branch* fork(Branch& parent, std::size_t forked);
  void enter_alarm(Branch& parent, std::size_t forked);
  void cross_rim(std::size_t forked, const Stamp& core);
  void avoid_alarms();
  void fire();
  [[nodiscard]] bool fire_once(History& history, DistractionId distraction);
  void repeat_firing(const Branch& branch, DistractionId distraction);
  void merge();
  void merge_bundles();
  void drop_stragglers();
  [[nodiscard]] bool has_settled() const;

  /// A new, empty branch; or null, if there is no memory for one.
  Branch* add_branch(const History& history, const std::vector<Firing>& bundles = {});
  void drop_empty_branches();
  [[nodiscard]] bool is_blind(CrewId crew, Tick at) const { return at >= blind_from_[index(crew)]; }

  const Medium& medium_;
  const Level& level_;
  const GuardModel& guards_;
  WaveRules rules_;
  std::vector<CrewId> forked_crews_;
  Lookout lookout_;
  StampCache stamps_;
  std::vector<std::unique_ptr<Branch>> branches_;
  std::vector<std::unique_ptr<Branch>> spare_;
  std::vector<Tick> blind_from_;  // By crew.
  std::vector<std::vector<Tick>> chances_;
  const GoalDistance* distance_ = nullptr;
  Tick deadline_ = 0;
  ObjectiveSet done_by_anyone_ = 0;
  Tick tick_ = 0;
  Tick last_stirred_ = 0;
  Status status_ = Status::kRunning;
  Work work_ = 0;
};

}  // namespace skulk::solver

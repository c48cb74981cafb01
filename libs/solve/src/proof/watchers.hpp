#pragma once

#include "proof/branch.hpp"

namespace skulk::solver::proof {

/// The crews of one branch, played through one epoch. Their poses are worked out ahead, and their states only when
/// asked for.
class Watchers {
 public:
  /// Both must outlive it.
  Watchers(const GameRules& rules, Work& meter) : rules_(rules), guards_(rules.world.guards()), meter_(meter) {}

  void begin(std::vector<Watch> watches, Tick now, Tick end);
  void advance() { ++now_; }
  /// Their states now.
  [[nodiscard]] const std::vector<Watch>& watches();

  /// The bit of a watcher in `RuleState::blinded`. There are not enough for all, and the rest have 0.
  [[nodiscard]] static std::uint64_t bit_of(std::size_t watcher) {
    return watcher < 64 ? std::uint64_t{1} << watcher : 0;
  }
  [[nodiscard]] bool is_blind(std::size_t watcher, std::uint64_t blinded = 0) const {
    return !watches_[watcher].state || (blinded & bit_of(watcher)) != 0;
  }
  void blind(std::size_t watcher) { watches_[watcher] = {}; }
  /// The pose of a guard that is not blind, now or so many ticks later if it hears nothing meanwhile.
  [[nodiscard]] Pose pose(std::size_t watcher, std::size_t member, Tick later = 0);

  /// Calls `visit(guard, pose)` for each guard that is not blind, nor of a crew in `blinded`.
  template <class Visit>
  void each_pose(Visit visit, std::uint64_t blinded = 0) {
    for (std::size_t i = 0; i < watches_.size(); ++i) {
      if (is_blind(i, blinded)) continue;
      const std::vector<GuardId>& members = guards_.crews()[index(rules_.watchers[i].crew)].guards;
      const std::size_t first = static_cast<std::size_t>(now_ - tracks_[i].first) * members.size();
      for (std::size_t member = 0; member < members.size(); ++member)
        visit(members[member], tracks_[i].poses[first + member]);
    }
  }

  /// Whether an action that is taken now may change a followed crew when it fires, if only `pending` fires before.
  [[nodiscard]] bool would_react(ActionId id, std::span<const Occurrence> pending);
  /// Blinds the crews that are not followed, and that the action would change. Returns whether there were any.
  bool blind_hearers(ActionId id);
  /// Lets the followed crews hear an action now. Returns whether that changed any.
  bool fire(ActionId id);
  /// The same for a copy of their states.
  bool fire(ActionId id, std::vector<Watch>& watches) const;
  /// See `Game::forgets`. Returns whether any went blind.
  bool forget();

 private:
  struct Track {
    Tick state_at = 0;  // The tick of its watch's state.
    Tick first = 0;     // That of its first poses.
    std::vector<Pose> poses;
  };

  void play(std::size_t watcher, CrewState& state, Tick ticks);
  /// Brings the state of a crew that is not blind up to now.
  CrewState& catch_up(std::size_t watcher);
  void look_ahead(std::size_t watcher);
  [[nodiscard]] bool reacts(std::size_t watcher, ActionId id, std::span<const Occurrence> pending);
  bool hear(std::size_t watcher, CrewState& state, ActionId id) const;

  const GameRules& rules_;
  const GuardModel& guards_;
  Work& meter_;
  std::vector<Watch> watches_;
  std::vector<Track> tracks_;
  std::vector<Glide> glides_;
  Tick now_ = 0;
  Tick end_ = 0;
};

}  // namespace skulk::solver::proof

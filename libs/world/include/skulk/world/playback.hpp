#pragma once

#include <compare>
#include <span>
#include <vector>

#include "skulk/level/route.hpp"
#include "skulk/world/world.hpp"

namespace skulk {

/// A distraction going off, or a takedown. Sorted, firings are in the order in which they act.
struct Firing {
  Tick tick = 0;
  DistractionId distraction{};
  std::optional<Vec2> at{};         ///< Where its noise is made, if its use says that.
  std::optional<GuardId> victim{};  ///< Of a takedown, whose `distraction` is none of the level's.

  [[nodiscard]] static Firing takedown(Tick tick, GuardId victim) { return {tick, DistractionId{~0U}, {}, victim}; }
  [[nodiscard]] bool can_change(const Crew& crew) const {
    return victim ? crew.has(*victim) : crew.can_hear(distraction);
  }
  /// Lets it act on a crew, at the state's tick.
  void act_on(const GuardModel& model, CrewId crew, CrewState& state) const;

  friend bool operator==(const Firing&, const Firing&) = default;
  /// One keyframe has one aim and one victim, so within a route those never decide.
  friend std::strong_ordering operator<=>(const Firing& a, const Firing& b) {
    return std::pair(a.tick, a.distraction) <=> std::pair(b.tick, b.distraction);
  }
};

/// What a route sets off, alarms and takedowns included, sorted. Ids that the level does not have are left out.
std::vector<Firing> firings_of(const Level& level, const Route& route);

/// Plays one crew forward in time through known firings. The model must outlive it.
class Playback {
 public:
  Playback(const GuardModel& model, CrewId crew);

  /// Fills `poses` with the crew's next poses, tick after tick from 0. `firings` is sorted, and may span the level.
  void play(std::span<const Firing> firings, std::span<Pose> poses);
  /// The same for a number of ticks, which adds the poses as glides.
  void glide(std::span<const Firing> firings, Tick ticks, std::vector<Glide>& glides);
  /// Plays one tick, and adds what the crew does on the way to it. There is no way to tick 0.
  void sweep(std::span<const Firing> firings, std::vector<Sweep>& sweeps);
  /// Whether one more firing, which is not in the past, would change what the crew does.
  [[nodiscard]] bool reacts_to(Firing firing, std::span<const Firing> firings) const;
  /// The memory that a copy takes besides its own size.
  [[nodiscard]] std::size_t extra_bytes() const { return state_.size() > sizeof(state_) ? state_.size() : 0; }

 private:
  /// Calls `advance(ticks)` for each stretch between firings. Tick 0 must have been played.
  template <class Advance>
  void play_on(std::span<const Firing> firings, Tick ticks, Advance advance);
  /// Lets the firings of the last tick played act. Returns those still to come.
  std::span<const Firing> fire(std::span<const Firing> firings);

  const GuardModel* model_;
  CrewId crew_;
  CrewState state_;  // At the tick before `next_tick_`, whose firings have not acted yet.
  Tick next_tick_ = 0;
};

/// Every guard's pose at one tick.
std::vector<Pose> poses_at(const World& world, std::span<const Firing> firings, Tick tick);

}  // namespace skulk

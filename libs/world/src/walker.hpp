#pragma once

#include "skulk/level/terrain.hpp"
#include "skulk/world/guard_model.hpp"

namespace skulk {

/// Carries one scripted guard from leg to leg. Nothing is worked out between the ends of legs but the pose itself.
class Walker {
 public:
  /// At tick 0.
  Walker(const Level& level, const Terrain& terrain, CrewId crew);
  Walker(const Level& level, const Terrain& terrain, CrewId crew, const CrewState& state);

  void store(CrewState& state) const;
  [[nodiscard]] Pose pose() const { return leg_.pose_after(leg_.elapsed); }

  void hear(DistractionId distraction);
  /// Moves on by at least one tick and at most `most`, without leaving the leg that the first is on.
  Glide glide(Tick most);
  /// Moves on by one tick, leg by leg.
  void sweep(std::vector<Sweep>& sweeps);

 private:
  static constexpr auto kNoStep = StepId{~0U};
  static constexpr Seconds kEndsAtTick{1e-9};

  enum class Phase : std::uint32_t { kStopped, kActing, kTurningToWalk, kWalking };
  /// The leg that a guard is on: one turn, one straight walk or one wait. Times are in ticks.
  struct Leg {
    StepId step = kNoStep;
    Phase phase = Phase::kStopped;
    Pose from;
    Vec2 to;
    Degrees turn;
    Degrees final_facing;
    double duration = 0;
    double elapsed = 0;

    [[nodiscard]] Pose pose_after(double time) const { return glide_from(time, 1).pose(0); }
    [[nodiscard]] Glide glide_from(double time, Tick ticks) const {
      if (duration == 0) return {0, ticks, from};
      const Vec2 velocity = phase == Phase::kWalking ? (to - from.at) / duration : Vec2{};
      return {0, ticks, from, {velocity, {turn.value / duration}}, time};
    }
  };

  enum class Stage : std::uint16_t { kNone, kGoing, kLooking, kReturning, kTurningBack };
  enum class Afterwards : std::uint16_t { kResume, kStand };
  /// A walk to a noise and back. Meanwhile the leg's step is the one that was left.
  struct Errand {
    Pose home;
    DistractionId noise{};
    Stage stage = Stage::kNone;
    Afterwards afterwards = Afterwards::kResume;
  };
  struct LegOfErrand {
    Leg leg;
    Errand errand;
  };
  static_assert(sizeof(LegOfErrand) == 4 * sizeof(StepId) + 12 * sizeof(double),
                "padding would make equal states differ");

  [[nodiscard]] const Step& step() const { return level_.steps[index(leg_.step)]; }
  [[nodiscard]] bool is_on_errand() const { return errand_.stage != Stage::kNone; }
  [[nodiscard]] bool has_ended() const {
    return leg_.phase != Phase::kStopped && leg_.duration <= leg_.elapsed + tolerance_;
  }
  [[nodiscard]] double ticks(Seconds time) const;

  /// Moves past every leg that has ended by now.
  void settle() {
    while (has_ended()) take_next_leg();
  }
  void take_next_leg();
  void finish_leg();
  void begin(StepId id, const Pose& pose);
  void investigate(DistractionId distraction, const Noise& noise, const Pose& pose);
  void go_on_with_errand(const Pose& pose);
  void head_for(const Pose& pose, const Step::Move& move);
  void turn(Phase phase, const Pose& pose, Vec2 to, Degrees facing);
  void walk(const Pose& pose, Vec2 to);
  void stand(const Pose& pose, Seconds time, Degrees spin = {});
  void stop(const Pose& pose);

  const Level& level_;
  const Terrain& terrain_;
  const Guard& guard_;
  Leg leg_;
  Errand errand_;
  double tolerance_ = kEndsAtTick / level_.tick;
};

/// The entry of an `on` for a distraction, or null.
const Reaction* find_reaction(const std::vector<Reaction>& reactions, DistractionId to);

}  // namespace skulk

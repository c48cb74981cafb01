#pragma once

#include "skulk/geometry/tolerances.hpp"
#include "skulk/level/guard_ways.hpp"
#include "skulk/world/guard_model.hpp"

namespace skulk {

/// Carries one scripted guard from segment to segment. Nothing is worked out between the ends of segments but the pose
/// itself.
class Walker {
 public:
  /// At tick 0.
  Walker(const Level& level, const Terrain& terrain, CrewId crew);
  Walker(const Level& level, const Terrain& terrain, CrewId crew, const CrewState& state);

  void store(CrewState& state) const;
  [[nodiscard]] Pose pose() const { return segment_.pose_after(segment_.elapsed); }
  /// During a walk to a noise and back, it is the step that was left.
  [[nodiscard]] std::optional<StepId> step_under_way() const {
    return segment_.step == kNoStep || segment_.phase == Phase::kStopped ? std::nullopt : std::optional(segment_.step);
  }
  [[nodiscard]] std::optional<DistractionId> noise_followed() const {
    return is_investigating() ? std::optional(investigation_.noise) : std::nullopt;
  }

  /// `at` is where its noise is made, if its use says that.
  void hear(DistractionId distraction, std::optional<Vec2> at = {});
  /// It is taken down.
  void fall();
  /// Moves on by at least one tick and at most `most`, without leaving the segment that the first is on.
  Glide glide(Tick most);
  /// Moves on by one tick, segment by segment.
  void sweep(std::vector<Sweep>& sweeps);

 private:
  static constexpr auto kNoStep = StepId{~0U};

  enum class Phase : std::uint32_t { kStopped, kActing, kTurningToWalk, kWalking, kInLink };
  /// The segment that a guard is on: one turn, one straight walk, one wait or one link. Times are in ticks.
  struct MotionSegment {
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

  enum class Progress : std::uint16_t { kNone, kGoing, kLooking, kReturning, kTurningBack };
  enum class Afterwards : std::uint16_t { kResume, kStand };
  /// A walk to a noise and back. Meanwhile the segment's step is the one that was left.
  struct Investigation {
    Pose home;
    Vec2 there;
    DistractionId noise{};
    Progress progress = Progress::kNone;
    Afterwards afterwards = Afterwards::kResume;
  };
  struct InvestigatingSegment {
    MotionSegment segment;
    Investigation investigation;
  };
  static_assert(sizeof(InvestigatingSegment) == 4 * sizeof(StepId) + 14 * sizeof(double),
                "padding would make equal states differ");

  [[nodiscard]] const Step& step() const { return level_.steps[index(segment_.step)]; }
  [[nodiscard]] bool is_investigating() const { return investigation_.progress != Progress::kNone; }
  [[nodiscard]] bool is_down() const { return segment_.phase == Phase::kStopped && ways().is_nowhere(segment_.to); }
  [[nodiscard]] bool has_ended() const {
    return segment_.phase != Phase::kStopped && segment_.duration <= segment_.elapsed + tolerance_;
  }
  [[nodiscard]] double speed() const { return is_investigating() ? guard_.speed : step().speed.value_or(guard_.speed); }
  [[nodiscard]] GuardWays ways() const { return {level_, terrain_}; }
  [[nodiscard]] double ticks(Seconds time) const;

  /// Moves past every segment that has ended by now.
  void settle() {
    while (has_ended()) take_next_segment();
  }
  void take_next_segment();
  void finish_segment();
  void begin(StepId id, const Pose& pose);
  void investigate(DistractionId distraction, const Noise& noise, const Pose& pose);
  void go_on_investigating(const Pose& pose);
  void head_for(const Pose& pose, const Step::Move& move);
  void turn(Phase phase, const Pose& pose, Vec2 to, Degrees facing);
  void walk(const Pose& pose, Vec2 to);
  void stand(const Pose& pose, Seconds time, Degrees spin = {});
  void stop(const Pose& pose);

  const Level& level_;
  const Terrain& terrain_;
  const Guard& guard_;
  MotionSegment segment_;
  Investigation investigation_;
  double tolerance_ = Seconds{tolerance::kEndsAtTick} / level_.tick;  // In ticks.
};

/// The entry of an `on` for a distraction, or null.
const Reaction* find_reaction(const std::vector<Reaction>& reactions, DistractionId to);

}  // namespace skulk

#pragma once

#include "skulk/ai/force.hpp"
#include "skulk/ai/navigator.hpp"

// What a state is made of. None of it has padding, which would make equal states differ.
namespace skulk::ai {

/// A time in steps, or a moment in steps since the start. A step is a tick, or part of a long one.
using StepCount = std::int32_t;
/// A bool that leaves no padding.
using Flag = std::uint32_t;

struct Walk {
  Vec2 goal;    ///< As it was asked for.
  Vec2 target;  ///< The nearest place to it where there is room to stand.
  std::array<Navigator::BendId, 7> bends{};
  std::uint32_t next = 0;
  std::uint32_t count = 0;  ///< Of `bends`. If they are all used, more may follow.
  float least_left = 0;     ///< The shortest that the rest of its way has been.
  StepCount stalled = 0;    ///< Steps since then.
  StepCount squeezing = 0;  ///< Steps in which it still brushes past other guards.
  Flag is_planned = 0;
  Flag has_arrived = 0;
};

/// What the tree last asked of the body.
struct MoveRequest {
  enum class Gait : std::uint32_t { kStand, kTurn, kWalk, kRun, kHoldPost };

  Degrees facing;
  float within = 0;
  Gait gait = Gait::kStand;
};

struct HeardSound {
  Vec2 at;
  float loudness = 0;  ///< 0 if there is no sound.
  std::uint32_t kind = 0;
};

struct Orders {
  Vec2 place;  ///< Where to be when the points are done.
  Degrees facing;
  std::uint64_t points = 0;  ///< A bit for each of the room's that is still to do.
  Order kind = Order::kNone;
  AreaId area{};
  StepCount given = 0;
  StepCount expires = 0;  ///< After this, nobody waits for anybody.
  DoorwayId door{};
  std::uint32_t point = 0;  ///< The one being walked to.
  Flag is_new = 0;
  Flag is_done = 0;
};

struct Mind {
  Pose pose;
  Walk walk;
  MoveRequest request;
  std::array<HeardSound, kSoundKinds> ringing{};  ///< Since it last thought.
  HeardSound lead;                                ///< The sound that it chose.
  Orders orders;
  Vec2 last_seen;
  Suspicion suspicion;
  Flag sees_intruder = 0;
  Member leader{};
  Flag is_searcher = 0;  ///< Its tree takes orders.
  StepCount trapped_until = 0;
  StepCount wary_until = 0;  ///< It springs no trap before this.

  static constexpr StepCount kForGood = std::numeric_limits<StepCount>::max();
  [[nodiscard]] bool is_down() const { return trapped_until == kForGood; }
};
static_assert(sizeof(Mind) == 24 + 88 + 16 + 4 * 24 + 64 + 16 + 12 + 5 * 4);

/// What one guard knows of one room.
struct RoomMemory {
  StepCount searched = 0;  ///< When a squad last set out for it.
  float noise = 0;         ///< The weight that sounds have added since.
};

}  // namespace skulk::ai

#pragma once

#include <memory>

#include "wave/cone_batches.hpp"
#include "wave/front.hpp"

namespace skulk::solver {

/// An inner wave at one tick.
struct Snapshot {
  struct Sheet {
    FactSet facts = 0;
    PackedPlane plane;
    std::vector<HoldClock> clocks;
  };

  Tick tick = 0;
  std::vector<Sheet> sheets;
};

/// Exactly these actions are taken for the guards to hear. Sorted.
using Plan = std::vector<Occurrence>;

/// The lattice points where an unseen player who keeps to a plan can surely be, carried forward tick by tick.
class InnerWave {
 public:
  enum class Status { kRunning, kArrived, kDied, kOutOfMemory };

  /// The raster must outlive it.
  InnerWave(const RasterLevel& raster, Plan plan);
  /// Goes on from the part of a snapshot that is in `window`.
  InnerWave(const RasterLevel& raster, Plan plan, const Snapshot& from, const TileRect& window);

  /// Runs until `last_tick` at the latest, for about `budget` of work. Returns the work done.
  Work run(Tick last_tick, Work budget);

  [[nodiscard]] Status status() const { return status_; }
  [[nodiscard]] Tick tick() const { return tick_; }
  [[nodiscard]] const Plan& plan() const { return plan_; }
  /// By action, the ticks so far at which the wave has been within its reach.
  [[nodiscard]] const std::vector<std::vector<Tick>>& chances() const { return chances_; }
  [[nodiscard]] Snapshot snapshot() const;

 private:
  struct Sheet : Front {
    using Front::Front;
    FactSet facts = 0;
  };

  InnerWave(const RasterLevel& raster, Plan plan, Tick now);

  void step();
  void act();
  void count_holds();
  void follow_plan();
  void note_chances();
  void avoid_forced_actions();
  /// Null if there is no memory for a new one.
  Sheet* find_or_add(FactSet facts);

  const RasterLevel& raster_;
  const Rules& rules_;
  Plan plan_;
  ConeBatches cones_;
  std::vector<std::unique_ptr<Sheet>> sheets_;
  std::vector<std::vector<Tick>> chances_;
  Tick tick_ = 0;
  Status status_ = Status::kRunning;
  Work work_ = 0;
};

}  // namespace skulk::solver

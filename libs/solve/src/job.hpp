#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "skulk/solve/solve.hpp"

namespace skulk::solver {

/// Counted effort, in steps that each take about a nanosecond. Sharing it, not time, keeps answers the same everywhere.
using Work = std::int64_t;
inline constexpr Work kMicrosecond = 1'000;
inline constexpr Work kMillisecond = 1'000'000;

/// A job gives up rather than hold more than this.
inline constexpr std::size_t kJobBytes = std::size_t{256} << 20;

/// A set of objectives, one bit each.
using ObjectiveSet = std::uint32_t;
inline ObjectiveSet only(ObjectiveId objective) { return ObjectiveSet{1} << index(objective); }
inline ObjectiveSet all_objectives(const Level& level) {
  return static_cast<ObjectiveSet>((std::uint64_t{1} << level.objectives.size()) - 1);
}

/// One way to look for a route or a proof, which can be paused.
class Job {
 public:
  Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  virtual ~Job() = default;

  /// Does about `budget` of work, and adds what it did to the meter that it was made with.
  virtual void run(Work budget) = 0;
  [[nodiscard]] virtual bool finished() const = 0;
};

}  // namespace skulk::solver

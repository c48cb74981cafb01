#pragma once

#include <cstddef>
#include <cstdint>

namespace skulk::planning {

/// Counted effort, in steps that each take about a nanosecond. Sharing it, not time, keeps answers the same everywhere.
using Work = std::int64_t;
inline constexpr Work kMicrosecond = 1'000;
inline constexpr Work kMillisecond = 1'000'000;

/// A search gives up rather than hold more than this.
inline constexpr std::size_t kJobBytes = std::size_t{256} << 20;

}  // namespace skulk::planning

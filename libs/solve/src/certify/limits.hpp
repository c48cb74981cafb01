#pragma once

#include <cstddef>

// None of these can make the second prover confirm what is false.
namespace skulk::solver::certify {

/// It gives up when its branches need more than this.
inline constexpr std::size_t kBranchBytes = std::size_t{90} << 20;
/// Beyond these it forgets visits and cones, which only costs time.
inline constexpr std::size_t kVisitBytes = std::size_t{40} << 20;
inline constexpr std::size_t kSightBytes = std::size_t{20} << 20;
/// It keeps the floor for this many sets of closed gates.
inline constexpr std::size_t kMostFloors = 64;
/// What an entry of a map costs besides its cells, roughly.
inline constexpr std::size_t kNodeBytes = 256;

/// The runs of cells that it handles between two calls of `keep_going`. To draw one counts as handling several.
inline constexpr std::size_t kRunsBetweenAsking = 100'000;
inline constexpr std::size_t kRunsPerDrawn = 20;

/// How many times it halves the certificate's cells before it disagrees.
inline constexpr int kRefinements = 2;
/// At least this many periods pass between the ticks at which all branches are compared with earlier visits.
inline constexpr int kPeriodsInEpoch = 24;
/// A crew that stands still after this many ticks keeps a post.
inline constexpr int kTicksToTakePost = 256;

}  // namespace skulk::solver::certify

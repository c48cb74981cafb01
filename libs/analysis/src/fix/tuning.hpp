#pragma once

#include "skulk/analysis/fix.hpp"
#include "time_keeper.hpp"

/// How `find_fixes` searches, and what it calls small. Amounts of work are for its first pass.
namespace skulk::fixing::tuning {

using analysis::kMillisecond;
using analysis::Work;

/// What a person needs. More makes edits larger.
inline constexpr Leeway kPlayable{0.2, Seconds{0.3}, 0.05};

struct Pass {
  Leeway leeway;
  double effort = 1;  ///< Multiplies the work of each search.
  Work most = 0;      ///< It is given up after this much work in all.
};
/// Each is made only if those before it found nothing. Some places are tight whatever is edited, and then an edit with
/// little leeway is better than none.
inline constexpr std::array kPasses{Pass{kPlayable, 1, 2'200 * kMillisecond},
                                    Pass{{0.1, Seconds{0.1}, 0}, 1.5, 1'800 * kMillisecond},
                                    Pass{{}, 2, 4'000 * kMillisecond}, Pass{kPlayable, 6, 30'000 * kMillisecond},
                                    Pass{{}, 30, 1'000'000 * kMillisecond}};
/// If a late player would fail on a fix's route, others are looked for that leave so many times the room.
inline constexpr std::array kMoreLateness{1.0, 2.0, 4.0};

// Work

/// For a route past the few guards that an edit is about.
inline constexpr Work kLocalWork = 6 * kMillisecond;
/// For a route through the whole level.
inline constexpr Work kWholeWork = 40 * kMillisecond;
/// A level has that much again for each so many guards.
inline constexpr double kGuardsPerWork = 15;
/// A search whose failure would put the blame on something has so many times the work.
inline constexpr Work kPatience = 3;
/// For a proof that an edit closes a way.
inline constexpr Work kProofWork = 400 * kMillisecond;
/// For each intent of the level as it is.
inline constexpr Work kFirstCheckWork = 1'000 * kMillisecond;
/// Once an edit will do for a blocker, a smaller one is looked for until this much work is done.
inline constexpr Work kWorkForSmaller = 300 * kMillisecond;
/// Once there is one fix, others are looked for until this much more work is done.
inline constexpr Work kWorkForOthers = 2'500 * kMillisecond;
/// A quick search begins nothing new after this much.
inline constexpr Work kQuickWork = 400 * kMillisecond;
/// Edits that take long to check are checked so many at a time, whatever the number of threads.
inline constexpr std::size_t kAbreast = 2;

// Breadth

/// A guard who stops the player only with the help of others is tried with so many of its neighbours.
inline constexpr std::size_t kNeighbours = 3;
/// Of a guard's waypoints and of the noises, so many of the nearest are changed.
inline constexpr std::size_t kNearestChanged = 3;
/// A guard is turned only to where it sees at least this share of the floor that it saw.
inline constexpr double kLeastView = 0.2;
/// To close a way, so many of the guards nearest to it are changed.
inline constexpr std::size_t kGuardsTightened = 8;
/// And a new guard is tried at so many places.
inline constexpr std::size_t kNewPosts = 12;
/// So many routes that should not win are kept, to rule edits out without a search.
inline constexpr std::size_t kMostUnwanted = 12;
/// An edit that meets one intent and not another is taken further, to at most so many intents.
inline constexpr int kMostIntentsMended = 3;
/// So many of those are kept for each.
inline constexpr std::size_t kMostHalfFixes = 3;
/// They are taken further once so many have been passed over.
inline constexpr std::size_t kMostPassedOver = 12;

// Sizes. Halving a range, an angle or a speed counts for about 0.5, and each of these is what counts for 1.

inline constexpr Degrees kWholeTurn{150};
inline constexpr double kWholeMove = 3;  // Metres.
inline constexpr Seconds kWholeWait{10};
/// As a share of the time limit.
inline constexpr double kWholeClock = 2;
/// Square metres.
inline constexpr double kWholeCover = 15;
/// Any edit counts for this much besides, so that one change comes before two.
inline constexpr double kPerEdit = 0.1;
/// And one that adds something, or moves a noise, for this much more.
inline constexpr double kPerAddition = 0.6;
/// A fix no larger than this is listed at once, before other ways to mend the level have been looked at.
inline constexpr double kSmallFix = 0.6;

}  // namespace skulk::fixing::tuning

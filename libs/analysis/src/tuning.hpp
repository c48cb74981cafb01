#pragma once

#include "time_keeper.hpp"

/// How much an analysis does. More work narrows a bound or settles a finding, and takes longer; what is said is true
/// either way. Amounts of work are for a small level at an effort of 1.
namespace skulk::analysis::tuning {

// Questions to the solver

/// For the verdict.
inline constexpr Work kVerdictWork = 10'000 * kMillisecond;
/// If the verdict takes more than this, every later question gets more in proportion.
inline constexpr double kUsualWork = 3 * kMillisecond;
/// But at most so many times as much.
inline constexpr double kMostScale = 20;
/// For the fastest route and its bound.
inline constexpr Work kFastestWork = 100 * kMillisecond;
/// For whether a distraction is needed.
inline constexpr Work kNeedWork = 1500 * kMillisecond;
/// For the times at which it can be used.
inline constexpr Work kTimingWork = 90 * kMillisecond;
/// So many round times are tried.
inline constexpr int kMostTimings = 50;
/// For whether a place can be reached.
inline constexpr Work kReachWork = 20 * kMillisecond;
/// For one step of the search for a slack.
inline constexpr Work kSlackProbeWork = 25 * kMillisecond;
/// Each step halves what is unknown, if it is decided.
inline constexpr int kSlackProbes = 9;
/// The same for how late a player may be.
inline constexpr Work kLatenessProbeWork = 8 * kMillisecond;
/// And so many steps of that.
inline constexpr int kLatenessProbes = 6;
/// In the solver's rounds: each question about a cause has this at first, so that a hard one cannot use up the time.
inline constexpr int kFirstRounds = 64;
/// Those left open are asked again with more, up to this.
inline constexpr int kMostRounds = 1 << 14;
/// A question about a lock has so many, and is not asked again.
inline constexpr int kSnagRounds = 1 << 9;
/// For each try at a smaller change that would do. More comes nearer to the least, and keeps a designer waiting.
inline constexpr int kRefiningRounds = 1 << 6;
/// To tell a lock from the clock, the player is given at least so many ticks more.
inline constexpr Tick kPatience = 3'000;

// Orders and dead ends

/// For whether two steps can be done the other way round.
inline constexpr Work kOrderWork = 150 * kMillisecond;
/// So many pairs are asked about.
inline constexpr int kMostOrdersAsked = 200;
/// But no more once so many have stayed undecided.
inline constexpr int kMostOrdersLeftOpen = 8;
/// For a route into what may be a dead end, and for whether there is one out of it.
inline constexpr Work kDeadEndWork = 200 * kMillisecond;
/// Each such action is also tried after each of so many others.
inline constexpr std::size_t kMostGamblesFollowed = 8;
/// A switch with at most so many uses is tried until it has none.
inline constexpr int kMostUsesSpent = 8;
/// A player who would be seen on coming out of a link waits this long, and tries again.
inline constexpr Seconds kPauseAtLink{0.5};
/// At most so many times.
inline constexpr int kMostPausesAtLink = 30;
/// A player who cannot stay unseen for this long has been caught, and is not in a dead end.
inline constexpr Seconds kSoonCaught{5};

// The player's moves

/// For each try at a change to the moves that would do, in the solver's rounds.
inline constexpr int kHindranceRounds = 1 << 6;
/// And for each try at a smaller one, which tends to be a close call.
inline constexpr int kSmallerHindranceRounds = 24;
/// Its range is halved so many times.
inline constexpr int kHindranceHalvings = 5;
/// For whether the level can be won with less of an ability.
inline constexpr Work kAbilityWork = 150 * kMillisecond;
/// No more counts are asked about once so many have stayed undecided.
inline constexpr int kMostCountsLeftOpen = 3;
/// For whether a guard can be taken down.
inline constexpr Work kQuarryWork = 30 * kMillisecond;
/// For a route that needs a throw.
inline constexpr Work kThrowWork = 20 * kMillisecond;
/// To make a throw needed, the time limit is cut to this share of a route that does without.
inline constexpr double kHurry = 0.9;
/// At most so many times.
inline constexpr int kMostHurries = 4;
/// For the map of throws, the floor is cut into about so many squares.
inline constexpr double kThrowSquares = 60;
/// The solver is asked for a throw from so many of them.
inline constexpr int kThrowProbes = 40;
/// Each time with this much work.
inline constexpr Work kThrowProbeWork = 5 * kMillisecond;
/// But not from a square of which this share is marked already.
inline constexpr double kMarkedEnough = 0.6;
/// So many of the routes that other searches found are flooded for throws.
inline constexpr std::size_t kMostThrowersFlooded = 6;
/// A route is put off by up to this long if it can be, which gives the player time to get to other places.
inline constexpr Seconds kLongestPostponement{12};
/// A player who throws from another place may arrive this much later.
inline constexpr Seconds kLongestDetour{10};

// Sampled routes

/// Routes are sampled so many to a job. Smaller batches share better among threads, and each builds a mesh.
inline constexpr std::size_t kBatch = 50;
/// So many are shared among the guards, to see which matter.
inline constexpr std::size_t kSamplesForGuards = 600;
/// A guard that stops none of so many is said never to have mattered.
inline constexpr int kEnoughToTell = 8;
/// Only so many of the largest obstacles tell strategies apart. More make more strategies, which differ less.
inline constexpr std::size_t kMostObstacles = 10;
/// A strategy is described by at most so many of them.
inline constexpr std::size_t kMostPassages = 3;
/// So many strategies have their risk measured.
inline constexpr std::size_t kMostStrategiesRated = 24;
/// Each on so many of its routes.
inline constexpr std::size_t kMostRoutesRated = 5;
/// A look this long before or after the player is there is a near miss.
inline constexpr Seconds kNearMiss{0.5};

// Maps

/// A map has about so many cells of floor. More show finer detail, and every flood takes longer.
inline constexpr double kUsualNodes = 4'000;
/// A large level may have up to this many.
inline constexpr double kMostNodes = 40'000;
/// And a long one fewer, so that cells times spans of time stay below this.
inline constexpr double kMostNodeSpans = 4e6;
/// The most cells, with those that are off the floor.
inline constexpr double kMostCells = 500'000;
/// So many strategies are flooded. Each marks more of the ground that wins.
inline constexpr std::size_t kMostStrategiesFlooded = 4;
/// One with a smaller share of the routes is flooded only if it uses other distractions.
inline constexpr double kCommonShare = 0.03;
/// So many late uses are flooded too.
inline constexpr std::size_t kMostLateUsesFlooded = 2;
/// With no route, so many futures are flooded.
inline constexpr std::size_t kMostSpreads = 5;
/// For the waves of a page's other replays, together. With more, a large level's page has more of them, and is later.
inline constexpr Work kReplayWavesWork = 4'000 * kMillisecond;
/// A gate is the narrowest of so many directions.
inline constexpr int kGateDirections = 12;
/// Gates are looked for along so many strategies.
inline constexpr std::size_t kStrategiesSurveyed = 3;
/// The way must be so many times as wide both before a choke point and after it.
inline constexpr double kOpening = 1.8;
/// At least this share of the routes must go through it.
inline constexpr double kLeastChokeShare = 0.5;
/// At most so many are listed.
inline constexpr std::size_t kMostChokePoints = 8;

}  // namespace skulk::analysis::tuning

#pragma once

#include <array>

#include "job.hpp"
#include "skulk/planning/exposure.hpp"

#include <cstdio>
#include <cstdlib>
#define KNOB(name, value) ([] { static const double v = getenv(#name) ? atof(getenv(#name)) : (value); return v; }())

/// The values that the solver was tuned to. None can make an answer wrong: they decide how soon it comes, which route
/// is found first, and what is left undecided. The names of amounts of work are in `work.hpp`.
namespace skulk::solver::tuning {

// Sharing the work between routes and proofs

/// The route search has this much work before a thread is started, since many levels need less than that costs.
inline constexpr Work kBeforeThreads = 400 * kMicrosecond;
/// On one thread it has this much before any proof is tried. More favours levels that have a route.
inline constexpr Work kBeforeProofs = 2 * kMillisecond;
/// A search that gets nearer by fewer ticks than this is only edging up to the same cone.
inline constexpr Tick kLeastGain = 16;
/// The work that one real gain earns the route search before proofs are owed any.
inline constexpr Work kMostPerGain = kMillisecond / 2;
/// Once that search is stuck, proofs get double work until they are this far ahead.
inline constexpr Work kProofsLead = 100 * kMillisecond;
/// The most that is paid in one round. More is quicker to catch up, and slower to notice a timeout.
inline constexpr Work kMostProofInRound = 16 * kMillisecond;
/// The caller is asked between rounds. Short ones stop sooner, and long ones wait less for the other thread.
inline constexpr Work kShortestRound = 250 * kMicrosecond;
/// Rounds grow to this.
inline constexpr Work kLongestRound = 4 * kMillisecond;
/// One job's turn. Short ones are fairer, and long ones spend less on refilling the cache.
inline constexpr Work kShortestTurn = 50 * kMicrosecond;
/// Turns grow to this.
inline constexpr Work kLongestTurn = 2 * kMillisecond;
/// The search for how far a player can get gives up after this much work with no gain.
inline constexpr Work kFootholdPatience = 10 * kMillisecond;

// The scout

/// It gives up after this. More solves more levels at once, and delays all the others.
inline constexpr Work kScoutWork = 800 * kMicrosecond;
/// It is not tried with more crews times spans than this, since one of its runs cannot be paused.
inline constexpr std::int64_t kScoutCrewSpans = 50'000;
/// The ticks of delay that it accepts to get one stride nearer. More is quicker, and finds later routes.
inline constexpr float kScoutGreed = 3;
/// A run that was seen is put off by at least this. Less finds narrower gaps, and takes more tries.
inline constexpr Seconds kRetry{0.4};
/// One run is tried at most this often.
inline constexpr int kMostTries = 32;
/// In retries: the time between two uses that it tries.
inline constexpr int kBetweenVisits = 6;
/// In retries: how long it would sooner wait than step aside.
inline constexpr int kDodgePenalty = 40;
/// How far it steps aside, at a run.
inline constexpr Seconds kDodge{1.5};
/// Subgoals take turns by fewest setbacks. A failed run is one, or this many once a distraction is being tried.
inline constexpr int kSetbacksOnceErrandIsOut = 6;
/// A subgoal that has been reached counts as so many more, so that what follows it gets a turn.
inline constexpr int kSetbacksPerVisit = 10;
/// After so many it also tries stepping aside, which adds nodes.
inline constexpr int kSetbacksBeforeDodging = 6;
/// At most so many nodes are added for that.
inline constexpr std::size_t kMostDodges = 32;

// Roadmaps

/// The coarsest has at least about this many nodes. Fewer are quicker, and miss more hiding places.
inline constexpr double kFewestNodes = 150;
/// And at most this many.
inline constexpr double kMostFirstNodes = 20'000;
/// No finer one is made past this many, for memory.
inline constexpr double kMostRoadmapNodes = 600'000;
/// Each node is linked to all within a stride, so a stride that spans more nodes than this is taken as shorter.
inline constexpr double kMostNodesPerStride = 6;
/// Nodes along walls are thinned to this many in one cell of the lattice.
inline constexpr std::ptrdiff_t kMostInCell = 12;
/// A finer one is begun when the coarser ones have had this much work for each node that it would have.
inline constexpr double kHeadStartPerNode = 2 * kMicrosecond;
/// In quarters: the ticks of delay that a search accepts to get one tick nearer. More is quicker, and arrives later.
inline constexpr int kGreedOnRoadmap = 8;
/// The same for searches that cut corners, which are for levels with no time to lose.
inline constexpr int kGreedAtAnyAngle = 5;
/// The same for the fastest route. This is plain A*.
inline constexpr int kGreedForFastest = 4;
/// Corners are cut only on so many of the coarsest.
inline constexpr int kAnyAngleRoadmaps = 3;
/// Those searches wait this many times as long to begin.
inline constexpr int kAnyAngleDelay = 8;
/// They and the inner waves also wait for this much, which is enough for most levels.
inline constexpr Work kFallbackHeadStart = 2 * kMillisecond;
/// In ticks. A longer cut across corners is slow to test, and is seldom unseen.
inline constexpr Tick kLongestShortcut = 4 * kSpan;
/// Layers that got within this much running of each other are rivals. Less takes edging forward for progress.
inline constexpr Seconds kBand{2};
/// How long it takes to run across a room. A wider one gives each layer a longer trial.
inline constexpr Seconds kRoomWidth{4};
/// Fewer steps before the next choice of layer are fairer, and more are cheaper.
inline constexpr int kStepsPerTurn = 32;
/// So many links into a forced action's area are tried at one tick. Each makes a future.
inline constexpr std::size_t kMostWaysIn = 4;
/// A search that holds this much gives up its less hopeful layers.
inline constexpr std::size_t kSearchBytes = std::size_t{12} << 20;
/// Past this much memory, a step counts double.
inline constexpr std::size_t kCacheBytes = 1 << 19;
/// So many estimates of the time left are remembered.
inline constexpr std::size_t kMostRemaindersKept = 1 << 20;
/// An inner wave queues at most so many plans of uses.
inline constexpr std::size_t kMostPlans = 1 << 18;

// Polishing a route

/// A short cut is given up after so many keyframes in a row that it cannot reach. More is tauter, and slower.
inline constexpr int kPolishPatience = 6;
/// Later passes seldom gain anything.
inline constexpr int kPolishPasses = 4;
/// Nobody stops for less than this; they walk a little slower.
inline constexpr Seconds kShortestWait{0.35};

// Waves

/// The coarsest grid has at most so many cells, even if they are then wider than the player.
inline constexpr double kMostFirstCells = 0x1p22;
/// No finer one is made past this many, for memory.
inline constexpr double kMostCells = 0x1p27;
/// In cells. A longer tether loses less speed to rounding, and costs more to pull.
inline constexpr int kShortestTether = 16;
/// The kernels allow up to 62.
inline constexpr int kLongestTether = 60;
/// Firings within this long share a branch. Longer makes fewer branches, whose guards see less.
inline constexpr Seconds kLongBundle{0.8};
/// The same, for a second try.
inline constexpr Seconds kShortBundle{0.2};
/// A crew with more states than this in one branch is taken as blind, since they are slow to play.
inline constexpr std::size_t kMostStates = 128;
/// Larger counts of uses are relaxed. Each that is counted multiplies the branches.
inline constexpr int kMostCountedUses = 6;
/// The cheapest games count only so many entries of a forced action.
inline constexpr int kFewEntries = 2;
/// Merging bundles and dropping far tiles more often keeps fewer branches, and costs more.
inline constexpr Tick kTicksBetweenTidying = 8;
/// Cones are drawn so many looks ahead. More shares better among threads, and draws more that is not needed.
inline constexpr std::size_t kMostLooks = 16;
/// But no more than fit in this.
inline constexpr std::size_t kBatchBytes = std::size_t{16} << 20;
/// And one crew's should still be in the cache when the wave comes to them.
inline constexpr std::size_t kCrewBatchBytes = std::size_t{512} << 10;
/// Fewer than this are not worth handing to another thread.
inline constexpr std::size_t kBranchesPerTask = 8;
/// Nor are fewer cones than this.
inline constexpr std::size_t kStampsPerTask = 8;
/// When all provers together hold this much, those that hold most give up.
inline constexpr std::size_t kProverBytes = std::size_t{128} << 20;

inline constexpr std::size_t kNodesWorthKeeping = 20'000;
inline constexpr std::size_t kTilesWorthKeeping = 512;
inline constexpr int kMostDoublings = 4;
inline constexpr std::array kCloseMargins{0.1, 0.05, 0.02, 0.01};
inline constexpr std::array kWideMargins{0.25};
inline constexpr int kTurnsToFindTightPlace = 200;
inline constexpr int kRimSamples = 48;
inline constexpr Degrees kHuggingTurn{31};
inline constexpr std::size_t kMostDrifts = 24;
inline constexpr Tick kTicksToTakePost = 256;
inline constexpr std::size_t kVisitedBytes = std::size_t{12} << 20;
inline constexpr std::size_t kOpenBytes = std::size_t{48} << 20;
inline constexpr std::size_t kWaveBytes = std::size_t{96} << 20;
inline constexpr double kConeBytes = 8 << 20;
inline constexpr double kMostCones = 4096;
inline constexpr double kBlockersKeptFor = 0.1;
inline constexpr std::size_t kMostDetours = 3;
inline constexpr int kPeriodsInEpoch = 24;
inline constexpr int kMostRepeats = 64;
inline constexpr std::size_t kForksBeforeAiming = 256;
inline constexpr std::size_t kOpenPerBatched = 8;
inline constexpr std::size_t kMostInBatch = 16;
inline constexpr Work kCoreTrial = 3 * kMillisecond;
inline constexpr std::size_t kMostOpenCores = 5;
inline constexpr std::size_t kMostCandidates = 1 << 14;

// Provers, from the game that is quickest to play to the true one

/// A prover begins once the others have had `head_start`, and its work is charged `weight` times over.
struct Share {
  Work head_start = 0;
  double weight = 1;
};

/// No forks, but each player must do the objectives.
inline constexpr Share kTrackedHolds{5 * kMillisecond, 2};
/// Everything is forked, in long bundles.
inline constexpr Share kLongBundles{5 * kMillisecond, 2};
/// The same in short ones.
inline constexpr Share kShortBundles{30 * kMillisecond, 2};
/// The same with no bundles.
inline constexpr Share kTrueGame{60 * kMillisecond, 3};
/// Only one action is forked. The weight is for each that could be.
inline constexpr Share kOneFork{40 * kMillisecond, 2};
/// Only the nearest crews look. On a crowded level this begins at once.
inline constexpr Share kFewGuards{20 * kMillisecond, 2};
/// The same with forks. Its head start is on top of that.
inline constexpr Share kFewGuardsForked{10 * kMillisecond, 4};
/// How many of the nearest crews.
inline constexpr std::array<std::size_t, 3> kFewCrews{1, 4, 16};
/// With guards who look between ticks, each is cut into so many. More catch briefer glimpses, and cost more.
inline constexpr std::array<Tick, 3> kTickParts{4, 16, 64};

}  // namespace skulk::solver::tuning

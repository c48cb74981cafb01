#pragma once

#include <array>

#include "scheduler.hpp"
#include "skulk/planning/exposure.hpp"

/// The values that the solver was tuned to. None can make an answer wrong: they decide how soon it comes, which route
/// is found first, and what is left undecided. The names of amounts of work are in `work.hpp`.
namespace skulk::solver::tuning {

// Sharing the work between routes and proofs

/// The route search has this much work before a thread is started, since many levels need less than that costs.
inline constexpr Work kBeforeThreads = 400 * kMicrosecond;
/// On one thread it has this much before any proof is tried. More favours levels that have a route.
inline constexpr Work kBeforeProofs = 1500 * kMicrosecond;
/// A search that gets nearer by fewer ticks than this is only edging up to the same cone.
inline constexpr Tick kLeastGain = 16;
/// The work that one real gain earns the route search before proofs are owed any.
inline constexpr Work kMostPerGain = kMillisecond / 2;
/// Once that search is stuck, proofs get this many times its work. Most proofs come at once or never.
inline constexpr Work kProofsFirstShare = 3;
/// That lasts until it has had this much.
inline constexpr Work kProofsLead = 25 * kMillisecond;
/// Then it gets this many times theirs.
inline constexpr Work kRoutesLaterShare = 2;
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
/// Each node is connected to all within a stride, so a stride that spans more nodes than this is taken as shorter.
inline constexpr double kMostNodesPerStride = 6;
/// Nodes along walls are thinned to this many in one cell of the lattice.
inline constexpr std::ptrdiff_t kMostInCell = 12;
/// A finer one is begun when the coarser ones have had this much work for each node that it would have.
inline constexpr double kHeadStartPerNode = 2 * kMicrosecond;
/// In quarters: the ticks of delay that a search accepts to get one tick nearer. More is quicker, and arrives later.
inline constexpr int kGreedOnRoadmap = 8;
/// The same for improving a route.
inline constexpr int kGreedToImprove = 5;
/// The same for the fastest route. This is plain A*.
inline constexpr int kGreedForFastest = 4;
/// The inner waves wait for this much, which is enough for most levels.
inline constexpr Work kFallbackHeadStart = 2 * kMillisecond;
/// Their work is charged this many times over, unless the fastest route is wanted. Few levels need them.
inline constexpr double kInnerWaveWeight = 6;
/// A roadmap with no more nodes than this is kept for later searches.
inline constexpr std::size_t kNodesWorthKeeping = 20'000;
/// Nodes on the rim of a disc that must be held, if its radius is the spacing. More find smaller safe places.
inline constexpr double kHoldRimNodes = 40;
/// A hold that drifts across its disc is tried to at most so many nodes.
inline constexpr std::size_t kMostDrifts = 24;
/// So many nodes at most line one side of a gate.
inline constexpr double kMostAlongGate = 256;
/// A rim is tested against posted guards at so many points. More find thinner slivers.
inline constexpr int kRimSamples = 48;
/// A corner is hugged in turns of at most this. Less keeps closer to it, and takes more nodes.
inline constexpr Degrees kHuggingTurn{31};
/// Nodes round a camera are this far apart. Less finds briefer chances to cross its cone, and takes more nodes.
inline constexpr Degrees kDuckingTurn{7.5};
/// A crew that is at rest after so many ticks keeps a post.
inline constexpr Tick kTicksToTakePost = 256;
/// The time between tries of an edge that is seen doubles so often. More skips more gaps, and wastes less.
inline constexpr int kMostDoublings = 4;
/// In ticks. A longer cut across corners is slow to test, and is seldom unseen.
inline constexpr Tick kLongestShortcut = 4 * kSpan;

// Layers

/// Layers that got within this much running of each other are rivals. Less takes edging forward for progress.
inline constexpr Seconds kBand{2};
/// How long it takes to run across a room. A wider one gives each layer a longer trial.
inline constexpr Seconds kRoomWidth{4};
/// A trial is this many steps for each node of a room. More gives up fewer good layers, and tries fewer.
inline constexpr double kStepsPerRoomNode = 2;
/// A layer has been stuck for this many trials when its first errand is tried.
inline constexpr double kTrialsBeforeErrand = 0.5;
/// A chance that begins no layer counts for this many.
inline constexpr double kTrialsPerIdleChance = 0.02;
/// What is far behind, or moves nobody who is in the way, comes due at most this many times as slowly.
inline constexpr double kSlowest = 8;
/// The share of its steps so far that still counts against a layer when it gets nearer.
inline constexpr double kWasteKept = 0.2;
/// Later takings of one errand share a cohort, or an alarm with no end of uses would have all the work.
inline constexpr int kTimesToldApart = 2;
/// The crews that watch so many edges beyond a layer's front are in its way.
inline constexpr std::size_t kEdgesAhead = 4;
/// Fewer steps before the next choice of layer are fairer, and more are cheaper.
inline constexpr int kStepsPerTurn = 32;
/// So many edges into a forced action's area are tried at one tick. Each makes a future.
inline constexpr std::size_t kMostWaysIn = 4;
/// A search that holds this much gives up its less hopeful layers.
inline constexpr std::size_t kSearchBytes = std::size_t{6} << 20;
/// The same for a search past a few crews, of which there are many.
inline constexpr std::size_t kCoreSearchBytes = std::size_t{1} << 20;
/// If its best few layers need more it may have this many times as much, and then gives up.
inline constexpr std::size_t kMostSearchGrowth = 3;
/// Each node of its roadmap adds this to what it may hold.
inline constexpr std::size_t kSearchBytesPerNode = 32;
/// For each time that this goes into the time limit.
inline constexpr Tick kTicksPerNodeBytes = 512;
/// Past this much memory, a step counts half as much again.
inline constexpr std::size_t kCacheBytes = 1 << 19;
/// So many estimates of the time left are remembered.
inline constexpr std::size_t kMostRemaindersKept = 1 << 20;
/// What a relaxed plan counts for going back on a way that leads only forward. More shuns one-way links for longer.
inline constexpr Seconds kGoingBack{20};
/// An inner wave queues at most so many plans of uses.
inline constexpr std::size_t kMostPlans = 1 << 15;

// Throws, takedowns and thefts

/// A search that uses grace waits for this much, since a route that is never seen is the better one.
inline constexpr Work kGraceHeadStart = kMillisecond;
/// From then on, the work of the search that is never seen is charged this many times over.
inline constexpr double kNeverSeenWeight = 4;
/// So is that of all but the two coarsest roadmaps. With moves, more plans are worth more than more nodes.
inline constexpr double kFineRoadmapWeight = 4;
/// This share of lures are meant for a second sentry too, if the one that is drawn is near enough.
inline constexpr double kShareOfPairedLures = 0.5;
/// The inner waves on a level without its moves. Few levels need them.
inline constexpr Scheduler::Terms kPlainSearch{20 * kMillisecond, 12};
/// A layer has so many draws of one errand against one guard.
inline constexpr int kMostDraws = 256;
/// So many of them come before the first of a layer that is one rank worse.
inline constexpr double kDrawsPerRank = 4;
/// A draw that comes to nothing is tried again so often.
inline constexpr int kTriesPerDraw = 6;
/// It then counts for this many trials.
inline constexpr double kTrialsPerIdleDraw = 0.25;
/// Layers with up to so many throws and takedowns behind them have cohorts of their own, so thrift is not crowded out.
inline constexpr int kImprovisationsToldApart = 4;
/// A place and time is the best of 2, 4, 8 or more that are drawn, with this many choices. More is more often near the
/// front, and costs more.
inline constexpr int kMomentDoublings = 6;
/// An aim is the best of 1, 2, 4 or more that are clear, with this many choices.
inline constexpr int kAimDoublings = 4;
/// At most so many points are drawn for that.
inline constexpr int kAimsDrawn = 48;
/// For a lure, a tick's delay is as bad as being this many ticks further from winning.
inline constexpr double kLatenessOfLure = 0.25;
/// For a takedown or a theft, a tick's delay is at most as bad as being this many strides further from the guard.
inline constexpr double kHaste = 0.2;
/// In metres: how much further off a guard seems if a wall is between.
inline constexpr double kBehindWall = 20;
/// A dash at a moving guard is lengthened so often.
inline constexpr int kInterceptRounds = 6;
/// A guard's patrol is known by so many ticks of it.
inline constexpr Tick kPatrolTicksSampled = 2048;
/// A route with one throw or takedown fewer is looked for with as much work as the first took, but at least this.
inline constexpr Work kLeastThrift = 6 * kMillisecond;
/// And at most this.
inline constexpr Work kMostThrift = 20 * kMillisecond;

// Polishing a route

/// A short cut is given up after so many keyframes in a row that it cannot reach. More is tauter, and slower.
inline constexpr int kPolishPatience = 6;
/// Later passes seldom gain anything.
inline constexpr int kPolishPasses = 4;
/// A first route is improved if it spends this share of its time neither running nor holding.
inline constexpr double kIdleShare = 0.15;
/// That takes half as much work again as finding it did, but at least this.
inline constexpr Work kLeastImproving = kMillisecond;
/// And at most this.
inline constexpr Work kMostImproving = 20 * kMillisecond;
/// Nobody stops for less than this; they walk a little slower.
inline constexpr Seconds kShortestWait{0.35};

// Waves

/// The coarsest grid has at most so many cells, even if they are then wider than the player.
inline constexpr double kMostFirstCells = 0x1p22;
/// No finer one is made past this many, for memory.
inline constexpr double kMostCells = 0x1p27;
/// In cells. A longer tether loses less speed to rounding, and costs more to pull.
inline constexpr int kShortestTether = 16;
/// The kernels allow up to 62. With this, a pull falls on every seventh tick of a fine grid.
inline constexpr int kLongestTether = 56;
/// A wave gives up rather than hold more than this.
inline constexpr std::size_t kWaveBytes = std::size_t{64} << 20;
/// An inner wave's cones are drawn so many looks ahead. More shares better among threads, and draws more that is not
/// needed.
inline constexpr std::size_t kMostLooks = 16;
/// But no more than fit in this.
inline constexpr std::size_t kBatchBytes = std::size_t{16} << 20;
/// And one crew's should still be in the cache when the wave comes to them.
inline constexpr std::size_t kCrewBatchBytes = std::size_t{512} << 10;

// Exploring a game

/// Larger counts of uses are relaxed. Each that is counted multiplies the branches.
inline constexpr int kMostCountedUses = 6;
/// A game that tracks facts is given up at so many sheets in one branch, since an epoch cannot be paused.
inline constexpr std::size_t kMostTrackedSheets = 384;
/// Each tick of grace takes a sheet, so no game counts more than this.
inline constexpr Tick kMostGraceCounted = 128;
/// A game is given up if a guard still reacts anew after so many uses in one tick.
inline constexpr int kMostRepeats = 64;
/// A branch is played for about so many periods at a time. More pauses less often, and notices later that it is
/// needless.
inline constexpr int kPeriodsInEpoch = 24;
/// But for no more growths than about this, since the caller cannot stop it meanwhile.
inline constexpr int kMostGrowthsInEpoch = 384;
/// Dropping far tiles more often costs more than it saves.
inline constexpr Tick kTicksBetweenTidying = 8;
/// The time left from each tile is worked out after so many forks.
inline constexpr std::size_t kForksBeforeAiming = 256;
/// Unless the tiles times the growths in a tick are more than this.
inline constexpr std::size_t kMostTileGrowthsToAim = 1 << 15;
/// It allows for so many objectives. Each takes a wave.
inline constexpr std::size_t kMostDetours = 3;
/// One branch in so many of those that wait is played at the same time. More keeps fewer threads busy, and lets more
/// branches profit from each other's visits.
inline constexpr std::size_t kOpenPerBatched = 8;
/// And at most this many.
inline constexpr std::size_t kMostInBatch = 16;
/// The record of visits is thinned at this size. More repeats less.
inline constexpr std::size_t kVisitedBytes = std::size_t{8} << 20;
/// A game is given up when the branches that wait hold this much.
inline constexpr std::size_t kOpenBytes = std::size_t{32} << 20;
/// When all provers together hold this much, those that hold most give up.
inline constexpr std::size_t kProverBytes = std::size_t{56} << 20;
/// Each thread keeps about this much of cones for each grid. More draws fewer twice.
inline constexpr double kConeBytes = 2 << 20;
/// And at most so many.
inline constexpr double kMostCones = 4096;
/// It forgets the shadows and cover of its scenes when they take this much.
inline constexpr std::size_t kSceneBytes = std::size_t{8} << 20;
/// A guard's nearby edges are listed again once it has moved this share of its reach.
inline constexpr double kBlockersKeptFor = 0.1;
/// A grid with no more tiles than this is kept for later games.
inline constexpr std::size_t kTilesWorthKeeping = 512;

// The search for a core

/// A set of crews has a search for a route for this long before any proof, since most sets are soon passed.
inline constexpr Work kBeforeCoreProofs = 700 * kMicrosecond;
/// Then its provers get this many times that search's work.
inline constexpr Work kCoreProofShare = 3;
/// A second set is tried when the first has had a few times this.
inline constexpr Work kCoreTrial = 3 * kMillisecond;
/// The `k`th set that is still open has a share of one over `k` to this power. More trusts the first more.
inline constexpr double kCoreSharePower = 1.3;
/// At most so many are open.
inline constexpr std::size_t kMostOpenCores = 5;
/// At most so many are ever queued.
inline constexpr std::size_t kMostCandidates = 1 << 14;
/// A set's rank is its size, and this for each witness that was nearer to where the player is stuck than one of its
/// own.
inline constexpr double kRankPerWitness = 0.3;

// Provers. The search for a core has a weight of 1, and begins at once.

/// Every crew, until it could be disturbed.
inline constexpr Scheduler::Terms kUndisturbedGame{0, 2};
/// The same if none can hear anything. Then it is the true game.
inline constexpr Scheduler::Terms kDeafGame{0, 0.5};
/// With more objectives than this, that game grants each to all players at once.
inline constexpr std::size_t kFewHolds = 3;
/// Then it is played without that as well.
inline constexpr Scheduler::Terms kTrackedHolds{5 * kMillisecond, 3};
/// In a level with facts, the work of a game that is unlikely to give the proof counts this many times over.
inline constexpr Work kLongShotWeight = 6;
/// So does that of the first game, which the search for a core soon betters.
inline constexpr Scheduler::Terms kLooseGame{0, 4};
/// Every crew, followed. It is seldom quicker than a core.
inline constexpr Scheduler::Terms kEveryCrew{30 * kMillisecond, 8};
/// Every sentry, where there may be too few stones and takedowns for them all.
inline constexpr Scheduler::Terms kEverySentry{2 * kMillisecond, 1};
/// Margins are tried once a plain proof has become unlikely.
inline constexpr Scheduler::Terms kCloseCalls{200 * kMillisecond, 1};
/// In metres. Each is tried when the one before is proved.
inline constexpr std::array kCloseMargins{0.1, 0.05, 0.02, 0.01};
/// If the first of those is slow to prove, this is tried too.
inline constexpr std::array kWideMargins{0.25};
/// On these terms.
inline constexpr Scheduler::Terms kWideCalls{1000 * kMillisecond, 4};
/// The search for the place that is tight has so many turns, which cannot be paused.
inline constexpr int kTurnsToFindTightPlace = 200;
/// With guards who look between ticks, each is cut into so many. More catch briefer glimpses, and cost more.
inline constexpr std::array<Tick, 3> kTickParts{4, 16, 64};

}  // namespace skulk::solver::tuning

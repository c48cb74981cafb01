#pragma once

#include <array>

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
/// The same for the level without each thing that seems to save time. They share this, if there are several.
inline constexpr Work kRaceWork = 60 * kMillisecond;
/// For the shortest way with no guards about.
inline constexpr Work kStraightWalkWork = 4 * kMillisecond;
/// So many of the quickest routes that were found for other questions are tried for the best times.
inline constexpr std::size_t kMostSpareRoutes = 4;
/// For whether a distraction is needed.
inline constexpr Work kNeedWork = 1500 * kMillisecond;
/// For the times at which it can be used.
inline constexpr Work kTimingWork = 60 * kMillisecond;
/// So many round times are tried.
inline constexpr int kMostTimings = 50;
/// For putting routes off, to fill the gaps between windows.
inline constexpr Work kGapWork = 10 * kMillisecond;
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
/// A person is up to this late. More calls more levels too tight.
inline constexpr Seconds kReactionTime{0.25};
/// Before a level is called that, for one more search for a route that allows it.
inline constexpr Work kReactionWork = 60 * kMillisecond;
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
/// A strategy lists its side of at most so many of them.
inline constexpr std::size_t kMostPassages = 3;
/// So many strategies have their quickest route pulled taut.
inline constexpr std::size_t kMostStrategiesPolished = 24;
/// A look this long before or after the player is there is a near miss.
inline constexpr Seconds kNearMiss{0.5};

// Examples

/// So many strategies get an example that a person would play.
inline constexpr std::size_t kMostExamples = 8;
/// It may arrive this much later than the strategy's best time. More waits for wider gaps, and is duller to watch.
inline constexpr Seconds kExamplePatience{30};
/// In metres, besides the level's own. Each one more is one more view of the guards to work out.
inline constexpr std::array kWaryMargins{0.1, 0.25, 0.5, 1.0, 2.0};
/// For each try at a route that keeps one of them. This and the visits below are for the commonest strategy, and the
/// later ones get less and less.
inline constexpr Work kExampleWork = 14 * kMillisecond;
/// For a route of any strategy that is unseen between ticks.
inline constexpr Work kUnglimpsedWork = 20 * kMillisecond;
/// If no search has found one by then, for a last one that may also prove that there is none. It is the same for a
/// level of any size. More finds such a route in harder levels, and delays the findings of those that stay undecided.
inline constexpr Work kLastUnglimpsedWork = 1'000 * kMillisecond;
/// Metres more that a route is asked to keep at ticks, so that it keeps a margin between them too.
inline constexpr double kMarginForTicks = 0.08;
/// If those find none, so many of the strategy's own routes are tried for one that is unseen between ticks.
inline constexpr std::size_t kMostRoutesTriedBetweenTicks = 32;
/// How many seconds' delay it is worth to avoid one second of: being seen within the grace, being unseen only at ticks,
/// keeping no margin, and keeping each of those.
inline constexpr std::array kCostsOfDiscomfort{400.0, 400.0, 120.0, 40.0, 14.0, 4.0, 0.5, 0.0};
/// What a stop and a change of lane count for. Less makes a route fidget.
inline constexpr Seconds kCostOfStopping{0.3};
inline constexpr Seconds kCostOfSwerving{0.05};
/// Metres to either side of a route. More lanes find more room, and share the same visits.
inline constexpr std::array kLanes{0.5, 1.2, 2.2};
/// A route can stop or change lanes after each walk of this long. Less finds more, and takes longer.
inline constexpr Seconds kBetweenStations{0.5};
/// Waits are multiples of this, and arrivals that differ by less count as one.
inline constexpr Seconds kWaryPause{0.5};
/// A route's stations share so many visits, each in one lane and at one time. Each has from so many to so many.
inline constexpr int kVisits = 800;
inline constexpr int kFewestVisits = 6;
inline constexpr int kMostVisits = 60;
/// What changes the guards' future is tried at so many times, at least so far apart.
inline constexpr int kMostFutures = 6;
inline constexpr Seconds kBetweenFutures{2};
/// A leg is made longer until so many steps in a row cannot join it.
inline constexpr std::size_t kStraighteningPatience = 3;

// The names of places

/// A strategy is told by at most so many rooms and doors, and by more things only to tell it from another.
inline constexpr std::size_t kMostRoomsTold = 4;
/// But never by more than so many.
inline constexpr std::size_t kLongestWay = 10;
/// In metres. A route that goes no further into a room has not visited it.
inline constexpr double kDepthOfAVisit = 2;
/// What is this near to a doorway is in it, and what is that near to a thing is by it.
inline constexpr double kInDoorway = 1.25;
inline constexpr double kBeside = 4;
/// A free-standing block that is no longer than this is furniture, and the gaps round it are not doors.
inline constexpr double kLargestFurniture = 8;
/// The ways round furniture are strategies only in a room with more than this share of the floor.
inline constexpr double kHallShare = 0.6;
/// To say which room something is in does not help to find it, if it is further than this from the room's middle.
inline constexpr double kFarAcrossRoom = 25;
/// Things are counted from one side, as in "the second block from the west", if they are this far apart that way.
inline constexpr double kApartInRow = 1;
/// A wider gap at the end of a partition is no door.
inline constexpr double kWidestDoor = 3.5;
/// A route that passes an obstacle further off than this is said to do so only if nothing else tells it apart.
inline constexpr double kFarFromObstacle = 5;
/// An obstacle is a pillar if it is narrower than this, and a partition if it is so many times as long as it is thick.
inline constexpr double kWidestPillar = 1.6;
inline constexpr double kWallAspect = 3.5;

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
/// In metres. A wider gap is open ground.
inline constexpr double kWidestChoke = 5;
/// In the player's radii. So wide a gap on the other side of a piece of furniture is a way round it.
inline constexpr double kWayRound = 4;
/// In square metres. A gate with no more than this on one side is the mouth of a nook.
inline constexpr double kLargestNook = 12;
/// At least this share of the routes must go through it.
inline constexpr double kLeastChokeShare = 0.5;
/// At most so many are listed.
inline constexpr std::size_t kMostChokePoints = 8;

}  // namespace skulk::analysis::tuning

#pragma once

#include "skulk/planning/work.hpp"

/// What each kind of step counts for, in `Work`. The figures are from profiles. They only share out the turns, so a
/// wrong one can slow an answer or change which route comes first, and can never change a verdict.
namespace skulk::planning::cost {

// The guards' futures

/// Playing one crew through one span.
inline constexpr Work kSpan = 150;
/// Laying out one guard over one span.
inline constexpr Work kSightSpan = 350;
/// Testing one walk against that.
inline constexpr Work kExposure = 35;
/// The same where shade, or the time between ticks, must be tested exactly.
inline constexpr Work kExactExposure = 200;
/// Testing one tick exactly, with a margin.
inline constexpr Work kMarginTick = 800;
/// Cutting a shadow out of some polygons.
inline constexpr Work kCut = 200;
/// Copying or looking at one item of a list: a crew, an edge, a pose or an edge.
inline constexpr Work kListItem = 10;
/// Finding something in a table.
inline constexpr Work kLookUp = 50;
/// Playing one crew for one tick.
inline constexpr Work kCrewTick = 5;
/// The same, and looking.
inline constexpr Work kGuardTick = 8;
/// One tick of a guard that runs a tree.
inline constexpr Work kThought = 150;

// Searches

/// One step of the scout.
inline constexpr Work kScoutStep = 250;
/// Testing one edge against the walls, or relaxing one node.
inline constexpr Work kLink = 60;
/// Placing a node of a roadmap, and again connecting it.
inline constexpr Work kNode = 200;
/// One step of a safe-interval search.
inline constexpr Work kSearchStep = 300;
/// Making a layer of one.
inline constexpr Work kLayer = 1500;
/// Listing one tick at which an action can be taken.
inline constexpr Work kChance = 40;
/// Queueing a plan, or giving a job its turn.
inline constexpr Work kQueueing = 100;

// Waves

/// Running a kernel on a plane.
inline constexpr Work kPlaneCall = 30;
/// One pass over one tile.
inline constexpr Work kTile = 10;
/// Getting the memory for one.
inline constexpr Work kNewTile = 256;
/// So many words of a plane take one step to scan for restless tiles.
inline constexpr Work kWordsScanned = 512;
/// So many bytes take one step to copy or compare.
inline constexpr Work kBytesCopied = 4;
/// One piece of bookkeeping on one branch.
inline constexpr Work kBranch = 60;
/// Making a branch, firing its action and merging it.
inline constexpr Work kFork = 8 * kBranch;
/// Playing and sorting one state of a crew.
inline constexpr Work kCrewState = 2 * kBranch;
/// Testing a branch against an action's area.
inline constexpr Work kActionInReach = 10;
/// Counting a hold in one cell, besides its growths.
inline constexpr Work kHoldCell = 4;
/// Setting out to draw one cone.
inline constexpr Work kCone = 200;
/// One more figure in it, besides its words.
inline constexpr Work kFigure = 60;
/// Drawing one cell of the floor's outline.
inline constexpr Work kOutlineCell = 80;

}  // namespace skulk::planning::cost

#pragma once

#include "skulk/geometry/region.hpp"

/// Every tolerance on which a verdict depends, in metres unless it says otherwise.
///
/// The format lets a verifier go either way within a micrometre of a boundary. Routes keep well inside that band and
/// proofs reach outside it, so no verifier can disagree with either. `kOnOutline` is below them all.
namespace skulk::tolerance {

inline constexpr double kFormat = 1e-6;
/// By how much `verify` lets a route overstep a boundary.
inline constexpr double kLenient = kFormat / 2;
/// How far inside every boundary a route must keep before Skulk returns it.
inline constexpr double kStrict = 1.5 * kFormat;
/// Even that check allows the full speed, and this much rounding on each leg.
inline constexpr double kStrictSpeed = 1e-9;
/// Searches keep this far inside every limit. Less would let rounding fail `verify`, and more would lose tight routes.
inline constexpr double kRouteMargin = 1e-5;
/// A start that touches a wall has no such margin, so legs from it may come this much nearer than the radius.
inline constexpr double kStartAtWall = 2e-7;
/// A distance that is this little over a whole number of strides takes that many ticks.
inline constexpr double kWholeStrides = 1e-10;
/// Proofs give the player this much on every limit. Less could be unsound, and more would leave close calls undecided.
inline constexpr double kProofMargin = 2 * kFormat;
/// A player who is hidden by this much is hidden however close calls are judged, so sight need not be tested.
inline constexpr double kSurelyHidden = 1e-4;
/// Sight in single precision errs toward "seen" by this much, and by the next share of the distances involved.
inline constexpr double kFloatSight = 1e-4;
inline constexpr double kFloatSightShare = 1e-6;
/// Added to a box that only has to hold something. More costs only a few needless tests.
inline constexpr double kBoundsPadding = 1e-3;
/// A search for a glimpse between ticks stops at movements this small. Each halving costs one more step.
inline constexpr double kFinestGlimpse = 2e-7;
/// The same with a margin. A player who runs along the very edge of one costs a test for each such movement.
inline constexpr double kFinestMarginGlimpse = 1e-3;
/// A cut leaves no piece of a polygon thinner than this, so that shapes which lie flush leave nothing between them.
inline constexpr double kSliver = 1e-7;
/// A guard that is this near to a waypoint is there.
inline constexpr double kAlreadyThere = 1e-9;
/// In ticks: where seconds become ticks, a quotient this near to a whole number is that number, as the format says.
inline constexpr double kWholeTicks = 1e-9;
/// In seconds: a guard's step that ends this soon after a tick has ended at it, as the format says.
inline constexpr double kEndsAtTick = 1e-9;
/// Floors that meet along a line are welded to this grid, so that rounding leaves no hairline wall between them.
inline constexpr double kWeld = 1e-8;
/// A wall or a crack that is thinner than this is taken for a slip of rounding, and is warned of.
inline constexpr double kHairline = 1e-4;
/// Shapes that come this near to one another are left to GEOS, which is slower but takes more care.
inline constexpr double kShapesApart = 1e-6;
/// Settles ties between equally long paths, where rounding would otherwise decide.
inline constexpr double kLeftBonus = 1e-8;

static_assert(kOnOutline < kStartAtWall && kStartAtWall < kLenient && kLenient < kFormat && kFormat < kStrict);
static_assert(kWeld < kSliver && kSliver < kLenient);
static_assert(kFormat < kProofMargin && kStrict < kRouteMargin && kRouteMargin < kSurelyHidden);

}  // namespace skulk::tolerance

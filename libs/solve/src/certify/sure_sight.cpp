#include "certify/sure_sight.hpp"

#include "skulk/world/mobility.hpp"
#include "skulk/world/visibility.hpp"

namespace skulk::solver::certify {
namespace {

using tolerance::kProofMargin;

/// The points that are tried round a cell, for one that is seen and within the margin.
constexpr int kWitnessRings = 4;
constexpr int kWitnessesInRing = 64;

/// How much of a block is to the left of a line.
Share share_left_of(const Segment& line, const Block& block) {
  const double side = line.side(block.centre);
  const double spread = block.half * (std::abs(line.span().x) + std::abs(line.span().y));
  if (side > spread) return Share::kAll;
  return side < -spread ? Share::kNone : Share::kSome;
}

Polygon part_left_of(const Segment& line, const Polygon& convex) {
  Polygon part;
  for (std::size_t i = 0; i < convex.size(); ++i) {
    const Vec2 next = convex[(i + 1) % convex.size()];
    const double a = line.side(convex[i]);
    const double b = line.side(next);
    if (a >= 0) part.push_back(convex[i]);
    if ((a >= 0) != (b >= 0)) part.push_back(lerp(convex[i], next, a / (a - b)));
  }
  return part;
}

/// What the edges of some regions hide from one point.
class Shadows {
 public:
  explicit Shadows(Vec2 eye) : eye_(eye) {}

  /// No player is within `standoff` of these edges.
  void add(const Region& region, double reach, double standoff) {
    // A line that meets a wall crosses an edge from its right: out of a solid, or into a curtain.
    region.edges_in(Disc{eye_, reach + tolerance::kBoundsPadding}.bounds(), [&](const Segment& edge) {
      if (edge.side(eye_) < -kOnOutline * length(edge.span()))
        shadows_.push_back({{edge, Segment{edge.from, eye_}, Segment{eye_, edge.to}}, standoff});
    });
  }

  /// For what is surely hidden. It leaves out the edges that the eye may be brushing.
  void add_both_faces(const Region& region, double reach) {
    region.edges_in(Disc{eye_, reach}.bounds(), [&](Segment edge) {
      if (edge.side(eye_) > 0) std::swap(edge.from, edge.to);
      if (edge.side(eye_) < -tolerance::kHairline * length(edge.span()))
        shadows_.push_back({{edge, Segment{edge.from, eye_}, Segment{eye_, edge.to}}, 0});
    });
  }

  /// All of a block is clear if no player in it is in a shadow.
  [[nodiscard]] Share clear_share(const Block& block) const {
    Share clear = Share::kAll;
    for (const Shadow& shadow : shadows_) {
      Share hidden = Share::kAll;
      for (const Segment& side : shadow.sides) {
        if (hidden != Share::kNone) hidden = std::min(hidden, share_left_of(side, block));
      }
      if (hidden == Share::kAll) return Share::kNone;
      if (hidden == Share::kSome && clear == Share::kAll && (!block.is_cell || has_room(shadow, block)))
        clear = Share::kSome;
    }
    return clear;
  }

 private:
  struct Shadow {
    std::array<Segment, 3> sides;  // It is to the left of them all. The first is the edge.
    double standoff = 0;
  };

  /// A cell can reach through a thin wall, and yet have no room for a player behind it.
  static bool has_room(const Shadow& shadow, const Block& block) {
    const std::array<Vec2, 4> corners = block.corners();
    Polygon hidden(corners.begin(), corners.end());
    for (const Segment& side : shadow.sides) hidden = part_left_of(side, hidden);
    return std::ranges::any_of(
        hidden, [&](Vec2 at) { return std::sqrt(distance_squared(shadow.sides[0], at)) >= shadow.standoff; });
  }

  Vec2 eye_;
  std::vector<Shadow> shadows_;
};

/// One guard in one pose.
class Look {
 public:
  Look(const World& world, const Eyes& eyes, const Pose& pose)
      : world_(world),
        exact_(world.level(), world.terrain()),
        eyes_(eyes),
        pose_(pose),
        radius_(world.mobility().least_radius()),
        right_{pose.at, pose.at + direction(pose.facing - eyes_.fov * 0.5)},
        left_{pose.at + direction(pose.facing + eyes_.fov * 0.5), pose.at},
        front_{pose.at, pose.at - left_of(direction(pose.facing))},
        shadows_(pose.at) {
    shadows_.add(world.terrain().open_to_sight(), eyes_.reach(), radius_);
    shadows_.add(world.terrain().curtains(), eyes_.reach(), 0);
  }

  [[nodiscard]] Share noticed_share(const Block& block) const {
    const Share seen = seen_share(block);
    // The geometry above only carries the exact rule's answer from the centre to the rest of the block.
    if (seen == Share::kAll && (exact_.notices(eyes_, pose_, block.centre) || !fits(block.centre))) return Share::kAll;
    if (seen_share({block.centre, block.half + world_.margin()}) == Share::kNone) return Share::kNone;
    const bool lacks_margin = block.half_diagonal() < world_.margin() && (is_near_sight(block) || has_witness(block));
    return lacks_margin ? Share::kAll : Share::kSome;
  }

 private:
  [[nodiscard]] bool fits(Vec2 at) const {
    return world_.mobility().floor().keeps_clear(at, radius_) && world_.mobility().floor().encloses(at);
  }

  [[nodiscard]] Share wedge_share(const Block& block) const {
    if (eyes_.fov >= Degrees{360}) return Share::kAll;
    const auto shares = {share_left_of(right_, block), share_left_of(left_, block), share_left_of(front_, block)};
    // Up to a half turn the cone is within all three half-planes. Beyond that it is within any.
    return eyes_.fov <= Degrees{180} ? std::min(shares) : std::max(shares);
  }

  [[nodiscard]] Share view_share(const Block& block, const Eyes& eyes) const {
    const auto share_within = [&](double range) {
      if (!block.touches(Disc{pose_.at, range})) return Share::kNone;
      return block.is_in({pose_.at, range}) ? Share::kAll : Share::kSome;
    };
    return std::max(share_within(eyes.touch), std::min(share_within(eyes.range), wedge_share(block)));
  }

  [[nodiscard]] Share seen_share(const Block& block) const {
    Share seen = view_share(block, eyes_);
    if (seen != Share::kNone) seen = std::min(seen, shadows_.clear_share(block));
    if (seen != Share::kAll) return seen;
    for (const Shade& shade : world_.terrain().shades()) {
      if (block.touches(shade.area) && (shade.hides || view_share(block, shade.dim(eyes_)) != Share::kAll))
        return Share::kSome;
    }
    return Share::kAll;
  }

  /// A seen point that is near enough to the centre is within the margin of the whole block, if no wall comes between.
  [[nodiscard]] bool is_near_sight(const Block& block) const {
    const Region& floor = world_.mobility().floor();
    const double out = block.half_diagonal();
    // A wall can cut one line of a triangle and neither of the others only if it has a corner inside.
    double reach = world_.margin() - out;
    double corner = kInfinity;
    floor.edges_in(Disc{block.centre, world_.margin()}.bounds(),
                   [&](const Segment& edge) { corner = std::min(corner, distance(edge.from, block.centre)); });
    const bool players_reach_centre = out < radius_ || floor.keeps_clear(block.centre, out);
    // No wall at all is within a radius of a player.
    reach = std::min(reach, std::max(radius_ - out, players_reach_centre && out < corner ? corner : 0));
    return reach > 0 &&
           Visibility(world_.level(), world_.terrain(), reach).notices(eyes_, pose_, block.centre, kProofMargin);
  }

  /// Beside a corner, it takes a seen point from which no wall hides any player in the cell.
  [[nodiscard]] bool has_witness(const Block& block) const {
    const Region& floor = world_.mobility().floor();
    if (!block.is_cell || floor.keeps_clear(block.centre, world_.margin())) return false;
    if (fits(block.centre) && !world_.visibility().notices(eyes_, pose_, block.centre)) return false;
    const auto is_witness = [&](Vec2 at) {
      if (!block.is_in({at, world_.margin()}) || !exact_.notices(eyes_, pose_, at, kProofMargin)) return false;
      Shadows walls(at);
      walls.add(floor, world_.margin(), radius_);
      return floor.encloses(at) && floor.keeps_clear(at, kProofMargin) && walls.clear_share(block) == Share::kAll;
    };
    // The rings could miss a narrow beam.
    // The guard's own place is no witness: it is seen even with no range, and a margin does not count that.
    const auto ahead = [&](double metres) { return pose_.at + direction(pose_.facing) * std::max(metres, 1e-3); };
    if (is_witness(Segment{ahead(0), ahead(eyes_.range)}.nearest(block.centre))) return true;
    for (int ring = kWitnessRings; ring > 0; --ring) {
      const double gap = (world_.margin() - block.half_diagonal() - kProofMargin) * ring / kWitnessRings;
      for (int i = 0; i < kWitnessesInRing; ++i) {
        if (is_witness(block.centre + direction({360.0 * i / kWitnessesInRing}) * gap)) return true;
      }
    }
    return false;
  }

  const World& world_;
  Visibility exact_;  // With no margin.
  Eyes eyes_;
  Pose pose_;
  double radius_;
  Segment right_;
  Segment left_;
  Segment front_;
  Shadows shadows_;
};

}  // namespace

Cells surely_noticed(const World& world, const Lattice& lattice, const Eyes& eyes, const Pose& pose) {
  if (world.visibility().is_blind_at(pose.at, -kProofMargin)) return {};
  const Look look(world, eyes, pose);
  const Disc reach{pose.at, eyes.reach() + world.margin()};
  return lattice.carve(reach.bounds(), [&](const Block& block) { return look.noticed_share(block); });
}

Cells maybe_in_reach(const World& world, const Lattice& lattice, const Disc& reach) {
  const Region& floor = world.mobility().floor();
  if (!floor.covers(reach.centre)) return {};
  Shadows walls(reach.centre);
  walls.add_both_faces(floor, reach.radius);
  return lattice.carve(reach.bounds(), [&](const Block& block) {
    const Share clear = block.touches(reach) ? walls.clear_share(block) : Share::kNone;
    if (clear == Share::kNone) return clear;
    return block.is_cell || (clear == Share::kAll && block.is_in(reach)) ? Share::kAll : Share::kSome;
  });
}

}  // namespace skulk::solver::certify

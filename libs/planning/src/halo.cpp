#include "skulk/planning/halo.hpp"

#include "skulk/geometry/convex.hpp"
#include "skulk/planning/costs.hpp"

namespace skulk::planning {
namespace {

/// Pieces that are this near to each other, or to a wall, leave no gap that a player could see into.
constexpr double kSeam = tolerance::kHairline;

Segment side_of(const Polygon& piece, std::size_t i) { return {piece[i], piece[(i + 1) % piece.size()]}; }

Segment part_of(const Segment& line, Shares shares) {
  return {lerp(line.from, line.to, std::max(shares.first, 0.0)), lerp(line.from, line.to, std::min(shares.last, 1.0))};
}

/// A player outside the area is nearest to it, by a straight line on the floor, at a point of its rim. That point is
/// straight ahead of the player, or ends a side, or is on an edge of the floor, or is in line with a corner.
class HaloMaker {
 public:
  HaloMaker(const std::vector<Polygon>& area, const Mobility& mobility, double margin, const Rounding& rounding)
      : area_(area),
        floor_(mobility.floor()),
        margin_(margin),
        radius_(mobility.least_radius()),
        beyond_(margin - radius_),
        rounding_(rounding) {}

  Halo make(Work& meter) {
    for (const Polygon& piece : area_) {
      const bool is_free = beyond_ <= 0 || !find_walls(piece);
      halo_.pads.push_back({piece, is_free ? margin_ : radius_});
      meter += cost::kListItem * std::ssize(piece) * (1 + std::ssize(walls_) + (is_free ? 0 : std::ssize(area_)));
      if (is_free) continue;
      find_corners();
      for (std::size_t i = 0; i < piece.size(); ++i) add_rim_of(piece, side_of(piece, i));
    }
    return std::move(halo_);
  }

 private:
  /// A player is a radius from any edge, so only edges within the rest of the margin matter.
  /// Says whether one of those has some of the piece behind it.
  bool find_walls(const Polygon& piece) {
    walls_.clear();
    bool is_behind = false;
    floor_.edges_in(bounds_of(piece).padded(beyond_), [&](const Segment& wall) {
      bool is_near = false;
      for (std::size_t i = 0; i < piece.size() && !is_near; ++i)
        is_near = distance_squared(side_of(piece, i), wall) <= square(beyond_);
      if (!is_near) return;
      walls_.push_back(wall);
      const double depth = tolerance::kFormat * length(wall.span());
      is_behind = is_behind || std::any_of(piece.begin(), piece.end(), [&](Vec2 at) { return wall.side(at) < -depth; });
    });
    return is_behind;
  }

  void find_corners() {
    corners_.clear();
    for (const Segment& wall : walls_) {
      const auto juts = [&](const Segment& next) {
        return next.from == wall.to && cross(wall.span(), next.span()) < 0;
      };
      if (std::any_of(walls_.begin(), walls_.end(), juts)) corners_.push_back(wall.to);
    }
  }

  /// Adds the parts of a side that have neither a wall nor another piece just outside them.
  void add_rim_of(const Polygon& piece, const Segment& side) {
    const auto lines = [&](const Segment& wall) {
      return dot(wall.span(), side.span()) > 0 &&
             std::max(distance_squared(wall, side.from), distance_squared(wall, side.to)) < square(kSeam);
    };
    if (side.from == side.to || std::any_of(walls_.begin(), walls_.end(), lines)) return;
    const Vec2 out = -left_of(unit(side.span())) * kSeam;
    std::vector<std::pair<double, double>> covered{{1, 1}};
    for (const Polygon& other : area_) {
      if (&other == &piece) continue;
      if (const std::optional<Shares> shares = chord(other, {side.from + out, side.to + out}))
        covered.emplace_back(std::min(shares->first, 1.0), shares->last);
    }
    std::sort(covered.begin(), covered.end());
    double done = 0;
    for (const auto& [first, last] : covered) {
      if (first > done) add_rim(part_of(side, {done, first}));
      done = std::max(done, last);
    }
  }

  void add_rim(const Segment& rim) {
    add_point(rim.from, margin_);
    add_point(rim.to, margin_);
    if (length(rim.span()) < kSeam) return;
    halo_.glows.push_back({rim, margin_});
    for (const Segment& wall : walls_) {
      if (!crosses(rim, wall)) continue;
      add_point(lerp(rim.from, rim.to, wall.side(rim.from) / (wall.side(rim.from) - wall.side(rim.to))), margin_);
    }
    if (rounding_.inset > 0) return add_samples(rim);
    for (const Vec2 corner : corners_) add_bend(rim, corner);
  }

  /// Points along the rim, for players who can reach it only past a corner.
  void add_samples(const Segment& rim) {
    const double spacing = 3 * std::sqrt(rounding_.sagitta * std::max(beyond_, rounding_.sagitta));
    const int steps = corners_.empty() ? 0 : static_cast<int>(std::ceil(length(rim.span()) / spacing));
    for (int step = 1; step < steps; ++step) {
      const Vec2 at = lerp(rim.from, rim.to, 1.0 * step / steps);
      const auto is_near = [&](Vec2 corner) { return distance_squared(corner, at) <= square(beyond_); };
      if (std::any_of(corners_.begin(), corners_.end(), is_near)) add_point(at, margin_);
    }
  }

  /// Takes in all those players, by letting their line bend at the corner.
  void add_bend(const Segment& rim, Vec2 corner) {
    const std::optional<Shares> shares = chord(Disc{corner, beyond_}, rim);
    if (!shares || shares->first > 1 || shares->last < 0) return;
    const Segment near = part_of(rim, *shares);
    const auto parts_them = [&](const Segment& wall) {
      return crosses(wall, {corner, near.from}, -rounding_.inset) && crosses(wall, {corner, near.to}, -rounding_.inset);
    };
    if (std::none_of(walls_.begin(), walls_.end(), parts_them))
      add_point(corner, margin_ - std::sqrt(distance_squared(rim, corner)));
  }

  void add_point(Vec2 at, double reach) {
    // Leaving a point out is always safe for a proof.
    const double apart = rounding_.inset > 0 ? rounding_.sagitta : tolerance::kSliver;
    const auto is_as_good = [&](const Halo::Glow& glow) {
      return glow.source.from == glow.source.to && glow.reach >= reach &&
             distance_squared(glow.source.from, at) <= square(apart);
    };
    if (std::none_of(halo_.glows.rbegin(), halo_.glows.rend(), is_as_good)) halo_.glows.push_back({{at, at}, reach});
  }

  const std::vector<Polygon>& area_;
  const Region& floor_;
  double margin_;
  double radius_;
  double beyond_;  // How much wider the margin is than the player.
  Rounding rounding_;
  std::vector<Segment> walls_;  // Near the piece in hand.
  std::vector<Vec2> corners_;
  Halo halo_;
};

}  // namespace

Halo halo_of(const std::vector<Polygon>& area, const Mobility& mobility, double margin, const Rounding& rounding,
             Work& meter) {
  return HaloMaker(area, mobility, margin, rounding).make(meter);
}

void walls_by(const Halo::Glow& glow, const Mobility& mobility, std::vector<Segment>& walls) {
  walls.clear();
  const double within = std::max(glow.reach - mobility.least_radius(), 0.0);
  mobility.floor().edges_in(glow.source.bounds().padded(within), [&](const Segment& edge) {
    if (distance_squared(edge, glow.source) <= square(within)) walls.push_back({edge.to, edge.from});
  });
}

}  // namespace skulk::planning

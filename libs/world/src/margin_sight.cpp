#include "margin_sight.hpp"

#include "skulk/geometry/convex.hpp"
#include "skulk/geometry/tolerances.hpp"

namespace skulk {
namespace {

/// A guard and the player during a short time, or at one moment.
struct Meeting {
  Segment eye;
  Degrees facing;  // Halfway through the turn.
  Degrees turn;
  Segment walk;
};

/// Takes the square round the player, and cuts away what is out of view, behind a wall as the guard sees it, behind a
/// wall as the player would walk, and in cover. At one moment, that leaves exactly the points that count. Over a time,
/// it leaves all that count at any moment, and fewer others the shorter the time is.
class Surroundings {
 public:
  Surroundings(const Terrain& terrain, const Eyes& eyes, const Meeting& meeting, double margin, double benefit)
      : terrain_(terrain),
        eyes_(eyes),
        meeting_(meeting),
        benefit_(benefit),
        eye_(lerp(meeting.eye.from, meeting.eye.to, 0.5)),
        blur_(length(meeting.eye.span()) / 2),
        disc_{lerp(meeting.walk.from, meeting.walk.to, 0.5), margin - benefit + length(meeting.walk.span()) / 2} {}

  [[nodiscard]] bool are_seen() const {
    return is_any_seen(eyes_.fov + meeting_.turn, eyes_.range, true) || is_any_seen({360}, eyes_.touch, false);
  }

 private:
  [[nodiscard]] Disc reach_of(double metres) const { return {eye_, metres - benefit_ + blur_}; }

  [[nodiscard]] bool is_any_seen(Degrees fov, double range, bool dims) const {
    const Disc reach = reach_of(range);
    if (range <= 0 || disc_.radius <= 0 || !reach.contains(disc_.centre, disc_.radius)) return false;
    const Box square = disc_.bounds().clipped(reach.bounds()).padded(tolerance::kBoundsPadding);
    std::vector<Polygon> pieces =
        parts_in_wedge(square.corners(), eye_, direction(meeting_.facing), fov, benefit_ - blur_);
    drop_far(pieces, reach);
    if (!pieces.empty()) hide(pieces, reach, screens(), meeting_.eye);
    if (!pieces.empty()) hide(pieces, reach, barriers(), meeting_.walk);
    const auto cut = [&](const Segment& edge) { cut_along(pieces, edge, 0); };
    if (pieces.empty()) return false;
    terrain_.curtains().edges_in(square, cut);
    for (const Shade& shade : terrain_.shades()) shade.area.edges_in(square, cut);
    return std::any_of(pieces.begin(), pieces.end(), [&](const Polygon& piece) {
      const Vec2 middle = middle_of(piece);
      const Shade* shade = terrain_.shade_over({middle, middle}, 0);
      if ((shade != nullptr && shade->hides) || terrain_.curtains().encloses(middle)) return false;
      return have_common_point(piece, disc_, shade != nullptr && dims ? reach_of(range * shade->sight) : reach);
    });
  }

  void drop_far(std::vector<Polygon>& pieces, const Disc& reach) const {
    std::erase_if(pieces, [&](const Polygon& piece) { return !have_common_point(piece, disc_, reach); });
  }

  /// Takes out what some edges hide from all of `viewpoints`.
  void hide(std::vector<Polygon>& pieces, const Disc& reach, std::vector<Segment> edges,
            const Segment& viewpoints) const {
    const auto take_out = [&](const ConvexArea& shadow) {
      if (subtract(pieces, shadow.grown(std::max(benefit_, 0.0)))) drop_far(pieces, reach);
    };
    // The nearest hide the most, and so leave the fewest pieces.
    const auto key = [&](const Segment& edge) {
      return std::tuple(distance_squared(edge, viewpoints.from), edge.from.x, edge.from.y, edge.to.x, edge.to.y);
    };
    std::sort(edges.begin(), edges.end(), [&](const Segment& a, const Segment& b) { return key(a) < key(b); });
    const auto is_same = [](const Segment& a, const Segment& b) { return a.from == b.from && a.to == b.to; };
    edges.erase(std::unique(edges.begin(), edges.end(), is_same), edges.end());
    for (std::size_t i = 0; i < edges.size() && !pieces.empty(); ++i) take_out(umbra(edges[i], viewpoints));
    if (viewpoints.from == viewpoints.to) return;
    // From a moving viewpoint, the shadows of two edges leave a gap behind the corner that they share.
    for (std::size_t i = 0; i < edges.size() && !pieces.empty(); ++i) {
      for (const Segment& next : edges) {
        if (edges[i].to == next.from) take_out(umbra(edges[i], next, viewpoints));
      }
    }
  }

  /// The edges that may block the guard's sight, with the guard on their left. As in `sees`, one that the guard stands
  /// on does not count.
  [[nodiscard]] std::vector<Segment> screens() const {
    std::vector<Segment> edges;
    const Segment look{eye_, disc_.centre};
    const double width = std::max(disc_.radius, blur_) + tolerance::kBoundsPadding;
    const auto add = [&](const Segment& outline) {
      const Segment edge = outline.side(eye_) > 0 ? outline : Segment{outline.to, outline.from};
      if (is_left_of(edge, meeting_.eye) && distance_squared(edge, look) <= square(width) &&
          distance_squared(edge, meeting_.eye) > square(std::max(benefit_, kOnOutline)))
        edges.push_back(edge);
      return false;
    };
    terrain_.open_to_sight().any_edge_near(look, width, add);
    terrain_.curtains().any_edge_near(look, width, add);
    return edges;
  }

  /// The same for the player's movement.
  [[nodiscard]] std::vector<Segment> barriers() const {
    std::vector<Segment> edges;
    terrain_.crawlable().any_edge_near({disc_.centre, disc_.centre}, disc_.radius, [&](const Segment& edge) {
      if (is_left_of(edge, meeting_.walk) && distance_squared(edge, disc_.centre) <= square(disc_.radius))
        edges.push_back(edge);
      return false;
    });
    return edges;
  }

  [[nodiscard]] bool is_left_of(const Segment& edge, const Segment& points) const {
    const double least = std::min(edge.side(points.from), edge.side(points.to));
    return least > 0 && (benefit_ >= 0 || square(least) > square(benefit_) * dot(edge.span(), edge.span()));
  }

  const Terrain& terrain_;
  const Eyes& eyes_;
  const Meeting& meeting_;
  double benefit_;
  Vec2 eye_;
  double blur_;  // The guard stays this near to `eye_`.
  Disc disc_;    // Holds all the points that count.
};

/// Halves a sweep until the guard sees near the player, or surely does not in each part.
class NearGlimpse {
 public:
  NearGlimpse(const Terrain& terrain, const Eyes& eyes, const Sweep& sweep, const Segment& walk, double margin,
              double benefit)
      : terrain_(terrain), eyes_(eyes), sweep_(sweep), walk_(walk), margin_(margin), benefit_(benefit) {}

  [[nodiscard]] std::optional<double> search(double begin, double end) const {
    const Meeting whole = between(begin, end);
    if (!is_seen(whole)) return std::nullopt;
    const double middle = (begin + end) / 2;
    if (is_seen(between(middle, middle))) return middle;
    const double motion = length(whole.eye.span()) + length(whole.walk.span()) +
                          radians(whole.turn) * (distance(whole.eye.from, whole.walk.from) + margin_);
    if (motion < tolerance::kFinestMarginGlimpse || middle <= begin || middle >= end)
      return benefit_ < 0 ? std::optional(middle) : std::nullopt;
    const std::optional<double> early = search(begin, middle);
    return early ? early : search(middle, end);
  }

 private:
  [[nodiscard]] Pose pose_at(double time) const {
    const double share = sweep_.end > sweep_.begin ? (time - sweep_.begin) / (sweep_.end - sweep_.begin) : 1;
    return {lerp(sweep_.from.at, sweep_.to.at, share),
            sweep_.from.facing + (sweep_.to.facing - sweep_.from.facing) * share};
  }

  [[nodiscard]] Meeting between(double begin, double end) const {
    const Pose first = pose_at(begin);
    const Pose last = pose_at(end);
    return {{first.at, last.at},
            (first.facing + last.facing) * 0.5,
            {std::abs((last.facing - first.facing).value)},
            {lerp(walk_.from, walk_.to, begin), lerp(walk_.from, walk_.to, end)}};
  }

  [[nodiscard]] bool is_seen(const Meeting& meeting) const {
    return Surroundings(terrain_, eyes_, meeting, margin_, benefit_).are_seen();
  }

  const Terrain& terrain_;
  const Eyes& eyes_;
  const Sweep& sweep_;
  const Segment& walk_;
  double margin_;
  double benefit_;
};

}  // namespace

bool sees_near(const Terrain& terrain, const Eyes& eyes, const Pose& pose, Vec2 player, double margin, double benefit) {
  const Meeting meeting{{pose.at, pose.at}, pose.facing, {}, {player, player}};
  return sees(terrain, eyes, pose, player, benefit) || Surroundings(terrain, eyes, meeting, margin, benefit).are_seen();
}

std::optional<double> glimpse_near(const Terrain& terrain, const Eyes& eyes, const Sweep& sweep, const Segment& walk,
                                   double margin, double benefit) {
  const std::optional<double> direct = glimpse(terrain, eyes, sweep, walk, benefit);
  return direct ? direct : NearGlimpse(terrain, eyes, sweep, walk, margin, benefit).search(sweep.begin, sweep.end);
}

}  // namespace skulk

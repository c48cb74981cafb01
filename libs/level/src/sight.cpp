#include "skulk/level/sight.hpp"

#include "skulk/geometry/pinches.hpp"
#include "skulk/geometry/tolerances.hpp"

namespace skulk {
namespace {

bool in_view(const Eyes& eyes, const Pose& pose, Vec2 point, double benefit) {
  const Vec2 way = point - pose.at;
  const double gap = length(way);
  if (gap <= eyes.touch - benefit || gap == 0) return true;
  if (gap > eyes.range - benefit) return false;
  if (eyes.fov >= Degrees{360}) return true;
  const Degrees off{std::abs(turn_between(pose.facing, heading(way)).value)};
  return radians(off) <= radians(eyes.fov) / 2 - benefit / gap;
}

double graze_of(double benefit) { return std::max(benefit, kOnOutline); }

/// An edge that the eye lies on does not count: a look into its solid is stopped by the edge where it would come out.
/// Nor does one that it sees end-on. A wall has another edge at that corner, and a door has nothing to hide behind.
bool cuts(const Segment& edge, const Segment& look, double benefit) {
  if (benefit < 0) return crosses(look, edge, -benefit);
  const double graze = square(graze_of(benefit));
  return square(edge.side(look.from)) > square(kOnOutline) * dot(edge.span(), edge.span()) &&
         distance_squared(edge, look.from) > graze && distance_squared(look, edge) <= graze;
}

/// A look through a corner into a solid, or between two that touch, crosses no edge cleanly, yet it is no close call.
std::optional<Vec2> pinch_on(const Terrain& terrain, const Segment& look, double benefit) {
  // With the benefit of the doubt, merely touching an edge stops a look.
  if (benefit >= 0) return std::nullopt;
  const std::optional<Vec2> pinch = find_pinch(terrain.open_to_sight(), Solid::kOutside, look, -benefit);
  return pinch ? pinch : find_pinch(terrain.curtains(), Solid::kInside, look, -benefit);
}

bool cuts(const Region& region, const Segment& look, double benefit) {
  return region.any_edge_near(look, graze_of(benefit), [&](const Segment& edge) { return cuts(edge, look, benefit); });
}

bool in_curtain(const Region& curtains, Vec2 point, double benefit) {
  return curtains.encloses(point) && (benefit >= 0 || curtains.keeps_clear(point, -benefit));
}

/// Whether a point would be seen if it were in no cover or shadow.
bool looks_at(const Terrain& terrain, const Eyes& eyes, const Pose& pose, Vec2 point, double benefit) {
  return in_view(eyes, pose, point, benefit) && has_line_of_sight(terrain, {pose.at, point}, benefit);
}

/// A guard and the player, both moving evenly. It is halved until the player is seen, or surely hidden in each part.
class Encounter {
 public:
  Encounter(const Terrain& terrain, const Eyes& eyes, const Sweep& sweep, const Segment& walk, double benefit)
      : terrain_(terrain), eyes_(eyes), sweep_(sweep), walk_(walk), benefit_(benefit) {}

  [[nodiscard]] std::optional<double> glimpse() const { return search(moment(sweep_.begin), moment(sweep_.end)); }

 private:
  struct Moment {
    double time;
    Pose pose;
    Vec2 player;

    [[nodiscard]] Vec2 way() const { return player - pose.at; }
  };

  [[nodiscard]] Moment moment(double time) const {
    const double share = (time - sweep_.begin) / (sweep_.end - sweep_.begin);
    const Degrees facing = sweep_.from.facing + (sweep_.to.facing - sweep_.from.facing) * share;
    return {time, {lerp(sweep_.from.at, sweep_.to.at, share), facing}, lerp(walk_.from, walk_.to, time)};
  }

  [[nodiscard]] std::optional<double> search(const Moment& a, const Moment& b) const {
    if (stays_out_of_view(eyes_, a, b) || stays_behind_walls(a, b) || stays_in_shade(a, b)) return std::nullopt;
    const Moment middle = moment((a.time + b.time) / 2);
    if (sees(terrain_, eyes_, middle.pose, middle.player, benefit_)) return middle.time;
    const double motion = distance(a.pose.at, b.pose.at) + distance(a.player, b.player) +
                          std::abs(radians(b.pose.facing - a.pose.facing)) * length(middle.way());
    if (motion < tolerance::kFinestGlimpse || middle.time <= a.time || middle.time >= b.time) return std::nullopt;
    const std::optional<double> early = search(a, middle);
    return early ? early : search(middle, b);
  }

  [[nodiscard]] bool stays_out_of_view(const Eyes& eyes, const Moment& a, const Moment& b) const {
    const double nearest = std::sqrt(distance_squared(Segment{a.way(), b.way()}, Vec2{}));
    if (nearest <= eyes.touch - benefit_ || nearest == 0) return false;
    if (nearest > eyes.range - benefit_) return true;
    // The bearing of a straight walk only ever turns one way, and so does the guard.
    const double drift = turn_between(heading(a.way()), heading(b.way())).value;
    const double turn = (b.pose.facing - a.pose.facing).value;
    const double off = normalized(heading(a.way()) - a.pose.facing).value;
    const double gap = benefit_ > 0 ? std::max(length(a.way()), length(b.way())) : nearest;
    const double half = eyes.fov.value / 2 - benefit_ / gap / radians({1});
    return eyes.fov < Degrees{360} && off + std::min(drift, 0.0) - std::max(turn, 0.0) > half &&
           off + std::max(drift, 0.0) - std::min(turn, 0.0) < 360 - half;
  }

  [[nodiscard]] bool stays_in_shade(const Moment& a, const Moment& b) const {
    const Shade* shade = terrain_.shade_over({a.player, b.player}, benefit_);
    return shade != nullptr && (shade->hides || stays_out_of_view(shade->dim(eyes_), a, b));
  }

  /// An edge's shadow is convex, from either end of a look. So one that cuts the four extreme looks cuts all between.
  [[nodiscard]] bool stays_behind_walls(const Moment& a, const Moment& b) const {
    const Segment eye{a.pose.at, b.pose.at};
    const Segment player{a.player, b.player};
    const auto hides = [&](const Segment& edge) {
      return cuts(edge, {eye.from, player.from}, benefit_) && cuts(edge, {eye.to, player.to}, benefit_) &&
             cuts(edge, {eye.from, player.to}, benefit_) && cuts(edge, {eye.to, player.from}, benefit_) &&
             distance_squared(eye, edge) > square(graze_of(benefit_));
    };
    const Region& curtains = terrain_.curtains();
    return terrain_.open_to_sight().any_edge_near({eye.from, player.from}, graze_of(benefit_), hides) ||
           curtains.any_edge_near({eye.from, player.from}, graze_of(benefit_), hides) ||
           (curtains.encloses(player.from) && curtains.keeps_clear(player, std::max(-benefit_, kOnOutline))) ||
           stays_behind_pinch(eye, player);
  }

  [[nodiscard]] bool stays_behind_pinch(const Segment& eye, const Segment& player) const {
    const std::optional<Vec2> pinch = pinch_on(terrain_, {eye.from, player.from}, benefit_);
    return pinch && pinch == pinch_on(terrain_, {eye.to, player.to}, benefit_) &&
           pinch == pinch_on(terrain_, {eye.from, player.to}, benefit_) &&
           pinch == pinch_on(terrain_, {eye.to, player.from}, benefit_);
  }

  const Terrain& terrain_;
  const Eyes& eyes_;
  const Sweep& sweep_;
  const Segment& walk_;
  double benefit_;
};

/// How far a guard sees in one direction, by bisection, so that a drawing cannot disagree with `sees`.
double sight_distance(const Terrain& terrain, const Eyes& eyes, const Pose& pose, Vec2 way) {
  const auto is_seen = [&](double gap) {
    const Vec2 point = pose.at + way * gap;
    return looks_at(terrain, eyes, pose, point, 0) && terrain.open_to_sight().covers(point);
  };
  double seen = 0;
  double hidden = std::min(eyes.reach(), length(terrain.open_to_sight().bounds().size()));
  for (int halving = 0; halving < 16; ++halving) {
    const double middle = (seen + hidden) / 2;
    if (is_seen(middle)) {
      seen = middle;
    } else {
      hidden = middle;
    }
  }
  return seen;
}

}  // namespace

bool has_line_of_sight(const Terrain& terrain, const Segment& look, double benefit) {
  return !cuts(terrain.open_to_sight(), look, benefit) && !cuts(terrain.curtains(), look, benefit) &&
         !in_curtain(terrain.curtains(), look.to, benefit) && !pinch_on(terrain, look, benefit);
}

bool sees(const Terrain& terrain, const Eyes& eyes, const Pose& pose, Vec2 point, double benefit) {
  if (!looks_at(terrain, eyes, pose, point, benefit)) return false;
  const Shade* shade = terrain.shade_over({point, point}, benefit);
  return shade == nullptr || (!shade->hides && in_view(shade->dim(eyes), pose, point, benefit));
}

std::optional<double> glimpse(const Terrain& terrain, const Eyes& eyes, const Sweep& sweep, const Segment& walk,
                              double benefit) {
  return Encounter(terrain, eyes, sweep, walk, benefit).glimpse();
}

Polygon visible_area(const Terrain& terrain, const Eyes& eyes, const Pose& pose) {
  constexpr int kArcStep = 4;
  constexpr Degrees kHair{1e-3};
  std::vector<Degrees> angles;
  for (int angle = 0; angle < 360; angle += kArcStep) angles.push_back({1.0 * angle});
  // The outline jumps at the sides of the cone and at corners, so look just to either side of each.
  const auto straddle = [&](Degrees angle) {
    angles.insert(angles.end(), {normalized(angle - kHair), normalized(angle + kHair)});
  };
  straddle(pose.facing - eyes.fov * 0.5);
  straddle(pose.facing + eyes.fov * 0.5);
  for (const Region* region : {&terrain.open_to_sight(), &terrain.curtains()}) {
    region->edges_in(Disc{pose.at, eyes.reach()}.bounds(), [&](const Segment& edge) {
      if (looks_at(terrain, eyes, pose, lerp(edge.from, pose.at, 1e-4), 0)) straddle(heading(edge.from - pose.at));
    });
  }
  std::sort(angles.begin(), angles.end());
  Polygon outline;
  for (const Degrees angle : angles) {
    outline.push_back(pose.at + direction(angle) * sight_distance(terrain, eyes, pose, direction(angle)));
  }
  return outline;
}

}  // namespace skulk

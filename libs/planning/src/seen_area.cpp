#include "skulk/planning/seen_area.hpp"

#include "skulk/geometry/convex.hpp"
#include "skulk/geometry/tolerances.hpp"
#include "skulk/planning/costs.hpp"

namespace skulk::planning {
namespace {

class SeenAreaMaker {
 public:
  SeenAreaMaker(const Terrain& terrain, Vec2 eye, double blur, const Rounding& rounding, Work& meter)
      : terrain_(terrain), eye_(eye), blur_(blur), rounding_(rounding), meter_(meter) {}

  void add(Vec2 facing, Degrees fov, double range, bool dims, std::vector<Polygon>& area) const {
    Polygon whole = circle(range);
    if (whole.empty()) return;
    std::vector<Polygon> pieces = parts_in_wedge(std::move(whole), eye_, facing, fov, rounding_.inset + blur_);
    Box view{eye_, eye_};
    for (const Polygon& piece : pieces) view.add(bounds_of(piece));
    view = view.padded(blur_ + tolerance::kBoundsPadding);
    hide(pieces, view);
    // The gap keeps a piece from touching floor that is all in cover, as across a fence.
    for (const Shade& shade : terrain_.shades())
      shade.area.edges_in(view, [&](const Segment& edge) { cut_along(pieces, edge, spare()); });
    for (Polygon& piece : pieces) {
      const Vec2 middle = middle_of(piece);
      const Shade* shade = terrain_.shade_over({middle, middle}, 0);
      if (shade == nullptr || (!shade->hides && (!dims || keep_within(piece, range * shade->sight))))
        area.push_back(std::move(piece));
    }
  }

 private:
  [[nodiscard]] double spare() const { return std::max(rounding_.inset, 0.0); }

  /// It is empty if nothing is surely that near.
  [[nodiscard]] Polygon circle(double range) const {
    const double across = length(terrain_.open_to_sight().bounds().size()) + 1;
    double radius = std::min(range, across) - rounding_.inset - blur_;
    Polygon corners;
    if (range <= 0 || radius <= tolerance::kSliver) return corners;
    const int count =
        std::max(8, static_cast<int>(std::ceil(std::numbers::pi * std::sqrt(radius / 2 / rounding_.sagitta))));
    if (rounding_.inset < 0) radius /= direction({180.0 / count}).x;
    const Vec2 turn = direction({360.0 / count});
    corners.reserve(count);
    for (Vec2 way{radius, 0}; std::ssize(corners) < count; way = rotate(way, turn)) corners.push_back(eye_ + way);
    meter_ += cost::kListItem * count;
    return corners;
  }

  bool keep_within(Polygon& piece, double range) const {
    const Polygon rim = circle(range);
    for (std::size_t i = 0; i < rim.size(); ++i) {
      if (!clip(piece, left_of_line(rim[i], unit(rim[(i + 1) % rim.size()] - rim[i])))) return false;
    }
    return !rim.empty();
  }

  /// An edge's shadow, if the eye may be to its left. With `is_blurred`, all that it hides from any of the eye's
  /// places.
  [[nodiscard]] std::optional<ConvexArea> shadow_of(const Segment& edge, bool is_blurred) const {
    const Vec2 along = unit(edge.span());
    const double side = cross(along, eye_ - edge.from);
    if (!is_blurred) return side > end_on() ? std::optional(umbra(edge, {eye_, eye_})) : std::nullopt;
    const double blur = blur_ + spare();
    if (side <= -blur) return std::nullopt;
    const auto [right, left] = penumbra_sides(edge, eye_, blur);
    ConvexArea area;
    area.add(left_of_line(edge.from, right));
    area.add(left_of_line(edge.to, -left));
    area.add(left_of_line(edge.to, -along));
    return area;
  }

  /// An edge whose line passes this near to the eye hides nothing but close calls.
  [[nodiscard]] double end_on() const { return std::max(-rounding_.inset, kOnOutline); }

  void hide(std::vector<Polygon>& pieces, const Box& view) const {
    std::vector<std::pair<double, ConvexArea>> shadows;
    const auto add_shadow = [&](const Segment& outline) {
      // A look that gets through a wall or into a curtain crosses an outline from its right. The other shadow only
      // stops the pieces at the wall's face.
      std::optional<ConvexArea> shadow = shadow_of({outline.to, outline.from}, blur_ > 0);
      if (!shadow) shadow = shadow_of(outline, false);
      if (shadow) shadows.emplace_back(distance_squared(outline, eye_), shadow->grown(spare()));
    };
    std::vector<Segment> underfoot;
    terrain_.open_to_sight().edges_in(view, [&](const Segment& edge) {
      add_shadow(edge);
      if (distance_squared(edge, eye_) <= square(end_on())) underfoot.push_back(edge);
    });
    terrain_.curtains().edges_in(view, add_shadow);
    // The nearest hide the most, and so leave the fewest pieces.
    std::stable_sort(shadows.begin(), shadows.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    for (const auto& [gap, shadow] : shadows) {
      meter_ += cost::kListItem * (4 + std::ssize(pieces)) + (subtract(pieces, shadow) ? cost::kCut : 0);
    }
    if (underfoot.empty()) return;
    // A wall that the guard stands against casts no shadow on its own inside.
    for (const Segment& edge : underfoot) cut_along(pieces, edge, 0);
    std::erase_if(pieces, [&](const Polygon& piece) { return !terrain_.open_to_sight().covers(middle_of(piece)); });
  }

  const Terrain& terrain_;
  Vec2 eye_;
  double blur_;
  Rounding rounding_;
  Work& meter_;
};

}  // namespace

std::vector<Polygon> seen_area(const Terrain& terrain, const Eyes& eyes, Vec2 eye, Vec2 facing, double blur,
                               const Rounding& rounding, Work& meter) {
  const SeenAreaMaker maker(terrain, eye, blur, rounding, meter);
  std::vector<Polygon> area;
  maker.add(facing, eyes.fov, eyes.range, true, area);
  maker.add(facing, {360}, eyes.touch, false, area);
  return area;
}

}  // namespace skulk::planning

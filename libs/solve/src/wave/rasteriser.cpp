#include "wave/rasteriser.hpp"

#include "skulk/geometry/convex.hpp"
#include "skulk/level/storeys.hpp"
#include "skulk/world/mobility.hpp"
#include "wave/floor_raster.hpp"

namespace skulk::solver {
namespace {

using kernels::Figure;

/// In cells: how far the polygons of a margin may stray from their arcs.
constexpr double kSagitta = 0.125;

/// Adds the arc round `centre` that runs counter-clockwise from one unit direction to another.
void add_arc(Box& box, Vec2 centre, double radius, Vec2 from, Vec2 to, bool over_half) {
  box.add(centre + from * radius);
  box.add(centre + to * radius);
  for (const Vec2 axis : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
    const bool after_from = cross(from, axis) >= 0;
    const bool before_to = cross(axis, to) >= 0;
    const bool on_arc = over_half ? after_from || before_to : after_from && before_to && dot(from + to, axis) >= -1e-9;
    if (on_arc) box.add(centre + axis * radius);
  }
}

TileRect tiles_in_both(const TileRect& a, const TileRect& b) {
  const int first_strip = std::max(a.first_strip, b.first_strip);
  const int first_band = std::max(a.first_band, b.first_band);
  return {first_strip, std::min(a.first_strip + a.strips, b.first_strip + b.strips) - first_strip, first_band,
          std::min(a.first_band + a.bands, b.first_band + b.bands) - first_band};
}

/// The tiles of `part` must be among those of `stamp`.
void add_part(Stamp& stamp, const Stamp& part) {
  const std::ptrdiff_t height = std::ptrdiff_t{part.rect.bands} * kTileRows;
  for (int strip = 0; strip < part.rect.strips; ++strip) {
    const std::ptrdiff_t tile = (part.rect.first_strip + strip - stamp.rect.first_strip) * stamp.rect.bands +
                                part.rect.first_band - stamp.rect.first_band;
    Word* const words = stamp.words.data() + tile * kTileRows;
    std::transform(words, words + height, part.words.data() + strip * height, words, std::bit_or());
  }
}

}  // namespace

Rasteriser::Rasteriser(const World& world, const Grid& grid, Side side)
    : level_(world.level()),
      terrain_(world.terrain()),
      mobility_(world.mobility()),
      visibility_(world.visibility()),
      grid_(grid),
      side_(side),
      per_metre_(1 / grid.cell()),
      standoff_(side == Side::kOuter ? world.mobility().least_radius() * per_metre_ : 0),
      light_(side == Side::kOuter ? Inset{0.5, tolerance::kProofMargin * per_metre_}
                                  : Inset{0, -tolerance::kRouteMargin * per_metre_}),
      shade_{-light_.square, -light_.margin} {
  for (const Shade& shade : visibility_.shades()) dark_.push_back(cells_of(shade.area));
  for (const LoudGround& ground : terrain_.loud_ground()) loud_.push_back(cells_wholly_in(ground.area));
}

Plane Rasteriser::cells_of(const Region& area) const {
  return side_ == Side::kOuter ? cells_near(grid_, area, tolerance::kProofMargin)
                               : centres_clear_of_walls(grid_, area, tolerance::kRouteMargin, 0);
}

Plane Rasteriser::cells_wholly_in(const Region& area) const {
  return centres_clear_of_walls(grid_, area, 0.7072 * grid_.cell() + tolerance::kProofMargin, 0);
}

Stamp Rasteriser::stamp_area(const Area& area, double gap) const {
  Stamp stamp = stamp_disc({area.centre, area.radius + gap});
  if (area.shape)
    (gap > 0 ? cells_near(grid_, *area.shape, gap + tolerance::kProofMargin) : cells_of(*area.shape)).clip(stamp);
  return stamp;
}

Stamp Rasteriser::stamp_hazard(const Area& area) const {
  Stamp stamp = stamp_hazard(area.disc());
  if (!area.shape) return stamp;
  (side_ == Side::kOuter ? cells_wholly_in(*area.shape) : cells_near(grid_, *area.shape, tolerance::kRouteMargin))
      .clip(stamp);
  return stamp;
}

Stamp Rasteriser::stamp_earshot(const Disc& earshot, std::optional<std::size_t> loud) const {
  const Disc in_cells{grid_.to_cells(earshot.centre), earshot.radius * per_metre_};
  Figure figure = disc_figure(in_cells, in_cells.bounds(), light_);
  const std::size_t storey = index(storey_at(level_, earshot.centre));
  if (storey > 0) keep_left_of(figure, grid_.to_cells({level_.storeys[storey - 1].east, 0}), {0, -1}, light_);
  if (storey + 1 < level_.storeys.size())
    keep_left_of(figure, grid_.to_cells({level_.storeys[storey].east, 0}), {0, 1}, light_);
  Stamp stamp{grid_.tiles_under(figure.bounds), {}};
  kernels::paint(stamp, {&figure, 1});
  if (loud) loud_[*loud].clip(stamp);
  return stamp;
}

Stamp Rasteriser::stamp_arms_length(const Disc& reach) const {
  const Disc in_cells{grid_.to_cells(reach.centre), reach.radius * per_metre_};
  std::vector<Figure> figures{disc_figure(in_cells, in_cells.bounds(), shade_)};
  mobility_.floor().edges_in(reach.bounds(), [&](const Segment& wall) {
    if (wall.side(reach.centre) <= tolerance::kHairline * length(wall.span())) return;
    const Segment edge{grid_.to_cells(wall.from), grid_.to_cells(wall.to)};
    // Only cells that are wholly behind the wall are left out.
    Figure& shadow = figures.emplace_back(figure_in(in_cells.bounds(), shade_));
    shadow.clears = true;
    keep_left_of(shadow, in_cells.centre, unit(edge.from - in_cells.centre), light_);
    keep_left_of(shadow, in_cells.centre, -unit(edge.to - in_cells.centre), light_);
    keep_left_of(shadow, edge.to, -unit(edge.span()), light_);
  });
  Stamp stamp{grid_.tiles_under(figures.front().bounds), {}};
  kernels::paint(stamp, figures);
  return stamp;
}

Stamp Rasteriser::stamp_gate(const Gate& gate) const {
  const Box box = gate.solid.bounds().padded(mobility_.radius());
  Stamp stamp{grid_.tiles_under({grid_.to_cells(box.low), grid_.to_cells(box.high)}), {}};
  if (stamp.rect.empty()) return {};
  stamp.words.assign(static_cast<std::size_t>(stamp.rect.strips) * stamp.rect.bands * kTileRows,
                     gate.is_door ? 0 : ~Word{0});
  if (!gate.is_door) cells_wholly_in(gate.solid).clip(stamp);
  for (const Segment& edge : gate.solid.outline())
    add_cells_near(stamp, grid_, {edge.from, edge.to}, mobility_.least_radius(), true);
  return stamp;
}

Figure Rasteriser::figure_in(const Box& bounds, Inset inset) {
  Figure figure{};
  figure.bounds = bounds.padded(-inset.square - inset.margin);
  return figure;
}

Figure Rasteriser::disc_figure(const Disc& disc, const Box& bounds, Inset inset) {
  Figure figure = figure_in(bounds.clipped(disc.bounds()), inset);
  figure.disc = {disc.centre, std::max(disc.radius - inset.margin, 0.0)};
  figure.inset = inset.square;
  return figure;
}

/// Limits a figure to the left of the line through `point` in the unit direction `way`.
void Rasteriser::keep_left_of(Figure& figure, Vec2 point, Vec2 way, Inset inset) {
  Vec2 normal = left_of(way);
  const double depth = inset.square * (std::abs(normal.x) + std::abs(normal.y)) + inset.margin;
  // A level line is tilted, by far less than the margin, so that it too crosses every row somewhere.
  if (std::abs(normal.x) < 1e-13) normal.x = 1e-13;
  const double per_x = 1 / normal.x;
  const Figure::Edge edge{point.x + (depth + normal.y * point.y) * per_x, -normal.y * per_x};
  if (normal.x > 0) {
    figure.left[figure.left_count++] = edge;
  } else {
    figure.right[figure.right_count++] = edge;
  }
}

Stamp Rasteriser::stamp_of(const Disc& disc, Inset inset) const {
  const Disc in_cells{grid_.to_cells(disc.centre), disc.radius * per_metre_};
  const Figure figure = disc_figure(in_cells, in_cells.bounds(), inset);
  Stamp stamp{grid_.tiles_under(figure.bounds), {}};
  kernels::paint(stamp, {&figure, 1});
  return stamp;
}

Rasteriser::Cone Rasteriser::cone(const Eyes& eyes, Vec2 half_fov, const Pose& pose) const {
  const Vec2 facing = direction(pose.facing);
  Cone cone{
      pose.at, grid_.to_cells(pose.at), rotate(facing, {half_fov.x, -half_fov.y}), rotate(facing, half_fov), facing,
      {}};
  cone.bounds = Disc{cone.eye, eyes.touch * per_metre_}.bounds();
  const double range = eyes.range * per_metre_;
  if (eyes.fov > Degrees{359}) {
    cone.bounds.add(Disc{cone.eye, range}.bounds());
  } else {
    add_arc(cone.bounds, cone.eye, range, cone.right, cone.left, eyes.fov > Degrees{179});
  }
  cone.bounds = cone.bounds.padded(visibility_.margin() * per_metre_);
  return cone;
}

void Rasteriser::blockers_for(const Eyes& eyes, const Box& places, std::vector<Blocker>& blockers) const {
  visibility_.find_blockers(places, places.padded(eyes.reach() + tolerance::kRouteMargin), blockers);
  for (Blocker& blocker : blockers) blocker.edge = {grid_.to_cells(blocker.edge.from), grid_.to_cells(blocker.edge.to)};
}

void Rasteriser::add_cone(const Eyes& eyes, const Cone& cone, std::vector<Figure>& figures) const {
  const Figure in_range = disc_figure({cone.eye, eyes.range * per_metre_}, cone.bounds, light_);
  figures.push_back(in_range);
  if (eyes.fov >= Degrees{360}) return;
  // Up to a half turn the cone is within both of its sides. Beyond that it is within either.
  keep_left_of(figures.back(), cone.eye, cone.right, light_);
  if (eyes.fov > Degrees{180}) figures.push_back(in_range);
  keep_left_of(figures.back(), cone.eye, -cone.left, light_);
  if (eyes.fov <= Degrees{180}) return;
  // The two halves meet along the facing when the cone is nearly a full turn, so a third covers the seam.
  figures.push_back(in_range);
  keep_left_of(figures.back(), cone.eye, -left_of(cone.facing), light_);
}

void Rasteriser::add_shadow(const Eyes& eyes, const Cone& cone, const Blocker& blocker,
                            std::vector<Figure>& figures) const {
  const Segment& edge = blocker.edge;
  const double side = edge.side(cone.eye);
  if (side <= 0 || !edge.bounds().padded(tolerance::kBoundsPadding).overlaps(cone.bounds)) return;
  // An edge that is seen end-on hides nothing but close calls.
  const double end_on = side_ == Side::kOuter ? kOnOutline * per_metre_ : shade_.margin;
  if (square(side) <= square(end_on) * dot(edge.span(), edge.span())) return;

  const double reach = eyes.reach() * per_metre_ + 1;
  const double gap_squared = distance_squared(edge, cone.eye);
  if (gap_squared > square(reach)) return;
  const Vec2 a = edge.from - cone.eye;
  const Vec2 b = edge.to - cone.eye;
  if (eyes.fov <= Degrees{180} && gap_squared > square(eyes.touch * per_metre_ + 1)) {
    const bool off_right = cross(cone.right, a) < -1 && cross(cone.right, b) < -1;
    const bool off_left = cross(cone.left, a) > 1 && cross(cone.left, b) > 1;
    if (off_right || off_left) return;
  }

  // No player can be just behind a solid edge, so its shadow may begin further back. That keeps cells on the lit side
  // of a thin wall out of the shadow, where they would be a hiding place as long as the wall.
  const Vec2 toward_a = unit(a);
  const Vec2 toward_b = unit(b);
  const double setback = blocker.solid ? standoff_ : 0;
  const Segment front{edge.from + toward_a * setback, edge.to + toward_b * setback};
  Box bounds = front.bounds();
  add_arc(bounds, cone.eye, reach, toward_a, toward_b, false);
  Figure shadow = figure_in(bounds, shade_);
  shadow.bounds = shadow.bounds.clipped(cone.bounds.padded(1));
  shadow.clears = true;
  keep_left_of(shadow, cone.eye, toward_a, shade_);
  keep_left_of(shadow, cone.eye, -toward_b, shade_);
  keep_left_of(shadow, front.to, -unit(front.span()), shade_);
  figures.push_back(shadow);
}

/// Takes out of what a guard sees the cells that cover hides, and those in shadow that are too far off.
Work Rasteriser::dim(const Eyes& eyes, const Cone& cone, Stamp& stamp) const {
  Work work = 0;
  for (std::size_t i = 0; i < dark_.size(); ++i) {
    if (!dark_[i].occupied().any_in(grid_, stamp.rect)) continue;
    const Shade& shade = visibility_.shades()[i];
    thread_local Stamp near;
    if (!shade.hides) {
      const Figure figure = disc_figure({cone.eye, shade.dim(eyes).reach() * per_metre_}, cone.bounds, light_);
      near.rect = stamp.rect;
      kernels::paint(near, {&figure, 1});
    }
    dark_[i].cut_out_of(stamp, shade.hides ? nullptr : &near);
    work += cost::kFigure + std::ssize(stamp.words);
  }
  return work;
}

/// All that is within reach of a point by a straight line on the floor, in the units of `Grid::to_cells`.
void Rasteriser::add_star(Vec2 centre, double reach, std::span<const Segment> walls,
                          std::vector<Figure>& figures) const {
  const Disc disc{centre, reach * per_metre_};
  const Cone all_round{{}, centre, {}, {}, {}, disc.bounds()};
  figures.push_back(disc_figure(disc, disc.bounds(), light_));
  for (const Segment& wall : walls) add_shadow({{360}, reach, 0}, all_round, {wall, true}, figures);
}

/// The same for lines that go straight out to the right of a segment.
void Rasteriser::add_strip(const Segment& source, double reach, std::span<const Segment> walls,
                           std::vector<Figure>& figures) const {
  const Vec2 along = unit(source.span());
  const Vec2 out = -left_of(along);
  const auto swept = [&](const Segment& edge, double from, double to) {
    return bounds_of({edge.from + out * from, edge.to + out * from, edge.from + out * to, edge.to + out * to});
  };
  // It begins a player's radius back, where no wall can come between, so that cells across the source are whole.
  Figure strip = figure_in(swept(source, -standoff_, reach * per_metre_), light_);
  keep_left_of(strip, source.from, out, light_);
  keep_left_of(strip, source.to, -out, light_);
  keep_left_of(strip, source.from - out * standoff_, -along, light_);
  keep_left_of(strip, source.from + out * (reach * per_metre_), along, light_);
  figures.push_back(strip);
  for (const Segment& wall : walls) {
    const double a = dot(wall.from - source.from, out);
    const double b = dot(wall.to - source.from, out);
    if (std::max(a, b) <= std::max(shade_.margin, 0.0)) continue;
    const Segment ahead{a < 0 ? lerp(wall.from, wall.to, a / (a - b)) : wall.from,
                        b < 0 ? lerp(wall.from, wall.to, a / (a - b)) : wall.to};
    if (cross(out, ahead.span()) <= kOnOutline * per_metre_) continue;
    Figure shadow = figure_in(swept(ahead, standoff_, reach * per_metre_ + 1), shade_);
    shadow.clears = true;
    keep_left_of(shadow, ahead.from, out, shade_);
    keep_left_of(shadow, ahead.to, -out, shade_);
    keep_left_of(shadow, ahead.to + out * standoff_, -unit(wall.span()), shade_);
    figures.push_back(shadow);
  }
}

Work Rasteriser::add_glow(const planning::Halo::Glow& glow, Stamp& stamp) const {
  thread_local std::vector<Segment> walls;
  thread_local std::vector<Figure> figures;
  thread_local Stamp part;
  planning::walls_by(glow, mobility_, walls);
  for (Segment& wall : walls) wall = {grid_.to_cells(wall.from), grid_.to_cells(wall.to)};
  const Segment source{grid_.to_cells(glow.source.from), grid_.to_cells(glow.source.to)};
  figures.clear();
  if (source.from == source.to) {
    add_star(source.from, glow.reach, walls, figures);
  } else {
    add_strip(source, glow.reach, walls, figures);
  }
  part.rect = tiles_in_both(stamp.rect, grid_.tiles_under(figures.front().bounds));
  if (part.rect.empty()) return cost::kFigure;
  kernels::paint(part, figures);
  add_part(stamp, part);
  return cost::kCone + std::ssize(figures) * (cost::kFigure + std::ssize(part.words) / 4);
}

/// Adds the cells that lack the margin to those that are seen.
Work Rasteriser::add_margin(const Eyes& eyes, const Cone& cone, Stamp& stamp) const {
  Work work = 0;
  const planning::Rounding rounding{light_.margin / per_metre_, kSagitta / per_metre_};
  const std::vector<Polygon> area = planning::seen_area(terrain_, eyes, cone.place, cone.facing, rounding, work);
  const planning::Halo halo = planning::halo_of(area, mobility_, visibility_.margin(), rounding, work);
  for (const auto& [piece, reach] : halo.pads)
    work += add_cells_near(stamp, grid_, piece, std::max(reach - rounding.inset, 0.0), side_ == Side::kOuter);
  for (const planning::Halo::Glow& glow : halo.glows) work += add_glow(glow, stamp);
  return work;
}

Work Rasteriser::stamp_sight(const Eyes& eyes, const Cone& cone, std::span<const Blocker> blockers,
                             Stamp& stamp) const {
  thread_local std::vector<Figure> buffer;
  std::vector<Figure>& figures = buffer;
  figures.clear();
  const bool blind =
      visibility_.is_blind_at(cone.place, side_ == Side::kOuter ? -tolerance::kProofMargin : tolerance::kRouteMargin);
  stamp.rect = blind ? TileRect{} : grid_.tiles_under(cone.bounds);
  add_cone(eyes, cone, figures);
  figures.push_back(disc_figure({cone.eye, eyes.touch * per_metre_}, cone.bounds, light_));
  for (const Blocker& blocker : blockers) add_shadow(eyes, cone, blocker, figures);
  kernels::paint(stamp, figures);
  const Work work = dim(eyes, cone, stamp) + cost::kCone + cost::kListItem * std::ssize(blockers) +
                    std::ssize(figures) * (cost::kFigure + std::ssize(stamp.words) / 4);
  return visibility_.margin() > 0 && !stamp.rect.empty() ? work + add_margin(eyes, cone, stamp) : work;
}

}  // namespace skulk::solver

#include "search/spots.hpp"

#include <numbers>
#include <tuple>
#include <utility>

#include "corner_spots.hpp"
#include "search/tight_spots.hpp"
#include "skulk/planning/forced_actions.hpp"
#include "skulk/world/scenes.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

bool by_cell(const Spot& a, const Spot& b) { return std::tie(a.row, a.column) < std::tie(b.row, b.column); }

/// Both a side and a diagonal should take a whole number of ticks with little to spare.
double fit_to_stride(double spacing, double stride) {
  if (spacing < 0.6 * stride) return stride / std::hypot(std::round(stride / spacing), 1);
  const double side = std::round(spacing / stride);
  return stride * std::min(side, std::round(side * std::numbers::sqrt2) / std::numbers::sqrt2);
}

class SpotPlacer {
 public:
  SpotPlacer(const World& world, double spacing)
      : world_(world),
        level_(world.level()),
        rules_(world.rules()),
        floor_(world.mobility().floor()),
        radius_(world.mobility().clearance()),
        rounded_(std::min(radius_, spacing)) {
    const double stride = std::min(world.mobility().stride(), tuning::kMostNodesPerStride * spacing);
    spacing_ = rounded_.down(fit_to_stride(spacing, stride));
    reach_ = std::max(1.5 * spacing_, stride);
    // A walk along a wall loses no time if its edges are whole strides.
    const double strides = 1.2 * spacing_ / stride;
    lining_ = stride * (strides < 1 ? 1 / std::round(1 / strides) : std::round(strides)) - 2 * rounded_.quantum();
  }

  [[nodiscard]] double spacing() const { return spacing_; }
  [[nodiscard]] double reach() const { return reach_; }

  std::vector<Spot> place() {
    add_exactly(level_.player.start);
    if (!rules_.opening().empty()) add_exactly(rules_.opening().back().at);
    for (const Passage& passage : world_.mobility().passages()) add_exactly(passage.exit);
    for (const Passage& passage : world_.mobility().passages()) ring(passage.entry);
    if (!rules_.goal().is_everywhere()) line(rules_.goal());
    for (const ActionId id : rules_.ids()) {
      const Action& action = rules_[id];
      if (action.uses > 0 && !action.area.is_everywhere()) line(action.area, action.hold > 0);
      if (action.is_forced() || is_sprung(world_, id)) line_outside(action.area);
    }
    for (const Gate& gate : world_.mobility().gates()) line_gate(gate);
    for (const Gate& gate : world_.mobility().crawlways()) line_gate(gate);
    for (const Vec2 at : tight_spots(world_, rounded_)) add_if_on_floor(at);
    std::vector<Spot> visits = std::exchange(spots_, {});
    line_walls();
    const World& darkest =
        scene_of(world_, Outlook{}.unsure_of(~FactSet{0}), stance_of(world_.mobility().paces().front().gait));
    for (const Shade& shade : darkest.visibility().shades()) line_inside(shade.area, world_.margin());
    for (const LoudGround& loud : world_.terrain().loud_ground()) line_inside(loud.area, -8 * rounded_.quantum());
    thin_out();
    spots_.insert(spots_.begin(), visits.begin(), visits.end());
    std::stable_sort(spots_.begin(), spots_.end(), by_cell);
    const auto extras = std::ssize(spots_);
    cover_floor();
    std::inplace_merge(spots_.begin(), spots_.begin() + extras, spots_.end(), by_cell);
    return std::move(spots_);
  }

 private:
  /// Adds a point of the floor if it is at least `least_gap` from every wall.
  void add(Vec2 at, double least_gap) {
    const double far = std::sqrt(square(radius_) + square(reach_));
    const std::optional<Vec2> wall = floor_.nearest_on_outline(at, far);
    const double gap_squared = wall ? distance_squared(*wall, at) : square(far);
    if (gap_squared < square(least_gap)) return;
    const Vec2 cell = (at - level_.player.start) / spacing_;
    spots_.push_back({static_cast<int>(std::floor(cell.y + 0.5)), static_cast<int>(std::floor(cell.x + 0.5)), at,
                      std::sqrt(gap_squared - square(radius_))});
  }

  /// Adds a place at which the level itself puts the player, however near to a wall.
  void add_exactly(Vec2 at) {
    const Vec2 cell = (at - level_.player.start) / spacing_;
    if (std::ranges::none_of(spots_, [&](const Spot& spot) { return spot.at == at; }))
      spots_.push_back({static_cast<int>(std::floor(cell.y + 0.5)), static_cast<int>(std::floor(cell.x + 0.5)), at, 0});
  }

  void add_if_on_floor(Vec2 at) {
    if (floor_.encloses(at)) add(at, radius_);
  }

  /// The distance from a wall at which a node still fits after rounding.
  [[nodiscard]] double standoff() const { return radius_ + rounded_.quantum(); }

  /// Where the player must stay, the one place that a cone spares for long enough may be anywhere on the rim.
  void ring(const Disc& disc, bool is_held = false) {
    add_if_on_floor(disc.centre);
    const double rim = disc.radius - 2 * rounded_.quantum();
    if (rim <= 0) return;
    const int points = static_cast<int>(std::clamp(8 * std::ceil(rim / spacing_), 8.0, 64.0));
    const int least = is_held ? static_cast<int>(std::clamp(tuning::kHoldRimNodes * rim / spacing_, 8.0, 64.0)) : 4;
    const int used = rim < spacing_ / 3 ? least : std::max(least, points);
    for (int i = 0; i < used; ++i) add_if_on_floor(rounded_(disc.centre + direction(Degrees{360.0 * i / used}) * rim));
    // A disc on a wall may reach only a sliver of the floor.
    if (const std::optional<Vec2> wall = floor_.nearest_on_outline(disc.centre, disc.radius + radius_)) {
      floor_.edges_in(Box{*wall, *wall}.padded(kOnOutline), [&](const Segment& edge) {
        const Vec2 at = rounded_(*wall + left_of(unit(edge.span())) * standoff());
        if (disc.contains(at)) add_if_on_floor(at);
      });
    }
  }

  void line(const Area& area, bool is_held = false) {
    if (!area.shape) return ring(area.disc(), is_held);
    add_if_on_floor(area.centre);
    line_inside(*area.shape, 0);
    // Its rim may be mostly in walls.
    floor_.edges_in(area.bounds().padded(standoff()), [&](const Segment& edge) {
      const Vec2 at = rounded_(edge.nearest(area.centre) + left_of(unit(edge.span())) * standoff());
      if (area.contains(at)) add_if_on_floor(at);
    });
  }

  /// Adds places just outside an area, from which to step in.
  void line_outside(const Area& area) {
    if (!area.shape) return ring({area.centre, 1.09 * area.radius + 4 * rounded_.quantum()});
    line_inside(*area.shape, -8 * rounded_.quantum());
  }

  /// Adds places to wait at a gate, to go round it, and to cross it at a right angle.
  void line_gate(const Gate& gate) {
    const std::vector<Segment>& outline = gate.solid.outline();
    for (const Segment& edge : outline) {
      const Vec2 along = unit(edge.span());
      const Vec2 out = -left_of(along) * standoff();
      const int parts = static_cast<int>(std::min(std::ceil(length(edge.span()) / spacing_), tuning::kMostAlongGate));
      for (int part = 0; part < parts; ++part)
        add_if_on_floor(rounded_(lerp(edge.from, edge.to, (part + 0.5) / parts) + out));
      add_if_on_floor(rounded_(edge.from + out - along * standoff()));
      add_if_on_floor(rounded_(edge.to + out + along * standoff()));
    }
  }

  void line_walls() {
    for (const Segment& edge : floor_.outline()) {
      const double whole = length(edge.span());
      const Vec2 inward = left_of(edge.span()) * (standoff() / whole);
      const int parts = static_cast<int>(std::ceil(whole / lining_));
      const double first = (whole - (parts - 2) * lining_) / 2;
      for (int part = 0; part + 1 < parts; ++part)
        add_if_on_floor(rounded_(lerp(edge.from, edge.to, (first + part * lining_) / whole) + inward));
    }
    for (const Corner& corner : floor_.corners()) {
      // A corner gets two nodes where one would be far out, or the lattice is fine.
      go_round(corner, standoff(), spacing_ > 2 * radius_ ? -0.01 : 0.7,
               [&](const Corner& node) { add_if_on_floor(rounded_(node.at)); });
    }
  }

  /// Lines an area from within, so that it has nodes however small it is.
  void line_inside(const Region& area, double margin) {
    const double depth = margin + 4 * rounded_.quantum();
    for (const Segment& edge : area.outline()) {
      const Box part = edge.bounds().clipped(floor_.bounds());
      if (part.empty()) continue;
      const Vec2 from = edge.nearest(part.low);
      const Vec2 to = edge.nearest(part.high);
      const bool is_whole = floor_.bounds().contains(edge.bounds());
      const int parts = static_cast<int>(std::ceil(length(part.size()) / spacing_)) + 1;
      for (int i = 0; i < parts; ++i) {
        const Vec2 at = lerp(is_whole ? edge.from : from, is_whole ? edge.to : to, (i + 0.5) / parts);
        add_if_on_floor(rounded_(at + left_of(unit(edge.span())) * depth));
      }
    }
  }

  /// A finely drawn curve has more corners than are worth a node each, and every two in a cell would be connected.
  void thin_out() {
    std::stable_sort(spots_.begin(), spots_.end(), by_cell);
    std::vector<Spot> kept;
    for (auto first = spots_.begin(); first != spots_.end();) {
      const std::ptrdiff_t count = std::upper_bound(first, spots_.end(), *first, by_cell) - first;
      const std::ptrdiff_t wanted = std::min(count, tuning::kMostInCell);
      for (std::ptrdiff_t i = 0; i < wanted; ++i) kept.push_back(first[i * count / wanted]);
      first += count;
    }
    spots_ = std::move(kept);
  }

  void cover_floor() {
    const Vec2 origin = level_.player.start;
    const auto first_after = [&](double from_origin) { return static_cast<int>(std::ceil(from_origin / spacing_)); };
    std::vector<double> xs;
    const Box& bounds = floor_.bounds();
    for (int row = first_after(bounds.low.y - origin.y); row < first_after(bounds.high.y - origin.y); ++row) {
      const double y = origin.y + row * spacing_;
      floor_.crossings(y, xs);
      for (std::size_t i = 0; i + 1 < xs.size(); i += 2) {
        for (int column = first_after(xs[i] - origin.x), end = first_after(xs[i + 1] - origin.x); column < end;
             ++column) {
          if (row != 0 || column != 0) add({origin.x + column * spacing_, y}, radius_);
        }
      }
    }
  }

  const World& world_;
  const Level& level_;
  const Rules& rules_;
  const Region& floor_;
  double radius_;
  Rounding rounded_;
  double spacing_ = 1;
  double reach_ = 1;
  double lining_ = 1;
  std::vector<Spot> spots_;
};

}  // namespace

Layout lay_out_spots(const World& world, double spacing) {
  SpotPlacer placer(world, spacing);
  return {placer.place(), placer.spacing(), placer.reach()};
}

}  // namespace skulk::solver

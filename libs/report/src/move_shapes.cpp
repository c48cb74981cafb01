#include "move_shapes.hpp"

#include <map>

#include "phrases.hpp"
#include "route_moves.hpp"
#include "skulk/report/words.hpp"

namespace skulk {
namespace {

constexpr double kCrossPixels = 5;

/// All that is within `radius` of a line.
Polygon capsule_round(const Segment& line, double radius) {
  constexpr int kSteps = 18;
  const Degrees ahead = line.from == line.to ? Degrees{0} : heading(line.span());
  Polygon corners;
  for (const bool is_front : {true, false}) {
    // Half steps, so that the two ends of a line with no length share no corner.
    for (int step = 0; step < kSteps; ++step) {
      const Degrees turn{180 * (step + 0.5) / kSteps + (is_front ? -90 : 90)};
      corners.push_back((is_front ? line.to : line.from) + direction(ahead + turn) * radius);
    }
  }
  return corners;
}

class MoveLister {
 public:
  MoveLister(const World& world, const Route& route, double pixel)
      : world_(world), level_(world.level()), route_(route), pixel_(pixel) {}

  void add_paces() {
    std::map<Kind, std::vector<Polygon>> lines;
    for (const PacedStretch& stretch : paced_stretches(world_, route_))
      lines[drawing::kind_of(stretch.gait)].push_back(line_of(route_, stretch.ticks));
    for (auto& [kind, paths] : lines) shapes.push_back({kind, std::move(paths)});
  }

  /// One outline for each storey, since many rings would hide the map.
  void add_footsteps(Tick last) {
    std::map<StoreyId, drawing::Shape> by_storey;
    for (const LoudStretch& stretch : loud_stretches(world_, route_, last)) {
      if (stretch.earshot < pixel_) continue;
      const Segment line{position_at(route_, stretch.ticks.first), position_at(route_, stretch.ticks.last)};
      by_storey.try_emplace(storey_at(level_, line.from), drawing::Shape{Kind::kFootsteps, {}, {line.from, 0}})
          .first->second.paths.push_back(capsule_round(line, stretch.earshot));
    }
    for (auto& [storey, shape] : by_storey) {
      shape.paths = Region(overlay(nullptr, shape.paths, {})).rings();
      shapes.push_back(std::move(shape));
    }
  }

  void add_glimpses(Tick last) {
    std::vector<Tick> meter = shown_meter(world_, route_);
    meter.resize(std::min<std::size_t>(meter.size(), last + 1));
    std::vector<SeenStretch> stretches = seen_stretches(route_, meter);
    std::ranges::stable_sort(stretches, std::greater{}, &SeenStretch::meter);
    for (std::size_t rank = 0; rank < stretches.size(); ++rank) {
      const SeenStretch& stretch = stretches[rank];
      Polygon line = line_of(route_, stretch.ticks);
      const Vec2 peak = line.back();
      line.push_back(peak + Vec2{pixel_ / 4, 0});  // A line with no length would not show.
      const std::string words =
          fmt::format("meter {} at {}", meter_share(level_, stretch.meter), show_time(level_, stretch.ticks.last));
      shapes.push_back({Kind::kGlimpsed, {std::move(line)}, {peak, 7 * pixel_}, words, rank});
    }
  }

  void add_uses() {
    for (const LooseUse& use : loose_uses(world_, route_)) {
      const Distraction& used = level_.distractions[index(use.id)];
      const std::string when = show_time(level_, use.tick);
      if (use.aim) {
        shapes.push_back({Kind::kThrow, {drawing::arc_of({use.at, *use.aim})}});
        add_mark({Kind::kAim, {}, {*use.aim, 0}}, used.id, "thrown at " + when);
      } else if (used.carried_by) {
        add_mark({Kind::kKey, {}, {use.at, 0}}, used.id, "taken at " + when);
      } else {
        add_mark({Kind::kUse, {}, {use.at, 0}}, used.id, "used at " + when);
      }
    }
  }

  void add_firings(std::span<const Firing> firings) {
    for (const Firing& firing : firings) {
      if (const std::optional<Disc> heard = aimed_earshot(level_, firing)) shapes.push_back({Kind::kNoise, {}, *heard});
    }
    for (const Body& body : bodies_of(world_, firings)) {
      add_mark({Kind::kTakedown, cross_at(body.at, kCrossPixels * pixel_), {body.at, 8 * pixel_}},
               level_.guards[index(body.guard)].id, "taken down at " + show_time(level_, body.fell));
    }
  }

  std::vector<drawing::Shape> shapes;

 private:
  using Kind = drawing::Kind;

  void add_mark(drawing::Shape shape, const std::string& id, std::string remark) {
    shape.label = id;
    shape.remark = std::move(remark);
    shapes.push_back(std::move(shape));
  }

  const World& world_;
  const Level& level_;
  const Route& route_;
  double pixel_;
};

/// Low walls and crawlways have entries of their own, and hide the ground that is only open to sight.
bool is_all_low(const Level& level) {
  const auto has = [&](drawing::Kind kind) {
    return std::ranges::any_of(level.walls, [&](const Wall& wall) { return drawing::kind_of(wall) == kind; });
  };
  const bool has_water = level.map && level.map->walkable.filled != level.map->open_to_sight.filled;
  return !has_water && !has(drawing::Kind::kFence);
}

}  // namespace

std::vector<drawing::Shape> move_shapes(const World& world, const Route& route, std::span<const Firing> firings,
                                        Tick last, double pixel) {
  MoveLister lister(world, route, pixel);
  lister.add_paces();
  lister.add_footsteps(last);
  lister.add_glimpses(last);
  lister.add_uses();
  lister.add_firings(firings);
  return std::move(lister.shapes);
}

std::vector<Polygon> cross_at(Vec2 centre, double arm) {
  return {{centre - Vec2{arm, arm}, centre + Vec2{arm, arm}}, {centre - Vec2{arm, -arm}, centre + Vec2{arm, -arm}}};
}

std::string_view legend_of(const Level& level, const drawing::Style& style) {
  if (style.kind == drawing::Kind::kOpenToSight && is_all_low(level)) return "";
  return style.kind == drawing::Kind::kRoute && has_paces(level) ? "walking" : style.legend;
}

}  // namespace skulk

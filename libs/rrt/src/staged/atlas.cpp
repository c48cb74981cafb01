#include "staged/atlas.hpp"

#include "tuning.hpp"

namespace skulk::rrt {
namespace {

/// The flow from a spot, pulled tight and turned round.
std::vector<Segment> lines_to(const Spot& end, const FlowField& flow_field, const Ground& ground) {
  std::vector<Segment> lines{{end.at, end.at}};
  for (TriangleId triangle = end.triangle; triangle != kNoTriangle; triangle = flow_field[triangle].next) {
    const Vec2 exit = flow_field[triangle].exit;
    if (!ground.can_walk(exit, lines.back().to)) lines.push_back({exit, lines.back().from});
    lines.back().from = exit;
  }
  std::reverse(lines.begin(), lines.end());
  return lines;
}

void add_crossings(Way& way, const Gate& gate) {
  const Mobility& mobility = way.ground->mobility;
  double walked = 0;
  bool was_in = false;
  for (const Segment& line : way.lines) {
    const double metres = length(line.span());
    const bool is_met = mobility.meets(gate, line, tolerance::kLenient);
    const int steps = is_met ? 1 + static_cast<int>(std::min(2 * metres / mobility.radius(), 1e4)) : 1;
    for (int step = 0; step < steps; ++step, walked += metres / steps) {
      const Segment part{lerp(line.from, line.to, 1.0 * step / steps), lerp(line.from, line.to, (step + 1.0) / steps)};
      const bool is_in = mobility.meets(gate, part, tolerance::kLenient);
      if (is_in && !was_in) way.crossings.push_back({walked + metres / steps, 0, &gate});
      if (is_in) way.crossings.back().leaves = walked;
      was_in = is_in;
    }
  }
}

std::shared_ptr<const Way> find_way(const std::shared_ptr<const Ground>& ground, const FlowField& flow_field,
                                    const Landmark& to) {
  for (const Spot& spot : to.spots) {
    if (!ground->can_walk(spot.at, spot.at)) continue;
    const Spot end = ground->own(spot);
    if (flow_field[end.triangle].cost == kInfinity) continue;
    Way way{ground, end, lines_to(end, flow_field, *ground)};
    for (const Segment& line : way.lines) way.metres += length(line.span());
    for (const Gate& gate : ground->mobility.gates()) {
      if (std::ranges::count(ground->closed, &gate) == 0) add_crossings(way, gate);
    }
    std::ranges::stable_sort(way.crossings, {}, &Way::Crossing::enters);
    return std::make_shared<Way>(std::move(way));
  }
  return nullptr;
}

}  // namespace

Atlas::Sheet& Atlas::sheet_for(const Gates& closed) {
  if (triangles_ > tuning::kMostAtlasTriangles) {
    sheets_.clear();
    triangles_ = 0;
  }
  Sheet& sheet = sheets_[closed];
  if (sheet.ground) return sheet;
  sheet.ground = std::make_shared<Ground>(world_, closed);
  sheet.tolls.assign(sheet.ground->mesh.size(), 1);
  triangles_ += sheet.tolls.size();
  return sheet;
}

std::shared_ptr<const Way> Atlas::way(const Gates& closed, Vec2 from, const Landmark& to) {
  const std::scoped_lock lock(mutex_);
  Sheet& sheet = sheet_for(closed);
  if (sheet.tolls.empty()) return nullptr;
  auto source = sheet.sources.find({from.x, from.y});
  if (source == sheet.sources.end()) {
    const Ground& ground = *sheet.ground;
    source =
        sheet.sources.emplace(std::pair(from.x, from.y), Source{{ground, ground.spot_at(from), sheet.tolls}}).first;
    triangles_ += sheet.tolls.size();
  }
  const auto [known, is_new] = source->second.ways.try_emplace(&to);
  if (is_new) known->second = find_way(sheet.ground, source->second.flow_field, to);
  return known->second;
}

}  // namespace skulk::rrt

#include "lanes.hpp"

#include "search/roadmap_search.hpp"
#include "wave/wave_search.hpp"

namespace skulk::solver {
namespace {

double knob(const char* name, double fallback) { const char* v = getenv(name); return v ? atof(v) : fallback; }
constexpr double kFewestNodes = 200;
constexpr double kMostFirstNodes = 20'000;
constexpr double kMostNodes = 600'000;

double node_count(const Region& floor, double spacing) {
  return floor.area() / square(spacing) + floor.perimeter() / spacing + static_cast<double>(floor.outline().size()) / 2;
}

}  // namespace

Lane route_lane(RouteBoard& board, bool fastest) {
  Lane lane(board.meter());
  const Level& level = board.world().level();
  const Region& floor = board.world().terrain().walkable();

  // A few body widths apart is enough for most levels. Small ones can afford more nodes, and huge ones fewer.
  double spacing = std::min(std::sqrt(floor.area() / knob("K_FEW", kFewestNodes)), std::max(10 * level.player.radius, 10 * level.stride()));
  while (floor.area() / square(spacing) + floor.perimeter() / spacing > kMostFirstNodes) spacing *= 1.25;
  const double finest = std::max(std::min(level.stride(), 2 * level.player.radius), level.stride() / 6);
  const double per_node = knob("K_HEAD", 1000);
  for (int rung = 0; rung == 0 || (spacing >= 0.7 * finest && node_count(floor, spacing) <= kMostNodes); ++rung) {
    const auto size = static_cast<Work>(per_node * node_count(floor, spacing));
    const auto add = [&](Work head_start, SearchStyle style) {
      lane.add(head_start, 1, [&board, spacing, style] { return make_roadmap_search(board, spacing, style); });
    };
    add(rung == 0 ? 0 : size, {(int)knob("K_GREED", 8), false});
    if (rung < 3 || fastest) add((fastest ? 1 : 16) * size + 2 * kMillisecond, {fastest ? 4 : 5, true});
    spacing /= 2;
  }

  for (const Resolution resolution : resolutions(board.world(), Side::kInner)) {
    const double cells = floor.area() * square(resolution.cells_per_tick / level.stride());
    const auto one_wave = static_cast<Work>(cells / 16 * level.last_tick());
    lane.add(one_wave / 2 + 2 * kMillisecond, 1, [&board, resolution] { return make_wave_search(board, resolution); });
  }
  return lane;
}

Lane proof_lane(ProofBoard& board) {
  Lane lane(board.meter());
  const World& world = board.world();
  const auto add = [&](Work head_start, double cost, const WaveRules& rules) {
    lane.add(head_start, cost, [&board, rules] { return make_prover(board, rules); });
  };
  std::vector<DistractionId> heard;
  for (std::size_t i = 0; i < world.level().distractions.size(); ++i) {
    if (world.guards().is_heard(static_cast<DistractionId>(i))) heard.push_back(static_cast<DistractionId>(i));
  }
  const std::vector<CrewId> crews = all_crews(world);
  add(0, 1, {crews, {}, {}, false});
  if (!heard.empty() || !world.level().objectives.empty()) add(5 * kMillisecond, 1, {crews, heard, {}, true});
  if (heard.size() > 1) {
    for (const DistractionId one : heard) add(10 * kMillisecond, static_cast<double>(heard.size()), {crews, {one}, {}, false});
  }
  return lane;
}

}  // namespace skulk::solver

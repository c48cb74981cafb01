#include "lanes.hpp"

#include "finer_ticks.hpp"
#include "search/roadmap_search.hpp"
#include "skulk/level/limits.hpp"
#include "wave/wave_search.hpp"

namespace skulk::solver {
namespace {

constexpr double kFewestNodes = 150;
constexpr double kMostFirstNodes = 20'000;
constexpr double kMostNodes = 600'000;
/// A finer roadmap is begun when the coarser ones have had about this much work for each node that it would have.
constexpr double kHeadStartPerNode = 2 * kMicrosecond;

void add_roadmaps(Lane& lane, RouteBoard& board, bool fastest) {
  const Level& level = board.world().level();
  const Region& floor = board.world().terrain().walkable();
  const double area = floor.area();
  const double perimeter = floor.perimeter();
  double spacing = first_spacing(board.world());
  for (int rung = 0;; ++rung, spacing /= 2) {
    // Nodes closer than a stride have more links, and count for more.
    const double nodes =
        (area / square(spacing) + perimeter / spacing + static_cast<double>(floor.outline().size()) / 2) *
        square(std::clamp(level.stride() / spacing, 1.0, kMostNodesPerStride));
    if (rung > 0 &&
        (spacing < std::min(level.stride() / kMostNodesPerStride, level.player.radius) || nodes > kMostNodes))
      return;
    const auto head_start = static_cast<Work>(kHeadStartPerNode * nodes);
    const auto add = [&](Work delay, SearchStyle style) {
      lane.add({.head_start = delay, .starts_tasks = false},
               [&board, spacing, style] { return make_roadmap_search(board, spacing, style); });
    };
    add(rung == 0 ? 0 : head_start, {.greed = 8, .any_angle = false});
    if (fastest) {
      add(head_start, {.greed = 4, .any_angle = true});
    } else if (rung < 3) {
      add(8 * head_start + 2 * kMillisecond, {.greed = 5, .any_angle = true});
    }
  }
}

void add_inner_waves(Lane& lane, RouteBoard& board) {
  const Level& level = board.world().level();
  const double area = board.world().terrain().walkable().area();
  for (const Resolution resolution : resolutions(board.world(), Side::kInner)) {
    const double cells = area * square(resolution.cells_per_tick / level.stride());
    const auto half_a_wave = static_cast<Work>(cells / 32 * level.last_tick());
    lane.add({.head_start = half_a_wave + 2 * kMillisecond},
             [&board, resolution] { return make_wave_search(board, resolution); });
  }
}

}  // namespace

double first_spacing(const World& world) {
  const Level& level = world.level();
  const Region& floor = world.terrain().walkable();
  const double area = floor.area();
  const double perimeter = floor.perimeter();
  // A few body widths is enough for most levels. Small ones can afford more nodes, and huge ones fewer.
  double spacing = std::min(std::sqrt(area / kFewestNodes), 10 * std::max(level.player.radius, level.stride()));
  while (area / square(spacing) + perimeter / spacing > kMostFirstNodes) spacing *= 1.25;
  // Among many small obstacles, long links are mostly blocked and only waste time.
  const double between_corners = std::sqrt(area / static_cast<double>(floor.outline().size()));
  return std::min(spacing, std::max(2 * between_corners, 10 * level.player.radius));
}

Lane roadmap_lane(RouteBoard& board, bool fastest) {
  Lane lane(board.meter());
  add_roadmaps(lane, board, fastest);
  return lane;
}

Lane route_lane(RouteBoard& board, bool fastest) {
  Lane lane = roadmap_lane(board, fastest);
  // A wave knows nothing of the time between ticks, so its routes would only be thrown away.
  if (board.world().looking() == Looking::kAtTicks) add_inner_waves(lane, board);
  return lane;
}

Lane proof_lane(ProofBoard& board) {
  Lane lane = proof_lane_at_ticks(board);
  // With finer ticks, guards that run trees would do other things.
  if (board.world().looking() == Looking::kAtTicks || board.world().force() != nullptr) return lane;
  for (const Tick parts : {4, 16, 64}) {
    if (board.world().level().last_tick() > limits::kTicks / parts) break;
    lane.add({parts * kMillisecond, 1}, [&board, parts] { return make_finer_prover(board, parts); });
  }
  return lane;
}

Lane proof_lane_at_ticks(ProofBoard& board) {
  Lane lane(board.meter());
  const World& world = board.world();
  const auto add = [&](Work head_start, double cost, const WaveRules& rules) {
    lane.add({head_start, cost}, [&board, rules] { return make_prover(board, rules); });
  };
  const std::vector<CrewId> crews = all_crews(world);
  const std::vector<DistractionId> heard = heard_by(world, crews);
  const bool has_objectives = !world.level().objectives.empty();
  // From the game that is easiest on the player, and on the computer, to the true one.
  add(0, 1, {crews, {}, {}, false});
  if (has_objectives) add(5 * kMillisecond, 2, {crews, {}, {}, true});
  const Tick long_bundle = bundle_of(world.level(), kLongBundle);
  const Tick short_bundle = bundle_of(world.level(), kShortBundle);
  if (!heard.empty()) {
    if (long_bundle > 1) add(5 * kMillisecond, 2, {crews, heard, {}, true, long_bundle, 2});
    if (short_bundle > 1) add(30 * kMillisecond, 2, {crews, heard, {}, true, short_bundle, 6});
    add(60 * kMillisecond, 3, {crews, heard, {}, true, 1});
  }
  for (std::size_t i = 0; i < heard.size() && heard.size() > 1; ++i) {
    add(40 * kMillisecond, 2.0 * static_cast<double>(heard.size()), {crews, {heard[i]}, {}, false, short_bundle, 2});
  }
  for (const std::size_t suspects : {1, 4, 16}) {
    if (3 * suspects > crews.size()) break;
    const Work head_start = crews.size() > 16 ? 0 : 20 * kMillisecond;
    lane.add({head_start, 2}, [&board, suspects] { return make_local_prover(board, suspects, false); });
    if (heard.empty()) continue;
    lane.add({head_start + 10 * kMillisecond, 4},
             [&board, suspects] { return make_local_prover(board, suspects, true); });
  }
  return lane;
}

}  // namespace skulk::solver

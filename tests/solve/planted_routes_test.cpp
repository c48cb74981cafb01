// Legal routes, with guards and walls that only just miss them, are followed through every prover.

#include <fmt/core.h>

#include <map>

#include "exact_bounds.hpp"
#include "finer_ticks.hpp"
#include "follow_route.hpp"
#include "skulk/world/alarms.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

using namespace solver;

constexpr int kShards = 4;
constexpr Work kWorkPerWave = 3 * kMillisecond;
constexpr Work kWorkPerProver = kMillisecond / 4;

/// A long run takes its count of routes from the environment.
int routes_per_shard() {
  const char* count = std::getenv("SKULK_PLANTED_ROUTES");
  return count != nullptr ? std::stoi(count) / kShards : kIsSanitized ? 60 : 400;
}

std::map<std::string, WaveGame> games_of(const World& world, Random& random) {
  const WaveGame whole = true_game(world);
  std::map<std::string, WaveGame> games{{"no forks", {whole.crews, {}, {}, false}}, {"the true game", whole}};
  if (!world.level().objectives.empty()) games["objectives"] = {whole.crews, {}, {}, true};
  if (!whole.forked.empty()) games["bundles"] = true_game(world, 2 << random.below(4));
  if (whole.forked.size() > 1) games["one fork"] = {whole.crews, {random.one_of(whole.forked)}, {}, false, 2};
  const std::vector<CrewId> one{random.one_of(whole.crews)};
  if (whole.crews.size() > 1) games["few guards"] = {one, heard_by(world, one), {}, false, 2};
  return games;
}

class PlantedRoutes : public ::testing::TestWithParam<int> {
 protected:
  void follow_waves(const World& world, const Route& route, Random& random) {
    const RouteFollower follower(world, route, random.below(4));
    for (const auto& [name, rules] : games_of(world, random)) {
      const Fate fate = follower.follow(rules, true, kWorkPerWave);
      EXPECT_NE(fate.kind, Fate::Kind::kLost) << name << ": " << fate;
      ++tried_[name];
      if (fate != kKept) continue;
      ++kept_[name];
      if (name == "the true game") count_features(world, route, follower.raster());
    }
  }

  void count_features(const World& world, const Route& route, const RasterLevel& raster) {
    const Level& level = world.level();
    ++kept_[raster.growths >= 4 ? "fine grids" : raster.period > 1 ? "coarse grids" : "middling grids"];
    if (level.tick >= Seconds{0.25}) ++kept_["coarse ticks"];
    std::map<DistractionId, int> firings;
    for (const Firing& firing : firings_of(level, route)) ++firings[firing.distraction];
    for (const auto& [id, count] : firings) {
      const Distraction& distraction = level.distractions[index(id)];
      if (count > 6 && count == distraction.uses && world.guards().is_heard(id))
        ++kept_[world.rules()[Rules::action_of(id)].is_forced() ? "alarms worn out after many uses"
                                                                : "lures used many times"];
    }
  }

  /// The same through the jobs that turn waves into bounds.
  void run_provers(const World& world, Tick arrival) {
    const auto expect_sound = [&](const char* name, const auto& make) {
      ProofBoard board(world);
      EXPECT_LE(bound_after(board, make(board), kWorkPerProver), arrival) << name;
      ++tried_[name];
      if (board.lower_bound() > 0) ++kept_[name];
    };
    EXPECT_FALSE(is_seen_at_start(world));
    EXPECT_LE(straight_line_bound(world), arrival);
    expect_sound("the prover", [&](ProofBoard& board) { return make_prover(board, true_game(world)); });
    expect_sound("the prover with no guards", [&](ProofBoard& board) { return make_prover(board, {}); });
    expect_sound("the local prover", [&](ProofBoard& board) { return make_local_prover(board, 1, true); });
    if (world.looking() == Looking::kContinuously)
      expect_sound("finer ticks", [&](ProofBoard& board) { return make_finer_prover(board, 4); });
  }

  std::map<std::string, int> tried_;
  std::map<std::string, int> kept_;
};

TEST_P(PlantedRoutes, AreLostByNoProverAndNoPruning) {
  const int count = routes_per_shard();
  int routes = 0;
  for (int seed = GetParam(); routes < count && seed < 2 * kShards * count; seed += kShards) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Random random(seed, 1);
    const Looking looking = random.chance(0.15) ? Looking::kContinuously : Looking::kAtTicks;
    const Planted planted = plant(seed, {.guards = 1 + random.below(3), .cramped = true, .looking = looking});
    const World world(planted.level, looking);
    if (world.level().guards.empty() || verify(world, planted.route)) continue;
    ++routes;
    follow_waves(world, planted.route, random);
    run_provers(world, planted.route.back().tick);
  }
  EXPECT_EQ(routes, count) << "most seeds were skipped";
  for (const auto& [name, tries] : tried_) {
    fmt::print("{}: {} of {} to the end\n", name, kept_[name], tries);
    EXPECT_GT(kept_[name], tries / 2) << name << " was mostly cut short";
  }
  for (const char* feature :
       {"fine grids", "coarse grids", "coarse ticks", "alarms worn out after many uses", "lures used many times"}) {
    fmt::print("{}: {}\n", feature, kept_[feature]);
    EXPECT_GE(kept_[feature], count / 200) << "too few routes had " << feature;
  }
}

TEST_P(PlantedRoutes, AreLostByNoProverWhenTheyOnlyJustKeepAMargin) {
  const int count = routes_per_shard() / 3;
  int routes = 0;
  int wide = 0;
  for (int seed = GetParam(); routes < count && seed < 3 * kShards * count; seed += kShards) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Random random(seed, 2);
    const Looking looking = random.chance(0.1) ? Looking::kContinuously : Looking::kAtTicks;
    const double margin = random.one_of({0.02, 0.1, 0.25, 0.5, 0.9});
    const Planted planted =
        plant(seed, {.guards = 1 + random.below(3), .cramped = true, .looking = looking, .margin = margin});
    const World world(planted.level, looking, margin);
    if (world.level().guards.empty() || verify(world, planted.route)) continue;
    ++routes;
    wide += margin > world.level().player.radius ? 1 : 0;
    follow_waves(world, planted.route, random);
    run_provers(world, planted.route.back().tick);
  }
  EXPECT_EQ(routes, count) << "most seeds were skipped";
  EXPECT_GT(wide, count / 5) << "too few margins were wider than the player";
  for (const auto& [name, tries] : tried_) EXPECT_GE(kept_[name], tries / 2) << name << " was mostly cut short";
}

INSTANTIATE_TEST_SUITE_P(Shard, PlantedRoutes, ::testing::Range(0, kShards));

}  // namespace
}  // namespace skulk::test

#include <fmt/core.h>

#include "every_game.hpp"
#include "skulk/level/storeys.hpp"
#include "skulk/world/rules.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"
#include "tiny_level.hpp"

namespace skulk::test {
namespace {

class BruteForce : public ::testing::Test {
 protected:
  void compare_levels(bool is_exact, bool has_moves) {
    const int seeds = count_from("SKULK_TINY_LEVELS", 60);
    const int first_seed = count_from("SKULK_FIRST_SEED", 0);
    for (int seed = first_seed; seed < first_seed + seeds; ++seed) {
      Random random(seed);
      tiny::Plan plan = tiny::random_plan(seed, is_exact, has_moves);
      if (const std::optional<Route> route = tiny::quickest_route(plan)) {
        plan.time_limit = route->back().tick;
        expect_route(tiny::level_text(plan), *route, random);
        --plan.time_limit;
        with_takedown_ += takedowns_in(*route) > 0 ? 1 : 0;
        with_throw_ += std::ranges::any_of(*route, [](const Keyframe& one) { return one.aim.has_value(); }) ? 1 : 0;
      }
      if (plan.time_limit > 0) expect_none(tiny::level_text(plan), is_exact);
    }
    fmt::print(
        "{} with a route, {} by a takedown and {} by a throw: {} undecided. {} with none on the lattice: {} undecided, "
        "{} proved, {} certified\n",
        with_route_, with_takedown_, with_throw_, missed_, with_none_, unsettled_, proved_, certified_);
    EXPECT_GT(with_route_, seeds / 4);
    if (kIsSanitized) return;  // They run too few seeds to tell a share.
    // With moves, many of these routes step right over a cone, or change pace at every tick with none to spare.
    EXPECT_LE(missed_, has_moves ? with_route_ * 2 / 3 : with_route_ / 4);
    // A proof that covers every aim is often not to be had.
    EXPECT_GT(certified_, has_moves && !is_exact ? with_none_ / 2 : with_none_ * 2 / 3);
    EXPECT_GE(with_takedown_, has_moves ? with_route_ / 25 : 0);
    EXPECT_GE(with_throw_, has_moves && !is_exact ? with_route_ / 25 : 0);
    EXPECT_GT(games_.won, games_.played * 9 / 10);
  }

 private:
  /// The second prover throws if it disagrees.
  static Solution solved(const World& world, const std::string& text) {
    int rounds = 8;
    int rounds_to_certify = 30;
    const auto keep_going = [&](const Progress& so_far) {
      return --(so_far.lower_bound > world.level().last_tick() ? rounds_to_certify : rounds) > 0;
    };
    Solution solution;
    EXPECT_NO_THROW(solution = solve(world, {.threads = 1, .keep_going = keep_going, .certify = true}));
    if (solution.verdict == Verdict::kUndecided && std::getenv("SKULK_TINY_LEVELS") != nullptr)
      fmt::print("undecided: {}\n", text);
    return solution;
  }

  void expect_route(const std::string& text, const Route& route, Random& random) {
    SCOPED_TRACE(text);
    const World world(parse_level(text, "tiny.json"));
    const std::optional<Violation> violation = verify(world, route);
    ASSERT_FALSE(violation) << violation->message << ::testing::PrintToString(route);
    const Verdict verdict = solved(world, text).verdict;
    EXPECT_NE(verdict, Verdict::kImpossible);
    ++with_route_;
    missed_ += verdict == Verdict::kUndecided ? 1 : 0;
    const Route opening = opening_of(laid_out(world.level(), route), random);
    play_every_game(world, route.back().tick, random, games_);
    play_every_game(with_rules(world, world.rules().after(opening)), route.back().tick, random, games_);
    replay_some_game(world, random, games_);
  }

  void expect_none(const std::string& text, bool is_exact) {
    SCOPED_TRACE(text);
    const Solution solution = solved(World(parse_level(text, "tiny.json")), text);
    EXPECT_FALSE(is_exact && solution.verdict == Verdict::kSolved) << ::testing::PrintToString(solution.route);
    ++with_none_;
    unsettled_ += solution.verdict == Verdict::kUndecided ? 1 : 0;
    proved_ += solution.verdict == Verdict::kImpossible ? 1 : 0;
    certified_ += solution.certified ? 1 : 0;
  }

  int with_route_ = 0;
  int with_takedown_ = 0;
  int with_throw_ = 0;
  int missed_ = 0;
  int with_none_ = 0;
  int unsettled_ = 0;
  int proved_ = 0;
  int certified_ = 0;
  Tally games_;
};

TEST_F(BruteForce, AgreesBothWaysWhereTheLatticeLosesNothing) { compare_levels(true, false); }

TEST_F(BruteForce, FindsNoRouteThatIsRefusedOrRuledOut) { compare_levels(false, false); }

TEST_F(BruteForce, AgreesBothWaysOnMovesWhereTheLatticeLosesNothing) { compare_levels(true, true); }

TEST_F(BruteForce, FindsNoRouteWithMovesThatIsRefusedOrRuledOut) { compare_levels(false, true); }

void judge_altered_levels(bool has_moves) {
  std::array<int, 2> judged{};
  const int seeds = count_from("SKULK_TINY_LEVELS", has_moves ? 120 : 200);
  for (int seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    const tiny::Plan plan = tiny::random_plan(seed, false, has_moves);
    const std::optional<Route> route = tiny::quickest_route(plan);
    for (int trial = 0; route && trial < 10; ++trial) {
      const tiny::Plan other = tiny::altered(plan, random);
      const std::string text = tiny::level_text(other);
      const std::optional<Violation> violation = verify(World(parse_level(text, "tiny.json")), *route);
      EXPECT_EQ(!violation, tiny::is_legal(other, *route))
          << text << ::testing::PrintToString(*route) << (violation ? violation->message : "");
      ++judged.at(violation ? 0 : 1);
    }
  }
  fmt::print("{} refused and {} accepted\n", judged[0], judged[1]);
  EXPECT_GT(std::min(judged[0], judged[1]), seeds / 4);
}

TEST_F(BruteForce, JudgesRoutesAsVerifyDoes) { judge_altered_levels(false); }

TEST_F(BruteForce, JudgesRoutesWithMovesAsVerifyDoes) { judge_altered_levels(true); }

}  // namespace
}  // namespace skulk::test

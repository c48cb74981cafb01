#include <set>

#include <thread>

#include "skulk/rrt/sample.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"
#include "support/random_level.hpp"
#include "thesis/search.hpp"

namespace skulk::test {
namespace {

World thesis(const std::string& name) { return World(read_level(kRoot / "examples/thesis" / (name + ".json"))); }

RrtOptions options_for(const std::string& name, int nodes = 4000, int attempts = 5) {
  return {planner_named(name).value(), nodes, attempts};
}

int successes(const World& world, RrtOptions options, int trials) {
  int count = 0;
  for (options.seed = 0; options.seed < static_cast<std::uint64_t>(trials); ++options.seed) {
    const Route route = run_rrt(world, options).route;
    if (route.empty()) continue;
    EXPECT_FALSE(verify(world, route, CloseCalls::kAgainstRoute));
    ++count;
  }
  return count;
}

class EveryPlanner : public ::testing::TestWithParam<std::string> {};

TEST_P(EveryPlanner, UsesADistractionAndDoesTheObjectives) {
  const World world(room(R"("walls": [{"rect": [10, 0, 11, 4]}, {"rect": [10, 6, 11, 10]}],
      "objectives": [{"id": "safe", "at": [14, 8], "hold": 2}, {"id": "key", "at": [17, 1]}],
      "distractions": [{"id": "bell", "at": [3, 5], "delay": 0.5}], "routines": {"away": [{"move": [18, 9.9]}, {"face": 90, "next": "stop"}]},
      "guards": [{"id": "g", "at": [12, 5], "facing": 180, "on": {"bell": "away"}}])"));
  EXPECT_GE(successes(world, options_for(GetParam()), 10), 7);
}

TEST_P(EveryPlanner, GivesTheSameRouteForASeedAndAnotherForAnother) {
  const World world = thesis("simple");
  RrtOptions options = options_for(GetParam(), 4000, 50);
  const Route first = run_rrt(world, options).route;
  ASSERT_FALSE(first.empty());
  EXPECT_EQ(run_rrt(world, options).route, first);
  EXPECT_EQ(sketch_rrt(world, options).route, first);
  options.seed = 1;
  EXPECT_NE(run_rrt(world, options).route, first);
}

TEST_P(EveryPlanner, KeepsToItsBudgetAndStopsWhenTold) {
  const World sealed(corridor(R"("guards": [{"id": "g", "at": [6, 1], "fov": 360, "range": 3}])"));
  RrtOptions options = options_for(GetParam(), 300, 3);
  const RrtResult result = run_rrt(sealed, options);
  EXPECT_TRUE(result.route.empty());
  EXPECT_EQ(result.effort.attempts, 3);
  EXPECT_EQ(result.effort.nodes, 900);
  int asked = 0;
  options.attempts.reset();
  options.keep_going = [&] { return ++asked < 500; };
  EXPECT_GT(run_rrt(sealed, options).effort.attempts, 20);
  EXPECT_EQ(asked, 500);
}

TEST_P(EveryPlanner, CopesWithLevelsThatLeaveNothingToSearch) {
  const RrtOptions options = options_for(GetParam(), 500, 2);
  EXPECT_EQ(run_rrt(World(room(R"("goal": {"at": [1, 5]})")), options).route, (Route{{0, {1, 5}}}));
  for (const char* hopeless : {R"("guards": [{"id": "g", "at": [2, 5], "facing": 180}])", R"("time_limit": 1)",
                               R"("walls": [{"rect": [10, 0, 11, 10]}])",
                               R"("walls": [{"rect": [10, 0, 11, 4.9]}, {"rect": [10, 5.1, 11, 10]}])"}) {
    EXPECT_TRUE(run_rrt(World(room(hopeless)), options).route.empty()) << hopeless;
  }
  EXPECT_EQ(successes(World(room(R"("goal": {"at": [19.95, 5], "radius": 0.21})")), options, 2), 2);
  EXPECT_EQ(successes(World(room(R"("player": {"start": [0.25, 5]})")), options, 2), 2);
}

TEST_P(EveryPlanner, SolvesRoomyRandomLevelsEvenIfGuardsLookBetweenTicks) {
  int solved = 0;
  for (int seed = 0; seed < 24; ++seed) {
    const World world(plant(seed, {.miss = 0.8, .guards = 4, .pace = 0.3}).level,
                      seed % 3 == 0 ? Looking::kContinuously : Looking::kAtTicks);
    solved += successes(world, options_for(GetParam(), 1000), 1);
  }
  EXPECT_GE(solved, 16);
}

INSTANTIATE_TEST_SUITE_P(Named, EveryPlanner, ::testing::ValuesIn(planner_names()));

/// The nodes of one tree on a level where it cannot finish.
std::vector<rrt::Node> tree_with(const Improvements& improvements, int nodes, rrt::Tally* tally = nullptr) {
  const World world(
      room(R"("floor": [{"rect": [0, 0, 60, 10]}], "walls": [{"rect": [50, 0, 51, 10]}, {"rect": [20, 0, 40, 7]}],
                            "goal": {"at": [59, 5]}, "distractions": [{"id": "bell", "at": [5, 5]}])"));
  const rrt::Site site(world, true);
  const RrtOptions options{{Composition::kWhole, improvements}, nodes};
  rrt::Trial trial(site, options, {1, 0});
  const Route start{{0, {1, 5}}};
  rrt::Search search(trial, nullptr, start, site.goal, site.last_tick);
  EXPECT_FALSE(search.attempt());
  if (tally != nullptr) *tally = trial.tally;
  return search.tree().nodes();
}

TEST(Improvements, StackPreventionNeverLingersAtADistraction) {
  const auto stacked = [](const std::vector<rrt::Node>& nodes) {
    return std::count_if(nodes.begin() + 1, nodes.end(),
                         [&](const rrt::Node& node) { return nodes[index(node.parent)].at == node.at; });
  };
  EXPECT_GT(stacked(tree_with({}, 1000)), 20);
  EXPECT_EQ(stacked(tree_with({.stack_prevention = true}, 1000)), 0);
}

TEST(Improvements, TrianglesWasteNoSampleOnWalls) {
  rrt::Tally tally;
  tree_with({}, 4000, &tally);
  EXPECT_NEAR(static_cast<double>(tally.samples_in_walls), 4000 * 0.8 * 150 / 600, 80);
  tree_with({.triangles = true}, 4000, &tally);
  EXPECT_EQ(tally.samples_in_walls, 0);
}

TEST(Improvements, TheDistanceLimitKeepsEachSampleNearTheTree) {
  const auto longest_leap = [](const std::vector<rrt::Node>& nodes) {
    Box tree{nodes[0].at, nodes[0].at};
    double leap = 0;
    for (const rrt::Node& node : nodes) {
      if (node.at != Vec2{5, 5}) leap = std::max(leap, node.at.x - tree.high.x);
      tree.add(node.at);
    }
    return leap;
  };
  EXPECT_LE(longest_leap(tree_with({.distance_limit = true}, 1000)), 3 * rrt::Tuning().box_margin.count());
  EXPECT_GT(longest_leap(tree_with({}, 1000)), 5);
}

TEST(Improvements, EachSwitchChangesTheSearchUnlessItOnlySavesTime) {
  const World world = thesis("two-part-choice");
  const auto route_without = [&](bool Improvements::*member) {
    RrtOptions options = options_for("rrt-multi-midpoint", 4000, 20);
    if (member != nullptr) options.planner.improvements.*member = !(options.planner.improvements.*member);
    return run_rrt(world, options).route;
  };
  const Route usual = route_without(nullptr);
  ASSERT_FALSE(usual.empty());
  for (const auto member :
       {&Improvements::reachable_times, &Improvements::distance_limit, &Improvements::stack_prevention,
        &Improvements::triangles, &Improvements::frontier, &Improvements::dag}) {
    EXPECT_NE(route_without(member), usual);
  }
  EXPECT_EQ(route_without(&Improvements::line_casts), usual);
  EXPECT_EQ(route_without(&Improvements::simplified_dag), usual);
}

TEST(Composition, HalvesHelpOnTwoHalls) {
  const World world = thesis("two-part");
  EXPECT_GT(successes(world, options_for("rrt-midpoint"), 60), successes(world, options_for("rrt-full"), 60));
}

TEST(Composition, AnotherMidpointIsTriedWhenTheFirstIsGuarded) {
  for (const char* post : {"[10, 12]", "[10, -2]"}) {
    const World world(
        room(std::string(R"("floor": [{"rect": [0, 4, 6, 6]}, {"rect": [5, -3, 15, 13]}, {"rect": [14, 4, 20, 6]}],
        "walls": [{"rect": [7, -1, 13, 11]}], "guards": [{"id": "g", "fov": 360, "range": 4, "at": )") +
             post + "}]"));
    EXPECT_GE(successes(world, options_for("rrt-multi-midpoint"), 10), 7) << post;
  }
}

TEST(Rrt, SolvesEveryThesisLevelWithinItsDefaultBudget) {
  for (const char* name : {"simple", "state-of-decay", "thief", "multi-alarm", "two-part", "two-part-choice"}) {
    EXPECT_EQ(successes(thesis(name), {}, 10), 10) << name;
  }
}

TEST(Rrt, CutsALongLevelAtItsDoorsAndUsesEachDistractionInTurn) {
  Level level = room(R"("floor": [{"rect": [0, 0, 150, 10]}], "goal": {"at": [149, 5]}, "time_limit": 300,
      "routines": {"peer": [{"face": 0}, {"wait": 8}, {"face": 180, "next": "stop"}]})");
  for (const double x : {30, 60, 90, 120}) {
    const auto bell = static_cast<DistractionId>(level.distractions.size());
    level.walls.push_back({Box{{x, 0}, {x + 1, 4}}.corners()});
    level.walls.push_back({Box{{x, 6}, {x + 1, 10}}.corners()});
    level.distractions.push_back({std::to_string(index(bell)), {{x - 6, 9}, 0.5}});
    level.guards.push_back({.id = "g", .at = {x + 4, 5}, .facing = {180}, .on = {{bell, StepId{0}}}});
  }
  const Sketch sketch = sketch_rrt(World(level));
  std::string uses;
  for (const Keyframe& keyframe : sketch.route) uses += keyframe.use.empty() ? "" : keyframe.use[0];
  EXPECT_EQ(uses, "0123");
  const auto is_by_door = [](Vec2 at) { return std::abs(std::remainder(at.x - 0.5, 30)) < 3; };
  EXPECT_GE(std::count_if(sketch.midpoints.begin(), sketch.midpoints.end(), is_by_door), 2);
}

TEST(Sample, GivesDistinctLegalRoutesThatDoNotDependOnThreads) {
  const World world = thesis("thief");
  const std::vector<Route> routes = sample_routes(world, {.count = 60, .seed = 5, .threads = 1});
  ASSERT_EQ(routes.size(), 60);
  std::set<std::string> texts;
  for (const Route& route : routes) {
    EXPECT_FALSE(verify(world, route, CloseCalls::kAgainstRoute));
    texts.insert(to_json(route));
  }
  EXPECT_EQ(texts.size(), 60);
  EXPECT_EQ(sample_routes(world, {.count = 60, .seed = 5, .threads = 2}), routes);
  EXPECT_NE(sample_routes(world, {.count = 1, .seed = 6})[0], routes[0]);
  const std::vector<Route> cut_short =
      sample_routes(world, {.count = 60, .seed = 5, .keep_going = [](std::size_t found) { return found < 20; }});
  ASSERT_LT(cut_short.size(), 60);
  EXPECT_TRUE(std::equal(cut_short.begin(), cut_short.end(), routes.begin()));
}

TEST(Sample, CallsBackOnlyOnTheCallersThreadAndTakesNoRouteAfterANo) {
  const World world(room(R"("walls": [{"rect": [8, 2, 12, 8]}])"));
  const auto keep_going = [caller = std::this_thread::get_id()](std::size_t found) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    return found < 300;
  };
  EXPECT_EQ(sample_routes(world, {.count = 1000, .keep_going = keep_going}).size(), 300);
}

TEST(Sample, WhatACallbackThrowsStopsEveryThread) {
  const auto keep_going = [](std::size_t found) { return found < 50 ? true : throw std::domain_error("no"); };
  EXPECT_THROW(sample_routes(World(room()), {.count = 100'000, .keep_going = keep_going}), std::domain_error);
}

TEST(Sample, GoesBothWaysRoundABlock) {
  const World world(room(R"("walls": [{"rect": [8, 2, 12, 8]}])"));
  int north = 0;
  for (const Route& route : sample_routes(world, {.count = 100})) {
    Tick tick = 0;
    while (position_at(route, tick).x < 10) ++tick;
    north += position_at(route, tick).y > 5 ? 1 : 0;
  }
  EXPECT_NEAR(north, 50, 25);
}

TEST(Sample, EndsWhenThereAreNoMoreRoutes) {
  EXPECT_EQ(sample_routes(World(room(R"("goal": {"at": [1, 5]})")), {.count = 5}).size(), 1);
  EXPECT_TRUE(sample_routes(World(room(R"("time_limit": 1)")), {.count = 5, .nodes = 10, .attempts = 1}).empty());
}

}  // namespace
}  // namespace skulk::test

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "skulk/level/sight.hpp"
#include "skulk/report/findings.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"
#include "support/random_level.hpp"

namespace skulk::test {
namespace {

using ::testing::AllOf;
using ::testing::Ge;
using ::testing::HasSubstr;
using ::testing::Le;
using ::testing::Not;
using Kind = DistractionFinding::Kind;

const AnalysisOptions kQuick{.routes = 40, .effort = 0.5};

/// A door that a sentry stands in until a bell sends it away for `away` seconds.
std::string door(int away = 10) {
  return fmt::format(R"("walls": [{{"rect": [12, 0, 13, 4]}}, {{"rect": [12, 6, 13, 10]}}],
      "distractions": [{{"id": "bell", "at": [4, 5], "noise": {{"at": [19, 9], "range": 10, "look": {}}}}}],
      "guards": [{{"id": "sentry", "at": [12.5, 5], "facing": 180, "range": 2, "touch": 1}}])",
                     away);
}

TEST(Analysis, FindsWhatIsNeededWhenItWinsAndTheChokePoint) {
  const World world(room(door()));
  const Analysis analysis = analyze(world, kQuick);
  const DistractionFinding& bell = analysis.distractions.at(0);
  EXPECT_EQ(bell.kind, Kind::kNeeded);
  // The bell is 2.5 m off, and from it the goal takes about 5 s of the 30.
  ASSERT_EQ(bell.windows.size(), 1U);
  EXPECT_THAT(bell.windows[0].first, AllOf(Ge(9), Le(10)));
  EXPECT_THAT(bell.windows[0].last, AllOf(Ge(230), Le(254)));
  EXPECT_EQ(analysis.guards.at(0).kind, GuardFinding::Kind::kMatters);
  EXPECT_TRUE(verify(world, analysis.guards[0].route_stopped));
  EXPECT_THAT(analysis.lower_bound, AllOf(Ge(58), Le(analysis.fastest.back().tick)));
  ASSERT_EQ(analysis.maps.choke_points.size(), 1U);
  const ChokePoint& choke = analysis.maps.choke_points[0];
  EXPECT_NEAR(length(choke.gate.span()), 2, 0.01);
  EXPECT_NEAR(choke.gate.from.x, 12.5, 0.5);
  EXPECT_EQ(choke.share, 1);
}

TEST(Analysis, TellsOptionalFromUselessAndSaysWhy) {
  const World world(room(R"("floor": [{"rect": [0, 0, 20, 10]}, {"rect": [40, 0, 44, 4]}],
      "distractions": [{"id": "helps", "at": [3, 5]}, {"id": "unheard", "at": [3, 8]}, {"id": "walled", "at": [42, 2]},
                       {"id": "idle", "at": [3, 2]}],
      "routines": {"away": [{"move": [10, 9.5]}, {"face": 90, "next": "stop"}], "nod": [{"wait": 1, "next": "stop"}]},
      "guards": [{"id": "g", "at": [10, 6], "facing": 200, "on": {"helps": "away", "walled": "away", "idle": "nod"}},
                 {"id": "elsewhere", "at": [43, 3]}, {"id": "cornered", "at": [0, 10], "facing": 135, "touch": 0}])"));
  const Analysis analysis = analyze(world, kQuick);
  std::vector<Kind> kinds;
  for (const DistractionFinding& finding : analysis.distractions) kinds.push_back(finding.kind);
  EXPECT_THAT(kinds, ::testing::ElementsAre(Kind::kOptional, Kind::kUnheard, Kind::kUnreachable, Kind::kUnhelpful));
  EXPECT_EQ(analysis.guards.at(1).kind, GuardFinding::Kind::kOutOfReach);
  EXPECT_EQ(analysis.guards.at(2).kind, GuardFinding::Kind::kStopsNoRoute);
}

TEST(Analysis, BracketsSlackThatIsKnownExactly) {
  // 17.5 m in 14 s needs 1.25 m/s. The cone leaves the player no room once it is 9.75 m long.
  const Analysis analysis =
      analyze(World(room(R"("time_limit": 14, "player": {"start": [1, 0.25]}, "goal": {"at": [19, 0.25]},
      "guards": [{"id": "g", "at": [10, 10], "facing": 270, "range": 5}])")),
              kQuick);
  EXPECT_THAT(analysis.speed_slack.at_least, AllOf(Ge(0.55), Le(1 - 1.25 / 3)));
  EXPECT_THAT(analysis.speed_slack.less_than.value_or(1), AllOf(Ge(1 - 1.25 / 3), Le(0.7)));
  EXPECT_THAT(analysis.sight_slack.at_least, AllOf(Ge(0.9), Le(0.95)));
  EXPECT_THAT(analysis.sight_slack.less_than.value_or(9), AllOf(Ge(0.95), Le(1.1)));
}

TEST(Analysis, FindsTheTightestMoment) {
  // The guard turns to the corridor for good at 6 s. The far side of its beam is 13.1 m off, which takes 4.4 s.
  const World world(corridor(R"("floor": [{"rect": [0, 0, 30, 2]}, {"rect": [13, 0, 14, 12]}],
      "routines": {"r": [{"wait": 6}, {"face": 270, "next": "stop"}]},
      "guards": [{"id": "g", "at": [13.5, 12], "facing": 90, "turn_rate": 1e9, "range": 13, "patrol": "r"}])"));
  const Lateness lateness = analyze(world, kQuick).lateness;
  EXPECT_THAT(lateness.at_least, AllOf(Ge(16), Le(17)));
  const Lateness::Slip slip = lateness.tightest.value_or(Lateness::Slip{});
  EXPECT_EQ(slip.by, GuardId{0});
  EXPECT_NEAR(slip.caught.at.x, 14, 0.35);
}

TEST(Analysis, GroupsRoutesByTheWayRound) {
  const World world(room(R"("walls": [{"rect": [8, 3, 12, 7]}], "guards": [{"id": "g", "at": [10, 10], "range": 0}])"));
  const Analysis analysis = analyze(world, {.routes = 100});
  ASSERT_EQ(analysis.strategies.size(), 2U);
  EXPECT_NEAR(analysis.strategies[0].share + analysis.strategies[1].share, 1, 1e-9);
  for (const Strategy& strategy : analysis.strategies) {
    EXPECT_FALSE(verify(world, strategy.example));
    const bool goes_north = strategy.passages.at(0).side < Degrees{180};
    EXPECT_EQ(position_at(strategy.example, strategy.example.back().tick / 2).y > 5, goes_north);
    EXPECT_EQ(strategy.nearest_guard < 3, goes_north);
  }
}

TEST(Analysis, MapsTheWatchAndTheWinningTimesOfACorridor) {
  const World world(corridor(R"("floor": [{"rect": [0, 0, 30, 2]}, {"rect": [0, 5, 10, 7]}],
      "routines": {"r": [{"wait": 10}, {"face": 180, "next": "stop"}]},
      "guards": [{"id": "g", "at": [5, 6], "turn_rate": 1e9, "fov": 170, "patrol": "r"}])"));
  const Maps maps = analyze(world, kQuick).maps;
  EXPECT_NEAR(maps.watched[maps.grid.number_at({8, 6})], 1 / 3.0, 0.01);
  EXPECT_NEAR(maps.watched[maps.grid.number_at({2, 6})], 2 / 3.0, 0.01);
  EXPECT_FALSE(maps.is_safe[maps.grid.number_at({2, 6})]);
  EXPECT_TRUE(maps.winning[maps.grid.number_at({2, 6})].empty());
  const std::size_t middle = maps.grid.number_at({16, 1});
  EXPECT_TRUE(maps.is_safe[middle]);
  // It is 15 m from the start and 12.5 m from the goal, at 0.3 m a tick.
  ASSERT_EQ(maps.winning[middle].size(), 1U);
  EXPECT_THAT(maps.winning[middle][0].first, AllOf(Ge(50), Le(53)));
  EXPECT_THAT(maps.winning[middle][0].last, AllOf(Ge(255), Le(259)));
  EXPECT_GT(maps.heat[middle], 0);
}

TEST(Analysis, MarksOnlyWhatNoProofRulesOut) {
  int tested = 0;
  for (int seed = 0; seed < 6; ++seed) {
    const World world(plant(seed, {.miss = 0.3, .guards = 5, .pace = 0.5, .gadgets = true}).level);
    const Analysis analysis = analyze(world, {.routes = 4, .effort = 0.05});
    const Spread& spread = analysis.maps.spreads.at(0);
    for (std::size_t cell = 0; cell < spread.winning.size(); cell += 211) {
      const Vec2 at = analysis.maps.grid.centre(cell);
      if (spread.winning[cell].empty() || !world.terrain().walkable().encloses(at)) continue;
      Level errand = world.level();
      errand.objectives.clear();
      errand.goal = {at, 0.71 * analysis.maps.grid.cell};
      errand.time_limit = errand.time_of(spread.winning[cell].front().first);
      EXPECT_NE(solve_for(World(errand, world), 3).verdict, Verdict::kImpossible) << seed << at;
      ++tested;
    }
  }
  EXPECT_GT(tested, 20);
}

TEST(Analysis, ShowsWhereTheWaveDiesAndToWhom) {
  const World world(corridor(R"("routines": {"r": [{"move": [0.2, 1], "next": "stop"}]},
      "guards": [{"id": "bystander", "at": [29.9, 1]}, {"id": "sweeper", "at": [20, 1], "facing": 180, "fov": 180, "patrol": "r"}])"));
  const Analysis analysis = analyze(world, kQuick);
  ASSERT_EQ(analysis.verdict, Verdict::kImpossible);
  const Spread::End end = analysis.maps.spreads.at(0).end.value_or(Spread::End{});
  EXPECT_EQ(end.seen_by, GuardId{1});
  EXPECT_NEAR(end.tick, 98, 3);
  EXPECT_THAT(describe(findings_of(world.level(), analysis)),
              AllOf(HasSubstr("held back by sweeper"), HasSubstr("where sweeper sees")));
}

TEST(Analysis, IsTheSameOnAnyThreadCountAndStaysTrueWhenCutShort) {
  const World world(room(door()));
  const auto json_with = [&](int threads) {
    return analysis_json(world.level(), analyze(world, {60, 0.3, 7, threads}), Seconds{0});
  };
  EXPECT_EQ(json_with(1), json_with(2));
  for (const int limit : {0, 3, 30}) {
    int asked = 0;
    const Analysis analysis = analyze(world, {.threads = 1, .keep_going = [&] { return ++asked <= limit; }});
    EXPECT_TRUE(analysis.is_cut_short);
    EXPECT_NE(analysis.verdict, Verdict::kImpossible);
    for (const DistractionFinding& finding : analysis.distractions)
      EXPECT_THAT(finding.kind, ::testing::AnyOf(Kind::kNeeded, Kind::kUndecided));
    EXPECT_THAT(report_html(world, analysis), HasSubstr("cut short"));
  }
}

TEST(AnalyzeCommand, FindsEveryDistractionThatTheThesisLevelsNeed) {
  for (const char* name : {"simple", "state-of-decay", "thief", "multi-alarm", "two-part", "two-part-choice"}) {
    const Ran ran = run_skulk({"analyze", kRoot / fmt::format("examples/thesis/{}.json", name), "--json", "--routes",
                               "5", "--effort", "0.2", "--timeout", "500"});
    const auto json = nlohmann::json::parse(ran.out);
    EXPECT_EQ(json["distractions"].size(), name == std::string_view("two-part") ? 2U : 1U);
    for (const auto& distraction : json["distractions"]) {
      EXPECT_EQ(distraction["finding"], "needed") << name;
      EXPECT_EQ(distraction["certainty"], "proved") << name;
    }
    EXPECT_EQ(json["maps"]["watched"]["rows"][0].size(), json["maps"]["winning"]["rows"].back().size());
  }
}

TEST(DiffCommand, SaysWhatAnEditChanged) {
  const Folder folder;
  const std::string old = folder.write("old.json", room_json(door()));
  const auto diff_with = [&](const std::string& members) {
    return run_skulk(
        {"diff", old, folder.write("new.json", room_json(door() + members)), "--routes", "20", "--effort", "0.3"});
  };
  const Ran same = diff_with(R"(, "name": "renamed")");
  EXPECT_EQ(same.exit, 0);
  EXPECT_EQ(same.out, "No finding changed.\n");
  const Ran opened = diff_with(R"(, "walls": [{"rect": [12, 2, 13, 4]}, {"rect": [12, 6, 13, 10]}])");
  EXPECT_EQ(opened.exit, 1);
  EXPECT_THAT(opened.out, AllOf(HasSubstr("bell was needed, and is now optional"),
                                HasSubstr("A new strategy uses no distraction"), Not(HasSubstr("The level was"))));
  EXPECT_THAT(diff_with(R"(, "cameras": [{"id": "eye", "at": [20, 5], "facing": 180, "sweep": 0}])").out,
              AllOf(HasSubstr("was solved, and is now impossible"), HasSubstr("old fastest route now fails"),
                    HasSubstr("the player: eye")));
}

}  // namespace
}  // namespace skulk::test

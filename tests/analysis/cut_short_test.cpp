#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "skulk/analysis/check.hpp"
#include "skulk/report/findings.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

/// Says yes a number of times, and fails the test if it is asked on another thread, or again after its no.
class Countdown {
 public:
  explicit Countdown(int yeses = std::numeric_limits<int>::max()) : yeses_(yeses) {}

  [[nodiscard]] std::function<bool()> callback() {
    return [this] {
      EXPECT_EQ(std::this_thread::get_id(), caller_);
      EXPECT_LE(asked_, yeses_);
      return ++asked_ <= yeses_;
    };
  }
  [[nodiscard]] int asked() const { return asked_; }

 private:
  int yeses_;
  int asked_ = 0;
  std::thread::id caller_ = std::this_thread::get_id();
};

Analysis analysis_after(const World& world, int yeses, int threads = 1) {
  Countdown countdown(yeses);
  return analyze(world, {.routes = 20, .effort = 0.3, .threads = threads, .keep_going = countdown.callback()});
}

/// An analysis that is stopped just after it has its verdict.
Analysis barely_begun(const World& world) {
  for (int yeses = 1;; yeses *= 4) {
    Analysis analysis = analysis_after(world, yeses);
    if (analysis.verdict != Verdict::kUndecided || !analysis.is_cut_short) return analysis;
  }
}

/// Six guards in a hall, with `members` laid over it.
Level hall(const std::string& members) {
  std::string guards;
  for (int i = 0; i < 6; ++i) {
    guards += fmt::format(R"({}{{"id": "g{}", "patrol": [[{}, 10], [40, {}], [12, 38]]}})", i == 0 ? "" : ", ", i,
                          10 + 5 * i, 15 + 4 * i);
  }
  return room(fmt::format(R"("floor": [{{"rect": [0, 0, 50, 50]}}], "player": {{"start": [1, 1]}},
      "goal": {{"at": [49, 49]}}, "guards": [{}], {})",
                          guards, members));
}

/// A route through it has dozens of moments at which to be late, and nobody to notice.
Level errands() {
  Level level = room(R"("time_limit": 600, "expect": {"slack": {"reaction": 60}})");
  for (int i = 0; i < 32; ++i) level.objectives.push_back({fmt::format("o{}", i), {{2 + i / 2.0, 5}, 0.1}, Seconds{3}});
  return level;
}

constexpr const char* kGate = R"("walls": [{"rect": [12, 0, 13, 4]}, {"rect": [12, 6, 13, 10]}],
    "distractions": [{"id": "bell", "at": [4, 5], "noise": {"at": [19, 9], "range": 10, "look": 10}}],
    "guards": [{"id": "sentry", "at": [12.5, 5], "facing": 180, "range": 2, "touch": 1}])";

void expect_no_map_is_claimed(const World& world, const Analysis& analysis) {
  const Maps& maps = analysis.maps;
  EXPECT_TRUE(analysis.is_cut_short);
  EXPECT_FALSE(maps.has_watch);
  EXPECT_TRUE(maps.spreads.empty() && maps.choke_points.empty() && maps.stopped_by.empty());
  EXPECT_EQ(std::count(maps.is_safe.begin(), maps.is_safe.end(), false), maps.grid.size());
  EXPECT_EQ(std::count(maps.winning.begin(), maps.winning.end(), std::vector<Stay>()), maps.grid.size());
  EXPECT_EQ(nlohmann::json::parse(analysis_json(world.level(), analysis, {}))["complete"], false);
  EXPECT_EQ(nlohmann::json::parse(analysis_json(world.level(), analysis, {}))["maps"]["safe"]["certainty"],
            "undecided");
  EXPECT_THAT(describe(findings_of(world.level(), analysis)),
              ::testing::Not(::testing::ContainsRegex("always safe|even 1%|within inf|close call|least 0%")));
  const std::string page = report_html(world, analysis);
  EXPECT_EQ(page.find(R"("safe":)"), std::string::npos);
  EXPECT_EQ(page.find(R"("replays": [])"), std::string::npos);
}

TEST(CutShort, LeavesOutTheMapsOfALongLevel) {
  const World world(hall(R"("time_limit": 12000)"));
  const Analysis analysis = barely_begun(world);
  EXPECT_EQ(analysis.verdict, Verdict::kSolved);
  expect_no_map_is_claimed(world, analysis);
}

TEST(CutShort, LeavesOutTheMapsOfALongLevelWithNoVerdict) {
  const World world(hall(R"("time_limit": 12000)"));
  expect_no_map_is_claimed(world, analysis_after(world, 0));
}

TEST(CutShort, LeavesOutEvenTheGridOfAHugeAndIntricateFloor) {
  std::string walls;
  for (int i = 0; i < 3600; ++i) {
    walls += fmt::format(R"({}{{"rect": [{}, {}, {}, {}]}})", i == 0 ? "" : ", ", 5 + i % 60 * 10, 5 + i / 60 * 10,
                         7 + i % 60 * 10, 7 + i / 60 * 10);
  }
  const World world(room(fmt::format(
      R"("floor": [{{"rect": [0, 0, 610, 610]}}, {{"rect": [0, 0, 9000, 2]}}, {{"rect": [0, 0, 2, 9000]}}],
      "walls": [{}])",
      walls)));
  const Analysis analysis = analysis_after(world, 0);
  EXPECT_EQ(analysis.maps.grid.size(), 1U);
  expect_no_map_is_claimed(world, analysis);
}

TEST(CutShort, DoesNotGoOnTestingEveryMomentOfALongRouteForLateness) {
  const World world(errands());
  const Lateness lateness = barely_begun(world).lateness;
  EXPECT_FALSE(verify(world, lateness.route));
  EXPECT_LT(lateness.at_least, 50);
  EXPECT_FALSE(lateness.tightest);
}

TEST(CutShort, StillSumsUpASmallLevel) {
  const World world(room(kGate));
  const Analysis analysis = barely_begun(world);
  EXPECT_TRUE(analysis.is_cut_short && analysis.maps.has_watch);
  EXPECT_EQ(analysis.maps.spreads.size(), 1U);
  EXPECT_LT(analysis.strategies.at(0).nearest_guard, kInfinity);
}

void expect_true_so_far(const World& world, const Analysis& part, const Analysis& whole) {
  EXPECT_THAT(part.verdict, ::testing::AnyOf(whole.verdict, Verdict::kUndecided));
  if (part.maps.has_watch) {
    EXPECT_EQ(part.maps.watched, whole.maps.watched);
  }
  if (part.verdict != Verdict::kSolved) return;
  EXPECT_EQ(describe(changes_between(world, whole, world, part)), "");
  EXPECT_FALSE(verify(world, part.fastest));
  EXPECT_LE(part.lower_bound, whole.fastest.back().tick);
  EXPECT_LT(part.speed_slack.at_least, whole.speed_slack.less_than.value_or(1));
  EXPECT_GT(part.speed_slack.less_than.value_or(1), whole.speed_slack.at_least);
  for (std::size_t i = 0; i < whole.distractions.size(); ++i) {
    EXPECT_THAT(part.distractions.at(i).kind,
                ::testing::AnyOf(whole.distractions[i].kind, DistractionFinding::Kind::kUndecided));
  }
  for (std::size_t i = 0; i < whole.guards.size(); ++i) {
    const GuardFinding& guard = part.guards.at(i);
    if (guard.kind == GuardFinding::Kind::kUndecided) continue;
    EXPECT_EQ(guard.routes_tried, whole.guards[i].routes_tried);
  }
  for (const Strategy& strategy : part.strategies) EXPECT_FALSE(verify(world, strategy.example));
}

TEST(CutShort, AtAnyMomentAgreesWithTheWholeAnalysis) {
  Level level = room(kGate);
  level.guards.push_back({"cornered", {0, 10}, {135}});
  level.guards.back().eyes.touch = 0;
  const World world(level);
  Countdown counter;
  const Analysis whole = analyze(world, {.routes = 20, .effort = 0.3, .threads = 1, .keep_going = counter.callback()});
  ASSERT_FALSE(whole.is_cut_short);
  ASSERT_EQ(whole.guards.at(1).kind, GuardFinding::Kind::kStopsNoRoute);
  for (int yeses = 0; yeses < counter.asked(); yeses += 1 + yeses / (kIsSanitized ? 1 : 4)) {
    SCOPED_TRACE(yeses);
    const Analysis part = analysis_after(world, yeses);
    EXPECT_TRUE(part.is_cut_short);
    expect_true_so_far(world, part, whole);
  }
}

TEST(CutShort, ACheckIsUndecidedAndNeverWrong) {
  const World world(room(std::string(kGate) + R"(, "expect": {"needs": ["bell"], "fastest": [5, 25], "strategies": 1,
      "slack": {"speed": 0.1, "reaction": 1}, "never_reaches": [{"rect": [1, 1, 2, 2]}]})"));
  Countdown counter;
  const std::vector<Outcome> whole = check_intent(world, {.routes = 10, .keep_going = counter.callback()});
  for (int yeses = 0; yeses < counter.asked(); yeses += 1 + yeses / 3) {
    Countdown countdown(yeses);
    const std::vector<Outcome> part = check_intent(world, {.routes = 10, .keep_going = countdown.callback()});
    for (std::size_t i = 0; i < whole.size(); ++i) {
      EXPECT_THAT(part.at(i).status, ::testing::AnyOf(whole[i].status, Outcome::Status::kUndecided)) << yeses;
      EXPECT_FALSE(part[i].finding.empty());
    }
  }
}

TEST(CutShort, ACheckOfAVeryLatePlayerStops) {
  const World world(errands());
  std::vector<Outcome> outcomes;
  for (int yeses = 1; outcomes.empty() || outcomes[0].status != Outcome::Status::kHolds; yeses *= 4) {
    Countdown countdown(yeses);
    outcomes = check_intent(world, {.keep_going = countdown.callback()});
  }
  EXPECT_EQ(outcomes.at(1).status, Outcome::Status::kUndecided);
  EXPECT_THAT(outcomes[1].finding, ::testing::HasSubstr("cut short"));
}

TEST(CutShort, AnExplanationSearchesNoFurther) {
  const World world(corridor(R"("guards": [{"id": "g", "at": [20, 1], "touch": 2}])"));
  Countdown countdown(0);
  const Explanation explanation = explain(world, countdown.callback());
  EXPECT_EQ(explanation.furthest.value_or(Foothold{1, {}, {}}).tick, 0);
  EXPECT_FALSE(explanation.none_to_spare);
}

TEST(Callbacks, OfAnAnalysisComeOnlyOnTheCallersThread) {
  const World solved(room(kGate));
  const World impossible(corridor(R"("guards": [{"id": "g", "at": [20, 1], "touch": 2}])"));
  for (const World* world : {&solved, &impossible}) {
    EXPECT_FALSE(analysis_after(*world, std::numeric_limits<int>::max(), 0).is_cut_short);
    EXPECT_TRUE(analysis_after(*world, 5, 0).is_cut_short);
  }
}

TEST(Callbacks, WhatOneThrowsComesOutOfTheAnalysis) {
  const World world(room(kGate));
  for (const int throws_at : {1, 10, 40}) {
    int asked = 0;
    const auto keep_going = [&] { return ++asked < throws_at ? true : throw std::domain_error("no"); };
    EXPECT_THROW(analyze(world, {.keep_going = keep_going}), std::domain_error);
    EXPECT_EQ(asked, throws_at);
  }
}

}  // namespace
}  // namespace skulk::test

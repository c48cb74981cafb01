#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "gazetteer.hpp"
#include "skulk/report/findings.hpp"
#include "skulk/world/verify.hpp"
#include "slack.hpp"
#include "support/fixtures.hpp"
#include "support/random_level.hpp"
#include "wary_routes.hpp"
#include "windows.hpp"

namespace skulk::test {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

struct Studied {
  explicit Studied(Level level, const AnalysisOptions& options = {.routes = 30, .effort = 0.3})
      : world(std::move(level)), analysis(analyze(world, options)), findings(findings_of(world.level(), analysis)) {}

  [[nodiscard]] std::string words() const { return describe(findings); }
  [[nodiscard]] nlohmann::json json() const {
    return nlohmann::json::parse(analysis_json(world.level(), analysis, {}));
  }
  [[nodiscard]] Finding saying(std::string_view part) const {
    const auto found =
        std::ranges::find_if(findings, [&](const Finding& one) { return one.words.find(part) != std::string::npos; });
    if (found == findings.end()) ADD_FAILURE() << "nothing says \"" << part << "\" in\n" << words();
    return found == findings.end() ? Finding{} : *found;
  }
  [[nodiscard]] std::vector<std::string> descriptions() const {
    std::vector<std::string> all;
    const nlohmann::json strategies = json()["strategies"];
    for (const nlohmann::json& strategy : strategies) all.push_back(strategy["description"]);
    return all;
  }

  World world;
  Analysis analysis;
  std::vector<Finding> findings;
};

/// The short way is through a door that a sentry stands in, and the long way is by a passage to the north.
constexpr const char* kShortAndLongWay = R"("time_limit": 40,
    "floor": [{"rect": [0, 0, 20, 10]}, {"rect": [0, 10, 2, 24]}, {"rect": [0, 22, 20, 24]}, {"rect": [18, 10, 20, 24]}],
    "walls": [{"rect": [12, 0, 13, 4]}, {"rect": [12, 6, 13, 10]}],
    "distractions": [{"id": "bell", "at": [4, 5], "noise": {"at": [19, 1], "range": 10, "look": 10}},
                     {"id": "gong", "at": [1, 23], "noise": {"at": [19, 1], "range": 10, "look": 10}}],
    "guards": [{"id": "sentry", "at": [12.5, 5], "facing": 180, "range": 2, "touch": 1}])";

/// A wall across the room, with a door at each end.
constexpr const char* kTwoDoors = R"("floor": [{"rect": [0, 0, 20, 16]}],
    "player": {"start": [1, 8]}, "goal": {"at": [19, 8]},
    "walls": [{"rect": [10, 0, 10.5, 2]}, {"rect": [10, 4, 10.5, 12]}, {"rect": [10, 14, 10.5, 16]}])";

/// A guard in a side passage looks across the corridor, except from 8 s to 16 s.
constexpr const char* kLooksAway = R"("floor": [{"rect": [0, 0, 30, 2]}, {"rect": [13, 0, 14, 12]}],
    "routines": {"r": [{"wait": 8}, {"face": 90}, {"wait": 8}, {"face": 270, "next": "stop"}]},
    "guards": [{"id": "g", "at": [13.5, 11], "facing": 270, "turn_rate": 1e9, "range": 13, "patrol": "r"}])";

TEST(BestTimes, SetTheFastestWayWithoutSomethingAgainstTheFastestOfAll) {
  const Studied study(room(kShortAndLongWay));
  const Analysis& analysis = study.analysis;
  const DistractionFinding& bell = analysis.distractions.at(0);
  // To the gong and back through the door it is 48 m, which takes 16 s.
  EXPECT_NEAR(bell.route_without.back().tick, 161, 2);
  EXPECT_GT(bell.lower_bound_without, analysis.fastest.back().tick);
  EXPECT_LE(bell.lower_bound_without, bell.route_without.back().tick);
  EXPECT_THAT(study.saying("bell is optional").words,
              AllOf(HasSubstr("with it, and 1"), HasSubstr("It saves at least")));
  EXPECT_EQ(analysis.distractions.at(1).route_without.back().tick, analysis.fastest.back().tick);
  EXPECT_THAT(study.words(), Not(HasSubstr("helps")));
  EXPECT_EQ(std::ranges::min(analysis.strategies, {}, &Strategy::best_arrival).best_arrival,
            analysis.fastest.back().tick);
}

TEST(BestTimes, CallAnAlarmThatCostsTimeAHazard) {
  // The alarm turns the guard to the corridor for 6 s, and there is no way round it.
  const Studied study(corridor(R"("floor": [{"rect": [0, 0, 30, 2]}, {"rect": [13, 0, 14, 12]}],
      "alarms": [{"id": "gravel", "rect": [8, 0, 9, 2]}],
      "routines": {"r": [{"face": 270}, {"wait": 6}, {"face": 90, "next": "stop"}]},
      "guards": [{"id": "g", "at": [13.5, 11], "facing": 90, "turn_rate": 1e9, "range": 13, "on": {"gravel": "r"}}])"));
  EXPECT_THAT(study.saying("gravel is a hazard").words, HasSubstr("and 9.2 s with it switched off"));
  EXPECT_THAT(study.words(), Not(HasSubstr("help")));
}

TEST(BestTimes, AnyRouteRaisesTheSlack) {
  const World world(room(R"("guards": [{"id": "g", "at": [10, 10], "facing": 270, "range": 4}])"));
  const AnalysisOptions options;
  // It takes half the speed, and passes 5 m from the guard.
  const Route dawdle{{0, {1, 5}}, {121, {19, 5}}};
  Slack speed{0.1};
  Slack sight{0.1};
  analysis::learn_slack(analysis::Inquirer(world, options), {&dawdle}, speed, sight);
  EXPECT_NEAR(speed.at_least, 0.5, 1e-9);
  EXPECT_NEAR(sight.at_least, 0.245, 0.006);
}

TEST(Windows, AreJoinedByPuttingARouteOff) {
  const World world(room(R"("distractions": [{"id": "bell", "at": [4, 5]}])"));
  const AnalysisOptions options;
  const Route early{{0, {1, 5}}, {10, {4, 5}, {"bell"}}, {60, {19, 5}}};
  const Route late{{0, {1, 5}}, {200, {4, 5}, {"bell"}}, {250, {19, 5}}};
  DistractionFinding finding{.window_step = 10};
  analysis::find_windows(analysis::Inquirer(world, options), DistractionId{0}, {{10, &early}, {200, &late}}, finding);
  ASSERT_EQ(finding.windows.size(), 1U);
  EXPECT_EQ(finding.windows[0].first, 10);
  EXPECT_EQ(finding.windows[0].last, 250);
}

TEST(Windows, InManyPiecesAreSummedUp) {
  Studied study(room(kShortAndLongWay), {.routes = 1, .effort = 0.05});
  study.analysis.distractions.at(0).windows = {{10, 20}, {40, 90}, {110, 110}, {130, 150}};
  EXPECT_THAT(describe(findings_of(study.world.level(), study.analysis)),
              HasSubstr("Using bell still wins on and off from 1 to 15 s, and for longest from 4 to 9 s."));
}

TEST(Ways, NameDoorsByWhereTheyAre) {
  const Studied study(room(kTwoDoors));
  const std::vector<std::string> descriptions = study.descriptions();
  ASSERT_EQ(descriptions.size(), 2U);
  for (std::size_t i = 0; i < descriptions.size(); ++i) {
    const Route& example = study.analysis.strategies[i].example;
    const bool goes_north = position_at(example, example.back().tick / 2).y > 8;
    EXPECT_EQ(descriptions[i],
              fmt::format("goes by way of the {} door into the goal room", goes_north ? "north" : "south"));
  }
}

TEST(Ways, UseTheLevelsOwnNames) {
  const Studied study(room(std::string(kTwoDoors) + R"(, "rooms": [{"id": "vault", "rect": [10.25, 0, 20, 16]}],
      "doors": [{"id": "staff", "from": [10.25, 2], "to": [10.25, 4]}, {"id": "main door", "from": [10.25, 12], "to": [10.25, 14]}])"));
  EXPECT_THAT(study.descriptions(), ::testing::UnorderedElementsAre("goes by way of the staff door into the vault",
                                                                    "goes by way of the main door into the vault"));
}

TEST(Ways, NameRoomsForWhoIsInThemAndTakeATableForNoWall) {
  const World world(room(R"("floor": [{"rect": [0, 0, 32, 10]}], "goal": {"at": [31, 5]},
      "walls": [{"rect": [10, 0, 11, 4]}, {"rect": [10, 6, 11, 10]}, {"rect": [21, 0, 22, 4]}, {"rect": [21, 6, 22, 10]},
                {"rect": [14, 3, 18, 7]}],
      "guards": [{"id": "cook", "at": [12, 1], "range": 0}])"));
  const analysis::Gazetteer gazetteer(world, true);
  std::vector<std::string> rooms;
  for (const auto& entrance : gazetteer.entrances_of(
           {{0, {1, 5}}, {40, {12, 5}}, {60, {13, 9}}, {90, {19, 9}}, {110, {20, 5}}, {150, {31, 5}}}))
    rooms.push_back(entrance.name);
  EXPECT_THAT(rooms, ElementsAre("cook's room", "the goal room"));
  EXPECT_EQ(gazetteer.name_of_obstacle(analysis::holes_of(world).at(0)), "the block in cook's room");
  EXPECT_EQ(gazetteer.whereabouts_of({{10.5, 4}, {10.5, 6}}), "in the door between the start room and cook's room");
}

TEST(Ways, TellTheWayOutFromTheWayBack) {
  const Studied study(room(R"("walls": [{"rect": [8, 4, 12, 6]}], "objectives": [{"id": "gem", "at": [19, 5]}],
      "goal": {"at": [1, 5]})"),
                      {.routes = 60, .effort = 0.3});
  const std::vector<std::string> descriptions = study.descriptions();
  ASSERT_GE(descriptions.size(), 3U);
  for (std::size_t i = 0; i < descriptions.size(); ++i) {
    const Route& example = study.analysis.strategies[i].example;
    const bool goes_out_north = position_at(example, example.back().tick / 4).y > 5;
    const bool comes_back_north = position_at(example, 3 * example.back().tick / 4).y > 5;
    EXPECT_THAT(
        descriptions[i],
        AllOf(HasSubstr("side of the block"), Not(HasSubstr("variant")),
              Not(HasSubstr(fmt::format("{} side of the block (before gem)", goes_out_north ? "south" : "north"))),
              Not(HasSubstr(fmt::format("{} side of the block (after gem)", comes_back_north ? "south" : "north")))));
  }
}

TEST(Ways, AreNeverAlikeEvenWithNothingToTellThemBy) {
  Studied study(room(), {.routes = 1, .effort = 0.05});
  study.analysis.strategies.resize(3, Strategy(study.analysis.strategies.at(0)));
  EXPECT_THAT(study.descriptions(),
              ElementsAre("uses no distraction", "uses no distraction (variant 2)", "uses no distraction (variant 3)"));
}

TEST(Ways, RoundTheFurnitureOfARoomAreOneStrategy) {
  const std::string rooms = R"("floor": [{"rect": [0, 0, 32, 10]}], "goal": {"at": [31, 5]},
      "walls": [{"rect": [10, 0, 11, 4]}, {"rect": [10, 6, 11, 10]}, {"rect": [21, 0, 22, 4]}, {"rect": [21, 6, 22, 10]},
                {"rect": [14, 2, 18, 8]}])";
  const Studied study(room(rooms));
  EXPECT_THAT(study.descriptions(), ElementsAre(Not(HasSubstr("goal room"))));
  for (const ChokePoint& point : study.analysis.maps.choke_points) EXPECT_THAT(point.name, HasSubstr("the door"));
  EXPECT_EQ(study.analysis.maps.choke_points.size(), 2U);
  EXPECT_EQ(Studied(room(rooms + R"(, "expect": {"strategies": 2})")).analysis.strategies.size(), 2U);
}

TEST(Ways, NameABlockByAGuardOrByItsPlaceInARow) {
  const World world(room(R"("floor": [{"rect": [0, 0, 200, 20]}], "goal": {"at": [199, 5]},
      "walls": [{"rect": [20, 8, 24, 12]}, {"rect": [50, 8, 53, 12]}, {"rect": [130, 8, 132, 12]},
                {"rect": [150, 8, 152, 11]}, {"rect": [180, 8, 182, 10]}],
      "guards": [{"id": "west", "at": [149, 9], "range": 0}])"));
  const analysis::Gazetteer gazetteer(world, true);
  const std::vector<Polygon> blocks = analysis::holes_of(world);
  EXPECT_EQ(gazetteer.name_of_obstacle(blocks.at(1)), "the second block from the west");
  EXPECT_EQ(gazetteer.name_of_obstacle(blocks.at(3)), "the block by guard west");
}

TEST(Examples, KeepAsFarFromAConeAsTheRoomAllows) {
  // The cone's tip is on the straight way, and 5 m from the south wall.
  const Studied study(room(R"("guards": [{"id": "g", "at": [10, 10], "facing": 270, "range": 5.2}])"));
  const Strategy& strategy = study.analysis.strategies.at(0);
  EXPECT_EQ(strategy.margin, 2);
  EXPECT_FALSE(verify(World(study.world.level(), Looking::kContinuously, 2), strategy.example));
  double least = kInfinity;
  for (Tick tick = 0; tick <= strategy.example.back().tick; ++tick)
    least = std::min(least, distance(position_at(strategy.example, tick), {10, 10}));
  EXPECT_DOUBLE_EQ(strategy.nearest_guard, least);
  EXPECT_LT(strategy.best_arrival, strategy.example.back().tick);
}

TEST(Examples, WaitForABeamThatTheFastestRouteStepsOver) {
  const Studied study(corridor(R"("routines": {"r": [{"wait": 12}, {"face": 90, "next": "stop"}]},
      "guards": [{"id": "laser", "at": [15, 2], "facing": 270, "fov": 1, "range": 3, "touch": 0, "turn_rate": 1e9,
                  "patrol": "r"}])"));
  const World continuous(study.world.level(), Looking::kContinuously);
  EXPECT_TRUE(verify(continuous, study.analysis.fastest));
  EXPECT_FALSE(verify(continuous, study.analysis.strategies.at(0).example));
  EXPECT_FALSE(verify(continuous, study.findings.front().route));
  const std::vector<Finding> findings =
      findings_of(study.world.level(), study.analysis, caveats_of(study.world, study.analysis.fastest));
  EXPECT_THAT(findings.at(1).words, HasSubstr("The fastest route is unseen only"));
  EXPECT_EQ(findings.at(1).weight, 0);
}

TEST(Examples, WaitLongerThanUsualIfNothingElseIsUnseenBetweenTicks) {
  const Studied study(corridor(R"("time_limit": 70, "routines": {"r": [{"wait": 50}, {"face": 90, "next": "stop"}]},
      "guards": [{"id": "laser", "at": [15, 2], "facing": 270, "fov": 1, "range": 3, "touch": 0, "turn_rate": 1e9,
                  "patrol": "r"}])"));
  EXPECT_FALSE(verify(World(study.world.level(), Looking::kContinuously), study.analysis.strategies.at(0).example));
  EXPECT_FALSE(study.analysis.wins_only_at_ticks);
}

/// It is too thin to catch a player at a tick.
constexpr const char* kThinBeam =
    R"({"id": "laser", "at": [15.0371, 2], "facing": 270, "fov": 0.001, "range": 3, "touch": 0})";

TEST(Examples, ThatSlipThroughABeamComeLast) {
  const Studied study(room(fmt::format(R"("floor": [{{"rect": [0, 0, 30, 12]}}], "player": {{"start": [1, 1]}},
      "goal": {{"at": [29, 1]}}, "walls": [{{"rect": [10, 2, 20, 8]}}], "guards": [{}])",
                                       kThinBeam)));
  ASSERT_EQ(study.analysis.strategies.size(), 2U);
  EXPECT_LT(study.analysis.strategies[0].share, study.analysis.strategies[1].share);
  EXPECT_FALSE(verify(World(study.world.level(), Looking::kContinuously), study.analysis.strategies[0].example));
  EXPECT_THAT(study.descriptions(), ::testing::Each(HasSubstr("by way of")));
  EXPECT_THAT(study.saying("Strategy 2").words, HasSubstr("only by slipping"));
  EXPECT_THAT(study.words(), AllOf(HasSubstr("laser would stop a route by looking between"), Not(HasSubstr("never"))));
}

TEST(Findings, LeadWithALevelThatIsWonOnlyBetweenTicks) {
  const Studied study(corridor(
      R"("guards": [{"id": "laser", "at": [15, 2.5], "facing": 270, "fov": 4, "range": 3, "touch": 0}],
         "floor": [{"rect": [0, 0, 30, 2]}, {"rect": [14.8, 0, 15.2, 3]}])"));
  const Finding first = std::ranges::max(study.findings, {}, &Finding::weight);
  EXPECT_THAT(first.words, HasSubstr("can be won only by slipping"));
  EXPECT_EQ(first.certainty, Certainty::kProved);
}

TEST(Findings, BlameNoGuardForAShortClock) {
  const Studied study(corridor(std::string(kLooksAway) + R"(, "time_limit": 11)"));
  ASSERT_TRUE(study.analysis.explanation.value().late_arrival);
  EXPECT_THAT(study.analysis.maps.stopped_by, IsEmpty());
  EXPECT_THAT(study.words(), Not(HasSubstr("held back")));
}

TEST(Findings, PutTheVerifiersWordsIntoProse) {
  Studied study(corridor(kLooksAway), {.routes = 1, .effort = 0.05});
  study.analysis.lateness.tightest = {.moment = {0, {1, 1}},
                                      .caught = {1, {1, 1}},
                                      .by = GuardId{0},
                                      .fault = R"("g" sees the player at (27.2918, 11.3078), and 0.25 s is up)"};
  EXPECT_THAT(describe(findings_of(study.world.level(), study.analysis)),
              HasSubstr("and g sees the player at (27.3, 11.3), and 0.25 s is up."));
}

TEST(Findings, ShowAnOrderAtItsFirstStep) {
  const Studied study(corridor(R"("keys": [{"id": "card", "at": [10, 1]}],
      "objectives": [{"id": "gold", "at": [20, 1], "if": "card"}])"));
  EXPECT_NEAR(study.saying("card must come before gold").tick.value(), 29, 4);
}

TEST(Findings, SayOnceThatAThrowIsNeededAndShowOne) {
  const Studied study(room(R"("floor": [{"rect": [0, 0, 12, 10]}, {"rect": [11, 4, 20, 6]}], "time_limit": 20,
      "guards": [{"id": "sentry", "at": [12, 5], "facing": 180, "range": 4, "touch": 1.2}],
      "distractions": [{"id": "stone", "throw": 4, "noise": {"range": 5, "look": 6}}])"),
                      {.routes = 4, .effort = 0.1});
  EXPECT_LT(study.saying("A throw is needed").weight, study.saying("stone is needed").weight);
  const Finding shown = study.saying("A throw works from");
  const auto frame = std::ranges::find(shown.route, shown.tick.value(), &Keyframe::tick);
  ASSERT_NE(frame, shown.route.end());
  EXPECT_TRUE(frame->aim);
}

TEST(Examples, EachKeepsToItsOwnDoor) {
  const Studied study(room(std::string(kTwoDoors) +
                           R"(, "guards": [{"id": "g", "at": [6, 0], "facing": 90, "fov": 120, "range": 4}])"));
  ASSERT_EQ(study.analysis.strategies.size(), 2U);
  std::set<bool> doors;
  for (const Strategy& strategy : study.analysis.strategies) {
    doors.insert(position_at(strategy.example, strategy.example.back().tick / 2).y > 8);
    EXPECT_GE(strategy.margin, 0.5);
  }
  EXPECT_EQ(doors.size(), 2U);
}

TEST(Examples, AreEasedAwayFromTheTightestPlaceToo) {
  // The start is at the rim of one cone, so no route keeps a margin. The other cone can be given a wide berth.
  const World world(room(R"("guards": [{"id": "near", "at": [1, 10], "facing": 270, "range": 4.95},
                                       {"id": "far", "at": [12, 10], "facing": 270, "range": 4.95}])"));
  const AnalysisOptions options;
  const Route route = analysis::wary_route(analysis::Inquirer(world, options), analysis::Wariness(world),
                                           {{0, {1, 5}}, {60, {19, 5}}}, 100);
  EXPECT_FALSE(verify(world, route));
  Level far_only = world.level();
  far_only.guards.erase(far_only.guards.begin());
  EXPECT_FALSE(verify(World(far_only, Looking::kContinuously, 1), route));
}

TEST(Findings, AreTrueOfTheRoutesThatShowThem) {
  for (int seed = 0; seed < (kIsSanitized ? 2 : 8); ++seed) {
    SCOPED_TRACE(seed);
    const Studied study(plant(seed, {.miss = 0.3, .guards = 4, .pace = 0.5, .gadgets = true}).level,
                        {.routes = 8, .effort = 0.05});
    const Level& level = study.world.level();
    for (const Strategy& strategy : study.analysis.strategies) {
      EXPECT_FALSE(verify(study.world, strategy.example));
      EXPECT_LE(study.analysis.fastest.back().tick, strategy.best_arrival);
      EXPECT_LE(strategy.best_arrival, strategy.example.back().tick);
      if (!strategy.margin) continue;
      EXPECT_FALSE(verify(World(level, Looking::kContinuously, *strategy.margin), strategy.example));
    }
    for (const Finding& finding : study.findings) {
      if (finding.route.empty() || !finding.tick) continue;
      EXPECT_LE(*finding.tick, level.last_tick()) << finding.words;
      EXPECT_TRUE(finding.at) << finding.words;
    }
  }
}

TEST(ChokePoints, AreNotTheStartTheGoalNorAWideGap) {
  // The start is in a corner, the goal is down a vent, and the way between is through a gap of 8 m and a door.
  const Studied study(room(R"("floor": [{"rect": [0, 0, 40, 24]}, {"rect": [36, 24, 37, 28]}], "time_limit": 60,
      "player": {"start": [1, 1]}, "goal": {"at": [36.5, 27.3]},
      "walls": [{"rect": [12, 0, 13, 8]}, {"rect": [12, 16, 13, 24]}, {"rect": [26, 0, 27, 11]}, {"rect": [26, 13, 27, 24]}])"));
  ASSERT_EQ(study.analysis.maps.choke_points.size(), 1U);
  const Finding choke = study.saying("choke point 2 m wide");
  EXPECT_NEAR(choke.at.value().x, 26.5, 0.5);
  EXPECT_LT(distance(position_at(choke.route, choke.tick.value()), choke.at.value()), 1.2);
  EXPECT_THAT(study.words(), Not(::testing::ContainsRegex("of the floor lies|0 near|one strategy")));
}

TEST(Pitfalls, AStraightWalkWins) {
  const std::string idle = R"("guards": [{"id": "g", "at": [10, 10], "facing": 270, "range": 3}])";
  const Studied study(room(idle));
  const Finding walk = study.saying("A straight walk wins");
  EXPECT_NEAR(walk.route.back().tick, 59, 1);
  EXPECT_EQ(std::ranges::max(study.findings, {}, &Finding::weight).words, walk.words);
  EXPECT_THAT(Studied(room(idle + R"(, "expect": {"fastest": [1, 20]})")).words(), Not(HasSubstr("Likely mistakes")));
  EXPECT_THAT(Studied(corridor(kLooksAway)).words(), Not(HasSubstr("Likely mistakes")));
}

TEST(Pitfalls, TheStartIsNotSafe) {
  const Studied study(room(R"("routines": {"r": [{"wait": 4}, {"face": 270, "next": "stop"}]},
      "guards": [{"id": "g", "at": [1, 9], "facing": 90, "turn_rate": 1e9, "patrol": "r"}])"));
  const Finding start = study.saying("The start is not safe to wait in: g notices");
  EXPECT_NEAR(start.tick.value(), 40, 1);
  EXPECT_THAT(start.at.value(), is_at(1, 5));
  const nlohmann::json findings = study.json()["findings"];
  ASSERT_EQ(findings.size(), study.findings.size());
  const auto same =
      std::ranges::find_if(findings, [&](const nlohmann::json& one) { return one["text"] == start.words; });
  ASSERT_NE(same, findings.end());
  EXPECT_EQ((*same)["at"], nlohmann::json({1, 5}));
  EXPECT_NEAR((*same)["time"].get<double>(), 4, 0.11);
  EXPECT_EQ((*same)["weight"], start.weight);
}

TEST(Pitfalls, TheOnlyWaysNeedFineTiming) {
  // The beam is 1.1 m wide at the floor, which takes 0.4 s to cross.
  const auto with_gap = [](double seconds) {
    return Studied(corridor(fmt::format(R"("floor": [{{"rect": [0, 0, 30, 2]}}, {{"rect": [13, 0, 14, 12]}}],
        "routines": {{"r": [{{"wait": 8}}, {{"face": 90}}, {{"wait": {}}}, {{"face": 270, "next": "stop"}}]}},
        "guards": [{{"id": "g", "at": [13.5, 11], "facing": 270, "turn_rate": 1e9, "range": 13, "patrol": "r"}}])",
                                        seconds)));
  };
  const Studied tight = with_gap(0.4);
  const Finding finding = tight.saying("needs timing finer than a person's");
  EXPECT_FALSE(verify(tight.world, finding.route));
  EXPECT_THAT(with_gap(1.2).words(), Not(HasSubstr("finer")));
}

TEST(Findings, PutABrokenIntentFirst) {
  const Studied study(room(std::string(kShortAndLongWay) + R"(, "expect": {"needs": ["bell"]})"));
  const Finding first = std::ranges::max(study.findings, {}, &Finding::weight);
  EXPECT_THAT(first.words, AllOf(HasSubstr("bell is optional"), HasSubstr("expects it to be needed")));
  EXPECT_THAT(first.at.value(), is_at(4, 5));
  EXPECT_EQ(first.route, study.analysis.distractions[0].route_without);
  EXPECT_EQ(verify(study.world, study.saying("sentry matters").route).value().tick,
            study.saying("sentry matters").tick);
}

TEST(Findings, OfTheSharedDesignsAreTrue) {
  SKIP_WITHOUT_SHARED();
  const auto design = [](const char* name) {
    return Studied(read_level(kShared / "levels/designs" / name), {.routes = 40, .effort = 0.1});
  };
  const Studied rooms = design("six-rooms.json");
  for (const DistractionFinding& noise : rooms.analysis.distractions)
    EXPECT_EQ(noise.route_without.back().tick, rooms.analysis.fastest.back().tick);
  EXPECT_THAT(rooms.descriptions(), AllOf(Contains(HasSubstr("guard's room")), Not(Contains(HasSubstr(" at (")))));
  EXPECT_THAT(design("heliport.json").analysis.maps.choke_points, IsEmpty());
}

}  // namespace
}  // namespace skulk::test

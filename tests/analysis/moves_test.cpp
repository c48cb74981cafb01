// The analysis of levels with the player's moves.

#include <nlohmann/json.hpp>

#include "abilities.hpp"
#include "needs.hpp"
#include "skulk/analysis/check.hpp"
#include "skulk/analysis/simulate.hpp"
#include "skulk/report/checks.hpp"
#include "skulk/report/findings.hpp"
#include "skulk/report/words.hpp"
#include "support/browser.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"
#include "variants.hpp"

namespace skulk::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::Lt;
using ::testing::Not;
using ::testing::Optional;

/// A sentry blocks the only way out of a room, until a noise draws it away.
Level yard(const std::string& members = "") {
  return room(R"("floor": [{"rect": [0, 0, 12, 10]}, {"rect": [11, 4, 20, 6]}], "time_limit": 40,
      "player": {"start": [1, 1]},
      "guards": [{"id": "sentry", "at": [12, 5], "facing": 180, "range": 4, "touch": 1.2}],
      "distractions": [{"id": "stone", "throw": 4, "noise": {"range": 5, "look": 6}}])" +
              (members.empty() ? "" : ", " + members));
}

/// Two guards fill a corridor with their backs to the player. A third, in a recess, faces its only way in.
Level gauntlet(const std::string& takedown = "", const std::string& members = "") {
  return corridor(R"("floor": [{"rect": [0, 0, 30, 2]}, {"rect": [3, 0, 4, 9]}], "time_limit": 30,
      "player": {"start": [1, 1], "takedown": {"reach": 1.3)" +
                  takedown + R"(}},
      "guards": [{"id": "first", "at": [10, 1], "touch": 0.9, "range": 2},
                 {"id": "second", "at": [20, 1], "touch": 0.9, "range": 2},
                 {"id": "clerk", "at": [3.5, 8.8], "facing": 270, "fov": 170, "range": 4}])" +
                  (members.empty() ? "" : ", " + members));
}

/// A watcher sees right across a corridor, but only one who stands.
Level gallery(const std::string& members = "") {
  return corridor(R"("floor": [{"rect": [0, 0, 20, 2]}, {"rect": [5, 0, 15, 8]}], "goal": {"at": [19, 1]},
      "time_limit": 30, "player": {"start": [1, 1], "crouch": {"speed": 1}, "run": {"speed": 6}},
      "guards": [{"id": "watcher", "at": [10, 8], "facing": 270, "fov": 90, "range": 12, "crouch_range": 4}])" +
                  (members.empty() ? "" : ", " + members));
}

Analysis study(const World& world) { return analyze(world, {.routes = 1, .effort = 0.5, .threads = 1}); }

std::string words_of(const World& world, const Analysis& analysis) {
  return describe(findings_of(world.level(), analysis));
}

const AbilityFinding& finding_for(Ability ability, const Analysis& analysis) {
  return analysis.moves.abilities.at(std::ranges::find(analysis.moves.abilities, ability, &AbilityFinding::ability) -
                                     analysis.moves.abilities.begin());
}

std::string reasons_for(const Level& level) {
  const World world(level);
  EXPECT_EQ(solve_for(world).verdict, Verdict::kImpossible);
  return describe(level, explain(world));
}

/// What becomes of each intent but that the level is solvable.
std::vector<Outcome> outcomes_of(const Level& level) {
  int asks = 0;
  std::vector<Outcome> outcomes = check_intent(World(level), {.keep_going = [&] { return ++asks < 20'000; }});
  outcomes.erase(outcomes.begin());
  return outcomes;
}

auto holds() { return Field(&Outcome::status, Outcome::Status::kHolds); }
auto is_broken() { return Field(&Outcome::status, Outcome::Status::kBroken); }

TEST(Moves, AKeyStaysWithItsCarrierWhenOtherGuardsAreLeftOut) {
  const World world(corridor(R"("floor": [{"rect": [0, 0, 30, 2]}, {"rect": [4, 0, 6, 9]}], "time_limit": 30,
      "doors": [{"id": "door", "from": [10, 0], "to": [10, 2], "if": "card"}],
      "guards": [{"id": "idler", "at": [29.7, 0.1], "range": 0, "touch": 0.1},
                 {"id": "porter", "at": [5, 6], "facing": 90, "touch": 1.5}],
      "keys": [{"id": "card", "carried_by": "porter", "radius": 1.2}])"));
  const Explanation why = explain(world);
  EXPECT_EQ(why.cause, Cause::kGuards);
  EXPECT_THAT(why.guards, ElementsAre(GuardId{1}));
  EXPECT_TRUE(why.none_to_spare);
}

TEST(Moves, ACarrierThatIsLeftOutHearsNoSteps) {
  const World world(corridor(R"("loud": [{"rect": [0, 0, 30, 2], "heard": 4}], "time_limit": 30,
      "guards": [{"id": "porter", "at": [15, 1]}], "keys": [{"id": "card", "carried_by": "porter"}])"));
  EXPECT_EQ(explain(world).cause, Cause::kGuards);
}

TEST(Moves, TheCauseNamesAChangeThatGivesARoute) {
  Level slow = gallery(R"("time_limit": 8)");
  const Explanation why = explain(World(slow));
  ASSERT_THAT(why.hindrances, ElementsAre(Field(&Hindrance::kind, Hindrance::Kind::kSlowCrouch)));
  EXPECT_THAT(describe(slow, why), HasSubstr("too slow when crouching, at 1 m/s"));
  slow.player.crouch_speed = why.hindrances[0].would_do;
  EXPECT_LT(slow.player.crouch_speed, 2.5);
  EXPECT_EQ(solve_for(World(slow)).verdict, Verdict::kSolved);

  EXPECT_THAT(reasons_for(gallery(R"("player": {"start": [1, 1]})")), HasSubstr("The player cannot crouch."));
  EXPECT_THAT(reasons_for(corridor(R"("walls": [{"rect": [9, 0, 10, 2], "blocks": "standing"}])")),
              HasSubstr("The player cannot crouch."));
  EXPECT_THAT(
      reasons_for(corridor(
          R"("cameras": [{"id": "eye", "at": [15, 2], "facing": 270, "sweep": 0, "fov": 180, "range": 4}], "grace": 1)")),
      HasSubstr("The grace of 1 s is too short."));
  Level immune = gauntlet();
  immune.guards[1].is_immune = true;
  EXPECT_THAT(reasons_for(immune), HasSubstr("No takedown works on second."));
  EXPECT_THAT(
      reasons_for(
          yard(R"("distractions": [{"id": "stone", "at": [2, 5], "throw": 3, "noise": {"range": 4, "look": 9}}])")),
      AllOf(HasSubstr("can be thrown only 3 m"), HasSubstr("carries only 4 m"), Not(HasSubstr("too few uses"))));
}

TEST(Moves, TheCauseMayBeHearingOrABody) {
  const std::string listener = R"("floor": [{"rect": [0, 0, 30, 2]}, {"rect": [14, 3, 16, 5]}],
      "guards": [{"id": "listener", "at": [15, 4]}], )";
  EXPECT_THAT(reasons_for(corridor(listener + R"("loud": [{"rect": [10, 0, 20, 2], "heard": 6}])")),
              HasSubstr("heard on a loud floor"));
  EXPECT_THAT(reasons_for(corridor(listener + R"("time_limit": 5.5,
                  "player": {"start": [1, 1], "run": {"speed": 6, "heard": 9}})")),
              HasSubstr("Running is heard from too far, 9 m."));
  EXPECT_THAT(reasons_for(corridor(R"("time_limit": 40, "goal": {"at": [29, 1], "if": "lift"},
                  "player": {"start": [1, 1], "takedown": {"reach": 1.3, "bodies": true}},
                  "guards": [{"id": "g", "at": [10, 1], "touch": 0.9, "range": 2}],
                  "walls": [{"rect": [15, 0, 15.4, 2], "if": "late"}],
                  "timers": [{"id": "late", "on": [10, 60]}, {"id": "look", "on": [20, 21]}, {"id": "lift", "on": [30, 60]}],
                  "cameras": [{"id": "eye", "at": [10, 2], "facing": 270, "sweep": 0, "fov": 90, "range": 3, "if": "look"}])")),
              HasSubstr("A body is found."));
}

TEST(Moves, CrouchingIsNeededAndRunningIsNot) {
  const World world(gallery());
  const Analysis analysis = study(world);
  EXPECT_TRUE(finding_for(Ability::kCrouch, analysis).is_needed());
  const AbilityFinding& run = finding_for(Ability::kRun, analysis);
  EXPECT_TRUE(run.is_optional());
  Level walker = gallery();
  walker.take_away(Ability::kRun);
  EXPECT_FALSE(verify(World(walker), run.route));
  EXPECT_THAT(words_of(world, analysis), HasSubstr("Crouching is needed: there is no route without it."));

  // Were only the walk slowed, or only the far zone lengthened, there would be no limit to find.
  EXPECT_THAT(analysis.speed_slack.less_than, Optional(Lt(0.85)));
  EXPECT_THAT(analysis.sight_slack.less_than, Optional(Lt(1.5)));

  const Maps& maps = analysis.maps;
  const std::size_t crossing = maps.grid.number_at({10, 1});
  EXPECT_EQ(maps.watched[crossing], 0);
  EXPECT_EQ(maps.watched_standing.at(crossing), 1);
  // The route hugs neither of these, so only a wave that crouches gets there.
  EXPECT_FALSE(maps.winning[maps.grid.number_at({10, 3})].empty());
  EXPECT_FALSE(maps.winning[maps.grid.number_at({10, 0.4})].empty());
  EXPECT_TRUE(maps.winning[maps.grid.number_at({10, 6})].empty());
}

TEST(Moves, NoWaveGoesThroughACrawlwayAtARun) {
  const World world(corridor(R"("walls": [{"rect": [5, 0, 25, 2], "blocks": "standing"}], "time_limit": 40,
      "player": {"start": [1, 1], "crouch": {"speed": 1}})"));
  const Maps maps = study(world).maps;
  const std::vector<Stay>& times = maps.winning[maps.grid.number_at({26, 1})];
  ASSERT_FALSE(times.empty());
  EXPECT_GT(times.front().first, 200);
}

TEST(Moves, CountsTakedownsAndFindsWhoIsOutOfReach) {
  const World world(gauntlet());
  const Analysis analysis = study(world);
  const AbilityFinding& takedowns = finding_for(Ability::kTakedown, analysis);
  EXPECT_GE(takedowns.at_least, 1);
  EXPECT_EQ(takedowns.at_most, 2);
  EXPECT_FALSE(verify(world, takedowns.route));
  const auto verdict = [](Verdict wanted) { return Field(&TakedownFinding::verdict, wanted); };
  EXPECT_THAT(analysis.moves.takedowns,
              ElementsAre(verdict(Verdict::kSolved), verdict(Verdict::kSolved), verdict(Verdict::kImpossible)));
  EXPECT_EQ(analysis.moves.takedowns[1].route.back().takedown, "second");
  EXPECT_THAT(words_of(world, analysis),
              AllOf(HasSubstr("clerk can never be taken down unseen."), HasSubstr("takes down first and second")));
  // Neither guard moves, so a player who is late still has both within reach.
  EXPECT_EQ(analysis.lateness.at_least, 50);

  // The recess is on no winning route while the player is busy with a guard.
  const Route& route = analysis.strategies.at(0).example;
  const Tick busy = std::ranges::find(route, "first", &Keyframe::takedown)->tick + 5;
  const Spread& spread = analysis.maps.spreads.at(0);
  for (std::size_t cell = 0; cell < spread.winning.size(); ++cell) {
    const auto is_then = [&](Stay stay) { return stay.first <= busy && busy <= stay.last; };
    if (std::ranges::none_of(spread.winning[cell], is_then)) continue;
    ASSERT_LT(distance(analysis.maps.grid.centre(cell), position_at(route, busy)), 0.5);
  }

  const nlohmann::json moves = nlohmann::json::parse(analysis_json(world.level(), analysis, {}))["moves"];
  EXPECT_EQ(moves["takedown"]["finding"], "needed");
  EXPECT_EQ(moves["takedown"]["fewest"]["at_most"], 2);
  EXPECT_EQ(moves["victims"][2]["finding"], "never");
}

TEST(Moves, MapsFromWhereAThrowWorks) {
  const World world(yard());
  const Analysis analysis = study(world);
  EXPECT_EQ(finding_for(Ability::kThrow, analysis).at_least, 1);
  EXPECT_EQ(analysis.distractions[0].kind, DistractionFinding::Kind::kNeeded);
  const Maps& maps = analysis.maps;
  ASSERT_EQ(maps.throws.size(), maps.grid.size());
  std::size_t marked = 0;
  for (std::size_t cell = 0; cell < maps.throws.size(); ++cell) {
    if (!maps.throws[cell]) continue;
    ++marked;
    const Segment flight = maps.throws[cell]->flight;
    ASSERT_EQ(maps.grid.number_at(flight.from), cell);
    ASSERT_LE(length(flight.span()), 4);
    ASSERT_LE(distance(flight.to, {12, 5}), 5);
    ASSERT_LT(flight.from.x, 12);
    ASSERT_GT(distance(flight.from, {10, 5}), 1) << "that is in the sentry's cone";
  }
  // Far more than the solver's own routes could mark.
  EXPECT_GT(marked, 500);
  EXPECT_TRUE(maps.throws[maps.grid.number_at({6, 8})]);
  EXPECT_TRUE(maps.throws[maps.grid.number_at({6, 2})]);
  EXPECT_THAT(words_of(world, analysis), HasSubstr("of the floor, and perhaps more. For one, at "));

  const Analysis again = analyze(world, {.routes = 1, .effort = 0.5, .threads = 2});
  EXPECT_EQ(analysis_json(world.level(), again, {}), analysis_json(world.level(), analysis, {}));
}

TEST(Moves, ThePageGivesAnAimForEachPlaceToThrowFrom) {
  const Folder folder;
  const World world(yard(R"("player": {"start": [1, 1], "crouch": {"speed": 1}})"));
  Browser page(folder.write("report.html", report_html(world, study(world))));
  EXPECT_THAT(page.evaluate("element('layers').innerText").get<std::string>(), HasSubstr("Time watched, standing"));
  page.click("input[value=throws]");
  page.point_at("#map", 0.33);
  EXPECT_THAT(page.evaluate("element('tip').innerText").get<std::string>(), HasSubstr("throw stone at ("));
  page.point_at("#map", 0.8);
  EXPECT_THAT(page.evaluate("element('tip').innerText").get<std::string>(), HasSubstr("no throw from here"));
  EXPECT_THAT(page.errors(), ElementsAre());
}

TEST(Moves, AThrowThatIsOnlyOneOfTwoWaysIsStillMapped) {
  const World world(yard(R"("player": {"start": [1, 1], "takedown": {"reach": 1.6}})"));
  const Analysis analysis = study(world);
  EXPECT_TRUE(finding_for(Ability::kThrow, analysis).is_optional());
  EXPECT_TRUE(finding_for(Ability::kTakedown, analysis).is_optional());
  EXPECT_EQ(analysis.distractions[0].kind, DistractionFinding::Kind::kOptional);
  EXPECT_TRUE(std::ranges::any_of(analysis.maps.throws, [](const auto& one) { return one.has_value(); }));
  EXPECT_THAT(words_of(world, analysis), HasSubstr("One of the two is needed"));

  const World before(yard());
  EXPECT_THAT(describe(changes_between(before, study(before), world, analysis)),
              AllOf(HasSubstr("A throw was needed, and is now optional."), HasSubstr("A takedown is new")));
}

TEST(Moves, IntentsAboutAbilities) {
  EXPECT_THAT(outcomes_of(gallery(R"("expect": {"needs": ["crouch", "run"], "wins_without": ["run"]})")),
              ElementsAre(holds(), is_broken(), holds()));
  EXPECT_THAT(outcomes_of(gallery(R"("expect": {"wins_without": ["run", "crouch"]})")), ElementsAre(is_broken()));
  EXPECT_THAT(outcomes_of(gauntlet("", R"("expect": {"takedowns": [1, 2]})")), ElementsAre(holds(), holds()));
  EXPECT_THAT(outcomes_of(gauntlet("", R"("expect": {"takedowns": [3, null], "throws": [1, null]})")),
              ElementsAre(is_broken(), is_broken()));
  EXPECT_THAT(outcomes_of(yard(R"("expect": {"throws": [0, 0]})")), ElementsAre(holds(), is_broken()));
  const std::vector<Outcome> victims =
      outcomes_of(gauntlet("", R"("expect": {"never_taken_down": ["clerk", "second"]})"));
  ASSERT_THAT(victims, ElementsAre(holds(), is_broken()));
  EXPECT_EQ(victims[1].route.back().takedown, "second");
}

TEST(Moves, IntentsAboutWhereAThrowWorks) {
  const Level level = yard(R"("expect": {"throw_works_from": [{"rect": [5, 8, 6, 9]}, {"rect": [0, 0, 1.5, 1.5]},
                                                               {"rect": [30, 30, 31, 31]}]})");
  const std::vector<Outcome> outcomes = outcomes_of(level);
  ASSERT_THAT(outcomes, ElementsAre(holds(), is_broken(), is_broken()));
  EXPECT_THAT(outcomes_of(yard(R"("guards": [], "expect": {"throw_works_from": [{"rect": [5, 8, 6, 9]}]})")),
              ElementsAre(is_broken()));
  const Route& route = outcomes[0].witness;
  EXPECT_FALSE(verify(World(level), route));
  const auto thrower = std::ranges::find_if(route, [](const Keyframe& frame) { return frame.aim.has_value(); });
  ASSERT_NE(thrower, route.end());
  EXPECT_TRUE((Box{{5, 8}, {6, 9}}.contains({thrower->at, thrower->at})));
}

TEST(Moves, ConfiningAThrowKeepsEachGuardsReactions) {
  // Were the sentry to hear the confined stone, or the bell that has moved up a place, this would be solved.
  Level level = yard(R"("guards": [{"id": "sentry", "at": [12, 5], "facing": 180, "range": 4, "touch": 1.2,
                                    "on": {"stone": null, "bell": null}}],
      "distractions": [{"id": "stone", "throw": 10, "uses": 2, "noise": {"range": 8}},
                       {"id": "bell", "at": [2, 8], "noise": {"range": 20}}])");
  analysis::confine_throw(DistractionId{0}, Box{{0, 0}, {9, 9}}.corners(), 1, level);
  EXPECT_EQ(solve_for(World(level)).verdict, Verdict::kImpossible);
}

TEST(Moves, SimulatePlaysPacesAndTakedowns) {
  const World low(gallery());
  EXPECT_FALSE(simulate(low, {.route = solve_for(low).route}).seen);
  EXPECT_TRUE(simulate(low, {.route = {{0, {1, 1}}, {60, {19, 1}}}}).seen);

  Level level = gauntlet();
  level.guards[0].tree = "sentry";
  const Route route{{0, {1, 1}}, {30, {8.8, 1}, {}, {}, {}, {}, "first"}, {40, {8.8, 1}}, {70, {15, 1}}};
  const Simulation simulation = simulate(World(level), {.route = route, .records = true});
  EXPECT_FALSE(simulation.seen || simulation.chased);
  EXPECT_EQ(simulation.records[0].activities.back(), (std::pair<Tick, std::string>(31, "down")));
}

TEST(Moves, ARouteImprovesEveryFigureForWhichItIsLegal) {
  const World world(room(R"("player": {"start": [1, 5], "crouch": {}, "run": {}, "takedown": {}},
      "distractions": [{"id": "stone", "throw": 4, "noise": {"range": 5}}])"));
  const Route slow{{0, {1, 5}}, {100, {19, 5}}};
  const Route walked{{0, {1, 5}}, {70, {19, 5}}};
  const Route ran{{0, {1, 5}}, {40, {19, 5}}};
  const AnalysisOptions options;
  const analysis::Inquirer inquirer(world, options);
  Moves moves = analysis::first_findings_of_moves(world, slow);
  analysis::learn_from(inquirer, {&slow, &ran, &walked}, moves);
  for (const AbilityFinding& finding : moves.abilities)
    EXPECT_EQ(finding.route, finding.ability == Ability::kRun ? walked : ran);
  EXPECT_EQ(moves.empty_handed.value().route, ran);

  analysis::Allowance allowance(inquirer.keeper());
  DistractionFinding finding{.route_without = slow};
  analysis::learn_way_round(inquirer.without(Ability::kRun), {&ran, &walked}, allowance, finding);
  EXPECT_EQ(finding.route_without, walked);
}

TEST(Moves, ADiffTriesEachVersionsRoutesInTheOther) {
  const World walker(room(R"("player": {"start": [1, 5], "crouch": {}},
      "distractions": [{"id": "bell", "at": [1, 5]}])"));
  const World runner(room(R"("player": {"start": [1, 5], "run": {}})"));
  const auto changes = [&](Tick arrival) {
    Analysis was;
    was.verdict = Verdict::kSolved;
    Analysis is = was;
    was.fastest = {{0, {1, 5}, {"bell"}}, {70, {19, 5}}};
    is.fastest = {{0, {1, 5}}, {arrival, {19, 5}}};
    return describe(changes_between(walker, was, runner, is));
  };
  EXPECT_THAT(changes(62), AllOf(Not(HasSubstr("best time")), HasSubstr(R"(there is no distraction "bell".)")));
  EXPECT_THAT(changes(40), HasSubstr("best time went from 7 s to 4 s"));
}

TEST(Moves, BrokenIntentsAreToldPlainly) {
  const Level level = gauntlet("", R"("expect": {"needs": ["run"], "wins_without": ["takedown"],
                                                  "never_taken_down": ["first"]})");
  CheckedLevel checked;
  checked.level = level;
  checked.outcomes = outcomes_of(level);
  EXPECT_THAT(describe(checked), AllOf(HasSubstr("but the player has no run"), HasSubstr("but no route wins that way"),
                                       ::testing::EndsWith("take down first\n")));
}

TEST(Moves, AProofTellsAWindowOfOneTickAsAMoment) {
  Solution solution{Verdict::kImpossible, {}, {}};
  solution.certified = true;
  solution.proof = ProofSummary{.uses = {{DistractionId{0}, 33, 33}}};
  EXPECT_THAT(assurance(yard(), solution), HasSubstr("It tries the stone at 3.3 s;"));
}

TEST(Moves, AnOpenLevelWithTakedownsIsNotCalledTooLarge) {
  const Folder folder;
  const std::string level =
      folder.write("slow.json", room_json(R"("time_limit": 20, "floor": [{"rect": [0, 4.5, 20, 5.5]}],
      "player": {"start": [1, 5], "takedown": {"seconds": 17}}, "guards": [{"id": "g", "at": [10, 5], "touch": 0.9}])"));
  EXPECT_THAT(run_skulk({"solve", level, "--threads", "1", "--timeout", "300"}).out, HasSubstr("A proof is generous"));
}

}  // namespace
}  // namespace skulk::test

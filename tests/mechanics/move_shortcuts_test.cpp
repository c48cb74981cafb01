// Each shortcut that the provers take with the player's moves, against a route that it could most easily lose.

#include <fmt/core.h>

#include "keep_route.hpp"
#include "proof/visited.hpp"
#include "skulk/level/storeys.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

/// A corridor with ticks of a second, in which the player starts at (1, 1).
Level passage(std::string_view player, std::string_view members) {
  return corridor(fmt::format(R"("tick": 1, "floor": [{{"rect": [0, 0, 16, 2]}}], "goal": {{"at": [1, 1]}},
      "player": {{"start": [1, 1], "speed": 1, {}}}, {})",
                              player, members));
}

/// The goal and the time limit are put where the route ends.
void expect_route_kept(Level level, const Route& written, int tries = 4) {
  const Route route = laid_out(level, written);
  level.goal = {route.back().at, 0.001};
  level.time_limit = level.time_of(route.back().tick);
  const World world(level);
  const std::optional<Violation> violation = verify(world, route);
  ASSERT_FALSE(violation) << violation->message;
  Random random(1);
  Tally tally;
  for (; tries > 0; --tries) keep_route(world, route, random, tally);
  EXPECT_EQ(tally.won, tally.played);
  play_every_game(world, route.back().tick, random, tally);
  replay_some_game(world, random, tally);
}

constexpr std::string_view kPlain = R"("radius": 0.25)";
constexpr std::string_view kCreeps = R"("crouch": {"speed": 0.3})";
constexpr std::string_view kFells = R"("takedown": {"reach": 1, "seconds": 0, "bodies": true}, "crouch": {})";
/// It sees whoever stands, anywhere, and never one who crouches.
constexpr std::string_view kFarZone =
    R"("cameras": [{"id": "c", "at": [0, 0], "fov": 360, "range": 99, "crouch_range": 0}])";

Keyframe throw_at(Tick tick, Vec2 from, Vec2 aim) { return {.tick = tick, .at = from, .use = {"stone"}, .aim = aim}; }
Keyframe fell(Tick tick, Vec2 from, const std::string& guard) { return {.tick = tick, .at = from, .takedown = guard}; }

TEST(MeterShortcut, ItMayStandAtTheGraceAndFallsInEachGap) {
  expect_route_kept(passage(kPlain, R"("grace": 2, "cover": [{"rect": [0, 0, 1.01, 2]}, {"rect": [3.99, 0, 4.01, 2]}],
      "guards": [{"id": "g", "at": [15, 1], "facing": 180, "range": 99}])"),
                    {{0, {1, 1}}, {4, {5, 1}}});
}

TEST(MeterShortcut, ItFallsInALink) {
  expect_route_kept(
      passage(kPlain, R"("grace": 2, "links": [{"id": "vent", "from": [2, 1], "to": [9, 1], "seconds": 3}],
      "guards": [{"id": "g", "at": [15, 1], "facing": 180, "range": 99}])"),
      {{0, {1, 1}}, {1, {2, 1}, {}, "vent"}, {4, {9, 1}}, {5, {10, 1}}});
}

TEST(MeterShortcut, AGuardThatOnlyTouchesHasNoCone) {
  expect_route_kept(
      passage(kPlain,
              R"("grace": 3, "guards": [{"id": "g", "at": [6, 1], "facing": 180, "range": 3.9, "touch": 0.999}])"),
      {{0, {1, 1}}, {4, {5, 1}}});
}

TEST(MeterShortcut, AGlimpseOfAFastPaceIsKept) {
  expect_route_kept(passage(kCreeps, std::string(kFarZone) + R"(, "grace": 2)"),
                    {{0, {1, 1}}, {2, {3, 1}}, {4, {3.6, 1}}, {6, {5.6, 1}}, {9, {6.5, 1}}});
}

TEST(MeterShortcut, OneWhoIsGlimpsedMayBeCrouchingOnLoudFloor) {
  expect_route_kept(passage(kCreeps, R"("grace": 4, "loud": [{"rect": [0, 0, 16, 2], "heard": 99}],
      "guards": [{"id": "g", "at": [15, 1], "facing": 180, "range": 99}])"),
                    {{0, {1, 1}}, {3, {1.9, 1}}});
}

TEST(PaceShortcut, ASlowWaveKeepsUpWithACrouchAtAnyAngleAndSpeed) {
  for (const double angle : {0, 17, 45}) {
    for (const double speed : {0.07, 0.34, 0.9}) {
      Level level = passage(kCreeps, std::string(kFarZone) + R"(, "floor": [{"rect": [0, 0, 13, 10]}])");
      level.player.crouch_speed = speed;
      expect_route_kept(level, {{0, {1, 1}}, {12, Vec2{1, 1} + direction({angle}) * (12 * speed)}}, 1);
    }
  }
}

TEST(PaceShortcut, ACrouchThatBeginsLateMayBeAtTheEdgeOfItsCell) {
  for (const int tick : {1, 2, 3, 5}) {
    const Level level =
        passage(R"("crouch": {"speed": 0.11})", fmt::format(R"("timers": [{{"id": "t", "on": [{}, 99]}}],
        "cameras": [{{"id": "c", "at": [0, 0], "fov": 360, "range": 99, "crouch_range": 0, "if": "t"}}])",
                                                            tick + 1));
    for (const double short_by : {0.0, 0.51, 0.84}) {
      const Vec2 there{1 + tick - short_by, 1};
      expect_route_kept(level, {{0, {1, 1}}, {tick, there}, {tick + 6, there + Vec2{0.66, 0}}}, 1);
    }
  }
}

TEST(PaceShortcut, OneWhoChangesSheetOrLeavesALinkMayCrouchOn) {
  expect_route_kept(
      passage(kCreeps, std::string(kFarZone) + R"(, "objectives": [{"id": "o", "at": [1.6, 1], "radius": 0.01}],
      "links": [{"id": "vent", "from": [2.2, 1], "to": [9.49, 1], "radius": 0.01}])"),
      {{0, {1, 1}}, {4, {2.2, 1}, {}, "vent"}, {5, {9.49, 1}}, {9, {10.69, 1}}});
}

TEST(PaceShortcut, ALongerNearZoneDoesNotStopOneWhoStands) {
  expect_route_kept(
      passage(kCreeps, R"("cameras": [{"id": "c", "at": [9, 1], "fov": 360, "range": 1, "crouch_range": 7.9}])"),
      {{0, {1, 1}}, {6, {7, 1}}});
}

TEST(PaceShortcut, ACrawlwayStopsNeitherACrouchNorAnybodyWhileItIsGone) {
  expect_route_kept(
      passage(kCreeps,
              R"("timers": [{"id": "t", "on": [7, 99]}], "walls": [{"rect": [2.25, 0, 3.55, 2], "blocks": "standing"},
      {"rect": [4.1, 0, 8, 2], "blocks": "standing", "unless": "t"}])"),
      {{0, {1, 1}}, {1, {2, 1}}, {7, {3.8, 1}}, {12, {8.8, 1}}});
}

TEST(HearingShortcut, OnlyAGuardOnDutyOnTheSameStoreyHears) {
  const Level level =
      passage(R"("run": {"heard": 900})", R"("storeys": ["a", "b", "c"], "timers": [{"id": "t", "on": [9, 10]}],
      "floor": [{"rect": [0, 0, 9, 2]}, {"rect": [0, 0, 9, 2], "storey": "b"}, {"rect": [0, 0, 9, 2], "storey": "c"}],
      "links": [{"id": "up", "from": [1, 1], "to": {"at": [1, 1], "storey": "b"}}],
      "cameras": [{"id": "eye", "at": [9, 1], "storey": "b", "range": 0}],
      "guards": [{"id": "below", "at": [8, 1]}, {"id": "above", "at": [8, 1], "storey": "c"}, {"id": "idle", "at": [8, 1], "storey": "b", "if": "t"}])");
  expect_route_kept(level, {{0, {1, 1}, {}, "up"}, {1, {1, 1}, {}, "", "b"}, {4, {7, 1}}}, 1);
}

TEST(HearingShortcut, ARunMayEndAtTheRimOfEarshotAndAWalkGoOn) {
  expect_route_kept(passage(R"("run": {"heard": 4.999})", R"("guards": [{"id": "g", "at": [12, 1]}])"),
                    {{0, {1, 1}}, {3, {7, 1}}, {7, {11, 1}}});
}

TEST(HearingShortcut, LoudFloorIsQuietAtItsEdgeAndUnderOneWhoStaysPut) {
  expect_route_kept(
      passage(kPlain, R"("loud": [{"rect": [0, 1.001, 16, 2], "heard": 99}, {"rect": [4.001, 0, 16, 2], "heard": 99}],
      "guards": [{"id": "g", "at": [15, 1]}], "links": [{"id": "vent", "from": [4, 1], "to": [9, 1]}])"),
      {{0, {1, 1}}, {3, {4, 1}, {}, "vent"}, {4, {9, 1}}, {7, {9, 1}}});
}

TEST(BodyShortcut, OneIsSeenOnlyAsACrouchIsByAGuardOnDutyAndUp) {
  const Level level = passage(kFells, R"("timers": [{"id": "t", "on": [2, 99]}], "cover": [{"rect": [0, 0, 1.5, 2]}],
      "guards": [{"id": "first", "at": [2, 1]}, {"id": "second", "at": [1, 2], "facing": 315, "if": "t"},
                 {"id": "far", "at": [9, 1], "facing": 180, "range": 9, "crouch_range": 6.999},
                 {"id": "idle", "at": [5, 1], "facing": 180, "unless": "t"}])");
  expect_route_kept(level, {{0, {1, 1}}, fell(1, {1, 1}, "second"), fell(2, {1, 1}, "first"), {5, {1, 1}}});
}

/// The timer "first" is on at tick 0 only, for a throw that must not be put off.
Level with_noise(std::string_view stone, std::string_view members) {
  return passage(R"("takedown": {"reach": 1, "seconds": 0, "uses": 1})",
                 fmt::format(R"("distractions": [{{"id": "stone", "throw": 5, "noise": {{"range": 2}}, {}}}],
      "timers": [{{"id": "first", "on": [0, 1]}}], {})",
                             stone, members));
}

TEST(LureShortcut, AThrowReachesAnEarshotPastItsRange) {
  expect_route_kept(with_noise(R"("uses": 1)", R"("guards": [{"id": "g", "at": [10, 1], "range": 0}])"),
                    {{0, {1, 1}}, throw_at(2, {3, 1}, {8, 1}), {5, {3, 1}}});
}

TEST(LureShortcut, OneNoiseDrawsGuardsTwoEarshotsApart) {
  expect_route_kept(
      with_noise(
          R"("uses": 1)",
          R"("guards": [{"id": "deaf", "at": [15, 1]}, {"id": "g", "at": [8, 1], "range": 0}, {"id": "h", "at": [4, 1], "range": 0}])"),
      {throw_at(0, {1, 1}, {6, 1}), {3, {1, 1}}});
}

TEST(LureShortcut, AGuardMayWalkIntoEarshotDuringTheDelayFasterThanItsOwnSpeed) {
  expect_route_kept(
      with_noise(R"("delay": 3, "if": "first")", R"("guards": [{"id": "g", "at": [14, 1], "range": 0, "speed": 0.1,
      "patrol": "walk"}],
      "routines": {"walk": [{"move": [8, 1], "speed": 2, "strafe": true, "next": "stop"}]})"),
      {throw_at(0, {1, 1}, {6, 1}), {6, {1, 1}}});
}

TEST(LureShortcut, AGuardMayComeIntoEarshotByALink) {
  expect_route_kept(
      with_noise(R"("delay": 2, "if": "first")", R"("floor": [{"rect": [0, 0, 8, 2]}, {"rect": [20, 0, 22, 2]}],
      "links": [{"id": "lift", "from": [21, 1], "to": [7, 1], "guards": true}],
      "guards": [{"id": "g", "at": [21, 1], "range": 0, "patrol": "walk"}],
      "routines": {"walk": [{"move": [7, 1], "next": "stop"}]})"),
      {throw_at(0, {1, 1}, {6, 1}), {5, {1, 1}}});
}

TEST(LureShortcut, AnOwnReactionIsFromAnyDistanceAndCostsNoOtherUse) {
  const std::string members =
      R"("routines": {"turn": [{"face": 90, "next": "stop"}]}, "cameras": [{"id": "c", "at": [15, 1], "on": {"stone": "turn"}}])";
  const Route route{throw_at(0, {1, 1}, {6, 1}), {3, {1, 1}}};
  expect_route_kept(with_noise(R"("uses": 1)", members), route);
  expect_route_kept(with_noise(R"("uses": 1)", members + R"(, "guards": [{"id": "g", "at": [8, 1], "range": 0}])"),
                    route);
}

TEST(LureShortcut, AnyGuardOfACrewThatRunsTreesMayHear) {
  expect_route_kept(
      with_noise(R"("uses": 1)", R"("tick": 0.25, "guards": [{"id": "far", "at": [15, 1], "tree": "sentry"},
      {"id": "near", "at": [7, 1], "tree": "sentry", "range": 1}])"),
      {throw_at(0, {1, 1}, {6, 1}), {12, {1, 1}}}, 1);
}

TEST(LureShortcut, TwoThrowsAndATakedownMayShareATick) {
  Level level = with_noise(
      R"("uses": 1)",
      R"("distractions": [{"id": "stone", "throw": 9, "noise": {"range": 1}}, {"id": "whistle", "noise": {"range": 3}}],
      "guards": [{"id": "g", "at": [11, 1], "range": 0}, {"id": "h", "at": [4, 1], "range": 0, "speed": 0.1}, {"id": "i", "at": [0, 1], "range": 0}])");
  level.most_throws = 1;
  expect_route_kept(level, {{0, {1, 1}, {"stone", "whistle"}, "", "", Vec2{10, 1}, "i"}, {3, {1, 1}}});
}

TEST(LureShortcut, AGuardWithNoBitOfItsOwnGoesBlindForAll) {
  Level level = with_noise(R"("uses": 1)", R"("guards": [{"id": "g", "at": [8, 1], "range": 0}])");
  level.guards.insert(level.guards.begin(), 64, Guard{.id = "c", .at = {15, 1}, .is_camera = true});
  expect_route_kept(level, {throw_at(0, {1, 1}, {6, 1}), {3, {1, 1}}}, 1);
}

TEST(TakedownShortcut, AnArmReachesAlongAWallAndPastACorner) {
  expect_route_kept(
      passage(R"("takedown": {"reach": 2.5, "seconds": 0, "uses": 2})", R"("walls": [{"rect": [2, 0, 3, 1]}],
      "guards": [{"id": "g", "at": [3, 1]}, {"id": "h", "at": [2, 0], "range": 0}, {"id": "third", "at": [15, 1]}])"),
      {fell(0, {1, 1}, "g"), fell(1, {0.5, 1.75}, "h"), {3, {1, 1}}});
}

TEST(TakedownShortcut, AnyMemberOfACrewMayBeTheVictim) {
  expect_route_kept(
      passage(
          kFells,
          R"("guards": [{"id": "far", "at": [15, 1], "tree": "sentry"}, {"id": "near", "at": [2, 1], "tree": "sentry"}])"),
      {fell(0, {1, 1}, "near"), {3, {4, 1}}}, 1);
}

TEST(TakedownShortcut, AQuarryNeedsNoGoal) {
  Level level = passage(kFells, R"("objectives": [{"id": "o", "at": [15, 1]}], "guards": [{"id": "g", "at": [5, 1]}])");
  level.quarry = GuardId{0};
  expect_route_kept(level, {{0, {1, 1}}, fell(3, {4, 1}, "g")});
}

TEST(PocketShortcut, AKeyGoesWithAGuardThatWalksIsDrawnOffOrIsDown) {
  const Level level =
      with_noise(R"("uses": 1)", R"("keys": [{"id": "k", "carried_by": "g"}], "goal": {"at": [1, 1], "if": "k"},
      "guards": [{"id": "g", "at": [5, 1], "speed": 1, "range": 0, "turn_rate": 9000, "patrol": "walk"}],
      "routines": {"walk": [{"wait": 3}, {"move": [15, 1], "speed": 0.5, "strafe": true, "next": "stop"}]})");
  expect_route_kept(level, {{0, {1, 1}}, {5, {5, 1}, {"k"}}, {6, {5, 1}}});
  expect_route_kept(level, {throw_at(0, {1, 1}, {3, 1}), {3, {2, 1}, {"k"}}, {4, {2, 1}}});
  expect_route_kept(level, {{0, {1, 1}}, fell(3, {4, 1}, "g"), {9, {4, 1}, {"k"}}, {10, {4, 1}}});
}

class MoveStamps : public ::testing::Test {
 protected:
  /// Calls `check(point, whether the stamp has its cell)` for many points on the floor round a disc.
  template <class Draw, class Check>
  void sample(Draw draw, Check check) {
    for (const double cells : {1, 3, 10}) {
      const solver::RasterLevel raster(world_, {solver::Side::kOuter, cells, 8});
      for (int discs = 0; discs < 15; ++discs) {
        const Disc disc{random_pose(world_, random_).at, random_.between(0.3, 3)};
        solver::Plane plane(raster.grid);
        plane.add(raster.floor, draw(raster.rasteriser, disc));
        for (int points = 0; points < 150; ++points) {
          const Vec2 point = disc.centre + direction({random_.between(0, 360)}) *
                                               (disc.radius * random_.one_of({0.9999, 1.0001, random_.share()}));
          const Vec2 at = raster.grid.to_cells(point);
          if (fits(world_, point))
            check(disc, point, plane.has({static_cast<int>(std::lround(at.x)), static_cast<int>(std::lround(at.y))}));
        }
      }
    }
  }

  World world_{
      passage(kFells, R"("floor": [{"rect": [0, 0, 8, 6]}], "loud": [{"polygon": [[0, 0], [8, 1], [2, 6]], "heard": 3}],
      "walls": [{"rect": [2, 2, 2.1, 5]}, {"polygon": [[4, 1], [6, 2], [5, 4]], "blocks": "low"}])")};
  Random random_{1};
};

TEST_F(MoveStamps, EarshotHasOnlyCellsThatAreWhollyHeard) {
  int stamped = 0;
  sample([](const solver::Rasteriser& draw, const Disc& disc) { return draw.stamp_earshot(disc, 0); },
         [&](const Disc& disc, Vec2 point, bool is_stamped) {
           stamped += is_stamped ? 1 : 0;
           EXPECT_TRUE(!is_stamped || (disc.contains(point) && world_.terrain().loud_ground()[0].area.covers(point)))
               << point;
         });
  EXPECT_GT(stamped, 100);
}

TEST_F(MoveStamps, ArmsLengthHasEveryCellWithAClearReach) {
  int shut_out = 0;
  sample([](const solver::Rasteriser& draw, const Disc& disc) { return draw.stamp_arms_length(disc); },
         [&](const Disc& disc, Vec2 point, bool is_stamped) {
           if (is_stamped || !disc.contains(point)) return;
           ++shut_out;
           EXPECT_FALSE(world_.mobility().floor().covers(Segment{point, disc.centre})) << point << disc.centre;
         });
  EXPECT_GT(shut_out, 50);
}

/// Whether a visit with one state makes a later one with another needless.
bool visit_stands_for(const std::function<void(RuleState&)>& first, const std::function<void(RuleState&)>& second) {
  const World world(passage(kFells, R"("grace": 3)"));
  const solver::GameRules rules(world, {.rigour = {true, true, true, true}});
  const solver::RasterLevel raster(world, {solver::Side::kOuter, 1, 8});
  solver::proof::Visited visited(rules, raster);
  const auto is_new = [&](const std::function<void(RuleState&)>& change) {
    solver::proof::Branch branch{.tick = 8, .watches = {}, .sheets = {{rules.start, raster.floor.pack(), {}}}};
    change(branch.sheets.front().state);
    visited.claim(branch);
    return !branch.sheets.empty();
  };
  return is_new(first) && !is_new(second);
}

TEST(VisitShortcut, OneStandsForAnotherOnlyIfItIsNoWorseOffInAnyMove) {
  const auto usual = [](RuleState& state) { state.blinded = 1; };
  const std::vector<std::function<void(RuleState&)>> worse{
      [](RuleState& state) { state.blinded = state.meter = 1; },
      [](RuleState& state) { state.blinded = state.takedowns = 1; },
      [](RuleState& state) { state.blinded = state.throws = 1; }, [](RuleState& state) { state.blinded = 0; }};
  for (const auto& change : worse) {
    EXPECT_TRUE(visit_stands_for(usual, change));
    EXPECT_FALSE(visit_stands_for(change, usual));
  }
  EXPECT_FALSE(visit_stands_for([](RuleState& state) { state.blinded = 2; }, usual));
  EXPECT_FALSE(visit_stands_for(
      [](RuleState& state) {
        state.bodies = {{1, 1}};
      },
      [](RuleState& state) {
        state.bodies = {{2, 1}};
      }));
}

}  // namespace
}  // namespace skulk::test

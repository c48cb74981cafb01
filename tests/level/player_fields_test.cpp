#include "skulk/level/storeys.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(PlayerFields, AreAllRead) {
  const Level level = read_level(kRoot / "tests/compat/player-level-1.json");
  const Player::Run run = level.player.run.value();
  const Player::Takedown takedown = level.player.takedown.value();
  EXPECT_EQ(std::tuple(level.player.crouch_speed, run.speed, run.heard, level.grace_ticks()), std::tuple(1, 4, 3, 3));
  EXPECT_EQ(std::tuple(takedown.reach, takedown.time.count(), takedown.uses, takedown.leaves_bodies),
            std::tuple(1, 0.5, 1, true));
  EXPECT_EQ(std::pair(level.walls.at(0).blocks, level.walls.at(1).blocks), std::pair(Blocks::kLow, Blocks::kStanding));
  EXPECT_EQ(std::tuple(level.cover.size(), level.low_cover.size(), level.loud.at(0).heard), std::tuple(0, 1, 6));
  const Distraction& card = level.distractions.at(2);
  EXPECT_EQ(level.guards.at(index(card.carried_by.value())).id, "porter");
  EXPECT_EQ(std::pair(card.area.radius, level.distractions[0].throw_range.value()), std::pair(1.1, 9.0));
  EXPECT_EQ(std::tuple(level.guards.at(3).crouch_range, level.guards[3].is_immune, level.guards.at(4).crouch_range),
            std::tuple(2, true, 3));
  const Intent& expect = level.expect;
  EXPECT_THAT(expect.needs_abilities, ElementsAre(Ability::kCrouch));
  EXPECT_THAT(expect.wins_without, ElementsAre(Ability::kRun, Ability::kTakedown));
  EXPECT_EQ(
      std::tuple(expect.takedowns.at_least, expect.takedowns.at_most, expect.throws.at_least, expect.throws.at_most),
      std::tuple(std::nullopt, 0, 0, 1));
  EXPECT_THAT(expect.never_taken_down, ElementsAre(GuardId{3}));
  EXPECT_EQ(index(storey_at(level, expect.throw_works_from.at(0).shape.at(0))), 1);
}

TEST(PlayerFields, HaveTheirDefaults) {
  const Level level = room(R"("player": {"start": [1, 5], "speed": 4, "crouch": {}, "run": {}, "takedown": {}},
      "guards": [{"id": "g", "at": [9, 9]}], "keys": [{"id": "k", "carried_by": "G"}])");
  const Player::Takedown takedown = level.player.takedown.value();
  EXPECT_EQ(std::tuple(level.player.crouch_speed, level.player.run.value().speed, level.player.run.value().heard),
            std::tuple(2, 8, 0));
  EXPECT_EQ(std::tuple(takedown.reach, takedown.time.count(), takedown.uses, takedown.leaves_bodies),
            std::tuple(1.2, 1, kWithoutEnd, false));
  EXPECT_EQ(std::tuple(level.distractions[0].area.radius, level.guards[0].crouch_range, level.guards[0].is_immune,
                       level.grace_ticks()),
            std::tuple(1, std::nullopt, false, 0));
}

TEST(PlayerFields, NullGivesNoAbility) {
  const Level level = room(R"("player": {"start": [1, 5], "crouch": null, "run": null, "takedown": null})");
  for (const Ability ability : {Ability::kCrouch, Ability::kRun, Ability::kTakedown, Ability::kThrow})
    EXPECT_FALSE(level.has(ability));
}

TEST(PlayerFields, EachAbilityIsTakenAwayAlone) {
  const std::vector all{Ability::kCrouch, Ability::kRun, Ability::kTakedown, Ability::kThrow};
  for (const Ability gone : all) {
    Level level = read_level(kRoot / "tests/compat/player-level-1.json");
    level.take_away(gone);
    for (const Ability ability : all) EXPECT_EQ(level.has(ability), ability != gone);
    EXPECT_EQ(level.distractions[1].uses, 1) << "a whistle is not thrown";
  }
}

TEST(PlayerFields, ANoiseIsPlacedByItsUseIfItIsThrownOrHasNoPlace) {
  const Level level = room(R"("distractions": [{"id": "whistle", "noise": {"range": 1}},
      {"id": "remote", "noise": {"at": [5, 5], "range": 1}}, {"id": "bell", "at": [2, 2], "noise": {"range": 1}},
      {"id": "pile", "at": [2, 2], "throw": 3, "noise": {"range": 1}}])");
  std::string kinds;
  for (const Distraction& one : level.distractions)
    kinds += {one.is_carried ? 'c' : '-', one.noise.value().is_placed_by_use ? 'u' : '-', ' '};
  EXPECT_EQ(kinds, "cu c- -- -u ");
}

TEST(PlayerFields, AnIdWinsOverAWord) {
  const Level level = room(R"("player": {"start": [1, 5], "crouch": {}, "run": {}},
      "distractions": [{"id": "Run", "at": [2, 2]}], "expect": {"needs": ["run", "crouch"]})");
  EXPECT_THAT(level.expect.needs, ElementsAre(DistractionId{0}));
  EXPECT_THAT(level.expect.needs_abilities, ElementsAre(Ability::kCrouch));
}

TEST(PlayerFields, MistakesGetTheirKeyCauseAndFix) {
  struct Case {
    std::string_view members, key, cause, fix;
  };
  for (const Case& one : std::vector<Case>{
           {R"("player": {"start": [1, 5], "crouch": {"speed": 3.1}})", "player.crouch.speed", "faster than walking",
            "lower it"},
           {R"("player": {"start": [1, 5], "run": {"speed": 2.9}})", "player.run.speed", "slower than walking",
            "raise it"},
           {R"("player": {"start": [1, 5], "run": {"herd": 2}})", "player.run.herd", "unknown", "heard"},
           {R"("player": {"start": [1, 5], "takedown": {"uses": 1.5}})", "player.takedown.uses", "whole", ""},
           {R"("player": {"start": [1, 5], "crouch": true})", "player.crouch", "", "{} is enough"},
           {R"("player": {"start": [1, 5], "grace": 1})", "player.grace", "unknown", "top of the level"},
           {R"("player": {"start": [1, 5], "throw": 8})", "player.throw", "unknown", "distractions"},
           {R"("takedown": {})", "takedown", "unknown", R"(into "player")"},
           {R"("player": {"start": [1, 5], "takedown": {}}, "expect": {"needs": ["takedowns"]})", "expect.needs[0]",
            "move", R"(did you mean "takedown")"},
           {R"("walls": [{"rect": [8, 0, 9, 3], "blocks": "lwo"}])", "walls[0].blocks", "kind of wall", "low"},
           {R"("walls": [{"rect": [0, 4, 2, 6], "blocks": "standing"}])", "player.start", "", "move"},
           {R"("loud": [{"rect": [8, 0, 9, 3]}])", "loud[0]", "heard", ""},
           {R"("grace": -1)", "grace", "", "0"},
           {R"("distractions": [{"id": "d", "radius": 2}])", "distractions[0].radius", "no place", "carries"},
           {R"("alarms": [{"id": "a", "at": [5, 5], "throw": 2}])", "alarms[0].throw", "unknown", ""},
           {R"("cameras": [{"id": "c", "at": [5, 5], "immune": true}])", "cameras[0].immune", "unknown", ""},
           {R"("guards": [{"id": "porter", "at": [9, 9]}], "keys": [{"id": "k", "carried_by": "protre"}])",
            "keys[0].carried_by", "guard", "porter"},
           {R"("guards": [{"id": "g", "at": [9, 9]}], "keys": [{"id": "k", "at": [2, 2], "carried_by": "g"}])",
            "keys[0].carried_by", "not both", "remove"},
           {R"("expect": {"wins_without": ["takedwon"]})", "expect.wins_without[0]", "ability", "takedown"},
           {R"("expect": {"takedowns": 1})", "expect.takedowns", "two numbers", "[1, 2]"},
           {R"("expect": {"throws": [2, 1]})", "expect.throws", "over the second", "swap"},
           {R"("expect": {"never_taken_down": ["nobody"]})", "expect.never_taken_down[0]", "guard", ""},
           {R"("expect": {"solvable": false, "throws": [0, 1]})", "expect.throws", "needs a route", "remove"}}) {
    const Problem problem = problem_from([&] { room(one.members); });
    EXPECT_EQ(problem.key, one.key) << one.members;
    EXPECT_THAT(problem.cause, HasSubstr(std::string(one.cause))) << one.members;
    EXPECT_THAT(problem.fix, HasSubstr(std::string(one.fix))) << one.members;
  }
}

TEST(PlayerFields, AnAimIsOnTheStoreyOfItsKeyframe) {
  const Level level = read_level(kRoot / "tests/compat/player-level-1.json");
  const Route written = read_route(kRoot / "tests/compat/player-route-1.json");
  const Route route = laid_out(level, written);
  EXPECT_THAT(route.at(7).aim.value() - route[7].at, is_at(7, 3.9));
  EXPECT_EQ(route[3].takedown, "porter");
  EXPECT_EQ(by_storey(level, route), written);
}

TEST(PlayerFields, AKeyframesAimAndTakedownMayBeNullAndAreChecked) {
  const auto read = [](const std::string& members) {
    return parse_routes(R"({"route": [{"tick": 0, "at": [1, 1], )" + members + "}]}", "route.json").at(0).at(0);
  };
  EXPECT_EQ(read(R"("aim": null, "takedown": null)"), (Keyframe{0, {1, 1}}));
  EXPECT_EQ(problem_from([&] { read(R"("aim": [1])"); }).key, "route[0].aim");
  EXPECT_EQ(problem_from([&] { read(R"("takedown": true)"); }).key, "route[0].takedown");
}

TEST(PlayerFields, WhatCannotBeMeantGetsAWarning) {
  for (const auto& [members, words] : std::vector<std::pair<const char*, const char*>>{
           {R"("distractions": [{"id": "d"}])", "does nothing"},
           {R"("distractions": [{"id": "d", "at": [2, 2], "throw": 5}])", "does nothing"},
           {R"("distractions": [{"id": "d", "throw": 5, "noise": {"range": 3, "at": [3, 3]}}])", "is ignored"},
           {R"("guards": [{"id": "g", "at": [9, 9], "range": 4, "crouch_range": 5}])", "from further off"},
           {R"("time_limit": 60, "player": {"start": [1, 5], "takedown": {"seconds": 55}})", "leaves little"},
           {R"("time_limit": 60, "distractions": [{"id": "d", "delay": 60, "noise": {"range": 3}}])", "leaves nothing"},
           {R"("time_limit": 60, "guards": [{"id": "g", "at": [9, 9]}],
               "keys": [{"id": "k", "carried_by": "g", "hold": 80}])",
            R"("hold" of "k")"}})
    EXPECT_THAT(room(members).warnings, ElementsAre(HasSubstr(words))) << members;
  EXPECT_THAT(room(R"("time_limit": 60, "player": {"start": [1, 5], "takedown": {"seconds": 30}},
      "distractions": [{"id": "named"}, {"id": "bell", "at": [2, 2], "delay": 60},
                       {"id": "remote", "noise": {"range": 3, "at": [3, 3]}}],
      "guards": [{"id": "g", "at": [9, 9], "range": 4, "crouch_range": 4, "on": {"named": null}}])")
                  .warnings,
              ElementsAre());
}

}  // namespace
}  // namespace skulk::test

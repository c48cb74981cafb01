#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

// Stored levels rely on these, so they are written out here and not taken from the table of fields.
TEST(LevelDefaults, AreThoseOfTheFormat) {
  const Level level = room(R"(
      "objectives": [{"id": "o", "at": [2, 2]}],
      "distractions": [{"id": "d", "at": [3, 2], "noise": {"range": 4}}],
      "alarms": [{"id": "a", "at": [4, 2], "noise": {"range": 4}}],
      "guards": [{"id": "g", "at": [9, 2]}], "cameras": [{"id": "c", "at": [9, 8]}],
      "squads": {"guards": 2, "spawns": [[15, 5]]}, "traps": [{"id": "t", "rect": [1, 8, 2, 9]}])");
  EXPECT_EQ(std::tuple(level.tick.count(), level.player.speed, level.player.radius, level.goal.radius),
            std::tuple(0.1, 3, 0.25, 0.5));
  EXPECT_EQ(std::tuple(level.objectives[0].area.radius, level.objectives[0].hold.count()), std::tuple(0.5, 0));

  const auto use_of = [](const Distraction& one) {
    const Noise noise = one.noise.value_or(Noise{});
    return std::tuple(one.area.radius, one.delay.count(), one.uses, noise.earshot.centre.x, noise.look.count(),
                      noise.kind, noise.volume);
  };
  EXPECT_EQ(use_of(level.distractions[0]), std::tuple(0.5, 0, 1, 3, 3, SoundKind::kProp, 1));
  EXPECT_EQ(use_of(level.distractions[1]), std::tuple(0.5, 0, 1'000'000'000, 4, 3, SoundKind::kAlarm, 1));

  const auto abilities_of = [](const Guard& one) {
    return std::tuple(one.speed, one.turn_rate, one.eyes.fov.value, one.eyes.range, one.eyes.touch, one.tree);
  };
  EXPECT_EQ(abilities_of(level.guards[0]), std::tuple(1.5, 180, 66, 5, 0.5, ""));
  EXPECT_EQ(abilities_of(level.guards[1]), std::tuple(1.5, 30, 45, 8, 0, ""));
  EXPECT_EQ(abilities_of(level.guards[2]), std::tuple(1.5, 180, 66, 5, 0.5, "guard"));
  EXPECT_EQ(std::get<Step::Face>(level.steps[0].action).toward.value, 45);
  EXPECT_EQ(std::get<Step::Wait>(level.steps[1].action).time.count(), 1);
  EXPECT_EQ(std::tuple(level.squads.size, level.traps[0].hold.count()), std::tuple(5, 20));
}

TEST(LevelDefaults, AnEmptyObjectMeansTheSameAsNone) {
  const Level level = room(R"("ai": {}, "expect": {"slack": {}})");
  EXPECT_EQ(level.ai, Tactics{});
  EXPECT_TRUE(level.expect.solvable);
  EXPECT_FALSE(level.expect.speed_slack || level.expect.sight_slack || level.expect.reaction_slack);
}

}  // namespace
}  // namespace skulk::test

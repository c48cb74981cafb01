#include "skulk/level/storeys.hpp"
#include "skulk/ai/force.hpp"
#include "skulk/analysis/simulate.hpp"
#include "skulk/world/playback.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

constexpr ai::Member kBelow{0};
constexpr ai::Member kAbove{1};

/// In the plane, the two guards are much nearer to one another than a voice carries.
World two_storeys(const std::string& tree) {
  return World(room(R"("storeys": ["down", "up"], "ai": {"talk": 100},
      "floor": [{"rect": [0, 0, 20, 10]}, {"rect": [0, 0, 20, 10], "storey": "up"}],
      "links": [{"id": "stairs", "from": [1, 1], "to": {"at": [1, 1], "storey": "up"}, "guards": true}],
      "switches": [{"id": "s", "at": [19, 9], "noise": {"range": 100}}],
      "guards": [{"id": "below", "at": [19, 5], "facing": 180, "squad": "one", "tree": ")" +
                    tree + R"("},
                 {"id": "above", "at": [1, 5], "storey": "up", "facing": 180, "range": 50, "squad": "one", "tree": ")" +
                    tree + R"("}])"));
}

TEST(Storeys, NoSightOrShoutReachesAnother) {
  const World world = two_storeys("sentry");
  const ai::Force& force = *world.force();
  ai::Force::State state = force.start();
  for (int tick = 0; tick < 20; ++tick) force.step(state, {Vec2{17, 5}});
  EXPECT_EQ(force.view(state, kBelow).suspicion.mood, ai::Mood::kAlert);
  EXPECT_EQ(force.view(state, kAbove).suspicion.meter, 0);
}

TEST(Storeys, ASwitchIsHeardOnlyOnItsOwn) {
  const World world = two_storeys("sentry");
  const std::vector<Firing> firings{{0, DistractionId{0}}};
  const std::vector<Pose> poses = poses_at(world, firings, 40);
  EXPECT_LT(distance(poses[0].at, {19, 9}), 1.5);
  EXPECT_EQ(poses[1].at, world.level().guards[1].at);
}

TEST(Storeys, ASquadOnTwoSplitsAndEachPartSearchesItsOwn) {
  const World world = two_storeys("guard");
  const ai::Force& force = *world.force();
  ai::Force::State state = force.start();
  for (int tick = 0; tick < 900; ++tick) force.step(state);
  for (const ai::Member member : {kBelow, kAbove}) {
    const ai::Sentinel guard = force.view(state, member);
    EXPECT_EQ(guard.leader, member);
    EXPECT_NE(guard.order, ai::Order::kNone);
    EXPECT_EQ(index(storey_at(world.level(), guard.pose.at)), index(member));
    EXPECT_EQ(index(storey_at(world.level(), force.floorplan()[guard.area].centre)), index(member));
  }
}

TEST(Doors, AGuardCannotSeeThroughAShutOneButWalksThroughLocksAndGates) {
  const World world(corridor(R"("keys": [{"id": "k", "at": [2, 1]}], "walls": [{"rect": [8, 0, 9, 2], "unless": "k"}],
      "doors": [{"id": "d", "from": [12, 0], "to": [12, 2], "shut": true, "if": "k"}],
      "guards": [{"id": "g", "at": [14, 1], "facing": 180, "tree": "sentry"}])"));
  const ai::Force& force = *world.force();
  ai::Force::State state = force.start();
  force.step(state, {Vec2{11, 1}});
  EXPECT_FALSE(force.view(state, kBelow).sees_intruder);
  force.hear(state, {.at = {5, 1}, .range = 20});
  for (int tick = 0; tick < 60; ++tick) force.step(state);
  EXPECT_LT(force.pose(state, kBelow).at.x, 7);
}

TEST(Conditions, InASimulationAGuardChasesOnlyOnceItsConditionHolds) {
  const World world(room(R"("timers": [{"id": "t", "on": [5, 30]}],
      "guards": [{"id": "g", "at": [3, 5], "facing": 180, "tree": "sentry", "if": "t"}])"));
  const Simulation simulation = simulate(world, {.route = {{0, {1, 5}}, {100, {1, 5}}}, .ticks = 100});
  ASSERT_TRUE(simulation.chased);
  EXPECT_GT(simulation.chased->tick, 50);
}

}  // namespace
}  // namespace skulk::test

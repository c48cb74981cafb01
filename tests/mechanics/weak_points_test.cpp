// Levels that are each aimed at one shortcut of the provers.

#include "every_game.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

void expect_no_proof(const World& world, const Route& route) {
  const std::optional<Violation> violation = verify(world, route);
  ASSERT_FALSE(violation) << violation->message;
  Random random(1);
  Tally tally;
  play_every_game(world, route.back().tick, random, tally);
  replay_some_game(world, random, tally);
  EXPECT_EQ(tally.won, tally.played);
}

TEST(WeakPoints, ALinkCanWearOutAnAlarmAtOneUseATick) {
  // The guard looks at the goal for a tick after each firing, and the only way there enters the alarm a tick before.
  const World world(corridor(R"("tick": 1, "time_limit": 8, "player": {"start": [1, 1], "speed": 0.1},
      "floor": [{"rect": [0, 0, 2, 2]}, {"rect": [3, 0, 9, 2]}], "goal": {"at": [4, 1], "if": "end"},
      "alarms": [{"id": "beam", "rect": [0, 0, 5, 2], "uses": 5}],
      "timers": [{"id": "late", "on": [5, 6]}, {"id": "end", "on": [8, 9]}],
      "links": [{"id": "hop", "from": [1, 1], "to": [1.1, 1]},
                {"id": "out", "from": [1, 1], "to": [4, 1], "seconds": 2, "one_way": true, "if": "late"}],
      "routines": {"look": [{"face": 180}, {"wait": 1.5}, {"face": 0, "next": "stop"}]},
      "guards": [{"id": "g", "at": [8, 1], "turn_rate": 100000, "on": {"beam": "look"}}])"));
  Route route;
  for (Tick tick = 0; tick <= 5; ++tick)
    route.push_back({tick, {tick % 2 == 0 ? 1 : 1.1, 1}, {}, tick < 5 ? "hop" : "out"});
  route.insert(route.end(), {{7, {4, 1}}, {8, {4, 1}}});
  expect_no_proof(world, route);
}

/// A player who is at the goal already, and has only to wait for its condition.
Level closet(const std::string& members) {
  return corridor(R"("tick": 1, "floor": [{"rect": [0, 0, 2, 2]}], "player": {"start": [1, 1], "speed": 1},)" +
                  members);
}

TEST(WeakPoints, TwoFlipsInOneTickRestartASwitch) {
  const World world(closet(R"("time_limit": 6, "goal": {"at": [1, 1], "if": "end"},
      "timers": [{"id": "late", "on": [1, 9]}, {"id": "end", "on": [6, 9]}],
      "switches": [{"id": "fuse", "at": [1, 1], "toggle": true, "lasts": 3}],
      "guards": [{"id": "g", "at": [0.5, 1], "touch": 5, "if": "late", "unless": "fuse"}])"));
  expect_no_proof(world, {{0, {1, 1}, {"fuse"}}, {3, {1, 1}, {"fuse", "fuse"}}, {6, {1, 1}}});
}

TEST(WeakPoints, AVisitDoesNotStandForOneWithATimerFurtherOn) {
  const World world(closet(R"("time_limit": 120, "goal": {"at": [1, 1], "if": "end"},
      "timers": [{"id": "end", "on": [120, 121], "period": 130}])"));
  expect_no_proof(world, {{0, {1, 1}}, {120, {1, 1}}});
}

TEST(WeakPoints, AVisitDoesNotStandForOneWhoseSwitchLapsesLater) {
  const World world(closet(R"("time_limit": 71, "goal": {"at": [1, 1], "if": ["end", "button"]},
      "timers": [{"id": "early", "on": [0, 2]}, {"id": "end", "on": [71, 72]}],
      "switches": [{"id": "button", "at": [1, 1], "lasts": 70, "uses": 1, "if": "early"}])"));
  expect_no_proof(world, {{0, {1, 1}}, {1, {1, 1}, {"button"}}, {71, {1, 1}}});
}

TEST(WeakPoints, AShutDoorThatIsSeenEndOnHidesNothing) {
  const World world(room(R"("player": {"start": [10, 1]}, "goal": {"at": [10, 3]},
      "doors": [{"id": "d", "from": [10, 5], "to": [10, 6], "shut": true}],
      "guards": [{"id": "g", "at": [10, 9], "facing": 270, "range": 7.5}])"));
  EXPECT_EQ(solve_for(world).verdict, Verdict::kImpossible);
  EXPECT_TRUE(verify(world, {{0, {10, 1}}, {10, {10, 3}}}));
}

TEST(WeakPoints, AGoalThatOpensTooLateDoesNotStallTheSearch) {
  const World world(corridor(R"("tick": 1, "time_limit": 1, "goal": {"at": [2, 1], "if": "a"},
      "player": {"start": [1, 1], "speed": 1}, "walls": [{"rect": [9, 0, 10, 2], "if": "b"}],
      "switches": [{"id": "a", "at": [2, 1], "toggle": true}, {"id": "b", "at": [1, 1], "toggle": true, "delay": 2}])"));
  EXPECT_EQ(solve_for(world).verdict, Verdict::kImpossible);
}

}  // namespace
}  // namespace skulk::test

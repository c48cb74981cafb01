#include "skulk/ai/force.hpp"
#include "skulk/world/playback.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

using ai::Event;
using ai::Member;

/// A force whose guards can be taken down, and its state as it goes.
struct Ambush {
  explicit Ambush(Level level) : world(std::move(level)) {}

  void run(int ticks, std::optional<Vec2> intruder = {}) {
    while (ticks-- > 0) force.step(state, {.intruder = intruder, .events = &events});
  }
  [[nodiscard]] ai::Sentinel operator[](std::uint32_t guard) const { return force.view(state, Member{guard}); }

  World world;
  const ai::Force& force = *world.force();
  ai::Force::State state = force.start();
  std::vector<Event> events;
};

TEST(GuardDown, NeitherMovesNorSeesNorHearsWhateverIsDoneToIt) {
  Ambush ambush(room(R"("guards": [{"id": "a", "at": [10, 5], "facing": 0, "tree": "guard"},
                                   {"id": "b", "at": [10, 6], "facing": 0, "tree": "guard"}])"));
  ambush.force.take_down(ambush.state, Member{0});
  const Pose fell = ambush[0].pose;
  ambush.force.hear(ambush.state, {SoundKind::kAlarm, {11, 5}, 1, 30}, &ambush.events);
  ambush.force.point_out(ambush.state, Member{0}, {3, 3});
  ambush.force.alert(ambush.state, Member{0}, {3, 3}, &ambush.events);
  ambush.force.trap(ambush.state, Member{0}, Seconds{1}, &ambush.events);
  ambush.run(100, Vec2{11.5, 5});
  EXPECT_EQ(ambush[1].suspicion.mood, ai::Mood::kAlert);
  EXPECT_TRUE(ambush.force.is_down(ambush.state, Member{0}));
  EXPECT_EQ(ambush[0].pose.at, fell.at);
  EXPECT_EQ(ambush[0].pose.facing, fell.facing);
  EXPECT_EQ(ambush[0].suspicion.meter, 0);
  EXPECT_FALSE(ambush[0].sees_intruder || ambush[0].investigating || ambush[0].is_trapped);
  EXPECT_EQ(std::ranges::count(ambush.events, Member{0}, &Event::guard), 0);
}

TEST(GuardDown, IsWalkedOverAsIfItWereNotThere) {
  const auto way_past = [](std::string_view body) {
    Ambush ambush(corridor(std::string(R"("guards": [{"id": "a", "at": [5, 1], "facing": 0, "tree": "sentry"},
                                                     {"id": "b", "tree": "sentry", "at": )")
                               .append(body)
                               .append("}]")));
    ambush.force.take_down(ambush.state, Member{1});
    ambush.force.point_out(ambush.state, Member{0}, {15, 1});
    ambush.run(60);
    return ambush[0].pose.at;
  };
  EXPECT_GT(way_past("[7, 1]").x, 8);
  EXPECT_EQ(way_past("[7, 1]"), way_past("[28, 1]"));
}

TEST(GuardDown, LeavesItsSquadSearchingWhoeverItWasAndWhenever) {
  const Level office = read_level(kRoot / "examples/office.json");
  Ambush ambush(office);
  const auto guards = static_cast<std::uint32_t>(office.guards.size());
  // Leaders and followers, while they gather, travel and search.
  for (const std::uint32_t victim : {0, 6, 5, 1}) {
    ambush.force.take_down(ambush.state, Member{victim}, &ambush.events);
    ambush.run(170);
  }
  EXPECT_GT(std::ranges::count(ambush.events, Event::Kind::kTookOver, &Event::kind), 0);
  ambush.run(900);
  std::vector<double> walked(guards);
  // One may keep the door of a large room for over three minutes.
  for (int second = 0; second < 300; ++second) {
    const ai::Force::State before = ambush.state;
    ambush.run(10);
    for (std::uint32_t i = 0; i < guards; ++i)
      walked[i] += distance(ambush.force.pose(before, Member{i}).at, ambush[i].pose.at);
  }
  for (std::uint32_t i = 0; i < guards; ++i) {
    if (ambush.force.is_down(ambush.state, Member{i})) {
      EXPECT_EQ(walked[i], 0) << i;
      continue;
    }
    EXPECT_GT(walked[i], 10) << i;
    EXPECT_FALSE(ambush.force.is_down(ambush.state, ambush[i].leader)) << i;
  }
}

TEST(ThrownNoise, DrawsATreeGuardToWhereItLandsIfThatIsInEarshot) {
  const World world(room(R"("guards": [{"id": "g", "at": [12, 5], "facing": 0, "tree": "sentry"}],
                            "distractions": [{"id": "stone", "throw": 20, "noise": {"range": 6}}])"));
  const auto place_after = [&](Vec2 aim) {
    const Route route{{0, {1, 5}, {"stone"}, {}, {}, aim}};
    return poses_at(world, firings_of(world.level(), route), 50).front().at;
  };
  EXPECT_LT(distance(place_after({12, 9}), {12, 9}), 2);
  EXPECT_LT(distance(place_after({12, 1}), {12, 1}), 2);
  EXPECT_THAT(place_after({3, 5}), is_at(12, 5));
}

}  // namespace
}  // namespace skulk::test

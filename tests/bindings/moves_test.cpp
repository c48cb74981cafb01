#include <gmock/gmock.h>
#include <skulk.h>

#include <array>
#include <cstring>
#include <memory>

namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

template <class Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

/// The sentry fills a corridor of the loft, and the porter one beyond it.
constexpr const char* kYard = R"({"skulk": 1, "time_limit": 60, "storeys": ["cellar", "loft"],
    "floor": [{"rect": [0, 0, 5, 5]}, {"rect": [0, 0, 12, 10], "storey": "loft"}, {"rect": [11, 4, 30, 6], "storey": "loft"}],
    "player": {"start": [1, 1], "storey": "loft", "takedown": {"reach": 1.4}}, "goal": {"at": [29, 5], "storey": "loft"},
    "distractions": [{"id": "stone", "throw": 10, "noise": {"range": 8, "look": 6}}],
    "guards": [{"id": "sentry", "at": [12, 5], "storey": "loft", "facing": 180, "range": 4, "touch": 1.2, "immune": true},
               {"id": "porter", "at": [25, 5], "storey": "loft", "range": 2, "touch": 0.9, "on": {"stone": null}}]})";

/// The guard sees 2 m of a player who crouches, and hears one who runs.
constexpr const char* kHall = R"({"skulk": 1, "grace": 0.2, "floor": [{"rect": [0, 0, 20, 4]}], "goal": {"at": [19, 1]},
    "player": {"start": [5, 1], "crouch": {"speed": 1}, "run": {"heard": 30}},
    "guards": [{"id": "g", "at": [10, 1], "facing": 180, "range": 6, "crouch_range": 2}]})";

Owned<skulk_level> parsed(const char* text) {
  skulk_level* level = nullptr;
  EXPECT_EQ(skulk_level_parse(text, std::strlen(text), nullptr, &level, nullptr), SKULK_OK);
  return {level, skulk_level_free};
}

Owned<skulk_result> solved(const Owned<skulk_level>& level) {
  skulk_result* result = nullptr;
  EXPECT_EQ(skulk_solve(level.get(), nullptr, &result, nullptr), SKULK_OK);
  return {result, skulk_result_free};
}

Owned<skulk_result> verified(const Owned<skulk_level>& level, const char* route) {
  skulk_result* result = nullptr;
  EXPECT_EQ(skulk_verify(level.get(), route, &result, nullptr), SKULK_OK);
  return {result, skulk_result_free};
}

Owned<skulk_guards> guards_of(const Owned<skulk_level>& level) {
  skulk_guards* guards = nullptr;
  EXPECT_EQ(skulk_guards_create(level.get(), &guards, nullptr), SKULK_OK);
  return {guards, skulk_guards_free};
}

Owned<skulk_level> without(const Owned<skulk_level>& level, const char* word) {
  skulk_level* fewer = nullptr;
  EXPECT_EQ(skulk_level_without(level.get(), word, &fewer, nullptr), SKULK_OK);
  return {fewer, skulk_level_free};
}

/// Steps the guards along a route, and counts the ticks at which one sees the player.
int sightings_along(const skulk_result* result, skulk_guards* guards) {
  int sightings = 0;
  for (std::size_t i = 0; const skulk_keyframe* to = skulk_result_keyframe(result, i + 1); ++i) {
    const skulk_keyframe* from = skulk_result_keyframe(result, i);
    skulk_guards_set_storey(guards, skulk_result_keyframe_storey(result, i), nullptr);
    if (const double* aim = skulk_result_keyframe_aim(result, i))
      skulk_guards_fire_at(guards, from->uses[0], aim[0], aim[1], nullptr);
    if (const char* victim = skulk_result_keyframe_takedown(result, i); *victim != 0)
      skulk_guards_take_down(guards, victim, nullptr);
    for (int tick = from->tick + 1; tick <= to->tick; ++tick) {
      const double share = 1.0 * (tick - from->tick) / (to->tick - from->tick);
      const std::array at{from->x + (to->x - from->x) * share, from->y + (to->y - from->y) * share};
      skulk_guards_step(guards, at.data(), nullptr);
      sightings += skulk_guards_get(guards, 0)->sees_player + skulk_guards_get(guards, 1)->sees_player;
    }
  }
  return sightings;
}

TEST(CApiMoves, ARoutesThrowAndTakedownKeepSteppedGuardsFromSeeingIt) {
  const Owned<skulk_level> level = parsed(kYard);
  const Owned<skulk_result> result = solved(level);
  ASSERT_EQ(skulk_result_verdict(result.get()), SKULK_SOLVED);
  EXPECT_EQ(skulk_result_open_lure(result.get()), nullptr);
  const Owned<skulk_guards> guards = guards_of(level);
  EXPECT_EQ(sightings_along(result.get(), guards.get()), 0);
  EXPECT_EQ(skulk_guards_is_down(guards.get(), 0), 0);
  EXPECT_EQ(skulk_guards_is_down(guards.get(), 1), 1);
  EXPECT_EQ(skulk_guards_get(guards.get(), 1)->x, 25);
  EXPECT_STREQ(skulk_guards_storey(guards.get(), 1), "loft");
  EXPECT_GT(sightings_along(result.get(), guards_of(without(level, "takedown")).get()), 0);

  const char* route = skulk_result_json(result.get());
  EXPECT_EQ(skulk_result_verdict(verified(level, route).get()), SKULK_LEGAL);
  for (const char* word : {"throw", "takedown"})
    EXPECT_EQ(skulk_result_verdict(verified(without(level, word), route).get()), SKULK_NOT_LEGAL) << word;
}

TEST(CApiMoves, AnUndecidedLevelNamesTheLureThatMayBeWhy) {
  // A proof takes the sentry to be out of the way, but he is too slow ever to leave it.
  const Owned<skulk_level> level = parsed(R"({"skulk": 1, "time_limit": 8, "floor": [{"rect": [0, 0, 12, 1]}],
      "player": {"start": [1, 0.5]}, "goal": {"at": [11, 0.5]},
      "distractions": [{"id": "stone", "throw": 10, "noise": {"range": 12}}],
      "guards": [{"id": "sentry", "at": [8, 0.5], "fov": 360, "range": 2, "speed": 0.1}]})");
  int calls = 0;
  skulk_options options{};
  options.size = sizeof(options);
  options.threads = 1;
  options.progress = [](void* user, double, double) { return ++*static_cast<int*>(user) < 100 ? 1 : 0; };
  options.user = &calls;
  skulk_result* result = nullptr;
  ASSERT_EQ(skulk_solve(level.get(), &options, &result, nullptr), SKULK_OK);
  const Owned<skulk_result> owned{result, skulk_result_free};
  const skulk_open_lure* lure = skulk_result_open_lure(result);
  ASSERT_NE(lure, nullptr);
  EXPECT_STREQ(lure->guard, "sentry");
  EXPECT_STREQ(lure->distraction, "stone");
}

TEST(CApiMoves, GuardsRefuseWhatTheLevelForbids) {
  const Owned<skulk_guards> guards = guards_of(parsed(kYard));
  const auto refusal = [&](auto call, const char* id) {
    skulk_error* error = nullptr;
    const Owned<skulk_error> owned{(call(guards.get(), id, &error), error), skulk_error_free};
    return std::string(skulk_error_message(error));
  };
  EXPECT_THAT(refusal(skulk_guards_fire, "stone"), HasSubstr("give that place"));
  EXPECT_THAT(refusal(skulk_guards_take_down, "sentry"), HasSubstr("immune"));
  EXPECT_THAT(refusal(skulk_guards_take_down, "portr"), HasSubstr(R"(did you mean "porter")"));
  EXPECT_EQ(refusal(skulk_guards_take_down, "porter"), "");
  EXPECT_EQ(skulk_guards_is_down(guards.get(), 1), 0) << "it still looks at this tick";
  EXPECT_THAT(refusal(skulk_guards_take_down, "porter"), HasSubstr("already"));
}

TEST(CApiMoves, SteppedGuardsGoByThePlayersPace) {
  const Owned<skulk_guards> guards = guards_of(parsed(kHall));
  std::vector<int> noticed;
  for (const double x : {5.1, 5.4, 5.4, 2.0, 1.7}) {
    skulk_guards_step(guards.get(), std::array{x, 1.0}.data(), nullptr);
    noticed.push_back(skulk_guards_get(guards.get(), 0)->sees_player);
  }
  EXPECT_THAT(noticed, ElementsAre(0, 1, 0, 1, 0));
}

TEST(CApiMoves, AGuardThatRunsATreeDoesNotSuspectOneWhoCrouchesBehindALowWall) {
  const Owned<skulk_level> level = parsed(R"({"skulk": 1, "floor": [{"rect": [0, 0, 20, 4]}], "goal": {"at": [1, 1]},
      "walls": [{"rect": [7, 0, 7.5, 4], "blocks": "low"}], "player": {"start": [6, 2], "crouch": {}},
      "guards": [{"id": "g", "at": [9, 2], "facing": 180, "tree": "sentry"}]})");
  const auto suspicion_in = [](const Owned<skulk_level>& one) {
    const Owned<skulk_guards> guards = guards_of(one);
    for (int tick = 0; tick < 3; ++tick) skulk_guards_step(guards.get(), std::array{6.0, 2.0}.data(), nullptr);
    return skulk_guards_get(guards.get(), 0)->suspicion;
  };
  EXPECT_EQ(suspicion_in(level), 0);
  EXPECT_GT(suspicion_in(without(level, "crouch")), 0);
}

TEST(CApiMoves, EachTickOfARouteHasItsGaitAndMeter) {
  const Owned<skulk_level> level = parsed(kHall);
  const Owned<skulk_result> result =
      verified(level, R"({"route": [{"tick": 0, "at": [5, 1]}, {"tick": 2, "at": [5.6, 1]},
      {"tick": 3, "at": [5.5, 1]}, {"tick": 4, "at": [5, 1]}]})");
  std::vector<std::pair<int, int>> moments;
  for (int tick = 0; const skulk_moment* moment = skulk_result_moment(result.get(), tick); ++tick)
    moments.emplace_back(moment->gait, moment->meter);
  using Pair = std::pair<int, int>;
  EXPECT_THAT(moments,
              ElementsAre(Pair(SKULK_GAIT_CROUCHING, 0), Pair(SKULK_GAIT_WALKING, 1), Pair(SKULK_GAIT_WALKING, 2),
                          Pair(SKULK_GAIT_CROUCHING, 1), Pair(SKULK_GAIT_RUNNING, 2)));
  EXPECT_EQ(skulk_result_moment(result.get(), -1), nullptr);
  const Owned<skulk_result> backwards =
      verified(level, R"({"route": [{"tick": 0, "at": [5, 1]}, {"tick": 0, "at": [5, 1]}]})");
  EXPECT_EQ(skulk_result_moment(backwards.get(), 0), nullptr);
}

}  // namespace

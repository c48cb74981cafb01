#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "certify/certify.hpp"
#include "certify/replay.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"
#include "support/random_level.hpp"

namespace skulk::test {
namespace {

using solver::Game;
using solver::Rigour;
using solver::certify::Finding;
using ::testing::ElementsAre;

constexpr Rigour kEveryLimit{.counts = true, .bodies = true, .meter = true, .paces = true};

Solution solved_and_certified(const World& world) { return solve_for(world, 20000, {.threads = 1, .certify = true}); }

Finding finding_in(const World& world, const Game& game, double cells_per_tick, int tether = 16) {
  solver::certify::Board board(world, cells_per_tick, tether);
  return solver::certify::replay(world, game, board, {}).finding;
}

Game strictest_game(const World& world) {
  return {.followed = solver::every_crew(world), .forces = true, .tracked = ~FactSet{0}, .rigour = kEveryLimit};
}

/// No game may rule out a level that has a route.
void expect_no_proof(const World& world) {
  const std::vector<CrewId> all = solver::every_crew(world);
  for (const Rigour rigour : {Rigour{}, {.counts = true}, {.meter = true}, {.paces = true}, kEveryLimit}) {
    for (const Game& game : {Game{.followed = all, .rigour = rigour}, Game{.undisturbed = all, .rigour = rigour}})
      EXPECT_EQ(finding_in(world, game, 2), Finding::kSomebodyMayWin);
  }
  EXPECT_THROW(solver::certified_impossible(world, {{{.followed = all}, {solver::Side::kOuter, 1, 16}}}, {}),
               std::logic_error);
  EXPECT_THROW(solver::certified_impossible(world, std::nullopt, {}), std::logic_error);
}

/// The first level has a route, and the second has none.
void expect_told_apart(const Level& open, const Level& shut) {
  ASSERT_EQ(solve_for(World(open), 20000).verdict, Verdict::kSolved);
  expect_no_proof(World(open));
  EXPECT_TRUE(solved_and_certified(World(shut)).certified);
}

/// `members` has one "@", for which each of two values is put in a corridor.
void expect_told_apart(const std::string& members, const std::string& open, const std::string& shut) {
  const auto with = [&](const std::string& value) {
    return corridor(std::string(members).replace(members.find('@'), 1, value));
  };
  SCOPED_TRACE(open + " against " + shut);
  expect_told_apart(with(open), with(shut));
}

TEST(CertifiedMoves, ConfirmTheKnownProofsAndNoFalseOnes) {
  SKIP_WITHOUT_SHARED();
  for (const auto& one : nlohmann::json::parse(std::ifstream(kShared / "cases/player/cases.json"))) {
    const std::string file = one["args"][1];
    SCOPED_TRACE(file);
    const Level level = read_level(kShared / "cases/player" / file);
    if (one["expect"]["exit"] == 0) {
      expect_no_proof(World(level));
      continue;
    }
    EXPECT_TRUE(solved_and_certified(World(level)).certified);
    EXPECT_TRUE(solved_and_certified(World(level, Looking::kAtTicks, 0.1)).certified);
    EXPECT_TRUE(solved_and_certified(World(level, Looking::kContinuously)).certified);
  }
}

TEST(CertifiedMoves, HoldAPlayerToACrouch) {
  // Each takes about 10 s for its 10 m, and the rest takes 6.
  for (const std::string obstacle :
       {R"("walls": [{"rect": [10, 0, 20, 5], "blocks": "standing"}])",
        R"("loud": [{"rect": [10, 0, 20, 5], "heard": 9}], "guards": [{"id": "g", "at": [15, 4], "range": 0}])",
        R"("guards": [{"id": "g", "at": [15, 4], "fov": 360, "range": 5.5, "crouch_range": 1}])",
        R"("guards": [{"id": "g", "at": [15, 4], "fov": 360, "range": 5.5}],
           "walls": [{"rect": [8, 2, 22, 2.2], "blocks": "low"}])",
        R"("guards": [{"id": "g", "at": [15, 4], "fov": 360, "range": 5.5}],
           "cover": [{"rect": [8, 0, 22, 2], "crouch": true}])"}) {
    SCOPED_TRACE(obstacle);
    expect_told_apart(obstacle + R"(, "time_limit": @, "player": {"start": [1, 1], "crouch": {"speed": 1}},
        "floor": [{"rect": [0, 0, 30, 2]}, {"rect": [8, 2, 22, 5]}])",
                      "18", "13");
  }
}

TEST(CertifiedMoves, KeepAPlayerWhoIsSeenFromFurtherOffWhenCrouching) {
  const World world(corridor(R"("player": {"start": [1, 1], "crouch": {"speed": 1}},
      "floor": [{"rect": [0, 0, 30, 2]}, {"rect": [14, 0, 16, 6]}],
      "guards": [{"id": "g", "at": [15, 5], "fov": 360, "range": 1, "crouch_range": 9}])"));
  ASSERT_FALSE(verify(world, {{0, {1, 1}}, {100, {29, 1}}}));
  expect_no_proof(world);
}

TEST(CertifiedMoves, HearRunningButNotFromAnotherStoreyOrThroughACamera) {
  const std::string level = R"("time_limit": 6, "storeys": ["ground", "top"],
      "player": {"start": [1, 1], "run": {"speed": 6, "heard": 100}},
      "floor": [{"rect": [0, 0, 30, 2]}, {"rect": [0, 0, 2, 2], "storey": "top"}], @)";
  const std::string listener = R"("guards": [{"id": "g", "at": [30, 2], "range": 0, "touch": 0}])";
  expect_told_apart(level, R"("guards": [{"id": "g", "at": [1, 1], "storey": "top"}])", listener);
  expect_told_apart(level, R"("cameras": [{"id": "c", "at": [30, 2], "range": 0.1}])", listener);
}

TEST(CertifiedMoves, LetAPlayerWhoCannotCrouchStandStillOnALoudFloor) {
  const auto listening_from = [](double seconds) {
    return World(corridor(fmt::format(R"("time_limit": 14, "loud": [{{"rect": [0, 0, 30, 2], "heard": 40}}],
        "timers": [{{"id": "alert", "on": [{}, 2], "period": 2}}],
        "guards": [{{"id": "g", "at": [30, 2], "range": 0, "touch": 0, "if": "alert"}}])",
                                      seconds)));
  };
  Route route{{0, {1, 1}}};
  for (int dash = 1; dash <= 7; ++dash)
    route.insert(route.end(), {{20 * dash - 6, {1.0 + 4 * dash, 1}}, {20 * dash, {1.0 + 4 * dash, 1}}});
  ASSERT_FALSE(verify(listening_from(1.5), route));
  expect_no_proof(listening_from(1.5));
  EXPECT_TRUE(solved_and_certified(listening_from(1)).certified);
}

TEST(CertifiedMoves, LetTheMeterFallBetweenGlimpses) {
  // Each cone takes 13 ticks to cross, and the player can rest between the two only if there is time.
  const std::string level = R"("grace": 1.6, "time_limit": @, "cameras": [
      {"id": "a", "at": [10, 1], "sweep": 0, "fov": 360, "range": 2.1},
      {"id": "b", "at": [14.9, 1], "sweep": 0, "fov": 360, "range": 2.1}])";
  expect_told_apart(level, "11", "9.4");
}

TEST(CertifiedMoves, ForgiveAConeAtTheStartButNotATouch) {
  const auto with_touch = [](double touch) {
    return corridor(
        fmt::format(R"("grace": 1, "guards": [{{"id": "g", "at": [0.2, 1], "range": 2, "touch": {}}}])", touch));
  };
  expect_told_apart(with_touch(0.5), with_touch(1));
  EXPECT_EQ(solved_and_certified(World(with_touch(1))).proof.value().cell, 0);
}

TEST(CertifiedMoves, MeasureAStraightLineAtARun) {
  const std::string level = R"("player": {"start": [1, 1], "run": {"speed": 6}}, "time_limit": @)";
  expect_told_apart(level, "4.7", "4.4");
}

constexpr const char* kTwoBacksTurned = R"("time_limit": 15,
    "guards": [{"id": "a", "at": [10, 1], "range": 2, "touch": 0.9}, {"id": "b", "at": [20, 1], "range": 2, "touch": 0.9}])";

TEST(CertifiedMoves, CountTakedowns) {
  expect_told_apart(
      std::string(kTwoBacksTurned) + R"(, "player": {"start": [1, 1], "takedown": {"reach": 1.3, "uses": @}})", "2",
      "1");
}

TEST(CertifiedMoves, TakeNobodyDownThroughAFence) {
  expect_told_apart(R"("time_limit": 15, "player": {"start": [1, 1], "takedown": {"reach": 3}},
      "floor": [{"rect": [0, 0, 30, 4]}], "walls": [{"rect": [@, 2, 30, 2.1], "blocks": "movement"},
                                                   {"rect": [12, 2, 12.1, 4], "blocks": "movement"}],
      "guards": [{"id": "g", "at": [10, 2.5], "facing": 0, "fov": 170, "range": 9, "touch": 0.5}])",
                    "9.9", "0");
}

TEST(CertifiedMoves, FindBodiesAsACrouchingPlayerWouldBeFound) {
  expect_told_apart(R"("time_limit": 15, "player": {"start": [1, 1], "takedown": {"reach": 1.3, "bodies": true}},
      "timers": [{"id": "look", "on": [12, 13]}, {"id": "lift", "on": [14, 15]}, {"id": "late", "on": [11, 15]}],
      "goal": {"at": [29, 1], "if": "lift"}, "walls": [{"rect": [25, 0, 25.4, 2], "if": "late"}],
      "guards": [{"id": "g", "at": [10, 1], "range": 2, "touch": 0.9}],
      "cameras": [{"id": "c", "at": [10, 2], "facing": 270, "sweep": 0, "range": 3, "crouch_range": @, "if": "look"}])",
                    "0.5", "2");
}

TEST(CertifiedMoves, PickAPocketFromNearbyOrOffABody) {
  const std::string level = R"("time_limit": 20, "floor": [{"rect": [0, 0, 30, 2]}, {"rect": [4, 0, 6, 9]}],
      "doors": [{"id": "door", "from": [10, 0], "to": [10, 2], "if": "card"}],
      "guards": [{"id": "porter", "at": [5, 6], "facing": 90, "touch": 1.5}], @)";
  const std::string card = R"("keys": [{"id": "card", "carried_by": "porter", "radius": 1.2}])";
  expect_told_apart(level, R"("keys": [{"id": "card", "carried_by": "porter", "radius": 1.7}])", card);
  expect_told_apart(level, card + R"(, "player": {"start": [1, 1], "takedown": {"reach": 1.7}})", card);
}

/// Two halls, each with a sentry in its far door who has to be drawn off.
Level two_halls(const std::string& stone) {
  return room(R"("time_limit": 40, "player": {"start": [1, 1]}, "goal": {"at": [47, 5]},
      "floor": [{"rect": [0, 0, 12, 10]}, {"rect": [11, 4, 31, 6]}, {"rect": [30, 0, 42, 10]}, {"rect": [41, 4, 48, 6]}],
      "guards": [{"id": "a", "at": [12, 5], "facing": 180, "range": 3, "touch": 1.2},
                 {"id": "b", "at": [42, 5], "facing": 180, "range": 3, "touch": 1.2}],
      "distractions": [{"id": "stone", "throw": 10, "noise": {"range": 8, "look": 6}, )" +
              stone + "}]");
}

TEST(CertifiedMoves, CountTheUsesOfALure) {
  expect_told_apart(two_halls(R"("uses": 2)"), two_halls(R"("uses": 1)"));
  expect_told_apart(two_halls(R"("uses": 2, "delay": 1)"), two_halls(R"("delay": 1)"));
  const ProofSummary proof = solved_and_certified(World(two_halls(R"("uses": 1)"))).proof.value();
  EXPECT_THAT(proof.guards, ElementsAre(GuardId{0}, GuardId{1}));
  EXPECT_EQ(proof.uses.size(), 1U);
}

TEST(CertifiedMoves, CountAllThrowsTogether) {
  const auto with_throws = [](int most) {
    Level level = two_halls(R"("uses": 5)");
    level.most_throws = most;
    return level;
  };
  expect_told_apart(with_throws(2), with_throws(1));
  EXPECT_TRUE(solved_and_certified(World(with_throws(0))).certified);
}

TEST(CertifiedMoves, DrawOffWithOneNoiseOnlyThoseWhoseEarshotsMeet) {
  const auto with_range = [](double range) {
    return World(corridor(fmt::format(R"("time_limit": 12,
        "guards": [{{"id": "a", "at": [10, 1], "touch": 1}}, {{"id": "b", "at": [20, 1], "touch": 1}}],
        "distractions": [{{"id": "stone", "throw": 20, "noise": {{"range": {}}}}}])",
                                      range)));
  };
  const World meeting = with_range(5);
  const World apart = with_range(4.999);
  EXPECT_EQ(finding_in(meeting, strictest_game(meeting), 2), Finding::kSomebodyMayWin);
  EXPECT_EQ(finding_in(apart, strictest_game(apart), 2), Finding::kNobodyWins);
}

TEST(CertifiedMoves, LureAGuardFromWhereItWillBeWhenTheNoiseIsMade) {
  // The stone can be thrown only at tick 0, and the guard walks into earshot before it lands, unbidden or at a bell.
  for (const std::string start : {R"("patrol": "come")", R"("on": {"bell": "come"})"}) {
    const World world(corridor(R"("time_limit": 20, "timers": [{"id": "outset", "on": [0, 0.1]}],
        "floor": [{"rect": [0, 0, 30, 2]}, {"rect": [4, 0, 6, 9]}], "player": {"start": [5, 1]},
        "routines": {"come": [{"move": [9, 1], "next": "stop"}]},
        "distractions": [{"id": "bell", "at": [2, 1], "radius": 0.1},
                         {"id": "stone", "throw": 7, "delay": 5, "if": "outset", "noise": {"range": 8.5, "look": 30}}],
        "guards": [{"id": "g", "at": [22, 1], "facing": 180, "speed": 4, "range": 0, "touch": 1.2, )" +
                               start + "}]"));
    Keyframe thrown{0, {5, 1}, {"stone"}};
    thrown.aim = {5, 7.9};
    ASSERT_FALSE(verify(world, {thrown, {10, {2, 1}, {"bell"}}, {100, {2, 1}}, {191, {29, 1}}})) << start;
    expect_no_proof(world);
  }
}

TEST(CertifiedMoves, AskWhetherAGuardCanBeTakenDown) {
  const auto hunting = [](int uses, GuardId quarry) {
    // The goal is too far off, and is not needed.
    Level level = corridor(std::string(kTwoBacksTurned) + fmt::format(R"(, "goal": {{"at": [290, 1]}},
        "floor": [{{"rect": [0, 0, 300, 2]}}], "player": {{"start": [1, 1], "takedown": {{"reach": 1.3, "uses": {}}}}})",
                                                                      uses));
    level.quarry = quarry;
    return level;
  };
  expect_told_apart(hunting(1, GuardId{0}), hunting(1, GuardId{1}));
  expect_no_proof(World(hunting(2, GuardId{1})));
}

TEST(CertifiedMoves, KeepEveryPlayerWhoGoesAsFastAsEachPaceAllows) {
  int ruled_out = 0;
  const int seeds = kIsSanitized ? 15 : 60;
  for (int seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    // A straight line at full pace, across rings in which the player may run, must walk and must crouch.
    const double crouch = random.between(0.4, 2.5);
    const double run = random.between(3.5, 7);
    const std::array<Tick, 3> ticks{5 + random.below(40), 5 + random.below(20), 2 + random.below(10)};
    const double low = crouch * 0.1 * ticks[0];
    const double quiet = low + 0.3 * ticks[1];
    const double all = quiet + run * 0.1 * ticks[2];
    const Vec2 way = direction({random.between(0, 360)});
    const Vec2 start = way * 1e-3;
    const Vec2 goal = start + way * all;
    Level level = room(fmt::format(R"("floor": [{{"rect": [-30, -30, 30, 30]}}],
        "player": {{"start": [{}, {}], "crouch": {{"speed": {}}}, "run": {{"speed": {}, "heard": {}}}}},
        "goal": {{"at": [{}, {}], "radius": 0.01}},
        "guards": [{{"id": "g", "at": [0, 0], "fov": 360, "range": {}, "crouch_range": 0, "touch": 0}}])",
                                   start.x, start.y, crouch, run, quiet + run * 0.1, goal.x, goal.y, low + 0.3));
    const Tick arrival = ticks[0] + ticks[1] + ticks[2];
    level.time_limit = level.time_of(arrival);
    const World world(level);
    ASSERT_FALSE(verify(
        world,
        {{0, start}, {ticks[0], start + way * low}, {ticks[0] + ticks[1], start + way * quiet}, {arrival, goal}}))
        << seed;
    const double cells_per_tick = random.one_of({1, 2, 3, 8});
    EXPECT_EQ(finding_in(world, strictest_game(world), cells_per_tick, 4 + random.below(40)), Finding::kSomebodyMayWin)
        << seed;
    level.time_limit = level.time_of(arrival * 3 / 4);
    const World hurried(level);
    ruled_out += finding_in(hurried, strictest_game(hurried), 8, 36) == Finding::kNobodyWins ? 1 : 0;
  }
  // The sanitizers run too few seeds to tell a share.
  EXPECT_GT(ruled_out, kIsSanitized ? 0 : seeds * 2 / 3);
}

/// A random level with keen guards, and a player who has some of the moves.
Level level_with_moves(int seed, Random& random) {
  Level level = plant(seed, {.miss = 0.15, .guards = 4, .gadgets = true, .cramped = seed % 2 == 0}).level;
  const auto sometimes = [&] { return random.below(2) == 0; };
  const double keener = random.between(1.2, 2.5);
  for (Guard& guard : level.guards) {
    if (sometimes()) guard.crouch_range = guard.eyes.range * random.between(0.7, 2);
    guard.eyes.range *= keener;
  }
  Player& player = level.player;
  if (sometimes()) player.crouch_speed = player.speed * random.between(0.2, 0.9);
  if (sometimes()) player.run = {player.speed * random.between(1.2, 2), random.between(0, 8)};
  if (sometimes()) player.takedown = {random.between(0.5, 2), Seconds{0}, 1 + random.below(2), sometimes()};
  if (sometimes()) level.grace = level.time_of(1 + random.below(4));
  if (sometimes()) level.loud.push_back({level.floor.front(), random.between(1, 5)});
  for (Distraction& distraction : level.distractions) {
    if (distraction.is_alarm || !distraction.noise || sometimes()) continue;
    distraction.throw_range = random.between(0.5, 4);
    distraction.noise->is_placed_by_use = true;
  }
  return level;
}

TEST(CertifiedMoves, AgreeWithTheFastProverAndWithRoutesOnRandomLevels) {
  const char* asked = std::getenv("SKULK_CERTIFIED_LEVELS");
  const int seeds = asked != nullptr ? std::atoi(asked) : 40;
  int proofs = 0;
  int routes = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    Level level = level_with_moves(seed, random);
    const double margin = random.one_of({0, 0, 0.2});
    Solution solution;
    int rounds = 25;
    int rounds_to_confirm = 200;
    const auto keep_going = [&](const Progress& so_far) {
      return --(so_far.lower_bound > level.last_tick() ? rounds_to_confirm : rounds) > 0;
    };
    const SolveOptions options{.threads = 1, .keep_going = keep_going, .certify = true};
    EXPECT_NO_THROW(solution = solve(World(level, Looking::kAtTicks, margin), options)) << seed;
    proofs += solution.proof && solution.proof->cell > 0 ? 1 : 0;
    if (solution.verdict != Verdict::kSolved) continue;
    level.time_limit = level.time_of(std::max(solution.route.back().tick, 1));
    const World world(level, Looking::kAtTicks, margin);
    Game game = strictest_game(world);
    if (random.below(2) == 0) std::swap(game.followed, game.undisturbed);
    solver::certify::Board board(world, random.one_of({1, 2, 4}), 4 + random.below(20));
    rounds = 8;
    const Finding finding = solver::certify::replay(world, game, board, [&] { return --rounds > 0; }).finding;
    EXPECT_NE(finding, Finding::kNobodyWins) << seed;
    routes += finding == Finding::kSomebodyMayWin ? 1 : 0;
  }
  EXPECT_GE(proofs, seeds / 10);
  EXPECT_GE(routes, seeds / 10);
}

}  // namespace
}  // namespace skulk::test

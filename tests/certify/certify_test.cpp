#include "certify/certify.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "certify/replay.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"
#include "support/random_level.hpp"

namespace skulk::test {
namespace {

using solver::Certificate;
using solver::Game;
using solver::certify::Finding;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

constexpr const char* kSentry = R"("guards": [{"id": "far", "at": [28, 1]},
    {"id": "sentry", "at": [15, 1], "facing": 180, "touch": 1.5, "on": {"bell": "turn"}}],
    "routines": {"turn": [{"face": 0}, {"wait": 2}, {"face": 180, "next": "stop"}]},
    "distractions": [{"id": "bell", "at": [4, 1]}])";

Solution certified(const World& world) { return solve_for(world, 20000, {.threads = 1, .certify = true}); }

std::vector<Game> games_of(const World& world) {
  const std::vector<CrewId> all = solver::every_crew(world);
  const auto middle = all.begin() + std::ssize(all) / 2;
  return {{.followed = all, .forces = true},
          {.followed = all, .forces = true, .forgets = true},
          {.followed = all},
          {.followed = {all.begin(), middle}, .undisturbed = {middle, all.end()}, .forces = true},
          {.undisturbed = all, .tracks_holds = false}};
}

Certificate forged(const Game& game, double cells_per_tick) {
  return {game, {solver::Side::kOuter, cells_per_tick, 16}};
}

void expect_refusals(const World& world) {
  for (const Game& game : games_of(world)) {
    for (const double cells_per_tick : {0.25, 0.5, 1.0, 4.0}) {
      EXPECT_THAT([&] { solver::certified_impossible(world, forged(game, cells_per_tick), {}); },
                  ThrowsMessage<std::logic_error>(HasSubstr("internal error")))
          << cells_per_tick;
    }
  }
  EXPECT_THROW(solver::certified_impossible(world, std::nullopt, {}), std::logic_error);
}

TEST(Certify, SaysWhatAProofUsed) {
  const Solution solution = certified(World(corridor(kSentry)));
  ASSERT_TRUE(solution.certified);
  const ProofSummary& proof = solution.proof.value();
  EXPECT_THAT(proof.guards, ElementsAre(GuardId{1}));
  EXPECT_GT(proof.cell, 0);
  ASSERT_EQ(proof.uses.size(), 1U);
  // The bell is 2.5 m off, which is 9 ticks, less what a cell forgives.
  EXPECT_NEAR(proof.uses[0].first, 8, 1);
  EXPECT_GT(proof.uses[0].last, proof.uses[0].first);
}

TEST(Certify, IsPrinted) {
  const Folder folder;
  const std::string level = folder.write("level.json", room_json(std::string(kSentry) + R"(,
      "floor": [{"rect": [0, 0, 30, 2]}], "player": {"start": [1, 1]}, "goal": {"at": [20, 1]})"));
  const auto answer = nlohmann::json::parse(run_skulk({"solve", level, "--certify", "--json", "--timeout", "300"}).out);
  EXPECT_EQ(answer["certified"], true);
  EXPECT_EQ(answer["proof"]["guards"], nlohmann::json::array({"sentry"}));
  EXPECT_EQ(answer["proof"]["uses"][0]["id"], "bell");
  EXPECT_THAT(run_skulk({"solve", level, "--certify", "--timeout", "300"}).out,
              HasSubstr("The proof needs sentry, on cells of"));
}

TEST(Certify, DoesNothingUnlessAsked) {
  const Solution solution = solve_for(World(corridor(kSentry)));
  EXPECT_EQ(solution.verdict, Verdict::kImpossible);
  EXPECT_FALSE(solution.certified || solution.proof);
}

TEST(Certify, ConfirmsProofsThatNeedNoCells) {
  const ProofSummary seen = certified(World(room(R"("guards": [{"id": "g", "at": [0.5, 5]}])"))).proof.value();
  EXPECT_THAT(seen.guards, ElementsAre(GuardId{0}));
  EXPECT_EQ(seen.cell, 0);
  for (const char* members :
       {R"("time_limit": 5)", R"("time_limit": 9, "objectives": [{"id": "safe", "at": [9, 5], "hold": 4}])"}) {
    const ProofSummary far = certified(World(room(members))).proof.value();
    EXPECT_THAT(far.guards, IsEmpty());
    EXPECT_EQ(far.cell, 0);
  }
}

TEST(Certify, ConfirmsProofsAtFinerTicks) {
  // A player can step over this beam between two ticks.
  const Level level = corridor(R"("time_limit": 12, "tick": 0.5,
      "guards": [{"id": "beam", "at": [10, 2], "facing": 270, "fov": 90, "range": 0, "touch": 0.7},
                 {"id": "other", "at": [10, 1], "range": 0, "touch": 0.7},
                 {"id": "third", "at": [10, 0], "range": 0, "touch": 0.7}])");
  EXPECT_EQ(certified(World(level)).verdict, Verdict::kSolved);
  EXPECT_TRUE(certified(World(level, Looking::kContinuously)).certified);
  Certificate finer = forged(games_of(World(level)).front(), 4);
  finer.tick_parts = 4;
  EXPECT_THROW(solver::certified_impossible(World(level), finer, {}), std::logic_error);
}

TEST(Certify, ConfirmsProofsWithAMargin) {
  // The player's centre can pass 0.75 m from the cone, in the open or between two door posts.
  for (const std::string walls : {"[]", R"([{"rect": [9.9, -3, 10.1, 0]}])"}) {
    const Level level = corridor(R"("time_limit": 12, "guards": [{"id": "g", "at": [10, 2], "facing": 270, "range": 1}],
        "walls": )" + walls + (walls == "[]" ? "" : R"(, "floor": [{"rect": [0, -3, 30, 2]}])"));
    EXPECT_TRUE(certified(World(level, Looking::kAtTicks, 1.2)).certified) << walls;
    const World roomy(level, Looking::kAtTicks, 0.7);
    EXPECT_THROW(solver::certified_impossible(roomy, forged(games_of(roomy).front(), 2), {}), std::logic_error);
  }
}

TEST(Certify, LeavesAVerdictUncertifiedWhenItIsStopped) {
  const World world(corridor(kSentry));
  const Solution solution = solver::certified_impossible(world, forged(games_of(world).front(), 16),
                                                         [](const Progress& /*progress*/) { return false; });
  EXPECT_EQ(solution.verdict, Verdict::kImpossible);
  EXPECT_FALSE(solution.certified || solution.proof);
}

TEST(Certify, DoesNotPlayEveryPatternOfUsesThatNobodyHeeds) {
  const World world(corridor(R"("time_limit": 30, "distractions": [{"id": "bell", "at": [1, 1], "delay": 8, "uses": 6}],
      "routines": {"turn": [{"face": 90, "on": {"bell": null}, "next": "stop"}]},
      "guards": [{"id": "g", "at": [15, 1], "touch": 2, "on": {"bell": "turn"}}])"));
  EXPECT_TRUE(solver::certified_impossible(world, forged(games_of(world).front(), 1), {}).certified);
}

TEST(Certify, ConfirmsTheKnownProofs) {
  std::vector<std::filesystem::path> folders{kRoot / "examples/thesis"};
  if (exists(kShared / "levels")) folders.push_back(kShared / "levels/thesis");
  for (const auto& folder : folders) {
    for (const char* name : {"simple", "state-of-decay", "thief", "multi-alarm", "two-part", "two-part-choice"}) {
      Level level = read_level(folder / (std::string(name) + ".json"));
      for (Distraction& distraction : level.distractions) distraction.uses = 0;
      EXPECT_TRUE(certified(World(level)).certified) << folder / name;
    }
  }
}

TEST(Certify, ConfirmsAKnownProofWithADistractionLeft) {
  SKIP_WITHOUT_SHARED();
  Level level = read_level(kShared / "levels/thesis/two-part.json");
  level.distractions.front().uses = 0;
  EXPECT_TRUE(certified(World(level)).certified);
}

/// The levels of the shared cases, with whether each has a route.
std::vector<std::pair<std::string, bool>> world_cases() {
  std::vector<std::pair<std::string, bool>> cases;
  for (const auto& one : nlohmann::json::parse(std::ifstream(kShared / "cases/world/cases.json"))) {
    const std::vector<std::string> args = one["args"];
    if (args[0] == "solve" && args.size() == 4 && one["expect"]["exit"] <= 1)
      cases.emplace_back(kShared / "cases/world" / args[1], one["expect"]["exit"] == 0);
  }
  return cases;
}

TEST(Certify, ConfirmsTheKnownProofsWithFactsAndLinksAndNoFalseOnes) {
  SKIP_WITHOUT_SHARED();
  for (const auto& [file, has_route] : world_cases()) {
    const World world(read_level(file));
    if (!has_route) {
      EXPECT_TRUE(certified(world).certified) << file;
      continue;
    }
    for (const FactSet tracked : {FactSet{0}, ~FactSet{0}}) {
      solver::certify::Board board(world, 2, 16);
      int rounds = 20;
      const Game game{.followed = solver::every_crew(world), .forces = true, .tracked = tracked};
      EXPECT_NE(solver::certify::replay(world, game, board, [&] { return --rounds > 0; }).finding, Finding::kNobodyWins)
          << file;
    }
  }
}

TEST(Certify, ConfirmsAProofOnlyIfTheSwitchLapsesTooSoon) {
  const auto lasting = [](const std::string& seconds) {
    return World(corridor(R"("time_limit": 8, "goal": {"at": [9, 1]},
        "doors": [{"id": "d", "from": [6, 0], "to": [6, 2], "if": "button"}],
        "switches": [{"id": "button", "rect": [1.5, 0, 2.5, 2], "hold": 0.3, "lasts": )" +
                          seconds + "}]"));
  };
  expect_refusals(lasting("1.3"));
  EXPECT_TRUE(certified(lasting("1")).certified);
}

TEST(Certify, ConfirmsThatAnObjectiveCannotBeCrossedWithoutDoingIt) {
  const auto reaching = [](const std::string& top) {
    return World(corridor(R"("time_limit": 9, "goal": {"at": [1, 1], "if": "card"},
        "keys": [{"id": "card", "at": [11, 1]}], "walls": [{"rect": [8, 0, 9, 2], "if": "plate"}],
        "links": [{"id": "drop", "from": [11, 1], "to": [4.5, 0.5], "one_way": true}],
        "objectives": [{"id": "plate", "rect": [4, 0, 5, )" +
                          top + "]}]"));
  };
  expect_refusals(reaching("1"));
  EXPECT_TRUE(certified(reaching("2")).certified);
}

TEST(Certify, ConfirmsProofsWithFactsAtFinerTicksAndWithAMargin) {
  const Level level = corridor(R"("time_limit": 12, "tick": 0.5, "keys": [{"id": "card", "at": [20, 1]}],
      "timers": [{"id": "pulse", "on": [0, 1.5], "period": 2}], "cover": [{"rect": [8, 0, 12, 2], "if": "card"}],
      "walls": [{"rect": [7, 0, 7.1, 2], "blocks": "movement", "unless": "pulse"}],
      "guards": [{"id": "a", "at": [10, 2], "range": 0, "touch": 0.7, "unless": "card"},
                 {"id": "b", "at": [10, 1], "range": 0, "touch": 0.7}, {"id": "c", "at": [10, 0], "range": 0, "touch": 0.7}],
      "goal": {"at": [14, 1]})");
  EXPECT_NE(certified(World(level)).verdict, Verdict::kImpossible);
  EXPECT_TRUE(certified(World(level, Looking::kContinuously)).certified);
  EXPECT_TRUE(certified(World(level, Looking::kAtTicks, 0.6)).certified);
}

TEST(Certify, LetsNobodyRunTooFastAcrossALargeAreaWhileHoldingIt) {
  // It is 4 s from corner to corner, and a wave that grew as a square would take under 3.
  const World world(room(R"("time_limit": 3.3, "floor": [{"rect": [0, 0, 10, 10]}], "player": {"start": [0.5, 0.5]},
      "goal": {"at": [9, 9], "radius": 0.02}, "objectives": [{"id": "hall", "rect": [0, 0, 10, 10], "hold": 2}])"));
  solver::certify::Board board(world, 8, 24);
  EXPECT_EQ(solver::certify::replay(world, {}, board, {}).finding, Finding::kNobodyWins);
}

TEST(Certify, LeavesAProofAboutWhatFollowsAnOpeningUncertified) {
  const World world(corridor(R"("time_limit": 10)"));
  const Solution solution = certified(with_rules(world, world.rules().after({{0, {1, 1}}, {50, {1, 1}}})));
  EXPECT_EQ(solution.verdict, Verdict::kImpossible);
  EXPECT_FALSE(solution.certified);
}

TEST(Certify, AgreesWithTheFastProverOnRandomLevels) {
  const char* asked = std::getenv("SKULK_CERTIFIED_LEVELS");
  const int seeds = asked != nullptr ? std::atoi(asked) : 40;
  int proofs = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    Level level = plant(seed, {.miss = 0.15, .guards = 6, .gadgets = true, .cramped = seed % 2 == 0}).level;
    const double keener = random.between(1.2, 2.5);
    for (Guard& guard : level.guards) guard.eyes.range *= keener;
    const World world(level, Looking::kAtTicks, random.one_of({0, 0, 0.2, 0.5}));
    Solution solution;
    int rounds = 25;
    // The second prover, which starts once the bound is past the time limit, may take as long as it needs.
    const auto keep_going = [&](const Progress& so_far) {
      return so_far.lower_bound > level.last_tick() || --rounds > 0;
    };
    EXPECT_NO_THROW(solution = solve(world, {.threads = 1, .keep_going = keep_going, .certify = true})) << seed;
    proofs += solution.proof && solution.proof->cell > 0 ? 1 : 0;
  }
  EXPECT_GE(proofs, seeds / 10);
}

TEST(ForgedCertificate, IsRefusedWhereThePlayerWaitsInADeadEnd) {
  expect_refusals(World(room(R"("tick": 0.25, "time_limit": 15, "floor": [{"rect": [0, 0, 1, 6.66]}],
      "player": {"start": [0.5, 6.36], "speed": 6}, "goal": {"at": [0.5, 1], "radius": 0.3},
      "cover": [{"rect": [0, 6.26, 1, 6.66]}], "walls": [{"rect": [0.33, 0.89, 0.39, 0.95], "blocks": "sight"}],
      "distractions": [{"id": "bell", "at": [0.5, 6.36], "delay": 5}],
      "routines": {"away": [{"face": 270, "next": "stop"}]},
      "guards": [{"id": "eye", "at": [0.5, 0], "facing": 90, "fov": 170, "range": 30, "touch": 0,
                  "on": {"bell": "away"}}],
      "cameras": [{"id": "a", "at": [0.5, 1], "sweep": 0, "fov": 360, "range": 0.31}])")));
}

TEST(ForgedCertificate, IsRefusedWhereThePlayerWearsOutAnAlarm) {
  const auto with_uses = [](const std::string& uses) {
    return World(room(R"("time_limit": 30, "floor": [{"rect": [0, 0, 14, 2]}], "player": {"start": [1, 1]},
        "goal": {"at": [12, 1]}, "routines": {"look": [{"face": 180}, {"wait": 1}, {"face": 0, "next": "stop"}]},
        "guards": [{"id": "eye", "at": [14, 1], "fov": 120, "range": 11.5, "touch": 0, "turn_rate": 3600,
                    "on": {"beam": "look"}}],
        "alarms": [{"id": "beam", "at": [4, 1], "radius": 1.2, "delay": 0.3, "uses": )" +
                      uses + "}]"));
  };
  expect_refusals(with_uses("7"));
  EXPECT_TRUE(certified(with_uses("1000")).certified);
}

TEST(ForgedCertificate, IsRefusedWhereThePlayerMustRingTwiceInOneTick) {
  const auto with_uses = [](const std::string& uses) {
    // Once the first step has ended, the guard is deaf.
    return World(corridor(R"("time_limit": 12, "routines": {
          "hark": [{"wait": 0.05, "on": {"bell": "leave"}}, {"wait": 1, "on": {"bell": null}, "next": "stop"}],
          "leave": [{"move": [15, 9], "speed": 9, "on": {"bell": null}, "next": "stop"}]},
        "floor": [{"rect": [0, 0, 30, 2]}, {"rect": [14, 0, 16, 10]}],
        "guards": [{"id": "g", "at": [15, 1], "facing": 90, "touch": 2, "on": {"bell": "hark"}}],
        "distractions": [{"id": "bell", "at": [4, 1], "delay": 0.3, "uses": )" +
                          uses + "}]"));
  };
  expect_refusals(with_uses("2"));
  EXPECT_TRUE(certified(with_uses("1")).certified);
}

TEST(ForgedCertificate, IsRefusedWhereAUseMattersOnlyAfterADoubleOneThatHasYetToFire) {
  const World world(corridor(R"("time_limit": 14, "routines": {
        "once": [{"wait": 0.05, "on": {"bell": "twice"}}, {"wait": 1, "on": {"bell": null}, "next": "stop"}],
        "twice": [{"wait": 0.15, "on": {"bell": null}}, {"wait": 0.3, "on": {"bell": "leave"}},
                  {"wait": 1, "on": {"bell": null}, "next": "stop"}],
        "leave": [{"move": [15, 9], "speed": 9, "on": {"bell": null}, "next": "stop"}]},
      "floor": [{"rect": [0, 0, 30, 2]}, {"rect": [14, 0, 16, 10]}],
      "guards": [{"id": "g", "at": [15, 1], "facing": 90, "touch": 2, "on": {"bell": "once"}}],
      "distractions": [{"id": "bell", "at": [1, 1], "delay": 1, "uses": 3}])"));
  ASSERT_FALSE(verify(world, {{0, {1, 1}, {"bell", "bell"}}, {3, {1, 1}, {"bell"}}, {110, {29, 1}}}));
  expect_refusals(world);
}

TEST(ForgedCertificate, IsRefusedWhereAHoldJustFitsBetweenTwoLooks) {
  const auto with_hold = [](const std::string& hold) {
    // The guard looks away for 30 ticks in a row, and there is cover beside the safe.
    return World(corridor(R"("time_limit": 20, "cover": [{"rect": [0, 0, 9.4, 2]}, {"rect": [10.6, 0, 30, 2]}],
        "routines": {"watch": [{"wait": 0.95}, {"face": 90}, {"wait": 2.999}, {"face": 270}, {"wait": 0.05}]},
        "floor": [{"rect": [0, 0, 30, 4]}],
        "guards": [{"id": "g", "at": [10, 3.9], "facing": 270, "turn_rate": 360000, "patrol": "watch"}],
        "objectives": [{"id": "safe", "at": [10, 1], "radius": 0.3, "hold": )" +
                          hold + "}]"));
  };
  const auto finding = [](const World& world) {
    solver::certify::Board board(world, 4, 36);
    return solver::certify::replay(world, games_of(world).front(), board, {}).finding;
  };
  EXPECT_EQ(finding(with_hold("2.9")), Finding::kSomebodyMayWin);
  EXPECT_EQ(finding(with_hold("3")), Finding::kNobodyWins);
}

TEST(ForgedCertificate, IsNeverConfirmedForAPlantedRoute) {
  const int seeds = kIsSanitized ? 30 : 150;
  int refused = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    Random random(seed);
    const double margin = random.one_of({0, 0, 0, 0.2, 0.6});
    Planted planted = plant(seed, {.guards = 5, .gadgets = true, .cramped = seed % 4 != 0, .margin = margin});
    planted.level.time_limit = planted.level.time_of(planted.route.back().tick);
    const World world(planted.level, Looking::kAtTicks, margin);
    ASSERT_FALSE(verify(world, planted.route)) << seed;
    const double cells_per_tick = world.level().stride() / random.one_of({0.1, 0.2, 0.5});
    solver::certify::Board board(world, cells_per_tick, 4 + random.below(20));
    int rounds = 8;
    const Finding finding =
        solver::certify::replay(world, random.one_of(games_of(world)), board, [&] { return --rounds > 0; }).finding;
    EXPECT_NE(finding, Finding::kNobodyWins) << seed;
    refused += finding == Finding::kSomebodyMayWin ? 1 : 0;
  }
  EXPECT_GT(refused, seeds * 2 / 3) << "too many replays were cut short to show anything";
}

}  // namespace
}  // namespace skulk::test

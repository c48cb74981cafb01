// Levels on which an answer could be false, or true and yet misleading.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "skulk/analysis/check.hpp"
#include "skulk/level/sight.hpp"
#include "skulk/report/caveats.hpp"
#include "skulk/world/playback.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"

namespace skulk::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr std::string_view kLaser = R"("floor": [{"rect": [0, 4, 20, 6]}],
  "cameras": [{"id": "laser", "at": [6.1, 6], "facing": 270, "sweep": 0, "fov": 2, "range": 2.5}])";
constexpr std::string_view kDiagonalWall =
    R"("floor": [], "map": {"rows": ["....@", "...@.", "..@..", ".@...", "@...."]},
  "player": {"start": [1.5, 2.5]}, "goal": {"at": [0.5, 4.5]}, )";

Level diagonal(std::string_view members) { return room(fmt::format("{}{}", kDiagonalWall, members)); }

TEST(FalseProof, AnAlarmWithManyUsesCanBeWornOut) {
  // Each entry makes the guard look along the corridor, so the only way is to step in and out until the alarm is spent.
  Level level = corridor(R"("floor": [{"rect": [0, 0, 14, 2]}], "goal": {"at": [12, 1]},
    "alarms": [{"id": "beam", "at": [4, 1], "radius": 1.2, "uses": 7, "delay": 0.3}],
    "routines": {"look": [{"face": 180}, {"wait": 1}, {"face": 0, "next": "stop"}]},
    "guards": [{"id": "eye", "at": [14, 1], "fov": 120, "range": 11.5, "touch": 0, "turn_rate": 3600, "on": {"beam": "look"}}],
    "expect": {"never_reaches": [{"rect": [10, 0, 12, 2]}]})");
  EXPECT_NE(solve_for(World(level), 100).verdict, Verdict::kImpossible);
  int rounds = 200;
  EXPECT_NE(check_intent(World(level), {.keep_going = [&] { return rounds-- > 0; }}).back().status,
            Outcome::Status::kHolds);
  level.distractions[0].uses = 1'000'000;
  EXPECT_EQ(solve_for(World(level)).verdict, Verdict::kImpossible);
}

TEST(ForEver, IsAnyHugeTime) {
  const World world(room(R"("routines": {"post": [{"wait": 1e13}, {"face": 90}]},
    "distractions": [{"id": "dud", "at": [1, 5], "delay": 1e300, "uses": 1e15, "noise": {"range": 1, "look": 1e12}}],
    "guards": [{"id": "a", "at": [10, 9], "patrol": "post"}, {"id": "b", "patrol": {"points": [[5, 1], [9, 1]], "wait": 1e99}}],
    "cameras": [{"id": "c", "at": [15, 10], "sweep": 60, "pause": 99999999999}])"));
  EXPECT_THAT(poses_at(world, {}, 300), ElementsAre(Pose{{10, 9}, {0}}, Pose{{5, 1}, {0}}, Pose{{15, 10}, {30}}));
  EXPECT_EQ(solve_for(world).verdict, Verdict::kSolved);
  EXPECT_EQ(solve_for(World(room(R"("objectives": [{"id": "o", "at": [5, 5], "hold": 1e13}])"))).verdict,
            Verdict::kImpossible);
  EXPECT_THAT(problem_from([] { room(R"("time_limit": 1e13)"); }).cause, HasSubstr("out of range"));
}

TEST(TouchingWalls, StopALookHoweverCloseCallsAreJudged) {
  const World tiles(diagonal(R"("guards": [{"id": "g", "at": [2.5, 1.5], "facing": 135}])"));
  // The look goes in at one corner of the pillar and out at the other.
  const char* pillar =
      R"("walls": [{{"rect": [2, 6, 3, 7], "blocks": "{}"}}], "guards": [{{"id": "g", "at": [4, 8], "facing": 225}}])";
  const World solid(room(fmt::format(fmt::runtime(pillar), "both")));
  const World curtain(room(fmt::format(fmt::runtime(pillar), "sight")));
  for (const World* world : {&tiles, &solid, &curtain}) {
    const Guard& guard = world->level().guards[0];
    for (const double benefit : {-1e-5, -1.5e-6, 0.0, 5e-7})
      EXPECT_FALSE(sees(world->terrain(), guard.eyes, {guard.at, guard.facing}, world->level().player.start, benefit));
    EXPECT_EQ(solve_for(*world).verdict, Verdict::kSolved);
  }
  const World watchful(tiles.level(), Looking::kContinuously);
  EXPECT_FALSE(verify(watchful, {{0, {1.5, 2.5}}, {5, {0.5, 3.5}}, {9, {0.5, 4.5}}}, CloseCalls::kAgainstRoute));
}

TEST(TouchingWalls, LeaveALookAlongOneSideACloseCall) {
  for (const char* blocks : {"both", "sight"}) {
    const World world(room(fmt::format(R"("walls": [{{"rect": [3, 5, 4, 6], "blocks": "{}"}}])", blocks)));
    EXPECT_TRUE(sees(world.terrain(), {}, {{5, 5}, {180}}, {1, 5}, -1.5e-6));
    EXPECT_TRUE(sees(world.terrain(), {}, {{1, 5}, {0}}, {5, 5}, -1.5e-6));
  }
}

TEST(TouchingWalls, AreWalkedThroughOnlyWithAWarning) {
  EXPECT_THAT(diagonal(R"("guards": [{"id": "g", "patrol": [[3.5, 0.5], [1.5, 2.5]]}])").warnings,
              ElementsAre(AllOf(HasSubstr("\"g\""), HasSubstr("(2, 2)"))));
  const World open(room(R"("walls": [{"rect": [8, 3, 10, 5]}, {"rect": [10, 5, 12, 7]}],
                           "guards": [{"id": "g", "patrol": [[9, 6], [11, 4]]}])"));
  EXPECT_THAT(open.level().warnings, IsEmpty());
  for (Tick tick = 0; tick < 100; ++tick) EXPECT_GT(distance(poses_at(open, {}, tick)[0].at, {10, 5}), 1) << tick;
}

TEST(Doubts, AreRaisedByWhatIsSeldomMeant) {
  EXPECT_THAT(diagonal(R"("guards": [{"id": "g", "patrol": [[3.5, 0.5], [2, 2]]}])").warnings,
              ElementsAre(HasSubstr("stands on the point where two walls touch, at (2, 2)")));
  EXPECT_THAT(room(R"("cameras": [{"id": "laser", "at": [6, 10], "fov": 0}])").warnings,
              ElementsAre(HasSubstr("fov of 0")));
  EXPECT_THAT(room(R"("floor": [{"rect": [0, 0, 10.1, 10]}, {"rect": [10.100000381, 0, 20, 10]}])").warnings,
              ElementsAre(HasSubstr("thinner than 0.1 mm at (10.1, 5)")));
  EXPECT_THAT(
      room(R"("walls": [{"rect": [5, 0, 5.01, 4]}], "guards": [{"id": "g", "at": [5, 4], "fov": 0, "range": 0}])")
          .warnings,
      IsEmpty());
}

TEST(TouchingWalls, KeepAGuardFromANoise) {
  const World world(diagonal(R"("guards": [{"id": "g", "at": [3.5, 0.5]}],
                                "distractions": [{"id": "bell", "at": [1.5, 2.5], "noise": {"range": 9}}])"));
  EXPECT_THAT(poses_at(world, std::vector{Firing{0, {}}}, 20)[0].at, is_at(3.5, 0.5));
}

TEST(Caveats, TellASteppedOverBeamFromABrushWithACone) {
  const Route straight{{0, {1, 5}}, {60, {19, 5}}};
  const Caveats beam = caveats_of(
      World(room(R"("cameras": [{"id": "laser", "at": [6.25, 9], "facing": 270, "sweep": 0, "fov": 1}])")), straight);
  EXPECT_THAT(beam.warnings, ElementsAre(AllOf(HasSubstr("laser at (6.25, 5)"), HasSubstr("--continuous"))));
  const Caveats brush =
      caveats_of(World(room(R"("guards": [{"id": "g", "at": [6.25, 6], "range": 0, "touch": 1.005}])")), straight);
  EXPECT_THAT(brush.warnings, IsEmpty());
  EXPECT_THAT(brush.note, AllOf(HasSubstr("sight of g."), HasSubstr("--continuous")));
  EXPECT_THAT(caveats_of(World(room()), straight).note, IsEmpty());
}

TEST(Caveats, NameAnAlarmThatIsSteppedOver) {
  const World world(room(R"("alarms": [{"id": "wire", "at": [6.25, 5], "radius": 0.1, "noise": {"range": 30}}],
                            "guards": [{"id": "g", "at": [10, 9], "range": 1}])"));
  EXPECT_THAT(caveats_of(world, {{0, {1, 5}}, {60, {19, 5}}}).warnings,
              ElementsAre(HasSubstr("steps over alarm wire")));
}

TEST(Caveats, FollowEveryVerdictOnAThinBeam) {
  const Folder folder;
  const std::string level = folder.write("laser.json", room_json(kLaser));
  const Ran solved = run_skulk({"solve", level, "--json"});
  EXPECT_THAT(nlohmann::json::parse(solved.out)["warnings"].dump(), HasSubstr("--continuous"));
  const std::string page = folder.path("page.html");
  const std::vector<std::vector<std::string>> commands{
      {"solve", level},
      {"solve", level, "--solver", "rrt"},
      {"verify", level, folder.write("route.json", solved.out)},
      {"sample", level, "-n", "2"},
      {"analyze", level, "--routes", "2", "--effort", "0.1"},
      {"check", level},
      {"report", level, "--routes", "2", "--effort", "0.1", "-o", page}};
  for (const std::vector<std::string>& command : commands)
    EXPECT_THAT(run_skulk(command).out, AllOf(HasSubstr("warning"), HasSubstr("--continuous"))) << command[0];
  EXPECT_THAT(read_file(page), HasSubstr("crosses the sight of laser"));
}

TEST(Caveats, SayWhatWasChangedForAProof) {
  const Folder folder;
  // The player can still step over this beam. The proof for kLaser's takes seconds, and so races the timeout.
  const std::string level = folder.write("beam.json", room_json(R"("floor": [{"rect": [0, 4, 20, 6]}],
    "cameras": [{"id": "beam", "at": [6.1, 6], "facing": 270, "sweep": 0, "fov": 30, "range": 2.5}],
    "distractions": [{"id": "bell", "at": [1, 5]}])"));
  EXPECT_EQ(run_skulk({"solve", level, "--without", "bell"}).exit, 0);
  const std::string page = folder.path("page.html");
  const auto says_both =
      HasSubstr("This holds for the level without bell, and with guards who also look between ticks (--continuous).");
  for (std::vector<std::string> command :
       {std::vector<std::string>{"solve"}, {"sample"}, {"analyze"}, {"report", "-o", page}}) {
    command.insert(command.end(), {level, "--without", "bell", "--continuous"});
    EXPECT_THAT(run_skulk(command).out, says_both) << command[0];
  }
  EXPECT_THAT(read_file(page), says_both);
  const auto json =
      nlohmann::json::parse(run_skulk({"solve", level, "--without", "all", "--continuous", "--json"}).out);
  EXPECT_EQ(json["status"], "impossible");
  EXPECT_EQ(json["without"], nlohmann::json::array({"bell"}));
  EXPECT_EQ(json["continuous"], true);
}

}  // namespace
}  // namespace skulk::test

// The player's moves, in words, JSON, pictures and the page.

#include <fmt/core.h>

#include "report/page.hpp"
#include "skulk/level/storeys.hpp"
#include "skulk/report/draw.hpp"
#include "skulk/report/findings.hpp"
#include "skulk/report/json.hpp"
#include "skulk/report/simulation.hpp"
#include "skulk/report/words.hpp"
#include "support/program.hpp"

namespace skulk::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// A sentry with a card faces east, past a low wall. A camera looks across the way to the goal.
nlohmann::json yard() {
  return nlohmann::json::parse(room_json(R"("time_limit": 10, "grace": 2,
      "player": {"start": [1, 5], "crouch": {"speed": 1.5}, "run": {"speed": 6, "heard": 2}, "takedown": {"bodies": true}},
      "walls": [{"rect": [12, 3, 12.3, 4.6], "blocks": "low"}, {"rect": [8, 4, 9, 6], "blocks": "standing"}],
      "cover": [{"rect": [12.5, 5.6, 13.5, 6.6], "crouch": true}], "loud": [{"rect": [5, 4, 6, 6], "heard": 3}],
      "distractions": [{"id": "stone", "throw": 10, "delay": 0.5, "noise": {"range": 2}}, {"id": "whistle", "noise": {"range": 1}}],
      "keys": [{"id": "card", "carried_by": "sentry", "radius": 1.2}],
      "guards": [{"id": "sentry", "at": [11, 5], "fov": 90, "range": 6, "crouch_range": 3}],
      "cameras": [{"id": "eye", "at": [16, 10], "facing": 270, "sweep": 0, "fov": 30, "range": 6}])"));
}

const Route kAcrossTheYard{{0, {1, 5}},
                           {5, {4, 5}, {"whistle"}},
                           {.tick = 15, .at = {7, 5}, .use = {"stone"}, .aim = Vec2{4, 8}},
                           {.tick = 35, .at = {10, 5}, .takedown = "sentry"},
                           {50, {10, 5}, {"card"}},
                           {80, {19, 5}}};

World yard_after(const std::string& patch = "[]") {
  return World(parse_level(yard().patch(nlohmann::json::parse(patch)).dump(), "level.json"));
}

std::string patch_to(const char* path, const char* value) {
  return fmt::format(R"([{{"op": "add", "path": "{}", "value": {}}}])", path, value);
}

int times_in(const std::string& text, const std::string& part) {
  int count = 0;
  for (std::size_t at = 0; (at = text.find(part, at + 1)) != std::string::npos;) ++count;
  return count;
}

TEST(MovesInWords, ARouteTellsOfEachMove) {
  const World world = yard_after();
  ASSERT_FALSE(verify(world, kAcrossTheYard));
  EXPECT_EQ(narrate(world.level(), kAcrossTheYard), R"(    at 0 s run to (4, 5)
  at 0.5 s use the whistle at (4, 5)
  at 0.5 s walk to (7, 5)
  at 1.5 s throw the stone at (4, 8)
  at 1.5 s crouch to (10, 5)
  at 3.5 s take down sentry, which takes 1 s
  at 4.5 s wait 0.5 s at (10, 5)
    at 5 s take the card from sentry
    at 5 s walk to (19, 5)
  at 6.6 s be glimpsed for 0.9 s, first by eye; the meter reaches 45%
    at 8 s reach the goal
)");
  EXPECT_THAT(summarise(world.level(), {kAcrossTheYard}),
              AllOf(HasSubstr("1 of 1 throw stone"), HasSubstr("1 of 1 take down sentry"), Not(HasSubstr("eye"))));
}

TEST(MovesInWords, ALegBelowItsGaitsSpeedSaysHowFastItIs) {
  EXPECT_THAT(narrate(yard_after().level(), {{0, {1, 1}}, {10, {5, 1}}, {20, {7, 1}}, {30, {7.5, 1}}}),
              AllOf(HasSubstr("run to (5, 1) at 4 m/s"), HasSubstr("walk to (7, 1) at 2 m/s"),
                    HasSubstr("crouch to (7.5, 1) at 0.5 m/s")));
}

TEST(MovesInWords, APocketThatTakesTimeIsToldWhenItBegins) {
  EXPECT_THAT(
      narrate(yard_after(patch_to("/keys/0/hold", "0.5")).level(), kAcrossTheYard),
      AllOf(HasSubstr("at 4.5 s take the card from sentry, which takes 0.5 s; keep within "), Not(HasSubstr("wait"))));
}

TEST(MovesInWords, AnAlarmIsSteppedOverByTheStrideThatIsTaken) {
  const World world(room(R"("player": {"start": [1, 5], "run": {"speed": 6}},
      "guards": [{"id": "g", "at": [10, 9], "range": 0.1}],
      "alarms": [{"id": "wire", "at": [4.3, 5.15], "radius": 0.2, "noise": {"range": 20}}])"));
  EXPECT_THAT(caveats_of(world, {{0, {1, 5}}, {30, {19, 5}}}).warnings,
              ElementsAre(HasSubstr("narrower than a running stride of 0.6 m")));
  EXPECT_THAT(caveats_of(world, {{0, {1, 5}}, {1, {1.15, 5}}, {61, {19.15, 5}}}).warnings, IsEmpty())
      << "a walker only cuts its edge";
}

TEST(MovesInWords, AnUndecidedLevelSaysWhatMayHaveKeptItSo) {
  const Level level = yard_after().level();
  Solution solution;
  EXPECT_THAT(solution_json(level, solution, {}, nullptr), Not(HasSubstr("open_lure")));
  solution.open_lure = {GuardId{0}, DistractionId{0}};
  EXPECT_THAT(assurance(level, solution), AllOf(HasSubstr("every aim of the stone"), HasSubstr("holds of sentry")));
  EXPECT_EQ(nlohmann::json::parse(solution_json(level, solution, {}, nullptr))["open_lure"].dump(),
            R"({"distraction":"stone","guard":"sentry"})");
  solution.open_lure->distraction = DistractionId{1};
  solution.close_call = {0.1, {3, 3}};
  EXPECT_THAT(assurance(level, solution), AllOf(HasSubstr("near (3, 3). What"), HasSubstr("place for the whistle")));
}

TEST(MovesInADiff, EveryEditIsTold) {
  const std::vector<std::array<const char*, 3>> edits{
      {"/grace", "3", "The level: grace was 2 s, and is now 3 s."},
      {"/player/crouch/speed", "1.6", "The player's crouch: speed was 1.5 m/s, and is now 1.6 m/s."},
      {"/player/run/speed", "7", "The player's run: speed was 6 m/s, and is now 7 m/s."},
      {"/player/run/heard", "1", "heard was 2 m, and is now 1 m."},
      {"/player/takedown/reach", "2", "reach was 1.2 m, and is now 2 m."},
      {"/player/takedown/seconds", "0.5", "seconds was 1, and is now 0.5."},
      {"/player/takedown/uses", "1", "uses was endless, and is now 1."},
      {"/player/takedown/bodies", "false", "bodies was true, and is now false."},
      {"/player", R"({"start": [1, 5]})", "The player's run is gone."},
      {"/guards/0/crouch_range", "2", "The guard sentry: crouch_range was 3 m, and is now 2 m."},
      {"/guards/0/immune", "true", "immune was false, and is now true."},
      {"/cameras/0/crouch_range", "2", "The camera eye: crouch_range was none, and is now 2 m."},
      {"/walls/0/blocks", R"("both")", "blocks was low, and is now both."},
      {"/walls/-", R"({"rect": [1, 1, 2, 2], "blocks": "standing"})", "(1, 1) to (2, 2) is new."},
      {"/cover/0/crouch", "false", "crouch was true, and is now false."},
      {"/loud/0/heard", "4", "The loud floor at the rect from (5, 4) to (6, 6): heard was 3 m, and is now 4 m."},
      {"/distractions/0/throw", "8", "The distraction stone: throw was 10 m, and is now 8 m."},
      {"/distractions/0/at", "[7, 5]", "area was wherever the player is, and is now 0.5 m round (7, 5)."},
      {"/distractions/1/noise/at", "[2, 2]", "within 1 m of the player, with"},
      {"/keys/0/radius", "2", "area was 1.2 m round sentry, who carries it, and is now 2 m round"}};
  const World before = yard_after();
  const auto changes = [&](const std::string& patch) {
    const World after = yard_after(patch);
    std::vector<std::string> words;
    for (const Finding& change :
         changes_between(before, solved_by(before, kAcrossTheYard), after, solved_by(after, kAcrossTheYard)))
      words.push_back(change.words);
    return words;
  };
  for (const auto& [path, value, words] : edits)
    EXPECT_THAT(changes(patch_to(path, value)), ::testing::Contains(HasSubstr(words))) << path;
  EXPECT_THAT(changes(patch_to("/player/start", "[1, 6]")), Not(::testing::Contains(HasSubstr("stone"))))
      << "what is carried has no place to move from";
}

TEST(MovesInPictures, ShowsEachMoveAndExplainsIt) {
  const World world = yard_after();
  const std::string svg = draw_svg(world, kAcrossTheYard, 10);
  for (const char* words : {"loud floor", "seen unless crouching", "cover if crouching", "crawlway", "low wall",
                            "earshot of a noise", "earshot of steps", "carried key", "glimpsed", "crouching", "walking",
                            "running", "throw", "takedown", "stone thrown at 1.5 s", "whistle used at 0.5 s",
                            "sentry taken down at 3.5 s", "card taken at 5 s", "meter 45% at 7.4 s"}) {
    EXPECT_THAT(svg, HasSubstr(fmt::format(">{}</text>", words)));
  }
  EXPECT_THAT(svg, AllOf(Not(HasSubstr(">body<")), Not(HasSubstr("blocks movement")), HasSubstr("is full after 2 s")));
  EXPECT_THAT(svg, AllOf(HasSubstr(R"(stroke="#0072b2" stroke-width="3.2" stroke-dasharray="0.1 6")"),
                         HasSubstr(R"(stroke="#0072b2" stroke-width="6")")))
      << "paces differ in more than colour";
  EXPECT_THAT(draw_svg(world, {}, 0), Not(::testing::ContainsRegex("stone|whistle|earshot|running|takedown|meter")))
      << "what is carried has no place";
  EXPECT_THAT(draw_svg(World(room()), {{0, {1, 5}}, {60, {19, 5}}}, 0),
              AllOf(HasSubstr(">route<"), Not(::testing::ContainsRegex("walking|crouch|pattern"))));
}

TEST(MovesInPictures, AGuardWhoIsDownLeavesABodyAndNoTrail) {
  const World world = yard_after();
  EXPECT_THAT(draw_svg(world, kAcrossTheYard, 35), AllOf(HasSubstr(">guard<"), Not(HasSubstr(">body<"))));
  EXPECT_THAT(draw_svg(world, kAcrossTheYard, 36), AllOf(HasSubstr(">body<"), HasSubstr(">carried key<"),
                                                         Not(HasSubstr(">guard<")), Not(HasSubstr(">distracted<"))));
  EXPECT_THAT(draw_svg(world, kAcrossTheYard, 51), Not(HasSubstr(">carried key<")));
  EXPECT_THAT(draw_svg(yard_after(patch_to("/player/takedown/bodies", "false")), kAcrossTheYard, 36),
              Not(HasSubstr(">body<")));
}

TEST(MovesInPictures, ARouteThatBreaksTheRulesOfMovesIsStillDrawn) {
  const World world = yard_after();
  for (const Keyframe& wrong :
       {Keyframe{.tick = 1, .at = {1, 5}, .use = {"stone"}},
        Keyframe{.tick = 1, .at = {1, 5}, .use = {"stone", "nothing"}, .aim = Vec2{1e5, -1e5}},
        Keyframe{.tick = 1, .at = {1, 5}, .takedown = "nobody"}, Keyframe{.tick = 1, .at = {1, 5}, .takedown = "eye"},
        Keyframe{.tick = 100'000, .at = {1, 5}, .takedown = "sentry"}, Keyframe{1, {1e5, 5}}}) {
    EXPECT_THAT(draw_svg(world, {{0, {1, 5}}, wrong}, 5), HasSubstr("breaks a rule"));
  }
}

TEST(MovesInPictures, StepsAreHeardOnTheirOwnStoreyHoweverFarTheyCarry) {
  const World world(
      room(R"("storeys": ["ground", "attic"], "player": {"start": [1, 5], "run": {"speed": 6, "heard": 90}},
      "floor": [{"rect": [0, 0, 20, 10]}, {"rect": [0, 0, 20, 10], "storey": "attic"}])"));
  const std::string svg = draw_svg(world, {{0, {1, 5}}, {30, {19, 5}}}, 0);
  const std::string paint = R"(fill="#0072b2" fill-opacity="0.05")";
  EXPECT_EQ(times_in(svg, paint), 2) << "one is in the legend";
  EXPECT_LT(svg.find(paint), svg.find(">ground<"));
}

/// With no names and no layer in the way.
class YardPage : public Page {
 public:
  explicit YardPage(const std::string& file) : Page(file) {
    click("input[value=names]");
    click("input[value=none]");
  }
};

TEST(MovesOnThePage, TheReplayShowsEachMoveInItsTime) {
  const Folder folder;
  const World world = yard_after();
  YardPage page(folder.write("report.html", report_html(world, solved_by(world, kAcrossTheYard))));
  for (const char* words : {"seen unless crouching", "low wall", "crawlway", "loud floor", "crouching", "walking",
                            "running", "throw", "takedown", "body", "carried key", "glimpsed", "earshot of steps"})
    EXPECT_THAT(page.text("symbols"), HasSubstr(words));

  page.go_to(3);
  EXPECT_EQ(page.text("status"), "The player is running. Steps carry 2 m.");
  EXPECT_TRUE(!page.is_floor({2.8, 3.3}) && page.is_floor({2.8, 2.7})) << "the earshot of running";
  EXPECT_TRUE(!page.is_floor({13.4, 5.4}) && page.colours_near({13.4, 5.4}) == 1) << "the near zone";
  EXPECT_GT(page.colours_near({14.3, 6.6}), 1) << "the far zone";
  EXPECT_GT(page.colours_near({13, 4}), 1) << "behind the low wall";
  EXPECT_FALSE(page.is_floor({10.6, 5.7})) << "the card";
  page.go_to(10);
  EXPECT_THAT(page.text("status"), HasSubstr("The player is walking. Steps carry 3 m."));
  page.go_to(17);
  EXPECT_THAT(page.text("status"), AllOf(HasSubstr("stone is in the air"), HasSubstr("is crouching")));
  EXPECT_TRUE(page.is_floor({3, 8.5}));
  page.go_to(20);
  EXPECT_THAT(page.text("status"), HasSubstr("stone landed at 2.0 s"));
  EXPECT_FALSE(page.is_floor({3, 8.5})) << "its earshot";
  page.go_to(40);
  EXPECT_THAT(page.text("status"), AllOf(HasSubstr("sentry was taken down at 3.5 s"), Not(HasSubstr("crouching"))));
  EXPECT_TRUE(page.is_floor({13.4, 5.4})) << "the cone has gone";
  EXPECT_FALSE(page.is_floor({10.6, 5.7})) << "the card is on the body";
  page.go_to(52);
  EXPECT_TRUE(page.is_floor({10.6, 5.7}));
  EXPECT_FALSE(page.is_floor({11, 5.12})) << "the body";

  EXPECT_EQ(page.text("reading"), "0.0 of 2.0 s");
  page.click("#trace", 0.74);
  EXPECT_EQ(page.text("reading"), "0.9 of 2.0 s");
  EXPECT_EQ(page.evaluate("gauge.value / gauge.max"), 0.45);
  EXPECT_THAT(page.text("status"), HasSubstr("is glimpsed"));
  const auto trace_is_red = [&](double share) {
    return page
        .evaluate(fmt::format("{{ const [r, g] = trace.getContext('2d').getImageData({} * trace.width, "
                              "0.8 * trace.height, 1, 1).data; r > g + 50; }}",
                              share))
        .get<bool>();
  };
  EXPECT_TRUE(trace_is_red(0.725) && !trace_is_red(0.5));
  EXPECT_THAT(page.errors(), IsEmpty());
}

TEST(MovesOnThePage, MapsShowWhereAThrowWorksAndWhoIsWatched) {
  const Folder folder;
  const World world = yard_after();
  Analysis analysis = solved_by(world, kAcrossTheYard);
  Maps& maps = analysis.maps;
  maps.grid = {.corner = {}, .cell = 10, .columns = 2, .rows = 1};
  maps.is_floor = maps.is_safe = {true, true};
  maps.watched = maps.heat = {0, 0};
  maps.watched_standing = {0.3F, 0};
  maps.winning.resize(2);
  maps.throws = {Throw{DistractionId{0}, 15, {{7, 5}, {4, 8}}}, std::nullopt};
  analysis.moves.abilities = {{Ability::kRun, 0, 0, kAcrossTheYard}, {Ability::kThrow, 1, 1, kAcrossTheYard}};
  YardPage page(folder.write("report.html", report_html(world, analysis, {.without = {Ability::kCrouch}})));
  page.click("input[value=none]");
  EXPECT_TRUE(page.is_floor({3, 1}));
  page.click_finding("A throw works from");
  EXPECT_EQ(page.evaluate("document.querySelector('#layers :checked').value"), "throws");
  EXPECT_TRUE(!page.is_floor({3, 1}) && page.is_floor({18, 1}));
  page.point_at("#map", 0.3);
  EXPECT_THAT(page.text("tip"), HasSubstr("throw stone at (4, 8), at 1.5 s"));
  page.click("input[value=standing]");
  page.point_at("#map", 0.3);
  EXPECT_THAT(page.text("tip"), HasSubstr("% of the time"));
  EXPECT_FALSE(page.is_floor({3, 1}));
  EXPECT_THAT(page.text("replays"), AllOf(HasSubstr("Without running · 8 s"), Not(HasSubstr("Without a throw"))));
  EXPECT_THAT(page.evaluate("document.querySelector('header').innerText").get<std::string>(),
              HasSubstr("for the level without crouch"));
  EXPECT_THAT(page.errors(), IsEmpty());
}

TEST(MovesOnThePage, ASimulationShowsThemToo) {
  const Folder folder;
  const World world = yard_after();
  SimulateOptions options;
  options.route = kAcrossTheYard;
  options.records = true;
  YardPage page(folder.write("run.html", simulation_html(world, simulate(world, options), kAcrossTheYard)));
  page.go_to(74);
  EXPECT_EQ(page.text("reading"), "0.9 of 2.0 s");
  EXPECT_THAT(page.text("status"), HasSubstr("sentry was taken down"));
  EXPECT_EQ(page.evaluate("posesAt(view.replay, view.tick)[0]"), nullptr);
  EXPECT_THAT(page.errors(), IsEmpty());
}

TEST(MovesOnThePage, ReplaysThatDifferOnlyInTheirAimsHaveTheirOwnGuards) {
  const Folder folder;
  const World world(room(R"("time_limit": 10, "guards": [{"id": "g", "at": [10, 9], "facing": 90, "range": 0.5}],
      "distractions": [{"id": "stone", "throw": 20, "noise": {"range": 9, "look": 9}}])"));
  const auto aiming_at = [](Vec2 aim) { return Route{{.at = {1, 5}, .use = {"stone"}, .aim = aim}, {60, {19, 5}}}; };
  Analysis analysis = solved_by(world, aiming_at({6, 9}));
  analysis.lateness.route = aiming_at({14, 9});
  YardPage page(folder.write("report.html", report_html(world, analysis)));
  page.go_to(60);
  EXPECT_EQ(page.evaluate("posesAt(view.replay, view.tick)[0].x"), 6);
  page.choose("replays", "Most forgiving");
  page.go_to(60);
  EXPECT_EQ(page.evaluate("posesAt(view.replay, view.tick)[0].x"), 14);
  EXPECT_EQ(page.evaluate("trace.offsetHeight + element('gauge').offsetHeight"), 0) << "there is no grace";
  EXPECT_THAT(page.text("symbols"), AllOf(HasSubstr("throw"), Not(::testing::ContainsRegex("crouch|takedown|steps"))));
  EXPECT_THAT(page.errors(), IsEmpty());
}

}  // namespace
}  // namespace skulk::test

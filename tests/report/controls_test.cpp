// The page's layout and controls, on a desk and on a phone.

#include <fmt/core.h>

#include "report/page.hpp"
#include "skulk/report/findings.hpp"
#include "skulk/report/simulation.hpp"
#include "skulk/world/verify.hpp"

namespace skulk::test {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

/// A sentry stands in a door. The bell is needed, and the gong is not.
World lodge() {
  return World(room(R"("name": "The lodge", "walls": [{"rect": [12, 0, 13, 4]}, {"rect": [12, 6, 13, 10]}],
      "distractions": [{"id": "bell", "at": [4, 9], "noise": {"at": [19, 9], "range": 10, "look": 10}},
                       {"id": "gong", "at": [2, 1], "noise": {"range": 1}}],
      "guards": [{"id": "sentry", "at": [12.5, 5], "facing": 180, "range": 4, "touch": 1}])"));
}

class LodgePage : public ::testing::Test {
 protected:
  Folder folder;
  World world = lodge();
  Analysis analysis = analyze(world, {.routes = 10, .effort = 0.2});
  std::vector<Finding> findings = findings_of(world.level(), analysis, caveats_of(world, analysis.fastest));
  Page page{folder.write("report.html", report_html(world, analysis))};

  void TearDown() override { EXPECT_THAT(page.errors(), IsEmpty()); }

  void expect_controls_in_sight() {
    for (const char* part : {"#zoom-out", "#fit", "#follow", "#play", "#scrub", "#speed"})
      EXPECT_TRUE(page.is_in_sight(part)) << part;
  }

  void expect_first_screen() {
    for (const char* part : {"header", "#lead li:nth-child(3)", "#map"}) EXPECT_TRUE(page.is_in_sight(part)) << part;
    EXPECT_EQ(page.evaluate("document.documentElement.scrollWidth"),
              page.evaluate("document.documentElement.clientWidth"));
  }
};

TEST_F(LodgePage, TheVerdictTheThreeWeightiestFindingsAndTheMapFillTheFirstScreen) {
  std::stable_sort(findings.begin() + 1, findings.end(), [](auto& a, auto& b) { return a.weight > b.weight; });
  const std::string lead = page.text("lead");
  EXPECT_EQ(page.evaluate("element('lead').querySelectorAll('li').length"), 3);
  EXPECT_LT(lead.find(findings[1].words), lead.find(findings[2].words));
  EXPECT_LT(lead.find(findings[2].words), lead.find(findings[3].words));
  EXPECT_THAT(lead, HasSubstr(findings[3].words));

  page.set_screen(1280, 720);
  expect_first_screen();
  expect_controls_in_sight();
  EXPECT_GT(page.box_of("#map").size().y, 400);
  page.point_at("footer");
  EXPECT_TRUE(page.is_in_sight("#map")) << "it stays while the findings scroll";

  page.set_screen(390, 750, true);
  page.point_at("header");
  expect_first_screen();
  EXPECT_LT(page.box_of("#map").low.y - page.box_of("#lead").high.y, 12) << "nothing comes between";
  page.point_at("#play");
  expect_controls_in_sight();
  EXPECT_GT(page.box_of("#scrub").size().x, 350);
  EXPECT_GE(page.box_of("#zoom-in").size().y, 36);
  page.click_finding("Using bell still wins");
  page.settle();
  EXPECT_TRUE(page.is_in_sight("#map") && page.is_in_sight("#caption")) << "a finding further down scrolls to the map";
  EXPECT_THAT(page.text("caption"), StartsWith("Using bell still wins"));
}

TEST_F(LodgePage, AClickOnAFindingShowsItsPlaceAndMoment) {
  page.click("input[value=names]");
  int moments = 0;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const Finding& finding = findings[i];
    if (!finding.at) continue;
    SCOPED_TRACE(finding.words);
    page.click(fmt::format("#findings [data-cue='{}']", i));
    EXPECT_THAT(page.colours_in(*finding.at, 44), Contains(page.swatch("place of the finding")));
    if (!finding.tick) continue;
    ++moments;
    EXPECT_THAT(page.text("clock"), StartsWith(fmt::format("{:.1f} /", *finding.tick / 10.0)));
    if (!finding.route.empty()) {
      EXPECT_EQ(page.colour_at(position_at(finding.route, *finding.tick)), page.swatch("player"));
    }
  }
  EXPECT_GE(moments, 3);

  page.click_finding("that it alone stops");
  EXPECT_THAT(page.text("status"), StartsWith("The player is caught by sentry at "));
  const std::string caught = page.text("clock");
  page.choose("speed", "16");
  page.click("#play");
  page.wait_until("nextFrame === null");
  EXPECT_EQ(page.text("clock"), caught) << "its route plays, as far as that";
  page.press("Escape", 27);
  EXPECT_THAT(page.text("symbols"), Not(HasSubstr("place of the finding")));
}

TEST_F(LodgePage, SpacePlaysAfterAClickAndPressesWhatTabHasReached) {
  const auto expect_space_to_play = [&] {
    const std::string all_else = "hashOf({...view, tick: 1}) + theme";
    const nlohmann::json before = page.evaluate(all_else);
    page.type(' ');
    EXPECT_EQ(page.text("play"), "Pause");
    page.type(' ');
    EXPECT_EQ(page.text("play"), "Play");
    EXPECT_EQ(page.evaluate(all_else), before);
  };
  page.choose("speed", "¼");
  page.click_finding("Using bell still wins");
  expect_space_to_play();
  for (const char* control : {"input[value=cones] + span", "#minds button", "#theme", "#zoom-in"}) {
    SCOPED_TRACE(control);
    page.click(control);
    expect_space_to_play();
  }
  EXPECT_GT(page.evaluate("view.zoom"), 1);
  page.press("Tab", 9);
  page.type(' ');
  EXPECT_EQ(page.evaluate("document.activeElement.id"), "fit");
  EXPECT_EQ(page.evaluate("view.zoom"), 1);
  EXPECT_EQ(page.text("play"), "Play");
}

TEST_F(LodgePage, AFindingAboutAMapShowsThatMapUntilAnotherIsChosen) {
  // The report says how much of the floor is on a winning route only if much of it is not.
  for (std::size_t cell = 0; cell < analysis.maps.winning.size() / 2; ++cell) analysis.maps.winning[cell] = {};
  page.open(folder.write("half.html", report_html(world, analysis)));
  const auto map = [&] { return page.evaluate("document.querySelector('#layers :checked').value"); };
  for (const auto& [words, name] : {std::pair{"of the floor is watched", "watched"},
                                    {"a choke point", "heat"},
                                    {"on some winning route", "winning"},
                                    {"bell is needed", "wave"}}) {
    page.click_finding(words);
    EXPECT_EQ(map(), name) << words;
  }
  page.click("input[value=safe]");
  page.click_finding("Using bell still wins");
  EXPECT_EQ(map(), "safe") << "the reader's own choice stays";
}

TEST(FindingsOnThePage, OneAboutSeveralGuardsRingsThemAllAndHasTheRouteOfEach) {
  const Folder folder;
  const World world(room(R"("guards": [{"id": "ann", "at": [6, 9], "facing": 270, "range": 3},
                                       {"id": "ann 2", "at": [14, 1], "facing": 90, "range": 3}])"));
  Analysis analysis = solved_by(world, {{0, {1, 5}}, {60, {19, 5}}});
  for (const auto& [guard, at] : {std::pair{0U, Vec2{6, 7}}, {1U, {14, 3}}}) {
    const Route route{{0, {1, 5}}, {50, {at.x, 5}}, {60, at}};
    const Tick caught = verify(world, route).value().tick;
    analysis.guards[guard] = {GuardFinding::Kind::kMatters, route, 1,
                              Encounter{.guard = GuardId{guard}, .tick = caught, .at = position_at(route, caught)}};
  }
  Page page(folder.write("report.html", report_html(world, analysis)));
  page.click_finding("ann and ann 2 matter");
  const std::string ring = page.swatch("place of the finding");
  EXPECT_THAT(page.colours_in({6, 9}, 30), Contains(ring));
  EXPECT_THAT(page.colours_in({14, 1}, 30), Contains(ring));
  page.click("#findings .parts button:last-child");
  EXPECT_THAT(page.text("status"), StartsWith("The player is caught by ann 2"));
  EXPECT_THAT(page.colours_in({6, 9}, 30), Not(Contains(ring)));
  page.click("#findings .parts button");
  EXPECT_THAT(page.text("status"), StartsWith("The player is caught by ann at"));
  EXPECT_THAT(page.errors(), IsEmpty());
}

TEST(FindingsOnThePage, AShortClockBlamesNoGuardAndAMomentWithNoReplayShowsOnlyItsPlace) {
  const Folder folder;
  const World world(room(R"("walls": [{"rect": [12, 0, 13, 4]}, {"rect": [12, 6, 13, 10]}],
      "guards": [{"id": "sentry", "at": [12.5, 5], "facing": 180, "range": 4, "touch": 1}])"));
  Analysis analysis = analyze(world, {.routes = 10, .effort = 0.2});
  // The sentry looks at this in every replay.
  const Vec2 in_cone{10, 5};
  analysis.explanation.value().furthest = Foothold{150, in_cone, {}};
  Page page(folder.write("guard.html", report_html(world, analysis)));
  EXPECT_THAT(page.names(), Contains("kept out by sentry"));
  page.click_finding("can get as far as");
  EXPECT_THAT(page.colours_in(in_cone, 44), Contains(page.swatch("place of the finding")));
  EXPECT_TRUE(page.is_floor(in_cone));
  EXPECT_THAT(page.text("status"), HasSubstr("only its place"));
  page.press("Escape", 27);
  EXPECT_EQ(page.colour_at(in_cone), page.swatch("seen"));
  EXPECT_THAT(page.text("legend"), HasSubstr("kept out"));

  analysis.explanation.value().furthest = Foothold{150, {5, 2}, {}};
  page.open(folder.write("reached.html", report_html(world, analysis)));
  page.click_finding("can get as far as");
  EXPECT_THAT(page.text("clock"), StartsWith("15.0 /")) << "the wave is there then";
  EXPECT_EQ(page.colour_at({5, 2}), page.swatch("can be here"));

  analysis.explanation.value().cause = Cause::kClock;
  analysis.explanation.value().late_arrival = 400;
  page.open(folder.write("clock.html", report_html(world, analysis)));
  EXPECT_THAT(page.names(), Not(Contains(HasSubstr("kept out"))));
  EXPECT_THAT(page.text("legend"), Not(HasSubstr("kept out")));
  page.point_at(page.pixel_of({8.8, 5}));
  EXPECT_THAT(page.text("tip"), HasSubstr("not reached now"));
  EXPECT_THAT(page.errors(), IsEmpty());
}

TEST_F(LodgePage, BackAndReloadBringBackTheControlsAndTheMapTogether) {
  page.choose("replays", "Fastest");
  page.click("input[value=safe]");
  page.click("input[value=cones]");
  page.choose("speed", "4");
  page.click("#zoom-in");
  page.go_to(42);
  const auto all_shown = [&] {
    page.settle();
    return page.evaluate(
        R"([[...document.querySelectorAll("input, select")].map((one) => one.checked + one.value).join(),
        element("clock").value, element("legend").innerText,
        new Uint32Array(pen.getImageData(0, 0, canvas.width, canvas.height).data.buffer).reduce((a, b) => (31 * a + b) >>> 0)])");
  };
  const nlohmann::json before = all_shown();
  EXPECT_EQ(page.colour_at({8, 8}), page.swatch("no guard ever looks here"));

  page.click_finding("that it alone stops");
  page.click("input[value=watched]");
  EXPECT_NE(all_shown(), before);
  page.go_back("view.cue === null");
  EXPECT_EQ(all_shown(), before) << "back from a finding";
  page.open(folder.write("other.html", "<!DOCTYPE html><title>Other</title>"));
  page.go_back("document.title !== 'Other'");
  EXPECT_EQ(all_shown(), before) << "back from another page";
  page.reload();
  EXPECT_EQ(all_shown(), before);

  page.open(folder.path("other.html"));
  page.open(folder.path("report.html") +
            "#replay=99&tick=1e9&map=x&zoom=-4&x=NaN&guard=0.5&finding=-1&storey=7&speed=0");
  EXPECT_EQ(page.text("clock"), "30.0 / 30.0 s");
  EXPECT_THAT(page.chosen("replays"), StartsWith("Strategy 1"));
}

TEST_F(LodgePage, AnotherReplayBeginsAtItsStartAndTheTipKeepsUp) {
  page.go_to(50);
  page.choose("replays", "Fastest");
  EXPECT_EQ(page.text("clock"), "0.0 / 30.0 s");
  page.point_at(page.pixel_of({1, 5.7}));
  EXPECT_THAT(page.text("tip"), AllOf(StartsWith("(1.0, 5.7)"), HasSubstr("not reached now")));
  for (int tick = 0; tick < 6; ++tick) page.type('.');
  EXPECT_THAT(page.text("tip"), HasSubstr("can be here now")) << "time has passed under it";
  page.type('+');
  EXPECT_THAT(page.text("tip"), Not(StartsWith("(1.0, 5.7)"))) << "the map has moved under it";
  page.point_at("header");
  EXPECT_EQ(page.evaluate("element('tip').hidden"), true);
}

TEST_F(LodgePage, TheThemeIsTheSystemsUntilTheReaderChoosesOne) {
  const auto is_dark = [&] {
    const nlohmann::json style = page.evaluate(R"(["backgroundColor", "color"].map((part) =>
        Number(getComputedStyle(document.body)[part].match(/\d+/)[0])))");
    EXPECT_GT(std::abs(style[0].get<int>() - style[1].get<int>()), 180) << "the words must stand out";
    EXPECT_EQ(page.is_floor({15, 1}), style[0] > 128) << "the map goes with the page";
    return style[0] < 128;
  };
  page.click("input[value=none]");
  EXPECT_FALSE(is_dark());
  page.prefer_dark(true);
  EXPECT_TRUE(is_dark());
  page.click("#theme");
  EXPECT_FALSE(is_dark());
  page.reload();
  EXPECT_EQ(page.evaluate("theme"), "light");
}

/// 40 guards stand in four rows on a plain 200 m wide, and the player walks along the middle.
std::string plain_page(const Folder& folder) {
  std::string guards;
  for (int i = 0; i < 40; ++i)
    guards += fmt::format(R"({}{{"id": "g{}", "at": [{}, {}], "range": 3}})", i == 0 ? "" : ",", i, 10 + i % 10 * 20,
                          15 + i / 10 * 30);
  const World world(room(fmt::format(R"("floor": [{{"rect": [0, 0, 200, 120]}}], "time_limit": 80,
      "player": {{"start": [1, 60]}}, "goal": {{"at": [199, 60]}}, "guards": [{}])",
                                     guards)));
  return folder.write("plain.html", report_html(world, solved_by(world, {{0, {1, 60}}, {700, {199, 60}}})));
}

Vec2 middle_of(const Box& box) { return lerp(box.low, box.high, 0.5); }

TEST(LargeMap, NamesItsGuardsListsThemAllAndFollows) {
  const Folder folder;
  Page page(plain_page(folder));
  EXPECT_THAT(page.names(), AllOf(Contains("g0"), Contains("g39")));
  EXPECT_THAT(page.text("findings"), HasSubstr("g11 and 28 more"));
  page.click("#findings summary");
  EXPECT_THAT(page.evaluate("document.querySelector('#findings details').innerText").get<std::string>(),
              AllOf(HasSubstr("g12 · g13"), HasSubstr("g39")));

  const auto is_in_middle = [&](Vec2 at) { return distance(page.pixel_of(at), middle_of(page.box_of("#map"))) < 2; };
  page.click("#follow");
  for (const Tick tick : {100, 600}) {
    page.go_to(tick);
    EXPECT_TRUE(is_in_middle({1 + 198.0 * tick / 700, 60})) << tick;
  }
  EXPECT_THAT(page.names(), Not(Contains("g0")));
  const Vec2 middle = middle_of(page.box_of("#map"));
  const Vec2 was = page.pixel_of({170, 60});
  page.drag(middle, middle + Vec2{80, 40});
  EXPECT_LT(distance(page.pixel_of({170, 60}), was + Vec2{80, 40}), 2);
  EXPECT_EQ(page.evaluate("element('follow').ariaPressed"), "false");

  page.click("#fit");
  page.click("#minds button:last-of-type");
  EXPECT_TRUE(is_in_middle({190, 105}));
  EXPECT_THAT(page.colours_in({190, 105}, 30), Contains(page.swatch("chosen guard")));
  EXPECT_THAT(page.names(), Contains("g39"));
  EXPECT_THAT(page.errors(), IsEmpty());
}

TEST(LargeMap, ZoomsByButtonsKeysAndAPinch) {
  const Folder folder;
  Page page(plain_page(folder));
  double fitted = page.pixels_per_metre();
  const auto zoom = [&] { return page.pixels_per_metre() / fitted; };
  page.click("#zoom-in");
  page.type('+');
  EXPECT_NEAR(zoom(), 2.25, 0.01);
  page.click("#zoom-out");
  EXPECT_NEAR(zoom(), 1.5, 0.01);
  page.click("#map");
  const Vec2 was = page.pixel_of({100, 60});
  page.press("ArrowRight", 39);
  EXPECT_LT(page.pixel_of({100, 60}).x, was.x - 30);
  page.type('0');
  page.type('-');
  EXPECT_NEAR(zoom(), 1, 0.01);

  page.set_screen(390, 750, true);
  page.point_at("#map");
  fitted = page.pixels_per_metre();
  const Vec2 between = page.pixel_of({130, 45});
  const Vec2 apart{14, 14};
  page.touch({{between - apart, between - apart * 3}, {between + apart, between + apart * 3}});
  EXPECT_NEAR(zoom(), 3, 0.1);
  EXPECT_LT(distance(page.pixel_of({130, 45}), between), 4) << "what is between the fingers stays there";
  EXPECT_EQ(page.evaluate("visualViewport.scale"), 1);
  page.touch({{between, between + Vec2{-60, -50}}});
  EXPECT_LT(distance(page.pixel_of({130, 45}), between + Vec2{-60, -50}), 4);
  page.click("#fit");
  const double top = page.box_of("#map").low.y;
  page.touch({{between, between - Vec2{0, 100}}});
  page.wait_until(fmt::format("canvas.getBoundingClientRect().top < {}", top - 20));
  EXPECT_NEAR(zoom(), 1, 0.01) << "one finger scrolls the page past a map that fits";
  EXPECT_THAT(page.errors(), IsEmpty());
}

std::string offices_page(const Folder& folder, const Route& route, Tick ticks) {
  const World world(room(R"("walls": [{"rect": [10, 0, 10.4, 4]}, {"rect": [10, 6, 10.4, 10]}],
      "rooms": [{"id": "administration", "rect": [0, 0, 10, 10]}, {"id": "telecommunications", "rect": [10, 0, 20, 10]}],
      "guards": [{"id": "ann", "at": [18, 9], "facing": 90, "range": 0.5, "tree": "sentry"},
                 {"id": "bob", "at": [3, 1], "range": 0.5, "speed": 0.2, "patrol": [[3, 1], [8, 1]]},
                 {"id": "cy", "at": [4, 7], "facing": 270, "range": 3, "fov": 20}])"));
  return folder.write("run.html", simulation_html(world, simulate(world, {route, ticks, true}), route));
}

TEST(SimulationPage, ThePlayerGoesWhenTheRouteEndsAndPlayStopsAtTheEnd) {
  const Folder folder;
  Page page(offices_page(folder, {{0, {1, 5}}, {20, {7, 5}}}, 40));
  page.go_to(20);
  EXPECT_EQ(page.colours_in({7, 5}, 8), std::vector{page.swatch("player")});
  page.go_to(21);
  EXPECT_THAT(page.colours_in({7.1, 5.1}, 2), Not(Contains(page.swatch("player"))));
  EXPECT_THAT(page.text("status"), HasSubstr("route ended at 2 s"));
  page.click_finding("cy saw the player");
  EXPECT_THAT(page.colours_in({4, 5}, 60), Contains(page.swatch("place of the finding")));

  page.open(folder.write("other.html", ""));
  page.open(offices_page(folder, {{0, {1, 5}}, {200, {19, 5}}}, 40));
  page.choose("speed", "16");
  page.click("#play");
  page.wait_until("nextFrame === null");
  EXPECT_EQ(page.text("clock"), "4.0 / 4.0 s") << "the route is longer than the run";
  EXPECT_THAT(page.text("lead"),
              AllOf(HasSubstr("cut off: it lasts 20 s, and the run only 4 s"), Not(HasSubstr("never seen"))));
  EXPECT_THAT(page.errors(), IsEmpty());
}

TEST(SimulationPage, SaysWhatAGuardWithARoutineIsAnswering) {
  const Folder folder;
  const World world(
      room(R"("distractions": [{"id": "bell", "at": [1, 5], "noise": {"at": [15, 9], "range": 4, "look": 1}}],
      "routines": {"check": [{"move": [15, 1]}, {"move": [18, 1], "next": "stop"}]},
      "guards": [{"id": "ann", "at": [18, 9], "range": 1}, {"id": "bob", "at": [18, 1], "range": 1, "on": {"bell": "check"}},
                 {"id": "cy", "at": [8, 1], "range": 1}])"));
  const Route route{{0, {1, 5}}, {10, {1, 5}, {"bell"}}};
  Page page(folder.write("run.html", simulation_html(world, simulate(world, {route, 120, true}), route)));
  const auto doing_at = [&](Tick tick) {
    page.go_to(tick);
    return page.evaluate("[...document.querySelectorAll('.mind > span')].map((one) => one.innerText).join()");
  };
  EXPECT_EQ(doing_at(10), "routine,routine,routine");
  EXPECT_EQ(doing_at(11), "answering bell,answering bell,routine");
  EXPECT_EQ(doing_at(55), "answering bell,answering bell,routine");
  EXPECT_EQ(doing_at(120), "routine,routine,routine");
  EXPECT_THAT(page.errors(), IsEmpty());
}

TEST(SimulationPage, ARoomsNameStepsAsideForAGuardAndTheWaitsDifferInColour) {
  const Folder folder;
  const World world(room(R"("rooms": [{"id": "administration", "rect": [0, 0, 20, 10]}],
      "guards": [{"id": "ann", "at": [4, 5], "range": 0.5, "speed": 1, "patrol": [[16, 5], [4, 5]]}])"));
  Page page(folder.write("run.html", simulation_html(world, simulate(world, {{}, 120, true}), {})));
  for (const Tick tick : {0, 55, 60, 65}) {
    page.go_to(tick);
    const Vec2 name = page.place_of_name("administration");
    const Vec2 guard = page.pixel_of({4 + tick / 10.0, 5});
    EXPECT_TRUE(std::abs(name.y - guard.y) > 12 || std::abs(name.x - guard.x) > 55) << tick;
  }
  for (const bool is_dark : {false, true}) {
    page.prefer_dark(is_dark);
    page.wait_until(fmt::format("(theme === 'dark') === {}", is_dark));
    const std::array steps{"up to 30 s", "1 min", "2 min", "4 min", "longer"};
    for (std::size_t i = 1; i < steps.size(); ++i) {
      EXPECT_GT(page.evaluate(fmt::format("Math.hypot(...[{}].map((part, i) => part - [{}][i]))",
                                          page.swatch(steps[i - 1]), page.swatch(steps[i]))),
                50)
          << steps[i];
    }
  }
  EXPECT_THAT(page.errors(), IsEmpty());
}

TEST(SimulationPage, NamesRoomsWholeAndLetsAGuardBeChosen) {
  const Folder folder;
  Page page(offices_page(folder, {}, 100));
  EXPECT_THAT(page.names(), AllOf(Contains("administration"), Contains("telecommunications")));
  const Vec2 ann = page.pixel_of({18, 9});
  page.click(ann);
  EXPECT_EQ(page.pixel_of({18, 9}), ann) << "the key has grown, and the map has not moved";
  EXPECT_THAT(page.names(), Contains("ann: Keep the post"));
  EXPECT_THAT(page.evaluate("document.querySelector('#minds [aria-pressed=true]').innerText").get<std::string>(),
              StartsWith("ann"));
  page.click("#minds button:nth-of-type(2)");
  page.go_to(0);
  EXPECT_THAT(page.colours_in({3, 1}, 30), Contains(page.swatch("chosen guard")));
  EXPECT_THAT(page.colours_in({4.5, 1}, 8), Contains(page.swatch("its path")));
  page.click(page.pixel_of({15, 2}));
  EXPECT_THAT(page.text("symbols"), Not(HasSubstr("chosen guard")));

  page.set_screen(390, 750, true);
  EXPECT_EQ(page.evaluate(R"([...document.querySelectorAll("#coverage button")].map((name) => {
      const range = document.createRange();
      range.selectNodeContents(name);
      return range.getClientRects().length; }).join())"),
            "1,1")
      << "each name is on one line";
  EXPECT_EQ(page.evaluate("document.documentElement.scrollWidth"), 390);
  page.point_at("#map");
  page.tap(page.pixel_of({4, 7}) + Vec2{15, 0});
  page.wait_until("element('status').innerText.startsWith('cy')");
  EXPECT_THAT(page.errors(), IsEmpty());
}

}  // namespace
}  // namespace skulk::test

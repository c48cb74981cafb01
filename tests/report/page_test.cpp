#include <fmt/core.h>

#include "support/browser.hpp"
#include "support/program.hpp"

namespace skulk::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Json = nlohmann::json;

constexpr const char* kNasty = R"(</script><img src=x onerror="hacked=1"><!--<script> '&amp;\)";
constexpr const char* kFloor = "246,243,236";

/// A sentry stands in a door, and a pillar in its cone casts a shadow over (8.5, 5).
std::string page_for(const Folder& folder, const std::vector<std::string>& options = {}) {
  const std::string level = room_json(fmt::format(R"("name": {0},
      "walls": [{{"rect": [12, 0, 13, 4]}}, {{"rect": [12, 6, 13, 10]}}, {{"rect": [9.5, 4.5, 10.5, 5.5]}}],
      "distractions": [{{"id": {0}, "at": [4, 9], "noise": {{"at": [19, 9], "range": 10, "look": 10}}}}],
      "guards": [{{"id": {0}, "at": [12.5, 5], "facing": 180, "touch": 1}}])",
                                                  Json(kNasty).dump()));
  std::vector<std::string> arguments{
      "report", folder.write("level.json", level), "-o", folder.path("report.html"), "--routes", "60", "--effort",
      "0.3"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  EXPECT_EQ(run_skulk(arguments).exit, 0);
  return folder.path("report.html");
}

std::string text_of(Browser& browser, const char* id) {
  return browser.evaluate(fmt::format("document.getElementById('{}').innerText", id));
}

std::string colour_at(Browser& browser, Vec2 at) {
  return browser.evaluate(fmt::format(R"({{
      const camera = cameraOf(view);
      pen.getImageData(canvas.width / 2 + ({} - camera.x) * camera.scale, canvas.height / 2 - ({} - camera.y) * camera.scale, 1, 1)
          .data.slice(0, 3).join(); }})",
                                      at.x, at.y));
}

void wait_until(Browser& browser, const char* condition) {
  browser.evaluate(fmt::format("new Promise((done) => setInterval(() => ({}) && done(), 10))", condition));
}

TEST(ReportPage, ASimulationShowsEachGuardsNodeAndWhatItHeard) {
  const Folder folder;
  const std::string level = room_json(fmt::format(R"("time_limit": 20, "rooms": [{{"id": {0}, "rect": [0, 0, 20, 10]}}],
      "distractions": [{{"id": "bell", "at": [1, 5], "delay": 8, "noise": {{"at": [10, 1], "range": 20, "kind": "alarm"}}}}],
      "guards": [{{"id": {0}, "at": [18, 9], "tree": "sentry"}}])",
                                                  Json(kNasty).dump()));
  const std::string route = R"({"route": [{"tick": 0, "at": [1, 5], "use": ["bell"]}]})";
  ASSERT_EQ(
      run_skulk({"simulate", folder.write("level.json", level), "--route", "-", "-o", folder.path("run.html")}, route)
          .exit,
      0);
  Browser browser(folder.path("run.html"));
  browser.click("#scrub", 0.2);
  EXPECT_THAT(text_of(browser, "minds"),
              AllOf(HasSubstr(kNasty), HasSubstr("Keep the post"), ::testing::Not(HasSubstr("heard"))));
  browser.click("#scrub", 0.48);
  EXPECT_THAT(text_of(browser, "minds"), AllOf(HasSubstr("Go to the sound"), HasSubstr("heard: alarm, 43% loud")));
  EXPECT_EQ(browser.evaluate("typeof hacked"), "undefined");
  EXPECT_THAT(browser.errors(), IsEmpty());
}

TEST(ReportPage, KeepsUsersTextAsTextAndAnswersToItsControls) {
  const Folder folder;
  Browser browser(page_for(folder));
  EXPECT_EQ(browser.evaluate("document.querySelector('h1').textContent"), kNasty);
  EXPECT_THAT(text_of(browser, "findings"), HasSubstr(fmt::format("{} is needed", kNasty)));
  EXPECT_THAT(text_of(browser, "replays"), HasSubstr(fmt::format("uses {}", kNasty)));
  EXPECT_EQ(
      browser.evaluate("document.images.length + typeof hacked + performance.getEntriesByType('resource').length"),
      "0undefined0");

  EXPECT_THAT(text_of(browser, "symbols"),
              AllOf(HasSubstr("distraction"), HasSubstr("guard"), ::testing::Not(HasSubstr("camera"))));

  browser.click("input[value=names]");
  browser.click("#scrub", 0.002);
  EXPECT_THAT(text_of(browser, "clock"), HasSubstr("0.0 / 30.0 s"));
  EXPECT_EQ(colour_at(browser, {3, 2}), kFloor) << "the wave has not got here yet";
  EXPECT_NE(colour_at(browser, {11, 5.4}), kFloor) << "the cone";
  browser.click("#scrub", 0.5);
  browser.press("ArrowRight", 39);
  EXPECT_THAT(text_of(browser, "clock"), HasSubstr("15.1"));
  EXPECT_NE(colour_at(browser, {3, 2}), kFloor) << "now it has";

  browser.click("input[value=none]");
  browser.click("#scrub", 0.002);
  EXPECT_EQ(colour_at(browser, {8.5, 5.5}), kFloor) << "behind the pillar";
  browser.click("input[value=watched]");
  EXPECT_THAT(text_of(browser, "legend"), HasSubstr("80–100% of the time"));
  browser.point_at("#map", 0.55);
  EXPECT_THAT(text_of(browser, "tip"), HasSubstr("100% of the time"));
  browser.zoom_in();
  wait_until(browser, "view.zoom > 1");
  browser.click("#fit");
  EXPECT_EQ(browser.evaluate("view.zoom"), 1);

  browser.click("#replays label:last-of-type input");
  EXPECT_THAT(browser.evaluate("view.replay.title").get<std::string>(), HasSubstr("Most forgiving"));
  browser.evaluate("document.getElementById('speed').focus()");
  browser.press("End", 35);
  EXPECT_EQ(browser.evaluate("document.getElementById('speed').value"), "16");
  browser.click("#play");
  wait_until(browser, "view.tick > 0 && nextFrame === null");
  EXPECT_THAT(text_of(browser, "status"),
              AllOf(HasSubstr(fmt::format("{} fired at", kNasty)), HasSubstr("reached the goal unseen")));
  EXPECT_THAT(browser.errors(), IsEmpty());
}

TEST(ReportPage, ShowsWhoStopsTheWaveOnAnImpossibleLevel) {
  const Folder folder;
  Browser browser(page_for(folder, {"--without", "all"}));
  EXPECT_THAT(text_of(browser, "findings"),
              AllOf(HasSubstr("cannot be beaten"), HasSubstr(fmt::format("held back by {}", kNasty))));
  browser.click("#scrub", 0.9);
  EXPECT_NE(colour_at(browser, {3, 2}), kFloor);
  EXPECT_EQ(colour_at(browser, {16, 2}), kFloor);
  EXPECT_THAT(text_of(browser, "legend"), HasSubstr("kept out by a guard"));
  EXPECT_THAT(browser.errors(), IsEmpty());
}

}  // namespace
}  // namespace skulk::test

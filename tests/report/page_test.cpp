#include <fmt/core.h>

#include "report/page.hpp"
#include "support/program.hpp"

namespace skulk::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Json = nlohmann::json;

constexpr const char* kNasty = R"(</script><img src=x onerror="hacked=1"><!--<script> '&amp;\)";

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
  Page browser(folder.path("run.html"));
  browser.click("#scrub", 0.2);
  EXPECT_THAT(browser.text("minds"),
              AllOf(HasSubstr(kNasty), HasSubstr("Keep the post"), ::testing::Not(HasSubstr("heard"))));
  browser.click("#scrub", 0.48);
  EXPECT_THAT(browser.text("minds"), AllOf(HasSubstr("Go to the sound"), HasSubstr("heard: alarm, 43% loud")));
  EXPECT_EQ(browser.evaluate("typeof hacked"), "undefined");
  EXPECT_THAT(browser.errors(), IsEmpty());
}

TEST(ReportPage, KeepsUsersTextAsTextAndAnswersToItsControls) {
  const Folder folder;
  Page browser(page_for(folder));
  EXPECT_EQ(browser.evaluate("document.querySelector('h1').textContent"), kNasty);
  EXPECT_THAT(browser.text("findings"), HasSubstr(fmt::format("{} is needed", kNasty)));
  EXPECT_THAT(browser.text("replays"), HasSubstr(fmt::format("uses {}", kNasty)));
  EXPECT_EQ(
      browser.evaluate("document.images.length + typeof hacked + performance.getEntriesByType('resource').length"),
      "0undefined0");

  EXPECT_THAT(browser.text("symbols"),
              AllOf(HasSubstr("distraction"), HasSubstr("guard"), ::testing::Not(HasSubstr("camera"))));

  browser.click("input[value=names]");
  browser.click("#scrub", 0.002);
  EXPECT_THAT(browser.text("clock"), HasSubstr("0.0 / 30.0 s"));
  EXPECT_TRUE(browser.is_floor({3, 2})) << "the wave has not got here yet";
  EXPECT_FALSE(browser.is_floor({11, 5.4})) << "the cone";
  browser.click("#scrub", 0.5);
  browser.press("ArrowRight", 39);
  EXPECT_THAT(browser.text("clock"), HasSubstr("15.1"));
  EXPECT_FALSE(browser.is_floor({3, 2})) << "now it has";

  browser.click("input[value=none]");
  browser.click("#scrub", 0.002);
  EXPECT_TRUE(browser.is_floor({8.5, 5.5})) << "behind the pillar";
  browser.click("input[value=watched]");
  EXPECT_THAT(browser.text("legend"), HasSubstr("80–100% of the time"));
  browser.point_at("#map", 0.55);
  EXPECT_THAT(browser.text("tip"), HasSubstr("100% of the time"));
  browser.zoom_in();
  browser.wait_until("view.zoom > 1");
  browser.click("#fit");
  EXPECT_EQ(browser.evaluate("view.zoom"), 1);

  browser.choose("replays", "Most forgiving");
  browser.choose("speed", "16");
  browser.click("#play");
  browser.wait_until("view.tick > 0 && nextFrame === null");
  EXPECT_THAT(browser.text("status"),
              AllOf(HasSubstr(fmt::format("{} fired at", kNasty)), HasSubstr("reached the goal unseen")));
  EXPECT_THAT(browser.errors(), IsEmpty());
}

TEST(ReportPage, ShowsWhoStopsTheWaveOnAnImpossibleLevel) {
  const Folder folder;
  Page browser(page_for(folder, {"--without", "all"}));
  EXPECT_THAT(browser.text("findings"),
              AllOf(HasSubstr("cannot be beaten"), HasSubstr(fmt::format("held back by {}", kNasty))));
  browser.click("#scrub", 0.9);
  EXPECT_FALSE(browser.is_floor({3, 2}));
  EXPECT_TRUE(browser.is_floor({16, 2}));
  EXPECT_THAT(browser.colours_in({12.5, 5}, 60), ::testing::Contains(browser.swatch("kept out by a guard")));
  EXPECT_THAT(browser.errors(), IsEmpty());
}

}  // namespace
}  // namespace skulk::test

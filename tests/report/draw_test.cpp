#include "skulk/report/draw.hpp"

#include <utility>

#include "skulk/geometry/overlay.hpp"
#include "skulk/level/sight.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"

namespace skulk::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

/// All the text of a picture, as an XML parser reads it.
std::string text_in(const std::string& svg) {
  const Folder folder;
  const Ran ran =
      run_python({"-X", "utf8", "-c",
                  "import sys, xml.etree.ElementTree as t; print('|'.join(t.parse(sys.argv[1]).getroot().itertext()))",
                  folder.write("picture.svg", svg)});
  EXPECT_EQ(ran.exit, 0) << ran.err;
  return ran.out;
}

TEST(Draw, ShowsWhatTheLevelHasAndNothingElse) {
  const World world(read_level(kRoot / "examples/museum.json"));
  const std::string text = text_in(draw_svg(world, solve_for(world).route, 200));
  for (const char* words : {"Night at the museum", "|sentry|", "|patrol|", "|distracted|", "|route|", "|player|",
                            "|diamond|", "|fuse box, at ", "|blocks sight|", "shown at 20 s", "arrives unseen"}) {
    EXPECT_THAT(text, HasSubstr(words));
  }
  EXPECT_THAT(text_in(draw_svg(World(room()), {}, 0)), Not(::testing::ContainsRegex("guard|patrol|route")));
}

TEST(Draw, PaintsKindsInTheOrderOfTheirTable) {
  const World world(room(R"("guards": [{"id": "g", "at": [9, 9]}], "cover": [{"rect": [3, 1, 4, 2]}],
      "doors": [{"id": "d", "from": [8, 4], "to": [8, 6]}], "traps": [{"id": "t", "rect": [14, 1, 15, 2]}],
      "alarms": [{"id": "wire", "at": [12, 8]}], "distractions": [{"id": "bell", "at": [4, 9]}])"));
  const std::string svg = draw_svg(world, {}, 0);
  std::size_t previous = 0;
  // The floor, the cone, cover, the trap, the door, the alarm, the distraction and the guard.
  for (const char* paint :
       {"#f6f3ec", "#f0a020", "#14966e", "#d82030", "#a8744a", "<title>wire", "<title>bell", "<title>g<"}) {
    ASSERT_NE(svg.find(paint), std::string::npos) << paint;
    EXPECT_LT(std::exchange(previous, svg.find(paint)), svg.find(paint)) << paint;
  }
  for (const char* legend : {"|door|", "|trap|", "|alarm|", "|distraction|"})
    EXPECT_THAT(text_in(svg), HasSubstr(legend));
}

TEST(Draw, LeavesOutADistractionThatWasTakenAway) {
  Level level = room(R"("distractions": [{"id": "bell", "at": [4, 9]}])");
  EXPECT_THAT(draw_svg(World(level), {}, 0), HasSubstr("bell"));
  level.distractions[0].uses = 0;
  EXPECT_THAT(draw_svg(World(level), {}, 0), Not(HasSubstr("bell")));
}

TEST(Draw, AUsersTextStaysText) {
  const World world(
      room(R"("name": "</title><script>&\u0001\uffff", "guards": [{"id": "\"><g onload='x'>é", "at": [9, 9]}])"));
  const std::string svg = draw_svg(world, {}, 0);
  EXPECT_THAT(svg, Not(HasSubstr("<script")));
  EXPECT_THAT(text_in(svg), ::testing::AllOf(HasSubstr("</title><script>&"), HasSubstr("|\"><g onload='x'>é|")));
}

TEST(Draw, MarksWhereARouteGoesWrong) {
  const World world(room(R"("guards": [{"id": "g", "at": [10.1, 5], "facing": 180}])"));
  EXPECT_THAT(text_in(draw_svg(world, {{0, {1, 5}}, {60, {19, 5}}}, 0)), HasSubstr("breaks a rule at 1.4 s"));
  EXPECT_THAT(text_in(draw_svg(world, {{9, {1, 5}}, {-3, {1e5, 5}}}, 5)), HasSubstr("breaks a rule at 0 s"));
}

TEST(Draw, ConesStopAtWallsAndCurtains) {
  for (const std::string blocks : {"both", "sight"}) {
    const Terrain terrain(room(R"("walls": [{"rect": [8, 0, 9, 10], "blocks": ")" + blocks + "\"}]"));
    const std::vector<Polygon> cone{visible_area(terrain, {{90}, 9, 0.01}, {{5, 5}, {0}})};
    EXPECT_NEAR(Region(overlay(nullptr, cone, {})).area(), 9, 0.05);
  }
}

}  // namespace
}  // namespace skulk::test

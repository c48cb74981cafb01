// What the page draws, against what its legends say and what the analysis found.

#include <fmt/core.h>

#include <functional>
#include <map>

#include "report/page.hpp"
#include "skulk/report/findings.hpp"

namespace skulk::test {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// A bell draws the sentry out of a door. A camera sweeps over a shadow, and there is cover beside it.
World gatehouse() {
  return World(room(R"("walls": [{"rect": [12, 0, 13, 4]}, {"rect": [12, 6, 13, 10]}],
      "shadows": [{"rect": [5, 0, 9, 3], "sight": 0.9}], "cover": [{"rect": [1, 0, 3, 2]}],
      "distractions": [{"id": "bell", "at": [4, 9], "noise": {"at": [19, 9], "range": 10, "look": 10}}],
      "guards": [{"id": "sentry", "at": [12.5, 5], "facing": 180, "range": 4, "touch": 1}],
      "cameras": [{"id": "eye", "at": [7, 0], "facing": 90, "sweep": 30, "fov": 70, "range": 4}])"));
}

Analysis study_of(const World& world) { return analyze(world, {.routes = 20, .effort = 0.2}); }

std::string share_legend(double share, const char* unit) {
  const double percent = std::ceil(100 * share - 1e-4);
  if (percent <= 0) return "";
  if (percent <= 5) return "up to 5%";
  return percent <= 20   ? "5–20%"
         : percent <= 50 ? "20–50%"
         : percent <= 80 ? "50–80%"
                         : fmt::format("80–100% {}", unit);
}

bool is_marked(const std::vector<Stay>& stays, Tick tick) {
  return std::ranges::any_of(stays, [&](Stay stay) { return stay.first <= tick && tick <= stay.last; });
}

/// Every cell that the route and the marks leave in sight must show the colour that the legend gives for `legend_of`
/// it.
void expect_colours(Page& page, const Analysis& analysis, const std::function<std::string(std::size_t)>& legend_of,
                    bool has_solid_cones = false) {
  const MapGrid& grid = analysis.maps.grid;
  const Route& route = analysis.strategies.at(0).example;
  std::map<std::string, std::string> swatches;
  nlohmann::json cells = nlohmann::json::array();
  for (std::size_t cell = 0; cell < grid.size(); ++cell) {
    const Vec2 at = grid.centre(cell);
    bool is_hidden = !analysis.maps.is_floor[cell] || !Box{{0.3, 0.3}, {11.7, 9.7}}.contains({at, at}) ||
                     distance(at, {7, 0}) < 0.6 || distance(at, {4, 9}) < 0.8;
    for (Tick tick = 0; tick <= route.back().tick; ++tick) is_hidden |= distance(position_at(route, tick), at) < 0.5;
    const std::string legend = is_hidden ? "" : legend_of(cell);
    if (legend.empty()) continue;
    if (!swatches.contains(legend)) swatches[legend] = page.swatch(legend);
    cells.push_back({at.x, at.y, swatches[legend]});
  }
  EXPECT_GT(cells.size(), 20U);
  EXPECT_EQ(page.evaluate(fmt::format(R"({{
      const painter = new Painter(view, panelsOf(view)[0]);
      const guards = painter.poses.map(({{x, y}}) => [x, y]);
      const image = pen.getImageData(0, 0, canvas.width, canvas.height).data;
      JSON.stringify({}.filter(([x, y, colour]) => {{
        const [left, top] = painter.pixelOf([x, y]).map((part) => Math.round(part) - 4);
        const drawn = Array.from({{length: 64}}, (_, i) => 4 * ((top + (i >> 3)) * canvas.width + left + i % 8))
            .map((at) => image.slice(at, at + 3).join());
        return !drawn.includes(colour) && !drawn.includes("{}") && guards.every((at) => Math.hypot(at[0] - x, at[1] - y) > 0.6);
      }}).slice(0, 5)); }})",
                                      cells.dump(), has_solid_cones ? page.swatch("seen") : "")),
            "[]");
}

void expect_every_layer_to_match(Page& page, const Analysis& analysis, Tick tick) {
  const Maps& maps = analysis.maps;
  page.click("input[value=watched]");
  expect_colours(page, analysis, [&](std::size_t cell) { return share_legend(maps.watched[cell], "of the time"); });
  page.click("input[value=safe]");
  expect_colours(page, analysis,
                 [&](std::size_t cell) { return maps.is_safe[cell] ? "no guard ever looks here" : ""; });
  page.click("input[value=heat]");
  expect_colours(page, analysis, [&](std::size_t cell) { return share_legend(maps.heat[cell], "of routes"); });
  page.click("input[value=winning]");
  expect_colours(page, analysis, [&](std::size_t cell) {
    double ticks = 0;
    for (const Stay stay : maps.winning[cell]) ticks += stay.last + 1 - stay.first;
    return share_legend(ticks / 301, "of the time");
  });
  page.click("input[value=wave]");
  const Spread& spread = maps.spreads.at(0);
  const auto wave = [&](std::size_t cell) {
    return is_marked(spread.winning[cell], tick)     ? "can be here, and still win"
           : is_marked(spread.reachable[cell], tick) ? "can be here"
                                                     : "";
  };
  expect_colours(page, analysis, wave, true);
}

TEST(Legends, HaveTheColoursThatAreDrawnUnderConesShadowsAndCoverInBothThemes) {
  const Folder folder;
  const World world = gatehouse();
  const Analysis analysis = study_of(world);
  Page page(folder.write("report.html", report_html(world, analysis)));
  page.click("input[value=names]");
  if (!analysis.maps.choke_points.empty()) page.click("input[value=gates]");
  page.go_to(200);
  std::vector<std::string> floors;
  for (const bool is_dark : {false, true}) {
    SCOPED_TRACE(is_dark ? "dark" : "light");
    page.prefer_dark(is_dark);
    expect_every_layer_to_match(page, analysis, 200);
    page.click("input[value=none]");
    EXPECT_THAT(page.colours_in({7, 1.2}, 6), Contains(page.swatch("seen"))) << "a cone in a shadow";
    EXPECT_THAT(page.colours_in({5.3, 0.3}, 6), Contains(page.swatch("shadow")));
    EXPECT_THAT(page.colours_in({2, 1}, 6), Contains(page.swatch("cover")));
    floors.push_back(page.colour_at({15, 1}));
  }
  EXPECT_NE(floors[0], floors[1]);
  EXPECT_THAT(page.errors(), IsEmpty());
}

TEST(Legends, TheKeyHasEveryRingAndLineThatIsDrawn) {
  const Folder folder;
  const World world = gatehouse();
  Analysis analysis = study_of(world);
  analysis.maps.choke_points = {{{{12.5, 4}, {12.5, 6}}, 1}};
  Page page(folder.write("report.html", report_html(world, analysis)));
  page.click("input[value=names]");
  page.click("input[value=paths]");
  page.click_finding("that it alone stops");
  page.click("#minds button");
  for (const char* layer : {"wave", "watched"}) {
    page.click(fmt::format("input[value={}]", layer));
    // A line is known by its colour, and by whether it is dashed. A halo, and the nose of a guard, are parts of others.
    const nlohmann::json lines = page.evaluate(R"({
        const [map, key] = [new Set(), new Set([paper() + false, styles.guard.fill + false])];
        const { prototype } = CanvasRenderingContext2D;
        const { stroke } = prototype;
        prototype.stroke = function (path) {
          (this === pen ? map : key).add(this.strokeStyle + (this.getLineDash().length > 0));
          stroke.call(this, path);
        };
        shownLegends.clear();
        redraw();
        prototype.stroke = stroke;
        ({drawn: map.size, missing: [...map].filter((line) => !key.has(line))}); })");
    EXPECT_GT(lines["drawn"], 10);
    EXPECT_EQ(lines["missing"].dump(), "[]");
  }
  for (const char* words : {"earshot of a distraction", "choke point", "still to come", "guard's path", "start", "goal",
                            "caught by", "place of the finding", "chosen guard", "seen now"})
    EXPECT_THAT(page.text("symbols"), HasSubstr(words));
  page.click("input[value=paths]");
  EXPECT_THAT(page.text("symbols"), Not(HasSubstr("earshot")));
}

TEST(WaveOnThePage, SaysWhyItBeginsAgainAndKeepsWhatWasInReach) {
  const Folder folder;
  const World world = gatehouse();
  const Analysis analysis = study_of(world);
  const Tick use = firings_of(world.level(), analysis.strategies.at(0).example).at(0).tick;
  const std::string when = fmt::format("{:.1f} s", use / 10.0);
  Page page(folder.write("report.html", report_html(world, analysis)));
  page.click("input[value=names]");
  page.go_to(use);
  EXPECT_THAT(page.text("why"), HasSubstr("On using bell at " + when + ", the blue starts over"));
  const Vec2 behind{0.6, 3.5};
  EXPECT_THAT(page.colour_at(behind),
              ::testing::AnyOf(page.swatch("can be here"), page.swatch("can be here, and still win")));
  page.go_to(use + 1);
  EXPECT_THAT(page.text("why"), HasSubstr("can have got to unseen since using bell at " + when));
  EXPECT_EQ(page.colour_at(behind), page.swatch("could be here before using bell"));
  page.point_at(page.pixel_of(behind));
  EXPECT_THAT(page.text("tip"), HasSubstr("the player could be here before using bell, but not since"));
  EXPECT_TRUE(page.is_floor({15, 1})) << "that never was";
}

TEST(WaveOnThePage, EveryReplayHasOneAndOnlyAWinningRouteClaimsAWin) {
  const Folder folder;
  const World world = gatehouse();
  Page page(folder.write("report.html", report_html(world, study_of(world))));
  page.click("input[value=names]");
  const std::vector<std::string> titles = page.evaluate("[...element('replays').options].map((one) => one.text)");
  int losers = 0;
  for (const std::string& title : titles) {
    SCOPED_TRACE(title);
    page.choose("replays", title);
    page.go_to(5);
    const bool wins = page.evaluate("view.replay.ending.includes('reached the goal')");
    losers += wins ? 0 : 1;
    EXPECT_EQ(page.text("legend").find("still win") != std::string::npos, wins);
    const std::vector<std::string> round_start = page.colours_in({1, 5}, 60);
    EXPECT_THAT(round_start,
                Contains(::testing::AnyOf(page.swatch("can be here"),
                                          page.swatch(wins ? "can be here, and still win" : "can be here"))));
    EXPECT_TRUE(page.is_floor({10, 9}));
  }
  EXPECT_GT(losers, 0);
  EXPECT_GE(std::ssize(titles) - losers, 3);
  EXPECT_THAT(page.errors(), IsEmpty());
}

}  // namespace
}  // namespace skulk::test

#include "report/page.hpp"

#include <fmt/core.h>

#include "skulk/level/storeys.hpp"

namespace skulk::test {
namespace {

std::string as_script(const std::string& words) { return nlohmann::json(words).dump(); }

/// A script for the pixel of the canvas that shows a place.
std::string canvas_pixel(Vec2 at) {
  return fmt::format(
      "new Painter(view, panelsOf(view).find((one) => one.storey === storeyAt({0}))).pixelOf([{0}, {1}])", at.x, at.y);
}

/// A function in script, from the data of an image to the colour of each pixel.
constexpr const char* kColoursOf =
    "(({data}) => Array.from({length: data.length / 4}, (_, i) => data.slice(4 * i, 4 * i + 3).join()))";

}  // namespace

Analysis solved_by(const World& world, const Route& route) {
  Analysis analysis;
  analysis.verdict = Verdict::kSolved;
  analysis.fastest = analysis.lateness.route = laid_out(world.level(), route);
  analysis.distractions.resize(world.level().distractions.size());
  analysis.guards.resize(world.level().guards.size());
  analysis.maps.grid = {.corner = {}, .columns = 1, .rows = 1};
  analysis.maps.is_floor = {false};
  return analysis;
}

std::string Page::text(const std::string& id) { return evaluate(fmt::format("element({}).innerText", as_script(id))); }

Box Page::box_of(const std::string& selector) {
  const nlohmann::json box =
      evaluate(fmt::format("document.querySelector({}).getBoundingClientRect().toJSON()", as_script(selector)));
  return {{box["left"], box["top"]}, {box["right"], box["bottom"]}};
}

bool Page::is_in_sight(const std::string& selector) {
  const Box box = box_of(selector);
  return box.size().x > 0 &&
         Box{{-0.5, -0.5}, {evaluate("innerWidth + 0.5"), evaluate("innerHeight + 0.5")}}.contains(box);
}

void Page::go_to(Tick tick) {
  // The thumb stops half its width short of each end.
  const double width = box_of("#scrub").size().x;
  if (std::abs(evaluate("view.tick").get<double>() - tick) > 3 || evaluate("nextFrame !== null"))
    click("#scrub", (8 + (width - 16) * tick / evaluate("data.ticks").get<double>()) / width);
  for (int now = evaluate("view.tick"); now != tick; now = evaluate("view.tick")) type(now < tick ? '.' : ',');
}

void Page::choose(const std::string& id, const std::string& words) {
  const int wanted = evaluate(fmt::format("[...element({}).options].findIndex((one) => one.text.startsWith({}))",
                                          as_script(id), as_script(words)));
  ASSERT_GE(wanted, 0) << words;
  const int now = evaluate(fmt::format("element({0}).focus(); element({0}).selectedIndex", as_script(id)));
  for (int step = 0; step < std::abs(wanted - now); ++step)
    now < wanted ? press("ArrowDown", 40) : press("ArrowUp", 38);
  ASSERT_THAT(chosen(id), ::testing::StartsWith(words));
}

std::string Page::chosen(const std::string& id) {
  return evaluate(fmt::format("element({}).selectedOptions[0].text", as_script(id)));
}

void Page::click_finding(const std::string& words) {
  const std::string cue =
      evaluate(fmt::format("cueButtons.find((one) => one.textContent.includes({})).dataset.cue", as_script(words)));
  click(fmt::format("#findings [data-cue='{0}'], .simulated [data-cue='{0}']", cue));
}

Vec2 Page::pixel_of(Vec2 at) {
  const nlohmann::json pixel = evaluate(canvas_pixel(at));
  return box_of("#map").low + Vec2{pixel[0], pixel[1]};
}

double Page::pixels_per_metre() { return pixel_of({1, 0}).x - pixel_of({0, 0}).x; }

std::string Page::colour_at(Vec2 at) { return colours_in(at, 1).at(0); }

std::vector<std::string> Page::colours_in(Vec2 at, int pixels) {
  return evaluate(fmt::format("[...new Set({0}(pen.getImageData(...{1}.map((part) => part - {2}), {3}, {3})))]",
                              kColoursOf, canvas_pixel(at), pixels / 2, pixels));
}

std::string Page::swatch(const std::string& words) {
  return evaluate(fmt::format(R"({{
      const item = [...document.querySelectorAll(".legend li")].find((one) => one.textContent === {});
      const {{width, height}} = item.firstChild;
      const colours = {}(item.firstChild.getContext("2d").getImageData(0, 0, width, height));
      const count = (colour) => colours.filter((one) => one === colour).length;
      [...new Set(colours)].filter((one) => one !== rgbOf(styles.floor.fill).join()).sort((a, b) => count(b) - count(a))[0]; }})",
                              as_script(words), kColoursOf));
}

std::vector<std::string> Page::names() {
  return evaluate(R"({
      const written = [];
      pen.fillText = (words, ...rest) => (written.push(words), CanvasRenderingContext2D.prototype.fillText.call(pen, words, ...rest));
      paintScene(view);
      delete pen.fillText;
      written; })");
}

Vec2 Page::place_of_name(const std::string& name) {
  const nlohmann::json pixel = evaluate(fmt::format(R"({{
      let place = null;
      pen.fillText = (words, x, y) => words === {} && (place = [x + pen.measureText(words).width / 2, y]);
      paintScene(view);
      delete pen.fillText;
      paintScene(view);
      place; }})",
                                                    as_script(name)));
  return box_of("#map").low + Vec2{pixel.at(0), pixel.at(1)};
}

}  // namespace skulk::test

#include <fmt/core.h>

#include <array>

#include "canvas.hpp"
#include "race.hpp"

namespace skulk::bench {
namespace {

constexpr std::size_t kColumns = 3;
constexpr Vec2 kPanel{250, 96};
constexpr Vec2 kPitch{290, 150};
constexpr Vec2 kCorner{62, 104};
/// The time axis, in powers of ten of seconds.
constexpr int kFirstDecade = -5;
constexpr int kDecades = 5;
constexpr const char* kQuiet = R"(fill="#5a6472")";
constexpr const char* kInk = R"(fill="#1f2733" font-weight="bold")";
constexpr const char* kGrid = R"(fill="none" stroke="#dde1e6")";
/// They differ in dashes too, for readers who cannot tell the colours apart.
constexpr std::array kLines{R"(fill="none" stroke="#0072b2" stroke-width="2.6")",
                            R"(fill="none" stroke="#009e73" stroke-width="1.5")",
                            R"(fill="none" stroke="#d55e00" stroke-width="2" stroke-dasharray="6 5")",
                            R"(fill="none" stroke="#9c3f86" stroke-width="2.2" stroke-dasharray=".5 4.5")"};

void draw_panel(Canvas& canvas, const Standings& standings, Vec2 corner, bool is_leftmost) {
  const auto place = [&](double decades, double share) {
    return corner + Vec2{kPanel.x * std::clamp(decades / kDecades, 0.0, 1.0), kPanel.y * (1 - share)};
  };
  canvas.text(corner - Vec2{0, 9}, standings.course, 13, Canvas::Align::kStart, kInk);
  constexpr std::array kTimes{"0.01", "0.1", "1", "10", "100", "1000"};
  for (int decade = 0; decade <= kDecades; ++decade) {
    canvas.line({place(decade, 0), place(decade, 1)}, kGrid);
    canvas.text(place(decade, 0) + Vec2{0, 15}, kTimes[decade], 11, Canvas::Align::kMiddle, kQuiet);
  }
  for (const double share : {0.0, 0.5, 1.0}) {
    canvas.line({place(0, share), place(kDecades, share)}, kGrid);
    if (is_leftmost)
      canvas.text(place(0, share) + Vec2{-8, 4}, fmt::format("{}%", 100 * share), 11, Canvas::Align::kEnd, kQuiet);
  }
  for (std::size_t who = standings.times.size(); who-- > 0;) {
    std::vector<double> times = standings.times[who];
    std::sort(times.begin(), times.end());
    Polygon line{place(std::log10(times.front()) - kFirstDecade, 0)};
    double share = 0;
    for (const double time : times) {
      if (time < kInfinity)
        line.push_back(place(std::log10(time) - kFirstDecade, share += 1 / static_cast<double>(times.size())));
    }
    line.push_back(place(kDecades, share));
    canvas.line(line, kLines[who]);
  }
}

}  // namespace

std::string plot_svg(const Race& race) {
  Canvas canvas;
  const char* title = "Share of seeds with a verified route, against milliseconds";
  canvas.text({24, 32}, title, 18, Canvas::Align::kStart, kInk);
  Vec2 key{24, 56};
  for (std::size_t who = 0; who < race.contestants.size(); ++who) {
    canvas.line({key, key + Vec2{30, 0}}, kLines[who]);
    canvas.text(key + Vec2{38, 4.5}, race.contestants[who], 13, Canvas::Align::kStart, kQuiet);
    key.x += 66 + Canvas::width_of(race.contestants[who], 13);
  }
  Vec2 corner = kCorner;
  for (std::size_t i = 0; i < race.standings.size(); ++i) {
    corner = i % kColumns != 0 ? corner + Vec2{kPitch.x, 0} : Vec2{kCorner.x, corner.y + (i > 0 ? kPitch.y : 0)};
    draw_panel(canvas, race.standings[i], corner, i % kColumns == 0);
  }
  return canvas.finish({kCorner.x + kColumns * kPitch.x - 10, corner.y + kPanel.y + 32}, title);
}

}  // namespace skulk::bench

#include "canvas.hpp"

#include <array>

#include "markup.hpp"
#include "numbers.hpp"
#include "skulk/geometry/angle.hpp"

namespace skulk {
namespace {

constexpr double kLabelPixels = 13;

std::string pixels(double value) { return trimmed(value, 1); }

double overlap(const Box& a, const Box& b) {
  const Box shared = a.clipped(b);
  return shared.empty() ? 0 : shared.size().x * shared.size().y;
}

}  // namespace

void Canvas::lines(std::span<const Polygon> lines, bool closed, std::string_view style, std::string_view tooltip) {
  std::string path;
  for (const Polygon& line : lines) {
    std::string previous;
    for (const Vec2 point : line) {
      std::string place = fmt::format("{} {}", pixels(point.x), pixels(point.y));
      if (place != previous) path.append(previous.empty() ? "M" : "L").append(place);
      previous = std::move(place);
    }
    if (closed && !line.empty()) path += 'Z';
  }
  if (path.empty()) return;
  body_ += fmt::format(R"(<path d="{}" {})", path, style);
  body_ += tooltip.empty() ? "/>\n" : fmt::format("><title>{}</title></path>\n", escaped(tooltip));
}

std::string Canvas::define_clip(std::span<const Polygon> rings) {
  body_ += fmt::format(R"(<clipPath id="clip-{}">)", ++clips_);
  lines(rings, true, "");
  body_ += "</clipPath>\n";
  return fmt::format(R"svg( clip-path="url(#clip-{})")svg", clips_);
}

void Canvas::begin_clip(const Box& box) {
  body_ += fmt::format("<svg x=\"{0}\" y=\"{1}\" width=\"{2}\" height=\"{3}\" viewBox=\"{0} {1} {2} {3}\">\n",
                       pixels(box.low.x), pixels(box.low.y), pixels(box.size().x), pixels(box.size().y));
}

void Canvas::circle(Vec2 centre, double radius, std::string_view style, std::string_view tooltip) {
  body_ +=
      fmt::format(R"(<circle cx="{}" cy="{}" r="{}" {})", pixels(centre.x), pixels(centre.y), pixels(radius), style);
  body_ += tooltip.empty() ? "/>\n" : fmt::format("><title>{}</title></circle>\n", escaped(tooltip));
}

void Canvas::text(Vec2 at, std::string_view words, double size, Align align, std::string_view style) {
  constexpr std::array kAnchors{"start", "middle", "end"};
  body_ += fmt::format("<text x=\"{}\" y=\"{}\" font-size=\"{}\" text-anchor=\"{}\" {}>{}</text>\n", pixels(at.x),
                       pixels(at.y), size, kAnchors[static_cast<std::size_t>(align)], style, escaped(words));
}

void Canvas::reserve(const Polygon& line) {
  constexpr double kStepPixels = 6;
  constexpr std::size_t kMostBoxes = 20'000;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const int steps = static_cast<int>(std::min(distance(line[i - 1], line[i]) / kStepPixels, 1000.0)) + 1;
    for (int step = 0; step < steps && taken_.size() < kMostBoxes; ++step) {
      reserve(Disc{lerp(line[i - 1], line[i], 1.0 * step / steps), kStepPixels / 2}.bounds());
    }
  }
}

void Canvas::label(Vec2 mark, double mark_radius, std::string_view words, std::string_view colour, const Box& frame) {
  const Vec2 half{width_of(words, kLabelPixels) / 2 + 4, kLabelPixels / 2 + 3};
  Box best;
  double least = kInfinity;
  for (const double gap : {3.0, 16.0}) {
    for (const double angle : {270, 90, 0, 180, 315, 225, 45, 135}) {
      const Vec2 way = direction({angle});
      const Vec2 centre =
          mark + way * (mark_radius + gap) + Vec2{std::round(way.x) * half.x, std::round(way.y) * half.y};
      const Box box{centre - half, centre + half};
      double cost = 3 * gap + 10 * (overlap(box, box) - overlap(box, frame));
      for (const Box& other : taken_) cost += overlap(box, other);
      if (cost >= least - 1) continue;
      least = cost;
      best = box;
    }
  }
  reserve(best);
  reserve(best);  // Covering another label is worse than covering a line.
  body_ += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" rx="4" fill="#fff" fill-opacity=".94"/>)",
                       pixels(best.low.x), pixels(best.low.y), pixels(2 * half.x), pixels(2 * half.y));
  text({best.low.x + half.x, best.high.y - 5}, words, kLabelPixels, Align::kMiddle, fmt::format("fill=\"{}\"", colour));
}

std::string Canvas::finish(Vec2 size, std::string_view title) const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" stroke-linejoin="round" stroke-linecap="round">)"
      "\n<title>{2}</title>\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n{3}</svg>\n",
      std::ceil(size.x), std::ceil(size.y), escaped(title), body_);
}

double Canvas::width_of(std::string_view words, double size) {
  double ems = 0;
  for (const char byte : words) {
    if (!starts_letter(byte)) continue;
    const bool is_narrow = std::string_view(" .,:;'-ifjlrt").find(byte) != std::string_view::npos;
    const bool is_wide = byte == 'm' || byte == 'w' || (byte >= 'A' && byte <= 'Z');
    ems += static_cast<unsigned char>(byte) >= 0xe0 ? 1 : is_narrow ? 0.32 : is_wide ? 0.78 : 0.57;
  }
  return ems * size;
}

std::string Canvas::shortened(std::string_view words, std::size_t letters) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (starts_letter(words[i]) && letters-- == 0) return fmt::format("{}…", words.substr(0, i));
  }
  return std::string(words);
}

}  // namespace skulk

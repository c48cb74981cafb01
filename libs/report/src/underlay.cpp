#include "underlay.hpp"

#include <fmt/core.h>

namespace skulk {
namespace {

constexpr const char* kTriangles = R"(fill="none" stroke="#8a94a3" stroke-width=".8")";
constexpr const char* kTree = R"(fill="none" stroke="#4b5563" stroke-width=".8" stroke-opacity=".6")";
constexpr const char* kDistractedTree = R"(fill="none" stroke="#b5549c" stroke-width=".8" stroke-opacity=".7")";
constexpr const char* kDag = R"(fill="none" stroke="#2f8fc9" stroke-width="1.3")";
constexpr const char* kSimplifiedDag = R"(fill="none" stroke="#1f2733" stroke-width="1.6")";
constexpr const char* kCaught = R"(fill="#d55e00" fill-opacity=".4")";
constexpr const char* kSampled = R"(fill="none" stroke="#0072b2" stroke-width="1.4" stroke-opacity=".5")";

/// A head for each line. It stops just short of the end, so that the heads of several stay apart.
void add_heads(std::vector<Polygon>& lines) {
  for (std::size_t i = lines.size(); i-- > 0;) {
    const Segment last{lines[i][lines[i].size() - 2], lines[i].back()};
    if (last.from == last.to) continue;
    const Vec2 way = unit(last.span()) * std::min(8.0, length(last.span()) / 4);
    const Vec2 tip = last.to - way * 0.6;
    lines.push_back({tip - way + left_of(way) * 0.45, tip, tip - way - left_of(way) * 0.45});
  }
}

std::vector<Polygon> as_lines(const std::vector<Segment>& segments) {
  std::vector<Polygon> lines;
  lines.reserve(segments.size());
  for (const Segment& segment : segments) lines.push_back({segment.from, segment.to});
  return lines;
}

}  // namespace

std::vector<Key> draw_underlay(Canvas& canvas, const Underlay& underlay, const std::function<Vec2(Vec2)>& place) {
  std::vector<Key> keys;
  enum class Ends { kOpen, kClosed, kArrow };
  const auto draw = [&](std::vector<Polygon> lines, Ends ends, std::string_view words, const char* style) {
    for (Polygon& line : lines) std::transform(line.begin(), line.end(), line.begin(), place);
    if (ends == Ends::kArrow) add_heads(lines);
    canvas.lines(lines, ends == Ends::kClosed, style);
    if (!lines.empty()) keys.push_back({words, style, Key::Mark::kLine});
  };
  const Sketch& sketch = underlay.sketch;
  draw(sketch.triangles, Ends::kClosed, "triangles", kTriangles);
  draw(as_lines(sketch.tree), Ends::kOpen, "tree", kTree);
  draw(as_lines(sketch.distracted_tree), Ends::kOpen, "tree after a use", kDistractedTree);
  draw(sketch.dag, Ends::kArrow, "DAG", kDag);
  draw(sketch.simplified_dag, Ends::kArrow, "simplified DAG", kSimplifiedDag);

  // Each is a shape of its own, so that the ink builds up where many go.
  const double opacity = std::clamp(1.5 / std::sqrt(static_cast<double>(underlay.routes.size() + 1)), 0.03, 0.7);
  const std::string faint = fmt::format(R"(fill="none" stroke="#0072b2" stroke-opacity="{:.2f}")", opacity);
  for (const Route& route : underlay.routes) {
    Polygon line;
    for (const Keyframe& keyframe : route) line.push_back(place(keyframe.at));
    canvas.line(line, faint);
  }
  if (!underlay.routes.empty()) keys.push_back({"routes", kSampled, Key::Mark::kLine});
  for (const Vec2 at : underlay.catches) canvas.circle(place(at), 7, kCaught);
  if (!underlay.catches.empty()) keys.push_back({"caught", kCaught, Key::Mark::kDot});
  return keys;
}

}  // namespace skulk

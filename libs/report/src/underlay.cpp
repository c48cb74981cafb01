#include "underlay.hpp"

#include <fmt/core.h>

namespace skulk {
namespace {

constexpr const char* kTriangles = R"(fill="none" stroke="#8a94a3" stroke-width=".8")";
constexpr const char* kTree = R"(fill="none" stroke="#4b5563" stroke-width=".8" stroke-opacity=".6")";
constexpr const char* kDistractedTree = R"(fill="none" stroke="#b5549c" stroke-width=".8" stroke-opacity=".7")";
constexpr const char* kDag = R"(fill="none" stroke="#2f8fc9" stroke-width="1.3")";
constexpr const char* kSimplifiedDag = R"(fill="none" stroke="#1f2733" stroke-width="1.6")";
constexpr const char* kSampled = R"(fill="none" stroke="#0072b2" stroke-width="1.4" stroke-opacity=".5")";

/// A line with a head that stops just short of its end, so that the heads of several stay apart.
void add_arrow(std::vector<Polygon>& lines, Vec2 from, Vec2 to) {
  const double size = std::min(7.0, distance(from, to) / 4);
  if (size == 0) return;
  const Vec2 way = unit(to - from) * size;
  const Vec2 tip = to - way * 0.6;
  lines.push_back({from, to});
  lines.push_back({tip - way + left_of(way) * 0.45, tip, tip - way - left_of(way) * 0.45});
}

}  // namespace

std::vector<Key> draw_underlay(Canvas& canvas, const Underlay& underlay, const std::function<Vec2(Vec2)>& place) {
  std::vector<Key> keys;
  const auto draw = [&](const std::vector<Segment>& segments, bool as_arrows, const Key& key) {
    std::vector<Polygon> lines;
    for (const Segment& segment : segments) {
      if (as_arrows) add_arrow(lines, place(segment.from), place(segment.to));
      if (!as_arrows) lines.push_back({place(segment.from), place(segment.to)});
    }
    canvas.lines(lines, false, key.style);
    if (!lines.empty()) keys.push_back(key);
  };
  const Sketch& sketch = underlay.sketch;
  std::vector<Polygon> triangles = sketch.triangles;
  for (Polygon& triangle : triangles) std::transform(triangle.begin(), triangle.end(), triangle.begin(), place);
  canvas.lines(triangles, true, kTriangles);
  if (!triangles.empty()) keys.push_back({"triangles", kTriangles, Key::Mark::kLine});
  draw(sketch.tree, false, {"tree", kTree, Key::Mark::kLine});
  draw(sketch.distracted_tree, false, {"tree after a use", kDistractedTree, Key::Mark::kLine});
  draw(sketch.dag, true, {"DAG", kDag, Key::Mark::kLine});
  draw(sketch.simplified_dag, true, {"simplified DAG", kSimplifiedDag, Key::Mark::kLine});

  // Each is a shape of its own, so that the ink builds up where many go.
  const double opacity = std::clamp(1.5 / std::sqrt(static_cast<double>(underlay.routes.size() + 1)), 0.03, 0.7);
  const std::string faint = fmt::format(R"(fill="none" stroke="#0072b2" stroke-opacity="{:.2f}")", opacity);
  for (const Route& route : underlay.routes) {
    Polygon line;
    for (const Keyframe& keyframe : route) line.push_back(place(keyframe.at));
    canvas.line(line, faint);
  }
  if (!underlay.routes.empty()) keys.push_back({"routes", kSampled, Key::Mark::kLine});
  return keys;
}

}  // namespace skulk

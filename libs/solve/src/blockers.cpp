#include "blockers.hpp"

namespace skulk::solver {
namespace {

constexpr double kHugging = 1e-3;

/// The least and the most that a point of `box` is to the left of an edge, times the edge's length.
std::pair<double, double> sides(const Segment& edge, const Box& box) {
  const double middle = edge.side(lerp(box.low, box.high, 0.5));
  const double spread = (std::abs(edge.span().x) * box.size().y + std::abs(edge.span().y) * box.size().x) / 2;
  return {middle - spread, middle + spread};
}

}  // namespace

void find_blockers(const Terrain& terrain, const Box& eyes, const Box& view, std::vector<Blocker>& blockers) {
  blockers.clear();
  terrain.open_to_sight().edges_in(view, [&](const Segment& edge) { blockers.push_back({edge, true}); });
  terrain.curtains().edges_in(view, [&](const Segment& edge) { blockers.push_back({{edge.to, edge.from}, false}); });

  // From open floor, a look meets an edge that faces it before any other. From a wall's surface or from inside a
  // curtain it may meet only the backs of edges, so those count too.
  const Box near_eyes = eyes.padded(kHugging);
  const bool hugs = terrain.curtains().encloses(eyes.low) ||
                    std::any_of(blockers.begin(), blockers.end(), [&](const Blocker& blocker) {
                      const auto [least, most] = sides(blocker.edge, near_eyes);
                      return least <= 0 && most >= 0 && blocker.edge.bounds().overlaps(near_eyes);
                    });
  for (std::size_t i = 0, count = hugs ? blockers.size() : 0; i < count; ++i) {
    blockers.push_back({{blockers[i].edge.to, blockers[i].edge.from}, blockers[i].solid});
  }
  std::erase_if(blockers, [&](const Blocker& blocker) { return sides(blocker.edge, eyes).second <= 0; });
}

}  // namespace skulk::solver

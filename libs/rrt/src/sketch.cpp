#include "skulk/rrt/sketch.hpp"

#include "trial.hpp"

namespace skulk {
namespace {

using namespace rrt;

std::vector<Segment> arrows_of(const Mesh& mesh, const Dag& dag, bool simplified) {
  std::vector<Segment> arrows;
  const std::vector<std::vector<Dag::Link>> links = dag.links(simplified);
  for (const TriangleId parent : dag.order()) {
    for (const Dag::Link& link : links[index(parent)]) {
      arrows.push_back({mesh[parent].centre(), mesh[link.triangles.back()].centre()});
    }
  }
  return arrows;
}

}  // namespace

Sketch sketch_rrt(const World& world, const RrtOptions& options) {
  const Site site(world, true);
  Sketch sketch;
  for (const Triangle& triangle : site.mesh.triangles()) {
    sketch.triangles.emplace_back(triangle.corners.begin(), triangle.corners.end());
  }
  const Dag dag(site.mesh, site.start.triangle, site.mesh.find(world.level().goal.centre));
  sketch.dag = arrows_of(site.mesh, dag, false);
  sketch.simplified_dag = arrows_of(site.mesh, dag, true);
  Trial trial(site, options, {options.seed, 0});
  trial.sketch = &sketch;
  sketch.route = trial.run();
  return sketch;
}

}  // namespace skulk

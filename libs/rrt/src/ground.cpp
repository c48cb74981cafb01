#include "ground.hpp"

namespace skulk::rrt {
namespace {

/// A door has no thickness, and a mesh can only go round what has some.
Polygon slab_of(const Segment& door, double half) {
  const Vec2 along = unit(door.span()) * half;
  const Vec2 across = left_of(along);
  return {door.from - along - across, door.to + along - across, door.to + along + across, door.from - along + across};
}

Mesh mesh_of(const World& world, const Gates& closed) {
  if (closed.empty()) return Mesh(world.mobility().floor());
  const Level& level = world.level();
  Level walled;
  walled.floor = level.floor;
  walled.map = level.map;
  for (const Wall& wall : level.walls) {
    if (wall.condition.is_always() && wall.blocks_movement() && wall.blocks != Blocks::kStanding)
      walled.walls.push_back({wall.shape});
  }
  for (const Gate* gate : closed) {
    walled.walls.push_back({gate->is_door ? slab_of(level.doors[gate->number].span, world.mobility().radius() / 16)
                                          : level.walls[gate->number].shape});
  }
  return Mesh(Terrain(walled).walkable());
}

}  // namespace

Ground::Ground(const World& world, Gates gates, bool with_mesh)
    : mobility(world.mobility()), closed(std::move(gates)), mesh(with_mesh ? mesh_of(world, closed) : Mesh(Region())) {}

}  // namespace skulk::rrt

#pragma once

#include "scene/mesh.hpp"
#include "skulk/play/game.hpp"
#include "skulk/report/draw_list.hpp"

namespace noesc {

inline constexpr double kDoorHeight = 2.2;
inline constexpr double kDeskHeight = 0.78;

/// As they are for a player who crouches.
inline Eyes low_eyes_of(const Guard& guard) {
  return {guard.eyes.fov, guard.crouch_range.value_or(guard.eyes.range), guard.eyes.touch};
}

inline Paint light(std::uint32_t colour) { return {colour, Material::kPlain, 1}; }

struct Lamp {
  Vec2 at;
  std::uint32_t colour;
  double range;
  double strength;
  bool is_overhead = true;  ///< A shadow dims those, and not the glow of a screen.
};

/// All of a level's looks that never change.
struct Set {
  Mesh solid;
  Mesh backdrop;  ///< Drawn last, because most of it is hidden.
  Mesh signs;
  std::vector<Lamp> lamps;
};

/// Walls, floors, ceilings, lamps and signs.
void add_building(const play::Mission& mission, Set& set);
void add_furniture(const play::Mission& mission, Set& set);
void add_cover(const Polygon& cover, Mesh& mesh);
void add_curtain(const Polygon& shape, Mesh& mesh);
/// Low walls, crawlways and cover to crouch in that have no condition, and loud floors.
void add_low_ground(const play::Mission& mission, Mesh& mesh);
/// Those that have one, and are there.
void add_passing_low_ground(const play::Game& game, Mesh& mesh);
void add_chair(const Frame& frame, Mesh& mesh);
void add_monitor(const Frame& frame, const Paint& screen, Mesh& mesh);

/// Where the machine for a disc stands: on the nearest desk or wall, or else by itself. It faces the disc.
struct Stand {
  Frame frame;
  bool is_free = false;
};
Stand stand_for(const play::Mission& mission, const Disc& area);

/// What is drawn anew in each frame.
struct Cast {
  Mesh solid;
  Mesh glow;  ///< Light, which is added to what is behind it.
};

/// Between the last two ticks.
Pose shown_pose(const play::Game& game, const play::Foe& foe, double into_frame);
void add_guards(const play::Game& game, const Frame& eye, double into_frame, Cast& cast);
/// Computers, the exit, keys, switches, links, and walls and cover that come and go.
void add_fixtures(const play::Game& game, std::span<const drawing::Shape> shapes, Cast& cast);
/// A key, turning in the air or hung on a guard.
void add_key(const Frame& frame, const Paint& paint, Mesh& mesh);
/// Doors, props, what has been thrown, and traps. With `opens_doors`, they give way to the eye.
void add_things(const play::Game& game, const Frame& eye, bool opens_doors, Cast& cast);

/// The level as the minimap shows it.
struct FloorMap {
  unsigned picture = 0;                ///< A texture of the ground.
  std::vector<drawing::Shape> shapes;  ///< Those of the draw list that glow.
};

/// Pictures of a level from above, all of one size, with the bottom row first.
struct Plans {
  Box bounds;
  glm::ivec2 size;
  std::vector<glm::u8vec4> light;
  std::vector<std::uint8_t> sight;  ///< The share of a guard's range that reaches each place.
  std::vector<glm::u8vec4> map;
};
/// `scene` has the shadows that are there.
Plans draw_plans(const play::Mission& mission, const Terrain& scene, const std::vector<Lamp>& lamps);

}  // namespace noesc

#pragma once

#include <array>
#include <glm/gtc/type_precision.hpp>
#include <glm/vec3.hpp>
#include <string_view>

#include "skulk/geometry/angle.hpp"
#include "skulk/geometry/shapes.hpp"

namespace noesc {

using namespace skulk;
/// Metres. x and y are the level's, and z is up.
using Point = glm::vec3;

inline Point raised(Vec2 at, double height) { return {at.x, at.y, height}; }

enum class Material { kPlain, kPlaster, kCarpet, kTiles, kChecks, kWood, kPanels, kPlates, kScreen, kLights, kCity };
inline constexpr int kMaterials = 11;
inline constexpr int kMaterialSide = 128;
/// The grey pictures of all materials, one after another. Each covers two metres.
std::vector<std::uint8_t> paint_materials();

struct Paint {
  std::uint32_t colour = 0xffffff;
  Material material = Material::kPlain;
  float glow = 0;  ///< At 1 it is as bright in the dark as anywhere.
};

struct Vertex {
  Point at;
  glm::vec3 probe;    ///< Where on the floor its light is measured, and how much of a torch it catches.
  glm::vec3 pattern;  ///< The place in a material, and which.
  glm::u8vec4 colour;
};

/// A place and a direction to build from: x is ahead, and y to the left.
struct Frame {
  Vec2 origin;
  Vec2 ahead{1, 0};
  double height = 0;

  [[nodiscard]] Point operator()(double x, double y, double z) const {
    return raised(origin + rotate({x, y}, ahead), height + z);
  }
};

/// Triangles, as they are built.
struct Mesh {
  /// Counter-clockwise, as seen from the front.
  void quad(const std::array<Point, 4>& corners, const Paint& paint);
  /// An upright face that is seen from the left of its foot.
  void wall(const Segment& foot, double bottom, double top, const Paint& paint);
  /// A level face, seen from above unless `is_underside`.
  void slab(const Polygon& shape, double height, const Paint& paint, bool is_underside = false);
  void prism(const Polygon& shape, double bottom, double top, const Paint& paint);
  /// Between two opposite corners, in a frame.
  void box(const Frame& frame, glm::dvec3 low, glm::dvec3 high, const Paint& paint);
  /// A round, tapering rod.
  void limb(Point from, Point to, float from_radius, float to_radius, const Paint& paint);
  /// A flat ring on the floor.
  void ring(const Disc& disc, double width, const Paint& paint);
  /// A line of text, centred on a frame's origin and read from ahead of it. Its pattern is in the font's picture.
  void letters(const Frame& frame, std::string_view text, double height, double most_width, std::uint32_t colour);

  std::vector<Vertex> vertices;
};

}  // namespace noesc

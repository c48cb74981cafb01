#pragma once

#include <memory>

#include "skulk/level/terrain.hpp"

namespace skulk::ai {

enum class AreaId : std::uint32_t {};
enum class DoorwayId : std::uint32_t {};

/// A room or a hallway.
struct Area {
  std::string name;
  bool is_hallway = false;
  Vec2 centre;
  double size = 0;             ///< In square metres.
  std::vector<Vec2> points{};  ///< To search from. A room has from 1 to `kMostSearchPoints`, and a hallway none.
  std::vector<DoorwayId> doors{};
};

inline constexpr std::size_t kMostSearchPoints = 64;

struct Doorway {
  std::array<AreaId, 2> joins{};
  Vec2 at;
  std::array<Vec2, 2> inside{};  ///< A place to stand in each of the two.
};

/// The graph of a level's rooms, hallways and doors. What the level does not name is found from its shape.
class Floorplan {
 public:
  Floorplan(const Level& level, const Terrain& terrain);

  [[nodiscard]] const std::vector<Area>& areas() const { return areas_; }
  [[nodiscard]] const std::vector<Doorway>& doors() const { return doors_; }
  [[nodiscard]] const Area& operator[](AreaId area) const { return areas_[index(area)]; }
  [[nodiscard]] const Doorway& operator[](DoorwayId door) const { return doors_[index(door)]; }
  /// It is right to about half a metre. Nothing for a place that is off the floor.
  [[nodiscard]] std::optional<AreaId> area_at(Vec2 at) const;

 private:
  struct Cells;

  std::shared_ptr<const Cells> cells_;
  std::vector<Area> areas_;
  std::vector<Doorway> doors_;
};

/// The report's formula for what a sound adds to a room's weight, which is in seconds unsearched: `(v / c) (d - s) / d`
/// or 0, where `d` is from the sound to the guard and `s` from the sound to the room.
double weight_of_sound(double volume, double to_guard, double to_room);

}  // namespace skulk::ai

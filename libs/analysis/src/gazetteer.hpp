#pragma once

#include "skulk/ai/floorplan.hpp"
#include "skulk/level/route.hpp"
#include "skulk/world/world.hpp"

namespace skulk::analysis {

/// What a designer would call a level's rooms, doors and obstacles. A level's own names come first. Other places are
/// named for what is in them or by them, then by the compass, and last by their coordinates.
class Gazetteer {
 public:
  /// Going through a door.
  struct Entrance {
    double tick = 0;
    std::string name;  ///< Of the room, or of the door if that says more.
    ai::AreaId room{};
    bool names_door = false;
  };

  /// The world must outlive it. Without `finds_rooms`, which takes a while on a large level, it knows only obstacles.
  Gazetteer(const World& world, bool finds_rooms);

  /// In order, without those where the player only steps in and out again.
  [[nodiscard]] std::vector<Entrance> entrances_of(const Route& route) const;
  /// `ring` is one of the floor's holes.
  [[nodiscard]] std::string name_of_obstacle(const Polygon& ring) const;
  /// Whether one of the floor's holes is furniture, in a room that is only a part of the level.
  [[nodiscard]] bool furnishes_a_room(const Polygon& ring) const;
  /// Such as "in the door between the lobby and the vault". It is empty if there is nothing to say.
  [[nodiscard]] std::string whereabouts_of(const Segment& gate) const;

 private:
  struct Landmark {
    std::string id;
    Vec2 at;
    bool is_guard = false;
    const char* title = "";  ///< Such as "guard", for an id that may not say so.
  };
  struct Obstacle {
    Box box;
    std::string noun;
    std::optional<ai::AreaId> room;
  };

  void list_landmarks();
  void name_rooms(const ai::Floorplan& plan);
  [[nodiscard]] Obstacle obstacle_of(const Polygon& ring) const;
  [[nodiscard]] std::optional<ai::AreaId> room_at(Vec2 at) const { return plan_ ? plan_->area_at(at) : std::nullopt; }
  [[nodiscard]] double share_of_floor(ai::AreaId room) const;
  /// To say that something is in such a room says nothing.
  [[nodiscard]] bool is_most_of_floor(ai::AreaId room) const { return share_of_floor(room) > 0.75; }
  /// Whether a room's name helps to find a place in it.
  [[nodiscard]] bool locates(ai::AreaId room, Vec2 at) const;
  [[nodiscard]] const ai::Doorway* door_between(ai::AreaId a, ai::AreaId b, Vec2 near) const;
  [[nodiscard]] std::optional<std::string> own_name_of(const ai::Doorway& door) const;
  /// There is none if it is the only door between its two rooms.
  [[nodiscard]] std::optional<std::string> tell_from_others(const ai::Doorway& door) const;
  [[nodiscard]] std::string name_of_entrance(const ai::Doorway* door, ai::AreaId room) const;
  /// Tells one of several alike from the others, as in "the north door" or "the block by sentry".
  [[nodiscard]] std::string single_out(const std::string& noun, const Box& one, const std::vector<Box>& all) const;

  const World& world_;
  const Level& level_;
  std::optional<ai::Floorplan> plan_;
  std::vector<Landmark> landmarks_;  // Those that make the best names first.
  std::vector<std::string> rooms_;   // By area.
  std::vector<Obstacle> obstacles_;
};

bool is_hole(const Polygon& ring);
/// Whether one of the floor's holes is a table, a crate or the like, and no wall.
bool is_furniture(const World& world, const Polygon& hole);
/// The floor's holes that are more than twice as wide as the player, largest first.
std::vector<Polygon> holes_of(const World& world);

}  // namespace skulk::analysis

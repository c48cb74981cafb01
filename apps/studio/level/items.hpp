#pragma once

#include <optional>

#include "files/json_text.hpp"
#include "skulk/level/field_spec.hpp"
#include "skulk/level/level.hpp"
#include "skulk/level/pose.hpp"

namespace studio {

/// A place that two numbers of the text give.
struct Pin {
  const Json* x;
  const Json* y;

  [[nodiscard]] Vec2 at() const { return {x->number, y->number}; }
};

/// Something on the map. It is read from the text and not from the level, so that a level with mistakes can be shown
/// and put right. It lasts as long as its text.
struct Item {
  /// In the order in which they are drawn.
  enum class Kind {
    kFloor,
    kRoom,
    kShadow,
    kCover,
    kWall,
    kTrap,
    kDoor,
    kStep,
    kSpawn,
    kGoal,
    kObjective,
    kAlarm,
    kDistraction,
    kPlayer,
    kCamera,
    kGuard
  };

  Kind kind = Kind::kFloor;
  Path path;
  const Json* value = nullptr;
  std::vector<Pin> pins{};  ///< All that moves with it. A shape's corners, or else its own place, come first.
  Polygon outline{};        ///< Of a shape or a door.
  Polygon patrol{};
  Disc area{};
  std::optional<Disc> earshot{};
  std::optional<Eyes> eyes{};
  Degrees facing{};

  [[nodiscard]] bool is_shape() const { return kind <= Kind::kDoor; }
  [[nodiscard]] Box bounds() const { return is_shape() ? bounds_of(outline) : area.bounds(); }
  [[nodiscard]] std::string label() const;
};

/// A guard's reaction to a distraction.
struct Reflex {
  Vec2 from;
  Vec2 guard;
  std::optional<Vec2> goes_to;
};

struct Items {
  explicit Items(const Json& level);

  /// The topmost within `reach` of a place.
  [[nodiscard]] const Item* at(Vec2 place, double reach) const;
  /// The one that a path is, or is inside.
  [[nodiscard]] const Item* holding(const Path& path) const;

  std::vector<Item> all;
  std::vector<Reflex> reflexes;
};

/// Where a guard's patrol points are, or would be.
Path patrol_list(const Item& guard);
/// The kind of object that the format has at a path. Null if it has a list there, a plain value, or nothing.
const ObjectSpec* object_spec_at(const Path& path);
/// The field that the last key of a path names. Null if the format has none.
const FieldSpec* field_spec_at(const Path& path);
/// A key as messages give it, such as `guards[2].patrol`.
Path path_of(std::string_view key);

}  // namespace studio

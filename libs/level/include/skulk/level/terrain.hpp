#pragma once

#include <memory>
#include <optional>

#include "skulk/geometry/pathfinder.hpp"
#include "skulk/geometry/region.hpp"
#include "skulk/level/level.hpp"

namespace skulk {

struct Outlook;

/// All the ground that is at least so dark.
struct Shade {
  Region area;
  double sight = 0;    ///< The share of a guard's range that reaches a player here.
  bool hides = false;  ///< Cover: not even a guard's touch does.

  [[nodiscard]] Eyes dim(const Eyes& eyes) const { return {eyes.fov, eyes.range * sight, eyes.touch}; }
};

/// All the ground on which steps carry at least so far.
struct LoudGround {
  Region area;
  double heard = 0;
};

/// Whom guards are looking for.
enum class Stance : std::uint8_t { kStanding, kCrouching };

/// A level's floor and walls, merged into the regions that movement and sight ask about.
class Terrain {
 public:
  /// It leaves out all that has a condition.
  explicit Terrain(const Level& level);
  /// For Skulk's own layers: `fixed`, with all that may be there and can hide the player. Such walls join `curtains`.
  /// With `barriers`, the outlines of what may block movement are laid over that of `crawlable`, so that only its edges
  /// have a meaning.
  Terrain(const Level& level, const Terrain& fixed, const Outlook& outlook, bool barriers,
          Stance stance = Stance::kStanding);
  Terrain(const Terrain&) = delete;
  Terrain& operator=(const Terrain&) = delete;
  ~Terrain() = default;

  /// Where a point can walk.
  [[nodiscard]] const Region& walkable() const { return *walkable_; }
  /// The same, with what can be crawled under.
  [[nodiscard]] const Region& crawlable() const { return *crawlable_; }
  /// The same, with fences and water. Everything outside it blocks both sight and movement.
  [[nodiscard]] const Region& open_to_sight() const { return *open_to_sight_; }
  /// The walls that block sight only, and shut doors, which have no thickness.
  [[nodiscard]] const Region& curtains() const { return curtains_; }
  /// The same without the doors.
  [[nodiscard]] const Region& thick_curtains() const { return thick_curtains_ ? *thick_curtains_ : curtains_; }
  /// Cover and shadows, darkest first. Each takes in those before it.
  [[nodiscard]] const std::vector<Shade>& shades() const { return shades_; }
  /// The darkest shade that holds a whole walk, or null. Above 0, being within `benefit` of it is enough; below 0, the
  /// walk must be that deep in it.
  [[nodiscard]] const Shade* shade_over(const Segment& walk, double benefit) const;
  /// The loud floors, loudest first. Each takes in those before it.
  [[nodiscard]] const std::vector<LoudGround>& loud_ground() const { return loud_ground_; }
  [[nodiscard]] const Pathfinder& pathfinder() const { return pathfinder_; }

 private:
  void add_what_hides(const Level& level, const Outlook* outlook, Stance stance);

  std::shared_ptr<const Region> walkable_;
  std::shared_ptr<const Region> crawlable_;
  std::shared_ptr<const Region> open_to_sight_;
  std::shared_ptr<const Region> open_to_low_sight_;  // Without the low walls too.
  Region curtains_;
  std::optional<Region> thick_curtains_;
  std::vector<Shade> shades_;
  std::vector<LoudGround> loud_ground_;
  Pathfinder pathfinder_{*walkable_};
};

}  // namespace skulk

#pragma once

#include <memory>

#include "skulk/level/level.hpp"
#include "skulk/level/terrain.hpp"
#include "skulk/world/guard_model.hpp"

namespace skulk {

namespace ai {
class Force;
}
class Mobility;
class Rules;
class SceneCache;
class Visibility;

/// When guards look.
enum class Looking {
  kAtTicks,       ///< As the level format says.
  kContinuously,  ///< Between ticks too, so that a fast guard cannot look past the player.
};

/// A level made ready for questions. It never changes, so any number of threads may share it.
class World {
 public:
  /// The level must be sound, as one from `read_level` is. Throws InputError for a mistake in a guard's tree.
  explicit World(Level level);
  World(Level level, Looking looking);
  /// Throws std::invalid_argument unless `margin` is from 0 to `limits::kMargin`.
  World(Level level, Looking looking, double margin);
  /// A level with the floor and walls of `same_terrain`, which are not worked out again. Its guards look as those do,
  /// and it has the same margin.
  /// If it only lacks some of those tree-driven guards, they are still there for the others, but see nothing.
  World(Level level, const World& same_terrain);

  [[nodiscard]] const Level& level() const { return *level_; }
  [[nodiscard]] const Terrain& terrain() const { return *terrain_; }
  [[nodiscard]] const GuardModel& guards() const { return *guards_; }
  /// The guards that run trees, or null if there are none.
  [[nodiscard]] const ai::Force* force() const { return force_.get(); }
  [[nodiscard]] Looking looking() const { return looking_; }
  /// In metres. A player counts as seen if a guard would see any point this near, short of a wall.
  [[nodiscard]] double margin() const { return margin_; }

  /// What the level means, for Skulk's own layers. Their headers are not installed.
  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] const Mobility& mobility() const { return *mobility_; }
  [[nodiscard]] const Visibility& visibility() const { return *visibility_; }

 private:
  friend World with_rules(const World& world, Rules rules);
  friend World with_margin(const World& world, double metres);
  friend FactSet scene_facts(const World& world);
  friend const World& scene_of(const World& world, const Outlook& outlook, Stance stance);
  friend SceneCache;

  /// `known` may be null, or is used again if it serves the level.
  void compile(const std::shared_ptr<const ai::Force>& known);

  std::shared_ptr<const Level> level_;
  std::shared_ptr<const Terrain> terrain_;
  std::shared_ptr<const ai::Force> force_;
  std::shared_ptr<const GuardModel> guards_;
  std::shared_ptr<const Rules> rules_;
  std::shared_ptr<const Mobility> mobility_;
  std::shared_ptr<const Visibility> visibility_;
  std::shared_ptr<SceneCache> scenes_;
  Looking looking_;
  double margin_;
};

}  // namespace skulk

#include "skulk/world/world.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "scene_cache.hpp"
#include "skulk/level/limits.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/rules.hpp"
#include "skulk/world/visibility.hpp"
#include "tree_guards.hpp"

namespace skulk {
namespace {

double checked_margin(double metres) {
  if (!(metres >= 0 && metres <= limits::kMargin))
    throw std::invalid_argument(fmt::format("the margin must be from 0 to {:g} m", limits::kMargin));
  return metres;
}

}  // namespace

World::World(Level level) : World(std::move(level), Looking::kAtTicks) {}

World::World(Level level, Looking looking) : World(std::move(level), looking, 0) {}

World::World(Level level, Looking looking, double margin)
    : level_(std::make_shared<Level>(std::move(level))),
      terrain_(std::make_shared<Terrain>(*level_)),
      looking_(looking),
      margin_(checked_margin(margin)) {
  compile(nullptr);
}

World::World(Level level, const World& same_terrain)
    : level_(std::make_shared<Level>(std::move(level))),
      terrain_(same_terrain.terrain_),
      looking_(same_terrain.looking_),
      margin_(same_terrain.margin_) {
  compile(same_terrain.force_);
}

void World::compile(const std::shared_ptr<const ai::Force>& known) {
  if (level_->has_tree_guards()) {
    force_ = known && known->serves(*level_) ? known : std::make_shared<ai::Force>(*level_, *terrain_);
    guards_ = std::make_shared<TreeGuards>(*level_, *terrain_, *force_);
  } else {
    guards_ = std::make_shared<ScriptedGuards>(*level_, *terrain_);
  }
  rules_ = std::make_shared<Rules>(*level_);
  mobility_ = std::make_shared<Mobility>(*level_, *terrain_);
  visibility_ = std::make_shared<Visibility>(*level_, *terrain_, margin_);
  scenes_ = SceneCache::make(*level_, margin_);
}

World with_rules(const World& world, Rules rules) {
  World other = world;
  other.rules_ = std::make_shared<Rules>(std::move(rules));
  return other;
}

World with_margin(const World& world, double metres) {
  World other = world;
  other.margin_ = checked_margin(metres);
  other.visibility_ = std::make_shared<Visibility>(*other.level_, *other.terrain_, metres);
  other.scenes_ = SceneCache::make(*other.level_, metres);
  return other;
}

}  // namespace skulk

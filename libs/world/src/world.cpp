#include "skulk/world/world.hpp"

#include "tree_guards.hpp"

namespace skulk {
namespace {

std::shared_ptr<const ai::Force> force_of(const Level& level, const Terrain& terrain,
                                          const std::shared_ptr<const ai::Force>& known) {
  if (!level.has_tree_guards()) return nullptr;
  return known && known->serves(level) ? known : std::make_shared<ai::Force>(level, terrain);
}

std::shared_ptr<const GuardModel> model_of(const Level& level, const Terrain& terrain, const ai::Force* force) {
  if (force == nullptr) return std::make_shared<ScriptedGuards>(level, terrain);
  return std::make_shared<TreeGuards>(level, terrain, *force);
}

}  // namespace

World::World(Level level) : World(std::move(level), Looking::kAtTicks) {}

World::World(Level level, Looking looking)
    : level_(std::make_shared<Level>(std::move(level))),
      terrain_(std::make_shared<Terrain>(*level_)),
      force_(force_of(*level_, *terrain_, nullptr)),
      guards_(model_of(*level_, *terrain_, force_.get())),
      looking_(looking) {}

World::World(Level level, const World& same_terrain)
    : level_(std::make_shared<Level>(std::move(level))),
      terrain_(same_terrain.terrain_),
      force_(force_of(*level_, *terrain_, same_terrain.force_)),
      guards_(model_of(*level_, *terrain_, force_.get())),
      looking_(same_terrain.looking_) {}

}  // namespace skulk

#include "skulk/world/world.hpp"

#include "scripted_guards.hpp"

namespace skulk {

World::World(Level level) : World(std::move(level), Looking::kAtTicks) {}

World::World(Level level, Looking looking)
    : level_(std::make_shared<Level>(std::move(level))),
      terrain_(std::make_shared<Terrain>(*level_)),
      guards_(std::make_shared<ScriptedGuards>(*level_, *terrain_)),
      looking_(looking) {}

World::World(Level level, const World& same_terrain)
    : level_(std::make_shared<Level>(std::move(level))),
      terrain_(same_terrain.terrain_),
      guards_(std::make_shared<ScriptedGuards>(*level_, *terrain_)),
      looking_(same_terrain.looking_) {}

}  // namespace skulk

#pragma once

#include "skulk/level/outlook.hpp"
#include "skulk/world/world.hpp"

// A *scene* is a world with the walls, cover and shadows that are there while some facts hold. Only its terrain, its
// visibility and its mobility's floor differ, and they are for questions of sight alone. A world's own leave out all
// that has a condition, and are for a player who stands.
namespace skulk {

/// The facts on which the scene depends.
FactSet scene_facts(const World& world);

/// Where the facts are in doubt, it has all that may hide the player. It lasts as long as the world, and outlooks that
/// come to the same give the same one. Any thread may ask.
const World& scene_of(const World& world, const Outlook& outlook, Stance stance);
inline const World& scene_of(const World& world, const Outlook& outlook) {
  return scene_of(world, outlook, Stance::kStanding);
}
inline const World& scene_of(const World& world, FactSet facts, Stance stance = Stance::kStanding) {
  return scene_of(world, Outlook::exactly(facts), stance);
}

/// The whole rule of being seen at a tick at which `facts` are true. `benefit` settles close calls as for `sees`.
bool notices(const World& world, FactSet facts, GuardId guard, const Pose& pose, Vec2 player, double benefit = 0,
             Stance stance = Stance::kStanding);
/// The same on the way from that tick to the next, as in `Visibility::notices_during`.
std::optional<double> notices_during(const World& world, FactSet facts, GuardId guard, const Sweep& sweep,
                                     const Segment& walk, double benefit, Stance stance = Stance::kStanding);

}  // namespace skulk

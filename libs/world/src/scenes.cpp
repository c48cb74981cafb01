#include "scene_cache.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/visibility.hpp"

namespace skulk {

std::shared_ptr<SceneCache> SceneCache::make(const Level& level, double margin) {
  std::shared_ptr<SceneCache> cache;
  const auto add = [&](const Condition& condition, std::vector<Condition> SceneCache::*list) {
    if (condition.is_always()) return;
    if (!cache) cache = std::make_shared<SceneCache>();
    ((*cache).*list).push_back(condition);
    cache->facts_ |= condition.facts();
  };
  // What blocks only movement matters to sight only in that a margin stops at it.
  for (const Wall& wall : level.walls) {
    if (wall.blocks != Blocks::kMovement || margin > 0) add(wall.condition, &SceneCache::while_holding_);
  }
  for (const Door& door : level.doors) {
    if (margin > 0) add(door.condition, &SceneCache::while_failing_);
  }
  for (const Condition& condition : level.cover_conditions) add(condition, &SceneCache::while_holding_);
  for (const Shadow& shadow : level.shadows) add(shadow.condition, &SceneCache::while_holding_);
  return cache;
}

const World& SceneCache::find(const World& world, const Outlook& outlook) {
  const std::scoped_lock lock(mutex_);
  const World*& known = by_outlook_[{outlook.may_be_true & facts_, outlook.may_be_false & facts_}];
  if (known != nullptr) return *known;
  std::vector<bool> is_there;
  is_there.reserve(while_holding_.size() + while_failing_.size());
  for (const Condition& condition : while_holding_) is_there.push_back(outlook.may_hold(condition));
  for (const Condition& condition : while_failing_) is_there.push_back(outlook.may_fail(condition));
  const auto [entry, is_new] = by_things_there_.try_emplace(std::move(is_there), world);
  World& scene = entry->second;
  if (is_new) {
    scene.scenes_.reset();
    scene.terrain_ = std::make_shared<Terrain>(world.level(), world.terrain(), outlook, world.margin() > 0);
    scene.visibility_ = std::make_shared<Visibility>(world.level(), *scene.terrain_, world.margin());
    if (world.margin() > 0) scene.mobility_ = std::make_shared<Mobility>(world.level(), *scene.terrain_);
  }
  known = &scene;
  return scene;
}

FactSet scene_facts(const World& world) { return world.scenes_ ? world.scenes_->facts() : 0; }

const World& scene_of(const World& world, const Outlook& outlook) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): every scene lasts only as long as its world.
  return world.scenes_ ? world.scenes_->find(world, outlook) : world;
}

bool notices(const World& world, FactSet facts, GuardId guard, const Pose& pose, Vec2 player, double benefit) {
  return world.visibility().condition(guard).holds(facts) &&
         scene_of(world, facts).visibility().notices(guard, pose, player, benefit);
}

std::optional<double> notices_during(const World& world, FactSet facts, GuardId guard, const Sweep& sweep,
                                     const Segment& walk, double benefit) {
  if (!world.visibility().condition(guard).holds(facts)) return std::nullopt;
  return scene_of(world, facts).visibility().notices_during(guard, sweep, walk, benefit);
}

}  // namespace skulk

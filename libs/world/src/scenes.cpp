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
  const auto is_low = [](const Wall& wall) { return wall.blocks == Blocks::kLow; };
  const auto has_two_ranges = [](const Guard& guard) { return guard.crouch_range.has_value(); };
  if (!level.low_cover.empty() || std::ranges::any_of(level.walls, is_low) ||
      std::ranges::any_of(level.guards, has_two_ranges)) {
    cache = std::make_shared<SceneCache>();
    cache->has_low_scenes_ = true;
  }
  for (const LowCover& cover : level.low_cover) add(cover.condition, &SceneCache::while_holding_);
  // What blocks only movement matters to sight only in that a margin stops at it.
  for (const Wall& wall : level.walls) {
    if (wall.blocks_sight() || is_low(wall) || margin > 0) add(wall.condition, &SceneCache::while_holding_);
  }
  for (const Door& door : level.doors) {
    if (margin > 0) add(door.condition, &SceneCache::while_failing_);
  }
  for (const Condition& condition : level.cover_conditions) add(condition, &SceneCache::while_holding_);
  for (const Shadow& shadow : level.shadows) add(shadow.condition, &SceneCache::while_holding_);
  return cache;
}

const World& SceneCache::find(const World& world, const Outlook& outlook, Stance stance) {
  if (!has_low_scenes_) stance = Stance::kStanding;
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): every scene lasts only as long as its world.
  if (facts_ == 0 && stance == Stance::kStanding) return world;
  const std::scoped_lock lock(mutex_);
  const World*& known = by_outlook_[{{outlook.may_be_true & facts_, outlook.may_be_false & facts_}, stance}];
  if (known != nullptr) return *known;
  std::vector<bool> is_there{stance == Stance::kCrouching};
  for (const Condition& condition : while_holding_) is_there.push_back(outlook.may_hold(condition));
  for (const Condition& condition : while_failing_) is_there.push_back(outlook.may_fail(condition));
  const auto [entry, is_new] = by_things_there_.try_emplace(std::move(is_there), world);
  World& scene = entry->second;
  if (is_new) {
    scene.scenes_.reset();
    scene.terrain_ = std::make_shared<Terrain>(world.level(), world.terrain(), outlook, world.margin() > 0, stance);
    scene.visibility_ = std::make_shared<Visibility>(world.level(), *scene.terrain_, world.margin(), stance);
    if (world.margin() > 0) scene.mobility_ = std::make_shared<Mobility>(world.level(), *scene.terrain_);
  }
  known = &scene;
  return scene;
}

FactSet scene_facts(const World& world) { return world.scenes_ ? world.scenes_->facts() : 0; }

const World& scene_of(const World& world, const Outlook& outlook, Stance stance) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): every scene lasts only as long as its world.
  return world.scenes_ ? world.scenes_->find(world, outlook, stance) : world;
}

bool notices(const World& world, FactSet facts, GuardId guard, const Pose& pose, Vec2 player, double benefit,
             Stance stance) {
  return world.visibility().condition(guard).holds(facts) &&
         scene_of(world, facts, stance).visibility().notices(guard, pose, player, benefit);
}

std::optional<double> notices_during(const World& world, FactSet facts, GuardId guard, const Sweep& sweep,
                                     const Segment& walk, double benefit, Stance stance) {
  if (!world.visibility().condition(guard).holds(facts)) return std::nullopt;
  return scene_of(world, facts, stance).visibility().notices_during(guard, sweep, walk, benefit);
}

}  // namespace skulk

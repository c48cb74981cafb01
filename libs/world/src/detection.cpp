#include "skulk/world/detection.hpp"

#include "skulk/level/storeys.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/scenes.hpp"
#include "skulk/world/visibility.hpp"

namespace skulk {
namespace {

double heard_anywhere(const World& world, Gait gait) {
  const std::optional<Player::Run>& run = world.level().player.run;
  return gait == Gait::kRunning && run ? run->heard : 0;
}

}  // namespace

double earshot_on(const World& world, Gait gait, const LoudGround* ground) {
  if (gait < Gait::kWalking) return 0;
  const double heard = std::max(heard_anywhere(world, gait), ground != nullptr ? ground->heard : 0);
  return heard > 0 ? heard + world.margin() : 0;
}

double earshot(const World& world, Gait gait, Vec2 player, double benefit) {
  for (const LoudGround& ground : world.terrain().loud_ground()) {
    if (!ground.area.bounds().padded(tolerance::kBoundsPadding).overlaps({player, player})) continue;
    const bool is_close_call = !ground.area.keeps_clear(player, std::max(std::abs(benefit), kOnOutline));
    if (is_close_call ? benefit <= 0 : ground.area.encloses(player)) return earshot_on(world, gait, &ground);
  }
  return earshot_on(world, gait, nullptr);
}

double longest_earshot(const World& world, Gait gait) {
  const std::vector<LoudGround>& loud = world.terrain().loud_ground();
  return earshot_on(world, gait, loud.empty() ? nullptr : &loud.front());
}

bool can_listen(const World& world, GuardId guard, Vec2 at, Vec2 player) {
  const Level& level = world.level();
  return !level.guards[index(guard)].is_camera && !world.visibility().is_nowhere(at) &&
         storey_at(level, at) == storey_at(level, player);
}

std::vector<Pace> distinct_paces(const World& world) {
  const Outlook unknown = Outlook{}.unsure_of(~FactSet{0});
  const bool does_stance_matter = !world.mobility().crawlways().empty() ||
                                  &scene_of(world, unknown, Stance::kCrouching) != &scene_of(world, unknown);
  const auto traits = [&](Gait gait) {
    return std::tuple(does_stance_matter && gait == Gait::kCrouching,
                      gait >= Gait::kWalking && !world.terrain().loud_ground().empty(), heard_anywhere(world, gait));
  };
  std::vector<Pace> paces;
  for (const Pace& pace : world.mobility().paces()) {
    if (!paces.empty() && traits(paces.back().gait) == traits(pace.gait)) paces.pop_back();
    paces.push_back(pace);
  }
  return paces;
}

std::optional<Sense> detects(const World& world, FactSet facts, GuardId guard, const Pose& pose, Vec2 player, Gait gait,
                             double benefit) {
  if (!world.visibility().condition(guard).holds(facts)) return std::nullopt;
  const double heard = earshot(world, gait, player, benefit);
  if (heard > 0 && distance(pose.at, player) <= heard - benefit && can_listen(world, guard, pose.at, player))
    return Sense::kHearing;
  const Visibility& sight = scene_of(world, facts, stance_of(gait)).visibility();
  if (!sight.notices(guard, pose, player, benefit)) return std::nullopt;
  const Eyes touch = touch_of(sight.eyes(guard));
  const bool touches =
      world.level().grace > Seconds{0} && touch.touch > 0 && sight.notices(touch, pose, player, benefit);
  return touches ? Sense::kTouch : Sense::kCone;
}

}  // namespace skulk

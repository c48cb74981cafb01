// How guards look and listen in an outer wave, where the player has paces or grace, or leaves bodies.

#include "proof/outer_wave.hpp"
#include "skulk/world/reach.hpp"
#include "skulk/world/scenes.hpp"

namespace skulk::solver::proof {

/// With a meter, each sheet parts in two: the players whom no cone sees at this tick, and those whom one may. Equal
/// sheets are merged once their holds have been counted, or each would get the longest hold of any.
void OuterWave::look_at_moves() {
  const Tick grace = game_.world.level().grace_ticks();
  const bool keeps_meter = grace > 0 && game_.game.rigour.meter;
  for (std::size_t number = 0, count = live_.size(); number < count; ++number) {
    Live& sheet = *live_[number];
    if (is_body_found(sheet)) sheet.drain();
    if (sheet.empty()) continue;
    Live* seen = keeps_meter && sheet.state.meter < grace ? add_sheet(sheet.state) : nullptr;
    if (seen != nullptr) join(*seen, sheet);
    glare_->clear();
    detect(sheet, grace == 0 || keeps_meter);
    sheet.state.meter = meter_after(sheet.state.meter, false);
    if (seen == nullptr) continue;
    seen->arrivals.clear();
    seen->plane.keep_only(*glare_);
    detect(*seen, false);
    seen->state.meter = meter_after(seen->state.meter, true);
  }
  if (keeps_meter) drop_empty();
  for (std::size_t pace = 0; pace < windows_.size(); ++pace) {
    SlowWave::Window& window = windows_[pace];
    if (window.cells_per_tick > 0 && window.cells(1) <= raster_.tether && tick_ < end_) continue;
    for (const auto& sheet : live_) sheet->slow[pace].end_window(sheet->plane, window);
    window.ticks = 0;
  }
}

bool OuterWave::is_body_found(const Live& sheet) {
  if (sheet.state.bodies.empty()) return false;
  const Outlook facts = outlook(sheet);
  const Visibility& sight = scene_of(raster_.world, facts, Stance::kCrouching).visibility();
  bool is_found = false;
  const auto look = [&](GuardId guard, const Pose& pose) {
    const auto is_seen = [&](Vec2 body) {
      return sight.notices(guard, pose, near_side_of(raster_.world, body, pose.at), tolerance::kProofMargin);
    };
    work_ += cost::kExactExposure;
    is_found =
        is_found || (!facts.may_fail(sight.condition(guard)) && std::ranges::any_of(sheet.state.bodies, is_seen));
  };
  watchers_.each_pose(look, sheet.state.blinded);
  return is_found;
}

/// Where the next pace up would be noticed, a player has kept to this one. All that notices one pace notices those
/// that are faster.
void OuterWave::detect(Live& sheet, bool with_cones) {
  for (std::size_t pace = windows_.size(); pace-- > 0;) {
    SlowWave& slow = sheet.slow[pace];
    slow.grow(windows_[pace]);
    scratch_->add(sheet.plane);
    erase_noticed(*scratch_, sheet, game_.paces[pace + 1].gait, with_cones);
    slow.admit(*scratch_, windows_[pace]);
    scratch_->clear();
    slow.hold_back(sheet.plane);
  }
  erase_noticed(sheet.plane, sheet, game_.paces.front().gait, with_cones);
}

void OuterWave::erase_noticed(Plane& plane, const Live& sheet, Gait gait, bool with_cones) {
  const Outlook facts = outlook(sheet);
  const World& scene = scene_of(raster_.world, facts, stance_of(gait));
  const std::vector<Gate>& crawlways = raster_.world.mobility().crawlways();
  for (std::size_t i = 0; i < crawlways.size() && gait != Gait::kCrouching; ++i) {
    if (!crawlways[i].may_be_open(facts)) plane.erase(raster_.crawlways[i]);
  }
  const auto look = [&](GuardId guard, const Pose& pose) {
    if (facts.may_fail(scene.visibility().condition(guard))) return;
    erase_heard(plane, guard, pose.at, gait);
    if (!with_cones && scene.visibility().eyes(guard).touch == 0) return;
    const Stamp* seen = cones_.find(scene, guard, pose, plane.occupied(), work_, with_cones);
    if (seen == nullptr) return;
    if (with_cones && game_.game.rigour.meter) glare_->add(plane, *seen);
    plane.erase(*seen);
  };
  watchers_.each_pose(look, sheet.state.blinded);
}

void OuterWave::erase_heard(Plane& plane, GuardId guard, Vec2 at, Gait gait) {
  const World& world = raster_.world;
  const Grid& grid = raster_.grid;
  const double loudest = longest_earshot(world, gait);
  if (loudest == 0 || !can_listen(world, guard, at, at) ||
      !plane.occupied().any_in(grid, grid.tiles_under(Disc{grid.to_cells(at), loudest / grid.cell()}.bounds())))
    return;
  const auto erase = [&](double range, std::optional<std::size_t> loud) {
    const Stamp heard = raster_.rasteriser.stamp_earshot({at, range}, loud);
    work_ += cost::kCone + std::ssize(heard.words) / 2;
    plane.erase(heard);
  };
  if (const double range = earshot_on(world, gait, nullptr); range > 0) erase(range, std::nullopt);
  const std::vector<LoudGround>& loud = world.terrain().loud_ground();
  for (std::size_t i = 0; i < loud.size(); ++i) erase(earshot_on(world, gait, &loud[i]), i);
}

}  // namespace skulk::solver::proof

#include "scripted_guards.hpp"

#include "skulk/level/storeys.hpp"
#include "walker.hpp"

namespace skulk {
namespace {

/// Where a guard goes if nothing disturbs it. Twice through its steps covers the way back to the start of a loop.
Box patrol_bounds(const Level& level, const Terrain& terrain, const Guard& guard, std::size_t step_count) {
  const GuardWays ways(level, terrain);
  Vec2 at = guard.at;
  Box bounds{at, at};
  std::optional<StepId> id = guard.patrol;
  for (std::size_t taken = 0; id && taken < 2 * step_count; ++taken, id = level.steps[index(*id)].next) {
    const auto* move = std::get_if<Step::Move>(&level.steps[index(*id)].action);
    if (move == nullptr) continue;
    const double speed = level.steps[index(*id)].speed.value_or(guard.speed);
    for (GuardWays::Stage next = ways.next(at, move->to, speed); next.to != at; next = ways.next(at, move->to, speed)) {
      if (next.link) bounds.add(ways.nowhere(at));
      bounds.add(at = next.to);
    }
  }
  return bounds.padded(kOnOutline);
}

/// A guard who may leave its patrol for any reason may come within earshot of every noise.
void listen_for_noises(const Level& level, const Guard& guard, bool may_change_storey, Crew& crew) {
  std::vector<DistractionId> noises;
  bool may_stray = !crew.haunt;
  for (std::size_t i = 0; i < level.distractions.size(); ++i) {
    const auto id = static_cast<DistractionId>(i);
    const std::optional<Noise>& noise = level.distractions[i].noise;
    if (!noise || level.distractions[i].uses == 0 || crew.can_hear(id) || find_reaction(guard.on, id) != nullptr)
      continue;
    if (noise->is_placed_by_use) {
      noises.push_back(id);
      may_stray = true;
      continue;
    }
    const Vec2 centre = noise->earshot.centre;
    const StoreyId storey = storey_at(level, centre);
    if (!may_change_storey && storey != storey_at(level, guard.at)) continue;
    noises.push_back(id);
    if (!crew.haunt) continue;
    const Box haunt = *crew.haunt;
    const Vec2 nearest{std::clamp(centre.x, haunt.low.x, haunt.high.x),
                       std::clamp(centre.y, haunt.low.y, haunt.high.y)};
    may_stray = may_stray || (noise->earshot.contains(nearest) && storey_at(level, nearest) == storey);
  }
  if (!may_stray) return;
  crew.hears.insert(crew.hears.end(), noises.begin(), noises.end());
  crew.haunt.reset();
}

}  // namespace

ScriptedGuards::ScriptedGuards(const Level& level, const Terrain& terrain) : level_(level), terrain_(terrain) {
  for (const Guard& guard : level.guards) {
    Crew crew{{static_cast<GuardId>(crews_.size())}, {}};
    const auto listen = [&](const std::vector<Reaction>& reactions) {
      for (const Reaction& reaction : reactions) {
        const bool can_act = reaction.step && level.can_fire(reaction.to);
        if (can_act && !crew.can_hear(reaction.to)) crew.hears.push_back(reaction.to);
      }
    };
    listen(guard.on);
    const std::vector<StepId> steps = level.steps_of(guard);
    for (const StepId step : steps) listen(level.steps[index(step)].on);
    if (crew.hears.empty()) crew.haunt = patrol_bounds(level, terrain, guard, steps.size());
    // One who stands on a fence or on water goes to no noise.
    if (!guard.is_camera && terrain.walkable().covers(guard.at))
      listen_for_noises(level, guard, GuardWays(level, terrain).has_links(), crew);
    crews_.push_back(std::move(crew));
  }
}

CrewState ScriptedGuards::start(CrewId crew) const {
  CrewState state;
  Walker(level_, terrain_, crew).store(state);
  return state;
}

void ScriptedGuards::fire(CrewId crew, CrewState& state, DistractionId distraction) const {
  Walker walker(level_, terrain_, crew, state);
  walker.hear(distraction);
  walker.store(state);
}

void ScriptedGuards::fire_at(CrewId crew, CrewState& state, DistractionId distraction, Vec2 at) const {
  Walker walker(level_, terrain_, crew, state);
  walker.hear(distraction, at);
  walker.store(state);
}

void ScriptedGuards::take_down(CrewId crew, CrewState& state, GuardId /*guard*/) const {
  Walker walker(level_, terrain_, crew, state);
  walker.fall();
  walker.store(state);
}

void ScriptedGuards::look(CrewId crew, const CrewState& state, std::span<Pose> poses) const {
  poses.front() = Walker(level_, terrain_, crew, state).pose();
}

void ScriptedGuards::advance(CrewId crew, CrewState& state, std::span<Pose> poses) const {
  Walker walker(level_, terrain_, crew, state);
  for (Pose* next = poses.data(); next != poses.data() + poses.size();) {
    const Glide glide = walker.glide(static_cast<Tick>(poses.data() + poses.size() - next));
    for (Tick tick = 0; tick < glide.ticks; ++tick) *next++ = glide.pose(tick);
  }
  walker.store(state);
}

void ScriptedGuards::glide(CrewId crew, CrewState& state, Tick ticks, std::vector<Glide>& glides) const {
  Walker walker(level_, terrain_, crew, state);
  while (ticks > 0) ticks -= glides.emplace_back(walker.glide(ticks)).ticks;
  walker.store(state);
}

void ScriptedGuards::sweep(CrewId crew, const CrewState& state, std::vector<Sweep>& sweeps) const {
  Walker(level_, terrain_, crew, state).sweep(sweeps);
}

}  // namespace skulk

#include "skulk/world/reach.hpp"

#include "skulk/level/storeys.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/scenes.hpp"
#include "skulk/world/visibility.hpp"

namespace skulk {
namespace {

/// In metres: the end of a line that may come as near to a wall as it likes.
constexpr double kBrushing = 0.01;

/// Calls `visit(at)` with a guard's place at each of some ticks. One that is down is nowhere.
template <class Visit>
void each_place(const World& world, std::span<const Firing> firings, GuardId guard, TickRange ticks, Visit visit) {
  const CrewId crew = world.guards().crew_of(guard);
  const std::size_t member = world.guards().crews()[index(crew)].member(guard);
  std::vector<Glide> glides;
  Playback(world.guards(), crew).glide(firings, ticks.last + 1, glides);
  Tick start = 0;
  for (const Glide& glide : glides) {
    if (glide.member != member) continue;
    for (Tick tick = std::max(ticks.first - start, 0); tick < glide.ticks; ++tick) visit(glide.pose(tick).at);
    start += glide.ticks;
  }
}

Body body_after(const World& world, std::span<const Firing> firings, Tick tick, GuardId victim) {
  Body body{victim, tick, {}};
  each_place(world, firings, victim, {tick, tick}, [&](Vec2 at) { body.at = at; });
  return body;
}

/// Whether a line is stopped by a region's outline. It is not by one that it only touches at its far end, since
/// guards brush along walls.
bool is_cut(const Region& region, const Segment& line, double slack) {
  const auto is_crossed = [&](const Segment& edge) { return crosses(line, edge, std::max(slack, kOnOutline)); };
  if (region.any_edge_near(line, 0, is_crossed)) return true;
  // A line through a corner, or along a seam, crosses no edge cleanly.
  const double metres = length(line.span());
  const double spared = std::min(metres, kBrushing);
  return metres > spared &&
         !region.keeps_clear({line.from, lerp(line.to, line.from, spared / metres)}, std::max(-slack, kOnOutline));
}

}  // namespace

std::vector<Body> bodies_of(const World& world, std::span<const Firing> firings) {
  std::vector<Body> bodies;
  for (const Firing& firing : firings) {
    if (!firing.victim || firing.tick < 0 || firing.tick > world.level().last_tick()) continue;
    const Body body = body_after(world, firings, firing.tick, *firing.victim);
    if (!world.visibility().is_nowhere(body.at)) bodies.push_back(body);
  }
  return bodies;
}

std::vector<std::optional<Vec2>> places_of(const World& world, std::span<const Firing> firings, GuardId guard,
                                           TickRange ticks) {
  std::vector<std::optional<Vec2>> places;
  each_place(world, firings, guard, ticks,
             [&](Vec2 at) { places.push_back(world.visibility().is_nowhere(at) ? std::nullopt : std::optional(at)); });
  const auto takedown = std::ranges::find(firings, guard, &Firing::victim);
  if (takedown == firings.end() || takedown->tick >= ticks.last) return places;
  const Body body = body_after(world, firings, takedown->tick, guard);
  std::fill(places.begin() + std::max(body.fell - ticks.first, 0), places.end(), body.at);
  return places;
}

Vec2 near_side_of(const World& world, Vec2 body, Vec2 eye) {
  if (world.terrain().walkable().keeps_clear(body, tolerance::kRouteMargin) || distance(body, eye) < kBrushing)
    return body;
  return body + unit(eye - body) * tolerance::kSurelyHidden;
}

bool is_clear_throw(const World& world, FactSet facts, const Segment& flight, double slack) {
  const Region& floor = world.terrain().crawlable();
  const bool is_on_floor = floor.keeps_clear(flight.to, std::abs(slack)) ? floor.encloses(flight.to) : slack > 0;
  const auto is_in_gate = [&](const Gate& gate) {
    const bool is_solid = !gate.is_door && world.level().walls[gate.number].blocks != Blocks::kStanding;
    return is_solid && gate.is_closed(facts) && gate.solid.encloses(flight.to) &&
           gate.solid.keeps_clear(flight.to, std::max(slack, 0.0));
  };
  if (!is_on_floor || std::ranges::any_of(world.mobility().gates(), is_in_gate)) return false;
  // It is a look from the thrower, on which shadows and cover have no bearing.
  return has_line_of_sight(scene_of(world, facts).terrain(), flight, -slack);
}

bool is_clear_grab(const World& world, FactSet facts, const Segment& arm, Stance stance, double slack) {
  const Mobility& mobility = world.mobility();
  const auto is_in_way = [&](const Gate& gate) { return gate.is_closed(facts) && is_cut(gate.solid, arm, slack); };
  return mobility.floor().covers(arm) && (slack > 0 || !is_cut(mobility.floor(), arm, slack)) &&
         std::ranges::none_of(mobility.gates(), is_in_way) &&
         (stance == Stance::kCrouching || std::ranges::none_of(mobility.crawlways(), is_in_way));
}

bool is_at_pocket(const Level& level, const Action::Pocket& pocket, Vec2 player, Vec2 carrier, double slack) {
  return Disc{carrier, pocket.radius}.contains(player, slack) && storey_at(level, carrier) == storey_at(level, player);
}

}  // namespace skulk

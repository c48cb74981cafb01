#include "maps/spreads.hpp"

#include <map>

#include "maps/route_flood.hpp"
#include "maps/timetables.hpp"
#include "needs.hpp"
#include "route_edits.hpp"
#include "skulk/analysis/waves.hpp"
#include "skulk/world/verify.hpp"

#include "skulk/level/sight.hpp"
#include "tuning.hpp"

namespace skulk::analysis {
namespace {

using Front = Flood::Front;
using Seeds = std::vector<Flood::Seed>;

bool is_by_guard(const std::optional<planning::Sighting>& sighting) {
  return sighting && sighting->by != planning::Sighting::kNobody;
}

/// Floods a level from its start, and again from each distraction, key and switch.
class Prober {
 public:
  Prober(const World& world, Lattice lattice, Allowance& allowance)
      : world_(world),
        level_(world.level()),
        rules_(world.rules()),
        allowance_(allowance),
        lattice_(std::move(lattice)),
        start_(lattice_.add(level_.player.start)) {
    for (const Action& action : rules_.actions()) {
      if (!action.stimulus() || action.area.is_everywhere()) continue;
      const Vec2 at = action.area.centre;
      if (world.mobility().floor().encloses(at)) lattice_.add(at);
    }
    blame_.resize(lattice_.grid().size());
  }

  std::vector<Spread> run(std::vector<std::optional<GuardId>>& stopped_by) {
    Flood calm(world_, lattice_, {}, allowance_);
    calm.fence_off_objectives(world_, {});
    Seeds seeds;
    calm.sow(start_, 0, seeds);
    const Front reached = calm.forward(seeds, level_.last_tick());
    std::vector<Spread> spreads{finish(calm, reached, {{}, Timetable(blame_.size()), {}})};
    for (const ActionId id : rules_.ids()) {
      if (spreads.size() >= tuning::kMostSpreads || rules_.objective_of(id) || rules_[id].uses == 0 ||
          !has_effect(world_, static_cast<DistractionId>(id)))
        continue;
      // For these there is no one first chance.
      if (rules_[id].is_aimed || rules_[id].pocket) continue;
      const std::optional<Chance> chance = first_chance(calm, reached, rules_[id]);
      if (!chance) continue;
      Spread spread{{rules_.firing_of({chance->use, id})}, Timetable(blame_.size()), {}};
      record(calm, lattice_, reached, spread.reachable,
             [&](auto interval) { return std::min(calm[interval].ticks.last, chance->use); });
      Flood flood(world_, lattice_, {spread.firings}, allowance_);
      flood.fence_off_objectives(world_, {});
      seeds.clear();
      if (flood.timeline().unseen(chance->from.at, chance->from.tick, lattice_.nodes()[chance->node].at, chance->tick))
        flood.sow(chance->node, chance->tick, seeds);
      spreads.push_back(finish(flood, flood.forward(seeds, level_.last_tick()), std::move(spread)));
    }
    stopped_by = std::move(blame_);
    for (const Spread& spread : spreads) {
      for (std::size_t cell = 0; cell < stopped_by.size(); ++cell) {
        if (!spread.reachable[cell].empty()) stopped_by[cell].reset();
      }
    }
    return spreads;
  }

 private:
  /// A use at `use`, by a player who goes from `from` to be at `node` at `tick`.
  struct Chance {
    Tick use = 0;
    Keyframe from;
    NodeId node = 0;
    Tick tick = 0;
  };

  [[nodiscard]] std::optional<Chance> first_chance(Flood& flood, const Front& reached, const Action& action) const {
    std::optional<Chance> first;
    for (Flood::IntervalId interval = 0; interval < reached.size(); ++interval) {
      const Lattice::Node& node = lattice_.nodes()[flood[interval].node];
      flood.spend(20);
      const Keyframe here{reached[interval], node.at};
      if (here.tick == Flood::kUnreached || (first && here.tick >= first->use)) continue;
      const FactHistory& facts = flood.timeline().facts();
      if (!action.is_forced() && well_inside(action.area, node.at)) {
        const auto use = facts.first_holding(action.condition, here.tick + action.hold, flood[interval].ticks.last);
        if (use && (!first || *use < first->use)) first = {*use, {*use, node.at}, flood[interval].node, *use};
      }
      for (const Lattice::Link& link : action.is_forced() ? std::span(node.links) : std::span<const Lattice::Link>()) {
        const Keyframe there{here.tick + link.ticks, lattice_.nodes()[link.to].at};
        const std::optional<Tick> entry = link.passage != nullptr ? std::nullopt : entry_into(action.area, here, there);
        if (entry && action.condition.holds(facts.at(*entry)) && (!first || *entry < first->use))
          first = {*entry, here, link.to, there.tick};
      }
    }
    return first;
  }

  /// Of a crew of several, the guard that would see a place, or else is nearest to it.
  [[nodiscard]] GuardId guard_of(const planning::Sighting& sighting, Vec2 at, const Spread& spread) {
    const std::vector<GuardId>& crew = world_.guards().crews()[index(sighting.by)].guards;
    if (crew.size() == 1) return crew.front();
    auto& [playback, poses] =
        crew_poses_
            .try_emplace({sighting.by, spread.firings}, Playback(world_.guards(), sighting.by), std::vector<Pose>())
            .first->second;
    const std::size_t known = poses.size();
    poses.resize(std::max(known, (sighting.tick + 1) * crew.size()));
    if (poses.size() > known) playback.play(spread.firings, std::span(poses).subspan(known));
    std::tuple<bool, double, GuardId> best{true, kInfinity, crew.front()};
    for (std::size_t member = 0; member < crew.size(); ++member) {
      const Pose& pose = poses[sighting.tick * crew.size() + member];
      best =
          std::min(best, {!world_.visibility().notices(crew[member], pose, at), distance(pose.at, at), crew[member]});
    }
    return std::get<GuardId>(best);
  }

  /// Adds a front to a spread, and notes who bounds it in space and in time.
  Spread finish(Flood& flood, const Front& reached, Spread spread) {
    record(flood, lattice_, reached, spread.reachable, [&](auto id) { return flood[id].ticks.last; });
    tidy(flood, spread.reachable);
    std::optional<Keyframe> last;
    for (Flood::IntervalId id = 0; id < reached.size(); ++id) {
      if (reached[id] == Flood::kUnreached) continue;
      flood.spend(30);
      const Lattice::Node& node = lattice_.nodes()[flood[id].node];
      if (!last || flood[id].ticks.last > last->tick) last = Keyframe{flood[id].ticks.last, node.at};
      for (const Lattice::Link& link : node.links) {
        const Lattice::Node& next = lattice_.nodes()[link.to];
        if (link.passage != nullptr || !spread.reachable[next.cell].empty() || blame_[next.cell] ||
            reached[id] + link.ticks > level_.last_tick())
          continue;
        const auto sighting = flood.timeline().first_sighting(node.at, reached[id], next.at, reached[id] + link.ticks);
        if (is_by_guard(sighting)) blame_[next.cell] = guard_of(*sighting, next.at, spread);
      }
    }
    if (last && last->tick < level_.last_tick()) {
      const auto sighting = flood.timeline().first_sighting(last->at, last->tick, last->at, last->tick + 1);
      if (is_by_guard(sighting)) spread.end = {last->tick, last->at, guard_of(*sighting, last->at, spread)};
    }
    return spread;
  }

  const World& world_;
  const Level& level_;
  const Rules& rules_;
  Allowance& allowance_;
  Lattice lattice_;
  NodeId start_;
  std::vector<std::optional<GuardId>> blame_;
  std::map<std::pair<CrewId, std::vector<Firing>>, std::pair<Playback, std::vector<Pose>>> crew_poses_;
};

}  // namespace

Spread spread_of(const World& world, Lattice lattice, const Route& route, Allowance& allowance) {
  allowance.spend(work_to_verify(world, route));
  return RouteFlood(world, std::move(lattice), route, allowance).spread();
}

Route legal_part(const Route& route, const std::optional<Violation>& fault) {
  if (!fault || (fault->rule >= Rule::kObjective && fault->tick == route.back().tick)) return route;
  return up_to(route, std::max(fault->tick - 1, 0));
}

std::vector<Spread> spreads_along(const World& world, std::span<const Route* const> routes) {
  // With the time up from the first, only counted work ends it.
  const std::function<bool()> never = [] { return false; };
  const TimeKeeper keeper(never);
  Allowance allowance(keeper, tuning::kReplayWavesWork);
  std::vector<Spread> spreads;
  if (routes.empty()) return spreads;
  finishes([&] {
    const Lattice lattice(world, allowance);
    for (const Route* route : routes) {
      allowance.spend(2 * work_to_verify(world, *route));
      spreads.push_back(RouteFlood(world, lattice, *route, allowance).spread(!verify(world, *route)));
    }
  });
  return spreads;
}

std::vector<Spread> spreads_without_route(const World& world, Lattice lattice, Allowance& allowance,
                                          std::vector<std::optional<GuardId>>& stopped_by) {
  return Prober(world, std::move(lattice), allowance).run(stopped_by);
}

}  // namespace skulk::analysis

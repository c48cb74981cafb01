#include "keep_route.hpp"

#include "proof/exploration.hpp"
#include "proof/prover.hpp"
#include "skulk/world/exposure_of_routes.hpp"
#include "skulk/world/reach.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

constexpr int kMostBranchesKept = 60;

class RouteKeeper {
 public:
  RouteKeeper(const World& world, const Route& route)
      : world_(world),
        route_(route),
        taken_(world.rules().taken_by(route)),
        firings_(world.rules().firings_of(route)),
        bodies_(bodies_of(world, firings_)),
        meter_(meter_along(world, route)) {
    for (Tick tick = 0; tick <= route.back().tick; ++tick) poses_.push_back(poses_at(world, firings_, tick));
  }

  /// Returns whether it got to the end, and was not cut short.
  bool follow(const solver::Game& game, solver::proof::Arena& arena) const {
    const solver::GameRules rules(world_, game);
    Tick kept = -1;
    Tick kept_in_branch = -1;
    const auto look_on = [&](Tick tick, const std::vector<solver::proof::Watch>& watches, const RuleState& state,
                             const solver::Plane& plane) {
      if (tick != kept_in_branch + 1) return;
      if (is_in_link(route_, tick) || (holds_player(arena.raster.grid, plane, tick) && is_no_worse(state, tick) &&
                                       has_true_guards(rules, watches, state, tick)))
        kept_in_branch = tick;
    };
    solver::proof::OuterWave wave(rules, arena.raster, arena.cones.local(), look_on);
    const solver::proof::Aim aim{route_.back().tick};
    std::vector<solver::proof::Branch> open;
    solver::proof::Outcome outcome = wave.start(aim);
    for (int played = 0; played < kMostBranchesKept && !outcome.is_out_of_memory; ++played) {
      kept = std::max(kept, kept_in_branch);
      if (outcome.arrival && kept_in_branch == aim.deadline) return true;
      for (solver::proof::Branch& branch : outcome.branches) {
        if (branch.tick <= kept_in_branch + 1 && is_on_the_way(branch)) open.push_back(std::move(branch));
      }
      if (open.empty()) {
        ADD_FAILURE() << "the route is lost after tick " << kept << " of " << aim.deadline << ": " << words_for(game)
                      << ", " << arena.raster.growths << " cells a tick";
        break;
      }
      solver::proof::Branch next = std::move(open.back());
      open.pop_back();
      kept_in_branch = next.tick - 1;
      outcome = wave.play(std::move(next), aim);
    }
    return false;
  }

 private:
  /// A fork at an action that the route does not take then is of no use to it.
  [[nodiscard]] bool is_on_the_way(const solver::proof::Branch& branch) const {
    return branch.next_action == world_.rules().ids().size() ||
           std::ranges::binary_search(taken_, Occurrence{branch.tick, static_cast<ActionId>(branch.next_action - 1)});
  }

  /// A point on the line between two cells may be in either.
  [[nodiscard]] bool holds_player(const solver::Grid& grid, const solver::Plane& plane, Tick tick) const {
    const Vec2 at = grid.to_cells(position_at(route_, tick));
    return std::ranges::any_of(Box{at, at}.padded(1e-7).corners(), [&](Vec2 corner) {
      return plane.has(
          {.column = static_cast<int>(std::lround(corner.x)), .row = static_cast<int>(std::lround(corner.y))});
    });
  }

  [[nodiscard]] bool is_no_worse(const RuleState& state, Tick tick) const {
    const Route so_far(route_.begin(), std::ranges::upper_bound(route_, tick, {}, &Keyframe::tick));
    const auto is_left = [&](Vec2 at) {
      return std::ranges::any_of(bodies_,
                                 [&](const Body& body) { return body.fell <= tick && distance(body.at, at) < 1e-7; });
    };
    return state.meter <= meter_[tick] && state.takedowns <= takedowns_in(so_far) &&
           state.throws <= world_.rules().throws_in(so_far) && std::ranges::all_of(state.bodies, is_left);
  }

  [[nodiscard]] bool has_true_guards(const solver::GameRules& rules, const std::vector<solver::proof::Watch>& watches,
                                     const RuleState& state, Tick tick) const {
    for (std::size_t i = 0; i < watches.size(); ++i) {
      const std::optional<CrewState>& crew = watches[i].state;
      if (!crew || (state.blinded & solver::proof::Watchers::bit_of(i)) != 0) continue;
      const std::vector<GuardId>& guards = world_.guards().crews()[index(rules.watchers[i].crew)].guards;
      std::vector<Pose> poses(guards.size());
      world_.guards().look(rules.watchers[i].crew, *crew, poses);
      const auto is_true = [&](const Pose& pose, GuardId guard) {
        const Pose& truly = poses_[tick][index(guard)];
        return distance(pose.at, truly.at) < 1e-7 && std::abs(turn_between(pose.facing, truly.facing).value) < 1e-6;
      };
      if (!std::ranges::equal(poses, guards, is_true)) return false;
    }
    return true;
  }

  const World& world_;
  const Route& route_;
  std::vector<Occurrence> taken_;
  std::vector<Firing> firings_;
  std::vector<Body> bodies_;
  std::vector<Tick> meter_;
  std::vector<std::vector<Pose>> poses_;  // By tick, and then by guard.
};

}  // namespace

void keep_route(const World& world, const Route& route, Random& random, Tally& tally) {
  const RouteKeeper keeper(world, route);
  const std::vector<CrewId> crews = solver::every_crew(world);
  const std::vector<solver::Rigour> rigours = every_rigour(world);
  for (const double cells : {1, 3, 6}) {
    solver::proof::Arena arena(world, {solver::Side::kOuter, cells, 4 + random.below(16)});
    for (const solver::Rigour rigour : {rigours.back(), random.one_of(rigours)}) {
      solver::Game game{.forces = random.chance(0.5), .rigour = rigour};
      (random.chance(0.5) ? game.followed : game.undisturbed) = crews;
      game.tracked = random.chance(0.5) ? solver::trackable_facts(world) : 0;
      ++tally.played;
      tally.won += keeper.follow(game, arena) ? 1 : 0;
    }
  }
}

}  // namespace skulk::test

#include "follow_route.hpp"

#include <fmt/core.h>

#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

using namespace solver;

Resolution nth_resolution(const World& world, std::size_t number) {
  const std::vector<Resolution> ladder = resolutions(world, Side::kOuter);
  return ladder.at(std::min(number, ladder.size() - 1));
}

}  // namespace

/// A depth-first search of one game's branches, into those alone that the route could be in.
class RouteFollower::Trail {
 public:
  Trail(RouteFollower& follower, const Game& game, Work budget)
      : follower_(follower),
        rules_(follower.world_, game),
        aim_{follower.route_.back().tick, &follower.arena_.time_left.value()},
        wave_(rules_, follower.raster(), follower.arena_.cones.local(),
              [this](Tick tick, const auto& watches, const RuleState& state, const Plane& plane) {
                if (tick == held_until_ + 1 && holds_player(tick, state, plane) && are_true(watches, tick))
                  held_until_ = tick;
              }),
        budget_(budget) {}

  Fate follow() {
    const Fate::Kind kind = go_on(wave_.start(aim_));
    return kind == Fate::Kind::kKept ? kKept : Fate{kind, furthest_ + 1};
  }

 private:
  /// The first branch that is tried is nearly always the right one, so this many wrong ones mean that none is.
  static constexpr int kMostDeadEnds = 300;

  Fate::Kind go_on(proof::Outcome outcome) {
    const Tick held_until = held_until_;
    furthest_ = std::max(furthest_, held_until);
    budget_ -= outcome.work;
    if (held_until == aim_.deadline && outcome.arrival && follower_.raster().goal.has(follower_.cells_.back()))
      return Fate::Kind::kKept;
    // A search that may have lost the route is not let off for lack of work.
    if (outcome.is_out_of_memory || (budget_ < 0 && dead_ends_ == 0)) return Fate::Kind::kCutShort;
    for (proof::Branch& branch : outcome.branches) {
      // A forced action takes the player out of a branch at the tick of the fork.
      if (branch.tick > held_until + 1 || dead_ends_ > kMostDeadEnds || !has_true_firings(branch)) continue;
      held_until_ = branch.tick - 1;
      const Fate::Kind kind = go_on(wave_.play(std::move(branch), aim_));
      if (kind != Fate::Kind::kLost) return kind;
    }
    ++dead_ends_;
    return Fate::Kind::kLost;
  }

  [[nodiscard]] bool has_true_firings(const proof::Branch& branch) const {
    const std::vector<Occurrence>& pending = branch.sheets.front().state.pending;
    return std::all_of(pending.begin(), pending.end(), [&](Occurrence firing) {
      return std::binary_search(follower_.firings_.begin(), follower_.firings_.end(),
                                Firing{firing.tick, rules_.world.rules()[firing.action].stimulus().value()});
    });
  }

  [[nodiscard]] bool holds_player(Tick tick, const RuleState& state, const Plane& plane) const {
    return (follower_.facts_[tick] & ~state.facts) == 0 && plane.has(follower_.cells_[tick]);
  }

  [[nodiscard]] bool are_true(const std::vector<proof::Watch>& watches, Tick tick) {
    const auto is_close = [](const Pose& a, const Pose& b) {
      return distance(a.at, b.at) < 1e-7 && std::abs(turn_between(a.facing, b.facing).value) < 1e-5;
    };
    const GuardModel& guards = rules_.world.guards();
    for (std::size_t i = 0; i < watches.size(); ++i) {
      const std::optional<CrewState>& state = watches[i].state;
      if (!state) continue;
      const CrewId crew = rules_.watchers[i].crew;
      poses_.resize(guards.crews()[index(crew)].guards.size());
      guards.look(crew, *state, poses_);
      if (!std::equal(poses_.begin(), poses_.end(), &follower_.poses_[index(crew)][tick * poses_.size()], is_close))
        return false;
    }
    return true;
  }

  RouteFollower& follower_;
  GameRules rules_;
  proof::Aim aim_;
  proof::OuterWave wave_;
  Work budget_;
  std::vector<Pose> poses_;
  Tick held_until_ = -1;  // By the branch that is being played.
  Tick furthest_ = -1;
  int dead_ends_ = 0;
};

RouteFollower::RouteFollower(const World& world, Route route, std::size_t resolution)
    : RouteFollower(world, std::move(route), nth_resolution(world, resolution)) {}

RouteFollower::RouteFollower(const World& world, Route route, Resolution resolution)
    : world_(world), route_(std::move(route)), firings_(world.rules().firings_of(route_)), arena_(world, resolution) {
  Work meter = 0;
  arena_.time_left.emplace(raster(), meter);
  const Tick ticks = route_.back().tick + 1;
  for (const CrewId crew : every_crew(world)) {
    poses_.emplace_back(ticks * world.guards().crews()[index(crew)].guards.size());
    Playback(world.guards(), crew).play(firings_, poses_.back());
  }
  for (Tick tick = 0; tick < ticks; ++tick) cells_.push_back(cell_at(raster().grid, position_at(route_, tick)));
  facts_.resize(ticks);
  const Rules& rules = world.rules();
  for (const ActionId id : rules.required()) {
    for (Tick tick = rules.first_hold(route_, id, 0).value() + rules[id].hold; tick < ticks; ++tick)
      facts_[tick] |= rules[id].facts();
  }
}

Fate RouteFollower::follow(const Game& game, Work budget) { return Trail(*this, game, budget).follow(); }

Fate RouteFollower::explore(const Game& game, Work budget) {
  const Tick arrival = route_.back().tick;
  const GameRules rules(world_, game);
  proof::Exploration exploration(rules, arena_, arrival);
  while (!exploration.arrival()) {
    if (exploration.lower_bound() > arrival) return {Fate::Kind::kLost, arrival};
    if (budget <= 0 || exploration.is_out_of_memory()) return {Fate::Kind::kCutShort, exploration.lower_bound()};
    budget -= exploration.run(arrival, kMillisecond / 10);
  }
  return kKept;
}

Cell cell_at(const Grid& grid, Vec2 point) {
  const Vec2 at = grid.to_cells(point);
  return {static_cast<int>(std::lround(at.x)), static_cast<int>(std::lround(at.y))};
}

Game true_game(const World& world) { return {.followed = every_crew(world), .forces = true}; }

std::map<std::string, Game> games_of(const World& world, Random& random) {
  const std::vector<CrewId> crews = every_crew(world);
  bool hears = false;
  bool hears_alarm = false;
  for (const Action& action : world.rules().actions()) {
    hears = hears || is_heard(world.guards(), action);
    hears_alarm = hears_alarm || (action.is_forced() && is_heard(world.guards(), action));
  }
  std::map<std::string, Game> games{{"the true game", true_game(world)}};
  if (!world.rules().required().empty()) games["loose objectives"] = {.undisturbed = crews, .tracks_holds = false};
  if (hears) games["nobody followed"] = {.undisturbed = crews};
  if (hears) games["forgetting"] = {.followed = crews, .forces = true, .forgets = true};
  if (hears_alarm) games["chosen alarms"] = {.followed = crews};
  if (hears && crews.size() > 1) {
    Game& mixed = games["some followed"] = {.forces = random.chance(0.5)};
    for (const CrewId crew : crews) {
      if (random.chance(0.85)) (random.chance(0.5) ? mixed.followed : mixed.undisturbed).push_back(crew);
    }
  }
  return games;
}

std::optional<Tick> earliest_arrival(const World& world, const Game& game, Resolution resolution) {
  const GameRules rules(world, game);
  proof::Arena arena(world, resolution);
  proof::Exploration exploration(rules, arena, world.level().last_tick());
  while (!exploration.finished() && !exploration.is_out_of_memory())
    exploration.run(world.level().last_tick(), kMillisecond);
  EXPECT_FALSE(exploration.is_out_of_memory());
  return exploration.arrival();
}

Tick bound_after(ProofBoard& board, const std::unique_ptr<Job>& prover, Work budget) {
  const Work end = board.meter() + budget;
  while (!prover->finished() && board.meter() < end && board.lower_bound() <= board.deadline) prover->run(budget / 4);
  return board.lower_bound();
}

Level watched(std::string_view members, std::string_view guard, std::string_view routines) {
  return corridor(fmt::format(R"("floor": [{{"rect": [0, 0, 6, 2]}}], "goal": {{"at": [4, 1], "radius": 0}},
    "guards": [{{"id": "eye", "at": [6, 1], "facing": 180, "fov": 170, "range": 4.99, "turn_rate": 1e5, {}}}],
    "routines": {{"away": [{{"face": 0, "next": "stop"}}]{}}}, {})",
                              guard, routines, members));
}

}  // namespace skulk::test

#include "follow_route.hpp"

#include "skulk/world/verify.hpp"

namespace skulk::test {
namespace {

using namespace solver;

/// An objective that is off the floor keeps a wave from stopping when it first touches the goal.
World never_won(const World& world) {
  Level level = world.level();
  level.objectives.push_back({"nowhere", {world.terrain().walkable().bounds().low - Vec2{1e4, 1e4}, 0}});
  return {std::move(level), world};
}

Resolution nth_resolution(const World& world, std::size_t number) {
  const std::vector<Resolution> ladder = resolutions(world, Side::kOuter);
  return ladder.at(std::min(number, ladder.size() - 1));
}

}  // namespace

RouteFollower::RouteFollower(const World& world, Route route, std::size_t resolution)
    : world_(never_won(world)),
      route_(std::move(route)),
      firings_(firings_of(world.level(), route_)),
      raster_(world_, nth_resolution(world_, resolution)),
      distance_(raster_, meter_) {
  const Level& level = world.level();
  for (const CrewId crew : all_crews(world_)) {
    poses_.emplace_back((route_.back().tick + 1) * world_.guards().crews()[index(crew)].guards.size());
    Playback(world_.guards(), crew).play(firings_, poses_.back());
  }
  for (std::size_t i = 0; i < level.objectives.size(); ++i) {
    const auto id = static_cast<ObjectiveId>(i);
    done_at_.push_back(find_hold(level, route_, id, 0).value() + level.hold_ticks(id));
  }
}

Fate RouteFollower::follow(const WaveGame& rules, bool aims, Work budget) const {
  Wave wave(raster_, rules);
  if (aims) wave.aim(distance_, route_.back().tick);
  while (true) {
    if (wave.status() == Wave::Status::kOutOfMemory) return {Fate::Kind::kCutShort, wave.tick()};
    if (!holds_player(wave)) return {Fate::Kind::kLost, wave.tick()};
    if (wave.tick() == route_.back().tick) break;
    if (budget <= 0) return {Fate::Kind::kCutShort, wave.tick()};
    if (wave.status() != Wave::Status::kRunning) return {Fate::Kind::kLost, wave.tick()};
    thin_out(wave);
    budget -= wave.run(wave.tick() + 1, std::numeric_limits<Work>::max());
  }
  return raster_.goal.has(cell_at(raster_.grid, route_.back().at)) ? kKept : Fate{Fate::Kind::kLost, wave.tick()};
}

bool RouteFollower::holds_player(const Wave& wave) const {
  FactSet done = 0;
  for (std::size_t i = 0; i < done_at_.size(); ++i) {
    if (done_at_[i] <= wave.tick()) done |= world_.rules()[world_.rules().required()[i]].facts();
  }
  return std::any_of(wave.branches().begin(), wave.branches().end(), [&](const std::unique_ptr<Branch>& branch) {
    return ((branch->history.state.facts | wave.granted_facts()) & done) == done && may_lead_to_player(wave, *branch);
  });
}

/// Other players' branches cannot help to keep this one, so a wave that grows large is rid of them.
void RouteFollower::thin_out(Wave& wave) const {
  constexpr std::size_t kMostBranches = 12;
  if (wave.branches().size() <= kMostBranches) return;
  for (const std::unique_ptr<Branch>& branch : wave.branches()) {
    if (!may_lead_to_player(wave, *branch)) branch->clear();
  }
}

bool RouteFollower::may_lead_to_player(const Wave& wave, const Branch& branch) const {
  const History& history = branch.history;
  const auto is_true = [&](Occurrence firing) {
    return std::binary_search(firings_.begin(), firings_.end(),
                              Firing{firing.tick, *world_.rules()[firing.action].stimulus()});
  };
  bool may = branch.plane.has(cell_at(raster_.grid, position_at(route_, wave.tick()))) &&
             std::all_of(history.state.pending.begin(), history.state.pending.end(), is_true);
  for (std::size_t i = 0; i < history.crews.size() && may; ++i)
    may = may_be_true(wave.forked_crews()[i], history.crews[i], wave.tick());
  return may;
}

bool RouteFollower::may_be_true(CrewId crew, const CrewStates& states, Tick tick) const {
  std::vector<Pose> poses(world_.guards().crews()[index(crew)].guards.size());
  const auto is_close = [](const Pose& a, const Pose& b) {
    return distance(a.at, b.at) < 1e-7 && std::abs(turn_between(a.facing, b.facing).value) < 1e-5;
  };
  return states.size() == 0 || std::any_of(states.states().begin(), states.states().end(), [&](const CrewState& state) {
           world_.guards().look(crew, state, poses);
           return std::equal(poses.begin(), poses.end(), &poses_[index(crew)][tick * poses.size()], is_close);
         });
}

Cell cell_at(const Grid& grid, Vec2 point) {
  const Vec2 at = grid.to_cells(point);
  return {static_cast<int>(std::lround(at.x)), static_cast<int>(std::lround(at.y))};
}

WaveGame true_game(const World& world, Tick bundle) {
  const std::vector<CrewId> crews = all_crews(world);
  return {crews, heard_by(world, crews), {}, true, bundle, bundle > 1 ? 2 : std::numeric_limits<int>::max()};
}

Tick bound_after(ProofBoard& board, const std::unique_ptr<Job>& prover, Work budget) {
  const Work end = board.meter() + budget;
  while (!prover->finished() && board.meter() < end && board.lower_bound() <= board.deadline) prover->run(budget / 4);
  return board.lower_bound();
}

}  // namespace skulk::test

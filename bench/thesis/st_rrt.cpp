#include <fmt/core.h>
#include <ompl/base/goals/GoalSampleableRegion.h>
#include <ompl/geometric/planners/rrt/STRRTstar.h>
#include <ompl/util/Console.h>

#include "contestants.hpp"
#include "skulk/planning/futures.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/verify.hpp"

namespace skulk::bench {
namespace {

namespace base = ompl::base;

enum Knob { kTimeBound, kRange, kTimeWeight, kBatch, kRewires };

double* coordinates_of(const base::State* state) {
  return state->as<base::CompoundState>()->as<base::RealVectorStateSpace::StateType>(0)->values;
}

void put(Vec2 at, base::State* state) {
  coordinates_of(state)[0] = at.x;
  coordinates_of(state)[1] = at.y;
}

/// One leg, with our own checks. OMPL's time is in seconds from the leg's start, and is rounded to ticks for each
/// check.
struct Leg {
  const World& world;
  const Mobility& mobility;
  planning::Timeline& timeline;
  Keyframe from;
  Vec2 to;
  Tick last_tick = 0;
  bool ends_in_use = false;  ///< Then the player stays at the end until the last tick.

  [[nodiscard]] Keyframe keyframe_of(const base::State* state) const {
    const double ticks = Seconds{base::SpaceTimeStateSpace::getStateTime(state)} / world.level().tick;
    const double* at = coordinates_of(state);
    return {from.tick + static_cast<Tick>(std::min(ticks + 0.5, 1e8)), {at[0], at[1]}};
  }

  [[nodiscard]] bool can_stand(const Keyframe& frame) const {
    if (frame.tick == from.tick) return frame.at == from.at;
    if (frame.tick > last_tick || !world.terrain().walkable().encloses(frame.at) ||
        !mobility.can_walk(frame.at, frame.at))
      return false;
    return timeline.unseen(frame.at, frame.tick - 1, frame.at, ends_in_use && frame.at == to ? last_tick : frame.tick);
  }

  [[nodiscard]] bool can_walk(const Keyframe& a, const Keyframe& b) const {
    return b.tick <= last_tick && b.tick - a.tick >= mobility.ticks_for(distance(a.at, b.at)) &&
           mobility.can_walk(a.at, b.at) && timeline.unseen(a.at, a.tick, b.at, b.tick);
  }
};

class Walks final : public base::MotionValidator {
 public:
  Walks(const base::SpaceInformationPtr& information, const Leg& leg) : MotionValidator(information), leg_(leg) {}

  bool checkMotion(const base::State* a, const base::State* b) const override {
    return leg_.can_walk(leg_.keyframe_of(a), leg_.keyframe_of(b));
  }
  bool checkMotion(const base::State* a, const base::State* b,
                   std::pair<base::State*, double>& last_valid) const override {
    last_valid.second = 0;
    return checkMotion(a, b);
  }

 private:
  const Leg& leg_;
};

/// A place, at any time.
class End final : public base::GoalSampleableRegion {
 public:
  End(const base::SpaceInformationPtr& information, const Leg& leg) : GoalSampleableRegion(information), leg_(leg) {}

  double distanceGoal(const base::State* state) const override { return distance(leg_.keyframe_of(state).at, leg_.to); }
  void sampleGoal(base::State* state) const override { put(leg_.to, state); }
  [[nodiscard]] unsigned maxSampleCount() const override { return std::numeric_limits<unsigned>::max(); }

 private:
  const Leg& leg_;
};

base::SpaceInformationPtr space_for(const Leg& leg, const Settings& settings) {
  const Level& level = leg.world.level();
  const Box& floor = leg.world.terrain().walkable().bounds();
  base::RealVectorBounds bounds(2);
  bounds.low = {floor.low.x, floor.low.y};
  bounds.high = {floor.high.x, floor.high.y};
  const auto plane = std::make_shared<base::RealVectorStateSpace>(2);
  plane->setBounds(bounds);
  const auto space = std::make_shared<base::SpaceTimeStateSpace>(plane, level.player.speed, settings[kTimeWeight]);
  if (leg.ends_in_use || settings[kTimeBound] == 0)
    space->setTimeBounds(0, level.time_of(leg.last_tick - leg.from.tick).count());
  auto information = std::make_shared<base::SpaceInformation>(space);
  information->setStateValidityChecker(
      [&leg](const base::State* state) { return leg.can_stand(leg.keyframe_of(state)); });
  information->setMotionValidator(std::make_shared<Walks>(information, leg));
  information->setup();
  return information;
}

/// The first way that ST-RRT* finds. A straight run is tried before it, since a leg with no slack leaves it nothing to
/// sample.
Route plan(const Leg& leg, const Heat& heat) {
  const Keyframe direct{leg.from.tick + leg.mobility.ticks_for(distance(leg.from.at, leg.to)), leg.to};
  if (leg.can_walk(leg.from, direct) && leg.can_stand(direct)) return {direct};

  const base::SpaceInformationPtr information = space_for(leg, heat.settings);
  const auto problem = std::make_shared<base::ProblemDefinition>(information);
  base::ScopedState<base::CompoundStateSpace> start(information);
  put(leg.from.at, start.get());
  start->as<base::TimeStateSpace::StateType>(1)->position = 0;
  problem->addStartState(start);
  problem->setGoal(std::make_shared<End>(information, leg));
  bool is_solved = false;
  problem->setIntermediateSolutionCallback([&](const auto&...) { is_solved = true; });

  ompl::geometric::STRRTstar planner(information);
  planner.setProblemDefinition(problem);
  planner.setRange(heat.settings[kRange]);
  planner.setBatchSize(static_cast<int>(heat.settings[kBatch]));
  if (heat.settings[kTimeBound] != 0) planner.setInitialTimeBoundFactor(heat.settings[kTimeBound]);
  if (heat.settings[kRewires] == 0) planner.setRewiringToOff();
  planner.setup();
  planner.solve(base::PlannerTerminationCondition([&] { return is_solved || !heat.has_time(); }));
  Route route;
  if (!is_solved) return route;
  for (const base::State* state : problem->getSolutionPath()->as<ompl::geometric::PathGeometric>()->getStates()) {
    route.push_back(leg.keyframe_of(state));
  }
  return route;
}

/// Goes to each of the known route's uses in turn, and then to where that route ends.
Route run_st_rrt(const World& world, const Heat& heat) {
  const Mobility& mobility = world.mobility();
  planning::Work meter = 0;
  planning::Timeline undisturbed(world, meter);
  planning::Futures futures(world, undisturbed);
  Route stops;
  std::copy_if(heat.course.known.begin(), heat.course.known.end(), std::back_inserter(stops),
               [](const Keyframe& keyframe) { return !keyframe.use.empty(); });
  stops.push_back({world.level().last_tick(), heat.course.known.back().at});
  Route route{{0, world.level().player.start}};
  for (const Keyframe& stop : stops) {
    planning::Timeline& timeline = futures.timeline(futures.of(route));
    Route way = plan({world, mobility, timeline, route.back(), stop.at, stop.tick, !stop.use.empty()}, heat);
    if (way.empty()) return {};
    if (!stop.use.empty()) way.push_back(stop);
    for (const Keyframe& keyframe : way) {
      if (keyframe.tick > route.back().tick) route.push_back({keyframe.tick, keyframe.at});
    }
    route.back().use = stop.use;
  }
  if (verify(world, route)) throw std::runtime_error("ST-RRT* made a route that is not legal on " + heat.course.name);
  return route;
}

}  // namespace

Contestant st_rrt_star() {
  ompl::msg::noOutputHandler();
  // It has one seed for the whole process, from which each planner takes its own.
  ompl::RNG::setSeed(1);
  return {"ST-RRT*",
          {{0, 1.5, 2, 3, 5}, {4, 1, 2, 8, 16, 32, 128}, {0.5, 0.1, 0.8}, {512, 64, 2048}, {0, 1}},
          run_st_rrt,
          [](const Settings& settings) { return fmt::format("{:g}", settings[kRange]); }};
}

}  // namespace skulk::bench

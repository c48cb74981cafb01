#include <fmt/core.h>
#include <ompl/base/goals/GoalSampleableRegion.h>
#include <ompl/geometric/planners/rrt/STRRTstar.h>
#include <ompl/util/Console.h>

#include <numbers>

#include "contestants.hpp"
#include "errands.hpp"
#include "skulk/planning/futures.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/verify.hpp"

namespace skulk::bench {
namespace {

namespace base = ompl::base;

enum Knob { kTimeBound, kRange, kTimeWeight, kBatch, kRewires, kIsToldTimes };

/// Told only the order, an early leg may end where no later one can go on. So it starts again after a leg has taken
/// this many steps, and allows more each time.
constexpr double kFirstPatience = 200;
constexpr double kPatienceGrowth = 1.2;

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
  const Errand& errand;
  ompl::RNG& random;
  /// OMPL has one check for all states. By this it knows an end, where the player must also be able to stay.
  mutable Vec2 latest_end{};

  [[nodiscard]] Keyframe keyframe_of(const base::State* state) const {
    const double ticks = Seconds{base::SpaceTimeStateSpace::getStateTime(state)} / world.level().tick;
    const double* at = coordinates_of(state);
    return {from.tick + static_cast<Tick>(std::min(ticks + 0.5, 1e8)), {at[0], at[1]}};
  }

  [[nodiscard]] bool can_stand(const Keyframe& frame) const {
    if (frame.tick == from.tick) return frame.at == from.at;
    if (frame.tick > errand.deadline || !world.terrain().walkable().encloses(frame.at) ||
        !mobility.can_walk(frame.at, frame.at))
      return false;
    return timeline.unseen(frame.at, frame.tick - 1, frame.at,
                           frame.at == latest_end ? errand.stays_until(frame.tick) : frame.tick);
  }

  [[nodiscard]] bool can_walk(const Keyframe& a, const Keyframe& b) const {
    return b.tick <= errand.deadline && b.tick - a.tick >= mobility.ticks_for(distance(a.at, b.at)) &&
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

/// A disc, at any time. ST-RRT* roots its second tree at the places that `sampleGoal` gives, and draws their times
/// itself.
class End final : public base::GoalSampleableRegion {
 public:
  End(const base::SpaceInformationPtr& information, const Leg& leg) : GoalSampleableRegion(information), leg_(leg) {}

  double distanceGoal(const base::State* state) const override {
    const Disc& area = leg_.errand.area;
    return std::max(distance(leg_.keyframe_of(state).at, area.centre) - area.radius, 0.0);
  }
  void sampleGoal(base::State* state) const override {
    const Disc& area = leg_.errand.area;
    const double reach = area.radius * std::sqrt(leg_.random.uniform01());
    const double angle = leg_.random.uniformReal(0, 2 * std::numbers::pi);
    leg_.latest_end = area.centre + Vec2{std::cos(angle), std::sin(angle)} * reach;
    put(leg_.latest_end, state);
  }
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
  if (leg.errand.is_timed() || settings[kTimeBound] == 0)
    space->setTimeBounds(0, level.time_of(leg.errand.deadline - leg.from.tick).count());
  auto information = std::make_shared<base::SpaceInformation>(space);
  information->setStateValidityChecker(
      [&leg](const base::State* state) { return leg.can_stand(leg.keyframe_of(state)); });
  information->setMotionValidator(std::make_shared<Walks>(information, leg));
  information->setup();
  return information;
}

/// A run to the nearest point of the end, or to where the known route does the errand. It is tried before ST-RRT*,
/// since a leg with no slack leaves that nothing to sample.
Route run_straight(const Leg& leg) {
  const Disc& area = leg.errand.area;
  const double away = distance(leg.from.at, area.centre);
  const Vec2 nearest = away <= area.radius ? leg.from.at : lerp(area.centre, leg.from.at, area.radius / away);
  const Tick fewest_ticks = leg.errand.deadline > leg.from.tick ? 1 : 0;
  for (const Vec2 to : {nearest, leg.errand.known_place}) {
    const Keyframe end{leg.from.tick + std::max(leg.mobility.ticks_for(distance(leg.from.at, to)), fewest_ticks), to};
    leg.latest_end = to;
    if (leg.can_walk(leg.from, end) && leg.can_stand(end)) return {end};
  }
  return {};
}

/// The first way that ST-RRT* finds within so many steps.
Route plan(const Leg& leg, const Heat& heat, double patience) {
  if (leg.errand.deadline <= leg.from.tick) return {};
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
  planner.solve(base::PlannerTerminationCondition([&] { return is_solved || --patience < 0 || !heat.has_time(); }));
  Route route;
  if (!is_solved) return route;
  for (const base::State* state : problem->getSolutionPath()->as<ompl::geometric::PathGeometric>()->getStates()) {
    route.push_back(leg.keyframe_of(state));
  }
  return route;
}

Route run_errands(const World& world, const Heat& heat, const std::vector<Errand>& errands, planning::Futures& futures,
                  ompl::RNG& random, double patience) {
  Route route{{0, world.level().player.start}};
  for (const Errand& errand : errands) {
    const Leg leg{world, world.mobility(), futures.timeline(futures.of(route)), route.back(), errand, random};
    // Always running straight would make the same mistake at every new start.
    const bool tries_straight = patience == kInfinity || patience == kFirstPatience || random.uniformBool();
    Route way = tries_straight ? run_straight(leg) : Route{};
    if (way.empty()) way = plan(leg, heat, patience);
    if (way.empty()) return {};
    for (const Keyframe& keyframe : way) extend(route, keyframe);
    errand.carry_out(route);
  }
  return route;
}

Route run_st_rrt(const World& world, const Heat& heat) {
  // Seeding a generator takes as long as some whole runs.
  static ompl::RNG random;
  planning::Work meter = 0;
  planning::Timeline undisturbed(world, meter);
  planning::Futures futures(world, undisturbed);
  const bool is_told_times = heat.settings[kIsToldTimes] != 0;
  const std::vector<Errand> errands =
      is_told_times ? timed_errands(world, heat.course.known) : ordered_errands(world, heat.course.known);
  Route route;
  for (double patience = is_told_times || errands.size() == 1 ? kInfinity : kFirstPatience; route.empty();
       patience *= kPatienceGrowth) {
    if (!heat.has_time()) return {};
    route = run_errands(world, heat, errands, futures, random, patience);
  }
  if (verify(world, route)) throw std::runtime_error("ST-RRT* made a route that is not legal on " + heat.course.name);
  return route;
}

std::string describe_st_rrt(const Course& course, const Settings& settings) {
  const World world(course.level);
  const bool is_told_times = settings[kIsToldTimes] != 0;
  const bool is_told = (is_told_times ? timed_errands : ordered_errands)(world, course.known).size() > 1;
  if (!is_told) return fmt::format("{:g}", settings[kRange]);
  return fmt::format("{:g}, told {}", settings[kRange], is_told_times ? "times" : "order");
}

}  // namespace

Contestant st_rrt_star() {
  ompl::msg::noOutputHandler();
  // It has one seed for the whole process, from which each planner takes its own.
  ompl::RNG::setSeed(1);
  return {"ST-RRT*",
          {{0, 1.5, 2, 3, 5}, {4, 1, 2, 8, 16, 32, 128}, {0.5, 0.1, 0.8}, {512, 64, 2048}, {0, 1}, {1, 0}},
          run_st_rrt,
          {{0, 8, 0.5, 512, 0, 1}, {0, 8, 0.5, 512, 0, 0}, {2, 4, 0.5, 512, 0, 1}, {3, 4, 0.5, 512, 0, 0}},
          "step",
          describe_st_rrt,
          "cannot model distractions, alarms or objectives. Where its column says \"told\", it was given the times or "
          "the order in which a known route takes them."};
}

}  // namespace skulk::bench

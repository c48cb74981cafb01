#include <fmt/core.h>

#include <map>

#include "every_game.hpp"
#include "planted_course.hpp"
#include "skulk/world/rules.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

/// Adds 1 for each mechanic that has a part in a level.
void count_mechanics(const World& world, std::map<std::string, int>& counts) {
  const Level& level = world.level();
  const auto count = [&](const char* name, const auto& things, auto test) {
    counts[name] += std::ranges::any_of(things, test) ? 1 : 0;
  };
  const auto is_conditional = [](const auto& thing) { return !thing.condition.is_always(); };
  const auto count_actions = [&](const char* name, auto test) {
    count(name, world.rules().actions(), [&](const Action& action) {
      return test(action) && ((action.facts() & world.rules().named_facts()) != 0 || is_heard(world.guards(), action));
    });
  };
  count_actions("keys", [](const Action& a) { return a.noun == "key"; });
  count_actions("toggles", [](const Action& a) { return a.toggles; });
  count_actions("switches that lapse", [](const Action& a) { return a.lasts.has_value(); });
  count_actions("delayed switches", [](const Action& a) { return a.facts() != 0 && a.delay > 0; });
  count_actions("held uses", [](const Action& a) { return a.trigger == Trigger::kUse && a.hold > 0; });
  count_actions("conditional uses", [&](const Action& a) { return a.trigger == Trigger::kUse && is_conditional(a); });
  count_actions("conditional alarms", [&](const Action& a) { return a.is_forced() && is_conditional(a); });
  count_actions("heard objectives", [](const Action& a) { return a.trigger == Trigger::kHold && a.stimulus(); });
  count_actions("shapes", [](const Action& a) { return a.area.shape != nullptr; });
  count("conditional objectives", level.objectives, is_conditional);
  count("conditional walls", level.walls, is_conditional);
  count("conditional shadows", level.shadows, is_conditional);
  count("conditional guards", level.guards, is_conditional);
  count("conditional links", level.links, is_conditional);
  count("locked doors", level.doors, is_conditional);
  count("shut doors", level.doors, [](const Door& door) { return door.is_shut; });
  count("periodic timers", level.timers, [](const Timer& timer) { return timer.period.has_value(); });
  counts["conditional cover"] += level.cover_conditions.empty() ? 0 : 1;
  counts["conditional goals"] += level.goal_condition.is_always() ? 0 : 1;
  counts["storeys"] += level.storeys.size() > 1 && !level.links.empty() ? 1 : 0;
}

void play_planted_courses(Looking looking, bool has_margin, int share) {
  const int seeds = count_from("SKULK_COURSES", 96) / share;
  const int first_seed = count_from("SKULK_FIRST_SEED", 0);
  std::map<std::string, int> mechanics;
  int legal = 0;
  Tally fast;
  Tally second;
  for (int seed = first_seed; seed < first_seed + seeds; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Random random(seed);
    const double margin = has_margin ? random.one_of({0.05, 0.3, 0.6}) : 0;
    const auto [level, route] = plant_course(4 * seed + 2 * index(looking) + (has_margin ? 1 : 0), looking, margin);
    const World world(level, looking, margin);
    if (verify(world, route)) continue;
    ++legal;
    count_mechanics(world, mechanics);
    const Tick arrival = route.back().tick;
    play_every_game(world, arrival, random, fast);
    play_every_game(with_rules(world, world.rules().after(opening_of(route, random))), arrival, random, fast);
    if (looking == Looking::kContinuously) play_at_finer_ticks(world, arrival);
    if (seed % 4 == 0) run_every_prover(world, arrival);
    replay_some_game(world, random, second);
  }
  fmt::print("{} routes: {} of {} games to the end, and {} of {} replays\n", legal, fast.won, fast.played, second.won,
             second.played);
  EXPECT_GT(legal, seeds * 3 / 4) << "too many seeds were skipped";
  EXPECT_GT(fast.won, fast.played * 2 / 3) << "too many games were cut short";
  EXPECT_GE(second.won, second.played / 2) << "too many replays were cut short";
  for (const auto& [name, count] : mechanics) EXPECT_GE(count, legal / 25) << "too few levels had " << name;
}

TEST(PlantedCourses, AreNeverRuledOut) { play_planted_courses(Looking::kAtTicks, false, 1); }

TEST(PlantedCourses, AreNeverRuledOutWithAMargin) { play_planted_courses(Looking::kAtTicks, true, 4); }

TEST(PlantedCourses, AreNeverRuledOutBetweenTicks) { play_planted_courses(Looking::kContinuously, false, 4); }

TEST(PlantedCourses, AreNeverRuledOutBetweenTicksWithAMargin) {
  play_planted_courses(Looking::kContinuously, true, 12);
}

}  // namespace
}  // namespace skulk::test

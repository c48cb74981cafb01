#include <fmt/core.h>

#include <map>

#include "every_game.hpp"
#include "keep_route.hpp"
#include "planted_course.hpp"
#include "skulk/world/exposure_of_routes.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/reach.hpp"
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

void count_paces(const World& world, const Route& route, std::map<std::string, int>& counts) {
  const Mobility& mobility = world.mobility();
  const Level& level = world.level();
  const auto count = [&](const char* name, auto test) {
    bool is_met = false;
    for (Tick tick = 1; tick <= route.back().tick; ++tick)
      is_met = is_met || (!is_leaving_by_link(route, tick - 1) && test(tick, gait_at(mobility, route, tick)));
    counts[name] += is_met ? 1 : 0;
  };
  const auto step = [&](Tick tick) { return Segment{position_at(route, tick - 1), position_at(route, tick)}; };
  const auto is_on = [&](const auto& things, Tick tick) {
    return std::ranges::any_of(things,
                               [&](const auto& one) { return Region(outline_of(one.shape)).covers(step(tick).to); });
  };
  count("a crouch at its very speed", [&](Tick tick, Gait gait) {
    return gait == Gait::kCrouching && length(step(tick).span()) > mobility.paces().front().stride - 1e-9;
  });
  count("a run that can be heard",
        [&](Tick, Gait gait) { return gait == Gait::kRunning && level.player.run->heard > 0; });
  count("a new pace at each tick", [&](Tick tick, Gait gait) {
    return gait != gait_at(mobility, route, tick - 1) && gait != gait_at(mobility, route, tick + 1);
  });
  count("a crawl", [&](Tick tick, Gait) {
    return std::ranges::any_of(mobility.crawlways(),
                               [&](const Gate& gate) { return mobility.meets(gate, step(tick), 0); });
  });
  count("low cover", [&](Tick tick, Gait gait) { return gait == Gait::kCrouching && is_on(level.low_cover, tick); });
  count("a creep on loud floor",
        [&](Tick tick, Gait gait) { return gait < Gait::kWalking && is_on(level.loud, tick); });
  count("a step on loud floor",
        [&](Tick tick, Gait gait) { return gait >= Gait::kWalking && is_on(level.loud, tick); });
}

void count_moves(const World& world, const Route& route, std::map<std::string, int>& counts) {
  const Level& level = world.level();
  const auto count = [&](const char* name, bool is_met) { counts[name] += is_met ? 1 : 0; };
  const std::vector<Firing> firings = world.rules().firings_of(route);
  const auto count_noises = [&](const char* name, auto test) {
    count(name, std::ranges::any_of(firings, [&](const Firing& firing) {
            if (!firing.at) return false;
            std::vector<Firing> others = firings;
            std::erase(others, firing);
            const int drawn = static_cast<int>(std::ranges::count_if(level.guards, [&](const Guard& guard) {
              return Playback(world.guards(), static_cast<CrewId>(&guard - level.guards.data()))
                  .reacts_to(firing, others);
            }));
            return drawn > 0 && test(level.distractions[index(firing.distraction)], drawn);
          }));
  };
  count_noises("a throw", [](const Distraction& one, int) { return one.throw_range.has_value(); });
  count_noises("a whistle", [](const Distraction& one, int) { return !one.throw_range; });
  count_noises("a delayed noise", [](const Distraction& one, int) { return one.delay > Seconds{0}; });
  count_noises("a noise for several guards", [](const Distraction&, int drawn) { return drawn > 1; });
  count_noises("a thing that is aimed twice", [](const Distraction& one, int) { return one.uses == 2; });
  count("a meter at the grace",
        level.grace_ticks() > 0 && std::ranges::max(meter_along(world, route)) == level.grace_ticks());
  count("several takedowns", takedowns_in(route) > 1);
  count("a body",
        !bodies_of(world, firings).empty() && level.player.takedown->leaves_bodies && level.guards.size() > 1);
  count("a quarry", level.quarry.has_value());
  count("a pocket",
        std::ranges::any_of(level.distractions, [](const Distraction& one) { return one.carried_by.has_value(); }));
  count("a low wall", std::ranges::count(level.walls, Blocks::kLow, &Wall::blocks) > 0);
  count("a far zone", std::ranges::any_of(level.guards, [](const Guard& one) {
          return one.crouch_range.value_or(kInfinity) < one.eyes.range;
        }));
  count("facts", world.rules().named_facts() != 0);
  count("alarms", std::ranges::any_of(level.distractions, &Distraction::is_alarm));
  count("storeys", level.storeys.size() > 1 && !level.links.empty());
  count_paces(world, route, counts);
}

void play_planted_courses(Looking looking, bool has_margin, int share, bool has_moves = false) {
  const int seeds = count_from("SKULK_COURSES", has_moves ? 48 : 96) / share;
  const int first_seed = count_from("SKULK_FIRST_SEED", 0);
  std::map<std::string, int> mechanics;
  int legal = 0;
  Tally fast;
  Tally second;
  Tally followed;
  for (int seed = first_seed; seed < first_seed + seeds; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Random random(seed);
    const double margin = has_margin ? random.one_of({0.05, 0.3, 0.6}) : 0;
    const auto [level, route] =
        plant_course(4 * seed + 2 * index(looking) + (has_margin ? 1 : 0), looking, margin, has_moves);
    const World world(level, looking, margin);
    if (verify(world, route)) continue;
    ++legal;
    const Tick arrival = route.back().tick;
    if (has_moves) {
      count_moves(world, route, mechanics);
      keep_route(world, route, random, followed);
      EXPECT_FALSE(seed % 4 == 1 && solve_for(world, 4).verdict == Verdict::kImpossible);
    } else {
      count_mechanics(world, mechanics);
    }
    play_every_game(world, arrival, random, fast);
    play_every_game(with_rules(world, world.rules().after(opening_of(route, random))), arrival, random, fast);
    if (looking == Looking::kContinuously) play_at_finer_ticks(world, arrival);
    if (seed % 4 == 0) run_every_prover(world, arrival);
    replay_some_game(world, random, second);
  }
  fmt::print("{} routes: {} of {} games to the end, and {} of {} replays\n", legal, fast.won, fast.played, second.won,
             second.played);
  if (has_moves) fmt::print("{} of {} waves were followed to the end\n", followed.won, followed.played);
  if (std::getenv("SKULK_COURSES") != nullptr) {
    for (const auto& [name, count] : mechanics) fmt::print("{:6} with {}\n", count, name);
  }
  EXPECT_GE(followed.won, followed.played * 3 / 4) << "too few routes were followed to the end";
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

TEST(PlantedMoves, AreNeverRuledOut) { play_planted_courses(Looking::kAtTicks, false, 1, true); }

TEST(PlantedMoves, AreNeverRuledOutWithAMargin) { play_planted_courses(Looking::kAtTicks, true, 4, true); }

TEST(PlantedMoves, AreNeverRuledOutBetweenTicks) { play_planted_courses(Looking::kContinuously, false, 4, true); }

}  // namespace
}  // namespace skulk::test

// A guard is made into a combination lock, which turns away only for the firings of one random route. Hardly any other
// route wins, so a prover that skips a branch that it needs calls the level impossible.

#include <fmt/core.h>

#include "follow_route.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

using namespace solver;

/// Along the corridor, all within a stride. The last is the start, and the one before it shares its cell.
constexpr std::array kSpots{0.72, 0.9, 0.999, 1.0};

class Locksmith {
 public:
  explicit Locksmith(int seed) : random_(seed, 2) {}

  Planted plant() {
    level_ = watched(R"("time_limit": 9)", R"("on": {})");
    const int lures = 1 + random_.below(2);
    for (int i = 0, count = lures + random_.below(2); i < count; ++i) {
      const Tick delay = random_.chance(0.6) ? 0 : random_.below(4);
      const int uses = i < lures ? 0 : static_cast<int>(random_.one_of({1, 2, 7, 1e9}));
      level_.distractions.push_back(
          {std::to_string(i), disc_over_spots(), level_.time_of(delay), uses, {}, i >= lures});
    }
    wander();
    const std::vector<Firing> firings = firings_of(level_, route_);
    if (!firings.empty() && firings.back().tick > route_.back().tick)
      route_.push_back({firings.back().tick, route_.back().at});
    route_.push_back({route_.back().tick + 10, level_.goal.centre});
    level_.time_limit = level_.time_of(route_.back().tick);
    if (random_.chance(0.4)) add_longest_hold();
    if (!firings.empty()) set_lock(firings);
    return {level_, route_};
  }

 private:
  Disc disc_over_spots() {
    const double one = kSpots.at(random_.below(4));
    const double other = kSpots.at(random_.below(4));
    return {{(one + other) / 2, 1}, std::abs(one - other) / 2 + 3e-4};
  }

  void wander() {
    for (Tick tick = 0, last = 1 + random_.below(5); tick <= last; ++tick) {
      route_.push_back({tick, {tick == 0 || tick == last ? 1 : kSpots.at(random_.below(4)), 1}});
      for (Distraction& lure : level_.distractions) {
        for (; !lure.is_alarm && lure.area.contains(route_.back().at) && random_.chance(0.4); ++lure.uses)
          route_.back().use.push_back(lure.id);
      }
    }
  }

  void add_longest_hold() {
    const Disc area = disc_over_spots();
    Tick longest = 0;
    for (Tick tick = 0, run = 0; tick <= route_.back().tick; ++tick) {
      run = area.contains(position_at(route_, tick)) ? run + 1 : 0;
      longest = std::max(longest, run);
    }
    if (longest > 0) level_.objectives.push_back({"safe", area, level_.time_of(longest - 1)});
  }

  StepId add_wait(double ticks, std::optional<StepId> next) {
    level_.steps.emplace_back(Step{Step::Wait{level_.tick * ticks}}).next = next;
    return static_cast<StepId>(level_.steps.size() - 1);
  }

  /// From the last firing back. Each is awaited either at its own tick or at any, and a wrong one may jam the lock.
  void set_lock(const std::vector<Firing>& firings) {
    StepId next{0};
    const StepId jammed = add_wait(0, std::nullopt);
    for (std::size_t i = firings.size(); i-- > 0;) {
      const Tick gap = firings[i].tick - (i > 0 ? firings[i - 1].tick : 0);
      const bool is_timed = random_.chance(i > 0 ? 0.7 : 0.3);
      const StepId open = is_timed ? add_wait(gap > 0 ? 1 : 0.5, jammed) : add_wait(0, std::nullopt);
      for (std::size_t heard = 0; heard < level_.distractions.size(); ++heard) {
        const auto id = static_cast<DistractionId>(heard);
        if (id == firings[i].distraction || random_.chance(0.3))
          level_.steps[index(open)].on.push_back({id, id == firings[i].distraction ? next : jammed});
      }
      next = is_timed && gap > 0 ? add_wait(gap - 0.5, open) : open;
    }
    level_.guards[0].patrol = next;
  }

  Random random_;
  Level level_;
  Route route_;
};

TEST(Locks, AreOpenedInEveryGame) {
  const char* asked = std::getenv("SKULK_LOCKS");
  const int count = asked != nullptr ? std::stoi(asked) : kIsSanitized ? 60 : 600;
  int locks = 0;
  int games = 0;
  int opened = 0;
  for (int seed = 0; seed < count; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    const Planted planted = Locksmith(seed).plant();
    if (!planted.level.guards[0].patrol) continue;
    ++locks;
    const World world(planted.level);
    const std::optional<Violation> violation = verify(world, planted.route);
    ASSERT_FALSE(violation) << violation->message;
    Random random(seed);
    const Resolution resolution{Side::kOuter, random.one_of({0.25, 0.5, 1, 1, 2, 4}), 16};
    if (seed % 16 == 0) {
      // With nothing to hear, the same guard must stop everybody.
      Level deaf = planted.level;
      for (Distraction& distraction : deaf.distractions) distraction.uses = 0;
      EXPECT_FALSE(earliest_arrival(World(deaf), true_game(world), {Side::kOuter, 1, 16}));
    }
    RouteFollower follower(world, planted.route, resolution);
    for (const auto& [name, game] : games_of(world, random)) {
      EXPECT_EQ(follower.follow(game), kKept) << name;
      const Fate fate = follower.explore(game, 10 * kMillisecond);
      EXPECT_NE(fate.kind, Fate::Kind::kLost) << name;
      ++games;
      opened += fate == kKept ? 1 : 0;
    }
  }
  fmt::print("{} locks: {} of {} games to the end\n", locks, opened, games);
  EXPECT_GT(locks, count / 2) << "most seeds were skipped";
  EXPECT_GT(opened, games * 3 / 4) << "too many games were cut short";
}

}  // namespace
}  // namespace skulk::test

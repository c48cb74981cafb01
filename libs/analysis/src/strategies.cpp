#include "strategies.hpp"

#include <map>
#include <set>

#include "skulk/solve/polish.hpp"
#include "skulk/world/sight.hpp"
#include "skulk/world/verify.hpp"

namespace skulk::analysis {
namespace {

constexpr std::size_t kMostObstacles = 10;
constexpr std::size_t kMostPassages = 3;
constexpr std::size_t kMostRoutesRated = 5;
constexpr std::size_t kMostStrategiesRated = 24;
/// A guard who looks at the player's place within this long of the player being there is a near miss.
constexpr Seconds kNearMiss{0.5};

/// The obstacles whose rays a route crosses, numbered from 1 and negative for leftward, less what it takes back.
/// Two routes have the same word if one can be slid into the other without crossing an obstacle.
using Word = std::vector<int>;

Word word_of(const Route& route, const std::vector<Vec2>& rays) {
  Word word;
  std::vector<std::pair<double, int>> crossings;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const Segment leg{route[i - 1].at, route[i].at};
    const int sign = leg.to.x > leg.from.x ? 1 : -1;
    crossings.clear();
    for (int ray = 0; ray < std::ssize(rays); ++ray) {
      if ((leg.from.x <= rays[ray].x) == (leg.to.x <= rays[ray].x)) continue;
      const double share = (rays[ray].x - leg.from.x) / leg.span().x;
      if (lerp(leg.from, leg.to, share).y > rays[ray].y) crossings.emplace_back(share, sign * (ray + 1));
    }
    std::sort(crossings.begin(), crossings.end());
    for (const auto& [share, letter] : crossings)
      !word.empty() && word.back() == -letter ? word.pop_back() : word.push_back(letter);
  }
  return word;
}

int turns_round(const Word& word, int obstacle) {
  return static_cast<int>(std::count(word.begin(), word.end(), obstacle + 1) -
                          std::count(word.begin(), word.end(), -obstacle - 1));
}

Strategy::Passage passage_of(const Route& route, const Polygon& obstacle) {
  const Box box = bounds_of(obstacle);
  const Vec2 middle = lerp(box.low, box.high, 0.5);
  Vec2 nearest = route.front().at;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const Vec2 at = Segment{route[i - 1].at, route[i].at}.nearest(middle);
    if (distance_squared(at, middle) < distance_squared(nearest, middle)) nearest = at;
  }
  // In shares of its size, so that passing the end of a long wall is not called passing its side.
  const Vec2 way = nearest - middle;
  return {box, heading({way.x / (box.size().x + 1), way.y / (box.size().y + 1)})};
}

struct Risk {
  double nearest_guard = kInfinity;
  int near_misses = 0;
};

Risk risk_of(const World& world, const Route& route) {
  const Level& level = world.level();
  const Tick near = std::max(1, static_cast<Tick>(std::min(kNearMiss / level.tick + 0.5, 1e4)));
  const Tick step = (near + 4) / 5;
  const Tick ticks = route.back().tick + near + 1;
  const std::vector<Firing> firings = firings_of(level, route);
  std::vector<Vec2> places;
  for (Tick tick = 0; tick <= route.back().tick; tick += step) places.push_back(position_at(route, tick));
  Risk risk;
  std::vector<Pose> poses;
  for (std::size_t crew = 0; crew < world.guards().crews().size(); ++crew) {
    const std::vector<GuardId>& members = world.guards().crews()[crew].guards;
    poses.resize(ticks * members.size());
    Playback(world.guards(), static_cast<CrewId>(crew)).play(firings, poses);
    for (std::size_t member = 0; member < members.size(); ++member) {
      const Eyes& eyes = level.guards[index(members[member])].eyes;
      const auto pose = [&](Tick tick) { return poses[std::max(tick, 0) * members.size() + member]; };
      Tick last_miss = -3 * near;
      for (Tick tick = 0; tick <= route.back().tick; tick += step) {
        const Vec2 at = places[tick / step];
        risk.nearest_guard = std::min(risk.nearest_guard, distance(at, pose(tick).at));
        const auto looks = [&](Tick then) {
          return distance_squared(at, pose(then).at) <= square(eyes.reach()) &&
                 sees(world.terrain(), eyes, pose(then), at);
        };
        if (!looks(tick - near) && !looks(tick + near)) continue;
        risk.near_misses += tick - last_miss > 2 * near ? 1 : 0;
        last_miss = tick;
      }
    }
  }
  return risk;
}

void rate(const World& world, const std::vector<const Route*>& routes, std::size_t most, Strategy& strategy) {
  std::vector<double> gaps;
  std::vector<int> misses;
  for (std::size_t i = 0; i < std::min(routes.size(), most); ++i) {
    const Risk risk = risk_of(world, *routes[i]);
    gaps.push_back(risk.nearest_guard);
    misses.push_back(risk.near_misses);
  }
  std::sort(gaps.begin(), gaps.end());
  std::sort(misses.begin(), misses.end());
  strategy.nearest_guard = gaps[gaps.size() / 2];
  strategy.near_misses = misses[misses.size() / 2];
}

struct Group {
  Word word;
  std::vector<DistractionId> uses;
  std::vector<const Route*> routes{};
  std::size_t sampled = 0;
};

/// Names the obstacles that the strategy goes round otherwise than some other does.
void tell_apart(const Group& group, const std::vector<Group>& groups, const std::vector<Polygon>& obstacles,
                Strategy& strategy) {
  for (int i = 0; i < std::ssize(obstacles) && strategy.passages.size() < kMostPassages; ++i) {
    const auto differs = [&](const Group& other) { return turns_round(other.word, i) != turns_round(group.word, i); };
    if (std::any_of(groups.begin(), groups.end(), differs))
      strategy.passages.push_back(passage_of(strategy.example, obstacles[i]));
  }
}

bool is_hole(const Polygon& ring) {
  double twice_area = 0;
  for (std::size_t i = 1; i < ring.size(); ++i) twice_area += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return twice_area < 0;
}

}  // namespace

std::vector<Polygon> obstacles_of(const World& world) {
  std::vector<Polygon> rings = world.terrain().walkable().rings();
  const auto size = [](const Polygon& ring) { return length(bounds_of(ring).size()); };
  std::erase_if(rings,
                [&](const Polygon& ring) { return !is_hole(ring) || size(ring) < 4 * world.level().player.radius; });
  std::stable_sort(rings.begin(), rings.end(), [&](const Polygon& a, const Polygon& b) { return size(a) > size(b); });
  rings.resize(std::min(rings.size(), kMostObstacles));
  return rings;
}

std::vector<Strategy> group_routes(const World& world, const std::vector<const Route*>& routes, std::size_t sampled) {
  const std::vector<Polygon> obstacles = obstacles_of(world);
  std::vector<Vec2> rays;
  rays.reserve(obstacles.size());
  for (const Polygon& ring : obstacles) rays.push_back(ring.front());
  const auto group_of = [&](Route route) {
    std::set<DistractionId> used;
    for (const Firing& firing : firings_of(world.level(), route)) {
      if (world.guards().is_heard(firing.distraction)) used.insert(firing.distraction);
    }
    // All end at one place, so that a ray through the goal does not part them.
    route.push_back(routes.front()->back());
    return Group{word_of(route, rays), {used.begin(), used.end()}};
  };
  std::vector<Group> groups;
  std::map<std::pair<Word, std::vector<DistractionId>>, std::size_t> numbers;
  for (std::size_t i = 0; i < routes.size(); ++i) {
    Group group = group_of(*routes[i]);
    const auto [entry, is_new] = numbers.try_emplace({group.word, group.uses}, groups.size());
    if (is_new) groups.push_back(std::move(group));
    groups[entry->second].routes.push_back(routes[i]);
    groups[entry->second].sampled += i < sampled ? 1 : 0;
  }
  std::stable_sort(groups.begin(), groups.end(), [](const Group& a, const Group& b) { return a.sampled > b.sampled; });
  std::vector<Strategy> strategies(groups.size());
  std::vector<std::function<void()>> jobs;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    jobs.emplace_back([&, i] {
      const Group& group = groups[i];
      const auto sooner = [](const Route* a, const Route* b) { return a->back().tick < b->back().tick; };
      Strategy& strategy =
          strategies[i] = {**std::min_element(group.routes.begin(), group.routes.end(), sooner), group.uses};
      if (i < kMostStrategiesRated) {
        // A sampled route wanders.
        planning::Work meter = 0;
        planning::Timeline undisturbed(world, meter);
        Route taut = solver::polish(world, undisturbed, strategy.example);
        const Group its = group_of(taut);
        if (its.word == group.word && its.uses == group.uses && !verify(world, taut, CloseCalls::kAgainstRoute))
          strategy.example = std::move(taut);
      }
      strategy.share = static_cast<double>(group.sampled) / static_cast<double>(std::max<std::size_t>(sampled, 1));
      tell_apart(group, groups, obstacles, strategy);
      rate(world, group.routes, i < kMostStrategiesRated ? kMostRoutesRated : 1, strategy);
    });
  }
  run_all(jobs);
  return strategies;
}

}  // namespace skulk::analysis

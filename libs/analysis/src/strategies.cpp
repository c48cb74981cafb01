#include "strategies.hpp"

#include <map>
#include <set>

#include "needs.hpp"
#include "skulk/base/names.hpp"
#include "skulk/level/guard_ways.hpp"
#include "skulk/level/storeys.hpp"
#include "skulk/solve/polish.hpp"
#include "skulk/world/scenes.hpp"
#include "tuning.hpp"

namespace skulk::analysis {
namespace {

/// The obstacles whose rays a route crosses, numbered from 1 and negative for leftward, less what it takes back.
/// Two routes have the same word if one can be slid into the other without crossing an obstacle.
/// Links are numbered on from the obstacles, and are negative for the way back.
using Word = std::vector<int>;

std::vector<LinkId> links_of(const Level& level, const Route& route) {
  std::vector<LinkId> links;
  for (const Keyframe& frame : route) {
    if (!frame.take.empty()) links.push_back(static_cast<LinkId>(find_id(level.links, frame.take).value()));
  }
  return links;
}

Word word_of(const Level& level, const Route& route, const std::vector<Vec2>& rays) {
  Word word;
  std::vector<std::pair<double, int>> crossings;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const Segment leg{route[i - 1].at, route[i].at};
    const int sign = leg.to.x > leg.from.x ? 1 : -1;
    crossings.clear();
    const bool is_walk = route[i - 1].take.empty();
    if (!is_walk) {
      const std::size_t number = find_id(level.links, route[i - 1].take).value();
      const Link& link = level.links[number];
      const int way = distance(leg.to, link.to) <= distance(leg.to, link.from) ? 1 : -1;
      crossings.emplace_back(0, way * static_cast<int>(rays.size() + number + 1));
    }
    for (int ray = 0; is_walk && ray < std::ssize(rays); ++ray) {
      if ((leg.from.x <= rays[ray].x) == (leg.to.x <= rays[ray].x)) continue;
      const double share = (rays[ray].x - leg.from.x) / leg.span().x;
      if (lerp(leg.from, leg.to, share).y > rays[ray].y) crossings.emplace_back(share, sign * (ray + 1));
    }
    std::sort(crossings.begin(), crossings.end());
    for (const auto& [share, letter] : crossings) {
      if (!word.empty() && word.back() == -letter) {
        word.pop_back();
      } else {
        word.push_back(letter);
      }
    }
  }
  return word;
}

int turns_round(const Word& word, int obstacle) {
  return static_cast<int>(std::count(word.begin(), word.end(), obstacle + 1) -
                          std::count(word.begin(), word.end(), -obstacle - 1));
}

/// There is none if the route never walks on the obstacle's storey.
std::optional<Strategy::Passage> passage_of(const Level& level, const Route& route, const Polygon& obstacle) {
  const Box box = bounds_of(obstacle);
  const Vec2 middle = lerp(box.low, box.high, 0.5);
  std::optional<Vec2> nearest;
  for (std::size_t i = 1; i < route.size(); ++i) {
    if (!route[i - 1].take.empty() || storey_at(level, route[i].at) != storey_at(level, middle)) continue;
    const Vec2 at = Segment{route[i - 1].at, route[i].at}.nearest(middle);
    if (!nearest || distance_squared(at, middle) < distance_squared(*nearest, middle)) nearest = at;
  }
  if (!nearest) return std::nullopt;
  // In shares of its size, so that passing the end of a long wall is not called passing its side.
  const Vec2 way = *nearest - middle;
  return Strategy::Passage{box, heading({way.x / (box.size().x + 1), way.y / (box.size().y + 1)})};
}

struct Risk {
  double nearest_guard = kInfinity;
  int near_misses = 0;
};

Risk risk_of(const World& world, const Route& route, Allowance& allowance) {
  const Level& level = world.level();
  const Tick near = std::max(1, static_cast<Tick>(std::min(tuning::kNearMiss / level.tick + 0.5, 1e4)));
  const Tick step = (near + 4) / 5;
  const Tick ticks = route.back().tick + near + 1;
  const RouteHistory history = world.rules().play(route);
  const std::vector<Firing> firings = world.rules().firings_of(route, history.taken);
  const GuardWays ways(level, world.terrain());
  std::vector<Vec2> places;
  for (Tick tick = 0; tick <= route.back().tick; tick += step) places.push_back(position_at(route, tick));
  const Work per_guard = 3 * work_to_verify(world, route) / std::max<Work>(std::ssize(level.guards), 1);
  Risk risk;
  std::vector<Pose> poses;
  for (std::size_t crew = 0; crew < world.guards().crews().size(); ++crew) {
    const std::vector<GuardId>& members = world.guards().crews()[crew].guards;
    allowance.spend(per_guard * std::ssize(members));
    poses.resize(ticks * members.size());
    Playback(world.guards(), static_cast<CrewId>(crew)).play(firings, poses);
    for (std::size_t member = 0; member < members.size(); ++member) {
      const double reach = std::max(world.visibility().eyes(members[member]).reach(),
                                    level.guards[index(members[member])].crouch_range.value_or(0));
      const auto pose = [&](Tick tick) { return poses[std::max(tick, 0) * members.size() + member]; };
      Tick last_miss = -3 * near;
      for (Tick tick = 0; tick <= route.back().tick; tick += step) {
        const Vec2 at = places[tick / step];
        if (is_in_link(route, tick)) continue;
        if (!ways.is_nowhere(pose(tick).at) && storey_at(level, at) == storey_at(level, pose(tick).at))
          risk.nearest_guard = std::min(risk.nearest_guard, distance(at, pose(tick).at));
        const Stance stance = stance_of(gait_at(world.mobility(), route, tick));
        const auto looks = [&](Tick then) {
          return distance_squared(at, pose(then).at) <= square(reach) &&
                 notices(world, history.facts.at(std::max(then, 0)), members[member], pose(then), at, 0, stance);
        };
        if (!looks(tick - near) && !looks(tick + near)) continue;
        risk.near_misses += tick - last_miss > 2 * near ? 1 : 0;
        last_miss = tick;
      }
    }
  }
  return risk;
}

void rate(const World& world, const std::vector<const Route*>& routes, std::size_t most, Allowance& allowance,
          Strategy& strategy) {
  std::vector<double> gaps;
  std::vector<int> misses;
  for (std::size_t i = 0; i < std::min(routes.size(), most); ++i) {
    const Risk risk = risk_of(world, *routes[i], allowance);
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
  std::vector<GuardId> takedowns;
  std::vector<const Route*> routes{};
  std::size_t sampled = 0;

  using Key = std::tuple<Word, std::vector<DistractionId>, std::vector<GuardId>>;
  [[nodiscard]] Key key() const { return {word, uses, takedowns}; }
};

/// Sorts routes, of which there must be one, by their uses, their takedowns and their ways round the obstacles.
class Grouping {
 public:
  Grouping(const World& world, const std::vector<const Route*>& routes, std::size_t sampled)
      : world_(world), obstacles_(obstacles_of(world)), end_(routes.front()->back()) {
    for (const Polygon& ring : obstacles_) rays_.push_back(ring.front());
    std::map<Group::Key, std::size_t> numbers;
    for (std::size_t i = 0; i < routes.size(); ++i) {
      Group group = group_of(*routes[i]);
      const auto [entry, is_new] = numbers.try_emplace(group.key(), groups_.size());
      if (is_new) groups_.push_back(std::move(group));
      groups_[entry->second].routes.push_back(routes[i]);
      groups_[entry->second].sampled += i < sampled ? 1 : 0;
    }
    std::stable_sort(groups_.begin(), groups_.end(),
                     [](const Group& a, const Group& b) { return a.sampled > b.sampled; });
  }

  /// The commonest first.
  [[nodiscard]] const std::vector<Group>& groups() const { return groups_; }

  [[nodiscard]] bool belongs(const Route& route, const Group& group) const {
    return group_of(route).key() == group.key();
  }

  /// The largest few obstacles that not all groups go round in the same way.
  [[nodiscard]] std::vector<Polygon> telling_obstacles() const {
    std::vector<Polygon> telling;
    for (int i = 0; i < std::ssize(obstacles_) && telling.size() < tuning::kMostPassages; ++i) {
      const int turns = turns_round(groups_.front().word, i);
      const auto differs = [&](const Group& other) { return turns_round(other.word, i) != turns; };
      if (std::any_of(groups_.begin(), groups_.end(), differs)) telling.push_back(obstacles_[i]);
    }
    return telling;
  }

 private:
  [[nodiscard]] Group group_of(Route route) const {
    std::set<DistractionId> used;
    std::set<GuardId> down;
    for (const Firing& firing : firings_of(world_.level(), route)) {
      if (firing.victim) down.insert(*firing.victim);
      const bool is_use = index(firing.distraction) < world_.level().distractions.size();
      if (is_use && has_effect(world_, firing.distraction)) used.insert(firing.distraction);
    }
    route.push_back(end_);
    return {word_of(world_.level(), route, rays_), {used.begin(), used.end()}, {down.begin(), down.end()}};
  }

  const World& world_;
  std::vector<Polygon> obstacles_;
  Keyframe end_;  // All routes are taken on to one place, so that a ray through the goal does not part them.
  std::vector<Vec2> rays_;
  std::vector<Group> groups_;
};

/// A sampled route wanders.
void pull_taut(const World& world, const Grouping& grouping, const Group& group, Allowance& allowance, Route& route) {
  allowance.spend(10 * work_to_verify(world, route));
  Work meter = 0;
  planning::Timeline undisturbed(world, meter);
  Route taut = solver::polish(world, undisturbed, route);
  if (grouping.belongs(taut, group) && wins(world, taut)) route = std::move(taut);
}

bool is_hole(const Polygon& ring) {
  double twice_area = 0;
  for (std::size_t i = 1; i < ring.size(); ++i) twice_area += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return twice_area < 0;
}

}  // namespace

std::vector<Polygon> obstacles_of(const World& world) {
  std::vector<Polygon> rings = world.mobility().floor().rings();
  const auto size = [](const Polygon& ring) { return length(bounds_of(ring).size()); };
  std::erase_if(rings,
                [&](const Polygon& ring) { return !is_hole(ring) || size(ring) < 4 * world.mobility().radius(); });
  std::stable_sort(rings.begin(), rings.end(), [&](const Polygon& a, const Polygon& b) { return size(a) > size(b); });
  rings.resize(std::min(rings.size(), tuning::kMostObstacles));
  return rings;
}

std::vector<Strategy> group_routes(const Inquirer& inquirer, const std::vector<const Route*>& routes,
                                   std::size_t sampled) {
  const World& world = inquirer.world();
  const Grouping grouping(world, routes, sampled);
  const std::vector<Polygon> obstacles = grouping.telling_obstacles();
  Allowance allowance(inquirer.keeper());
  std::vector<Strategy> strategies(grouping.groups().size());
  Jobs jobs;
  for (std::size_t i = 0; i < strategies.size(); ++i) {
    jobs.emplace_back([&, i] {
      const Group& group = grouping.groups()[i];
      const auto sooner = [](const Route* a, const Route* b) { return a->back().tick < b->back().tick; };
      Strategy& strategy =
          strategies[i] = {**std::min_element(group.routes.begin(), group.routes.end(), sooner), group.uses};
      strategy.takedowns = group.takedowns;
      strategy.share = static_cast<double>(group.sampled) / static_cast<double>(std::max<std::size_t>(sampled, 1));
      const bool is_common = i < tuning::kMostStrategiesRated;
      finishes([&] {
        if (is_common) pull_taut(world, grouping, group, allowance, strategy.example);
        rate(world, group.routes, is_common ? tuning::kMostRoutesRated : 1, allowance, strategy);
      });
      strategy.best_arrival = strategy.example.back().tick;
      strategy.links = links_of(world.level(), strategy.example);
      for (const Polygon& obstacle : obstacles) {
        if (const auto passage = passage_of(world.level(), strategy.example, obstacle))
          strategy.passages.push_back(*passage);
      }
    });
  }
  inquirer.keeper().run_all(jobs);
  return strategies;
}

std::size_t count_strategies(const World& world, const std::vector<const Route*>& routes) {
  return Grouping(world, routes, 0).groups().size();
}

}  // namespace skulk::analysis

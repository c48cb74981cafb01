#include "ways.hpp"

#include <fmt/core.h>

#include <map>
#include <numeric>

#include "deeds.hpp"
#include "skulk/base/problem.hpp"
#include "skulk/level/storeys.hpp"
#include "tuning.hpp"

namespace skulk::analysis {
namespace {

/// Something that a route passes, and that may be said of it.
struct Waymark {
  double tick = 0;
  std::string words{};
  std::size_t leg = 0;                    ///< How many of its stops the route has made.
  std::optional<std::size_t> obstacle{};  ///< With none, it is a room or a door.
  ai::AreaId room{};
  Degrees side{};
  int sense = 0;          ///< Clockwise or not.
  double remoteness = 0;  ///< The least is the side that a person would name: near, and the end of a long wall.
  bool is_far = false;
  std::string when{};  ///< Such as "after bell".
  bool says_when = false;
  int repeat = 0;  ///< How often the same was true before, on this leg.
  bool is_said = false;

  [[nodiscard]] std::pair<bool, std::size_t> subject() const { return {!obstacle, obstacle.value_or(index(room))}; }
};
using Waymarks = std::vector<Waymark>;

/// The first time that a route uses each thing, and does each objective.
std::vector<Occurrence> stops_of(const Rules& rules, const Route& route) {
  std::vector<Occurrence> all = deeds_of(rules, route);
  for (const Occurrence taken : rules.taken_by(route)) {
    if (!rules[taken.action].is_forced()) all.push_back(taken);
  }
  std::sort(all.begin(), all.end());
  std::vector<Occurrence> stops;
  for (const Occurrence one : all) {
    if (!first_time_of(one.action, stops)) stops.push_back(one);
  }
  return stops;
}

std::size_t leg_at(const std::vector<Occurrence>& stops, double tick) {
  return std::ranges::count_if(stops, [&](Occurrence stop) { return stop.tick < tick; });
}

/// Where a route passes due east, north, west or south of an obstacle, unless it turns straight back.
Waymarks passes_of(const Level& level, const Route& route, const std::vector<Occurrence>& stops, const Box& box,
                   int quarter) {
  constexpr std::array<Vec2, 4> kOutward{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  const Vec2 out = kOutward[quarter];
  const Vec2 middle = lerp(box.low, box.high, 0.5);
  Waymarks passes;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const double before = cross(out, route[i - 1].at - middle);
    const double after = cross(out, route[i].at - middle);
    if (!route[i - 1].take.empty() || (before > 0) == (after > 0)) continue;
    const double share = before / (before - after);
    const Vec2 at = lerp(route[i - 1].at, route[i].at, share);
    const double gap = dot(at - middle, out) - std::abs(dot(box.size(), out)) / 2;
    if (gap < 0 || storey_at(level, at) != storey_at(level, middle)) continue;
    const double tick = std::lerp(route[i - 1].tick, route[i].tick, share);
    const Waymark pass{.tick = tick,
                       .leg = leg_at(stops, tick),
                       .side = {90.0 * quarter},
                       .sense = after > 0 ? 1 : -1,
                       .remoteness = gap + std::abs(cross(box.size(), out)),
                       .is_far = gap > tuning::kFarFromObstacle};
    if (!passes.empty() && passes.back().sense != pass.sense && passes.back().leg == pass.leg) {
      passes.pop_back();
    } else {
      passes.push_back(pass);
    }
  }
  return passes;
}

class WayTeller {
 public:
  WayTeller(const World& world, const Gazetteer& gazetteer, const std::vector<Polygon>& obstacles,
            std::vector<Strategy>& strategies)
      : world_(world), gazetteer_(gazetteer), strategies_(strategies) {
    for (const Polygon& ring : obstacles) {
      boxes_.push_back(bounds_of(ring));
      names_.push_back(gazetteer.name_of_obstacle(ring));
    }
    for (const Strategy& strategy : strategies) {
      stops_.push_back(stops_of(world.rules(), strategy.example));
      marks_.push_back(marks_of(strategy.example, stops_.back()));
    }
    for (std::size_t i = 0; i < strategies.size(); ++i) say_when(i);
  }

  void run() {
    Members all(strategies_.size());
    std::iota(all.begin(), all.end(), 0);
    // The common ones are told from each other first, so that rare ones do not make their words longer.
    Members common = all;
    common.resize(std::min(all.size(), tuning::kMostExamples));
    for (const std::size_t i : all) say_rooms(i, common);
    while (break_ties(0, common.size())) continue;
    for (const std::size_t i : all) say_something(i, common);
    while (break_ties(0, common.size())) continue;
    for (const std::size_t i : common) rule_out_others(i, common);
    while (break_ties(0, common.size())) continue;
    while (break_ties(common.size(), all.size())) continue;
    for (const std::size_t i : all) {
      strategies_[i].way = way_of(i);
      list_passages(i, all);
    }
  }

 private:
  using Members = std::vector<std::size_t>;

  [[nodiscard]] Waymarks marks_of(const Route& route, const std::vector<Occurrence>& stops) const {
    constexpr std::array kSides{"east", "north", "west", "south"};
    Waymarks marks;
    std::vector<Gazetteer::Entrance> entrances = gazetteer_.entrances_of(route);
    // Every route ends in the goal's room.
    if (!entrances.empty() && !entrances.back().names_door) entrances.pop_back();
    for (const Gazetteer::Entrance& entrance : entrances)
      marks.push_back({entrance.tick, entrance.name, leg_at(stops, entrance.tick), {}, entrance.room});
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
      for (int quarter = 0; quarter < 4; ++quarter) {
        for (Waymark& mark : passes_of(world_.level(), route, stops, boxes_[i], quarter)) {
          mark.words = fmt::format("the {}{} {}", mark.is_far ? "ground far " : "", kSides[quarter],
                                   (mark.is_far ? "of " : "side of ") + names_[i]);
          mark.obstacle = i;
          marks.push_back(std::move(mark));
        }
      }
    }
    std::ranges::stable_sort(marks, {}, &Waymark::tick);
    return marks;
  }

  /// Where a route comes by the same thing on its way out and on its way back, it matters which is meant.
  void say_when(std::size_t strategy) {
    Waymarks& marks = marks_[strategy];
    const std::vector<Occurrence>& stops = stops_[strategy];
    const auto name = [&](std::size_t stop) { return printable(world_.rules()[stops[stop].action].id); };
    std::map<std::pair<std::size_t, std::string>, int> times;
    for (Waymark& mark : marks) {
      const auto is_other_visit = [&](const Waymark& other) {
        return other.subject() == mark.subject() && other.leg != mark.leg && !other.is_far;
      };
      if (!stops.empty()) mark.when = mark.leg == 0 ? "before " + name(0) : "after " + name(mark.leg - 1);
      mark.says_when = std::ranges::any_of(marks, is_other_visit);
      mark.repeat = times[{mark.leg, mark.words}]++;
    }
  }

  /// Of how many of some strategies it is true. What is said with no "before" or "after" is true of any visit.
  [[nodiscard]] std::ptrdiff_t count_sharing(const Waymark& mark, const Members& members) const {
    const auto is_same = [&](const Waymark& other) {
      return other.subject() == mark.subject() && other.side == mark.side && other.sense == mark.sense &&
             other.repeat == mark.repeat && (mark.obstacle || other.words == mark.words) &&
             (!mark.says_when || other.when == mark.when);
    };
    return std::ranges::count_if(members, [&](std::size_t i) { return std::ranges::any_of(marks_[i], is_same); });
  }

  /// The rooms and doors that fewest of the others share. A strategy that is alone has them all to itself.
  void say_rooms(std::size_t strategy, const Members& others) {
    std::vector<std::pair<std::ptrdiff_t, Waymark*>> rooms;
    for (Waymark& mark : marks_[strategy]) {
      if (mark.obstacle || mark.repeat > 0) continue;
      const std::ptrdiff_t sharing = count_sharing(mark, others);
      if (sharing < std::ssize(others) || others.size() == 1) rooms.emplace_back(sharing, &mark);
    }
    std::ranges::stable_sort(rooms, {}, [](const auto& room) { return room.first; });
    rooms.resize(std::min(rooms.size(), tuning::kMostRoomsTold));
    for (const auto& room : rooms) room.second->is_said = true;
  }

  [[nodiscard]] std::vector<std::string> way_of(std::size_t strategy) const {
    std::vector<std::string> way;
    for (const Waymark& mark : marks_[strategy]) {
      if (!mark.is_said) continue;
      std::string aside = mark.repeat > 0 ? "again" : "";
      if (mark.says_when) aside += (aside.empty() ? "" : ", ") + mark.when;
      way.push_back(aside.empty() ? mark.words : fmt::format("{} ({})", mark.words, aside));
    }
    return way;
  }

  /// What best tells a strategy from some others, of all that is not said yet. It is null if nothing does.
  [[nodiscard]] Waymark* next_to_say(std::size_t strategy, const Members& others) {
    Waymark* best = nullptr;
    std::tuple<bool, bool, std::ptrdiff_t, bool, double> best_rank;
    if (way_of(strategy).size() >= tuning::kLongestWay) return nullptr;
    for (Waymark& mark : marks_[strategy]) {
      const std::ptrdiff_t sharing = count_sharing(mark, others);
      const bool is_by_chance = mark.obstacle && !parts(*mark.obstacle, strategy, others);
      const std::tuple rank(mark.is_far, is_by_chance, sharing, mark.obstacle.has_value(), mark.remoteness);
      if (mark.is_said || sharing == std::ssize(others) || (best != nullptr && rank >= best_rank)) continue;
      best = &mark;
      best_rank = rank;
    }
    return best;
  }

  /// The plainest way has nothing to itself, and is still some way.
  void say_something(std::size_t strategy, const Members& others) {
    if (!way_of(strategy).empty()) return;
    const auto rank = [&](const Waymark& mark) {
      return std::tuple(mark.is_far, count_sharing(mark, others), mark.obstacle.has_value(), mark.remoteness);
    };
    const auto best = std::ranges::min_element(marks_[strategy], {}, rank);
    if (best != marks_[strategy].end() && (!best->is_far || others.size() > 1)) best->is_said = true;
  }

  /// Says more of a strategy for as long as all that is said of it is true of another too.
  void rule_out_others(std::size_t strategy, Members others) {
    const auto deeds = [&](std::size_t i) {
      return std::tie(strategies_[i].uses, strategies_[i].links, strategies_[i].takedowns);
    };
    const auto is_ruled_out = [&](std::size_t other) {
      const auto is_untrue = [&](const Waymark& mark) { return mark.is_said && count_sharing(mark, {other}) == 0; };
      return deeds(other) != deeds(strategy) || std::ranges::any_of(marks_[strategy], is_untrue);
    };
    for (std::erase_if(others, is_ruled_out); others.size() > 1; std::erase_if(others, is_ruled_out)) {
      Waymark* mark = next_to_say(strategy, others);
      if (mark == nullptr || mark->is_far) return;
      mark->is_said = true;
    }
  }

  /// Says one thing more of those from `first` that read as another before `end` does. Returns whether it could.
  bool break_ties(std::size_t first, std::size_t end) {
    using Reading =
        std::tuple<std::vector<DistractionId>, std::vector<LinkId>, std::vector<GuardId>, std::vector<std::string>>;
    std::map<Reading, Members> readings;
    for (std::size_t i = 0; i < end; ++i)
      readings[{strategies_[i].uses, strategies_[i].links, strategies_[i].takedowns, way_of(i)}].push_back(i);
    bool has_said_more = false;
    for (const auto& [reading, tied] : readings) {
      std::vector<Waymark*> choices;
      for (const std::size_t i : tied)
        choices.push_back(i >= first && tied.size() > 1 ? next_to_say(i, tied) : nullptr);
      std::erase(choices, nullptr);
      const bool is_any_near = !std::ranges::all_of(choices, &Waymark::is_far);
      for (Waymark* mark : choices) {
        if (!mark->is_far || !is_any_near) has_said_more = mark->is_said = true;
      }
    }
    return has_said_more;
  }

  /// How far round an obstacle a strategy goes, in quarters.
  [[nodiscard]] static int turns_round(std::size_t obstacle, const Waymarks& marks) {
    int quarters = 0;
    for (const Waymark& mark : marks) quarters += mark.obstacle == obstacle ? mark.sense : 0;
    return quarters;
  }

  /// Whether one of the others goes the other way round an obstacle, and does not merely swing wider.
  [[nodiscard]] bool parts(std::size_t obstacle, std::size_t strategy, const Members& others) const {
    const int own = turns_round(obstacle, marks_[strategy]);
    return std::ranges::any_of(others,
                               [&](std::size_t i) { return std::abs(turns_round(obstacle, marks_[i]) - own) > 2; });
  }

  void list_passages(std::size_t strategy, const Members& all) {
    std::vector<Strategy::Passage>& passages = strategies_[strategy].passages;
    const Waymarks& marks = marks_[strategy];
    for (std::size_t i = 0; i < boxes_.size() && passages.size() < tuning::kMostPassages; ++i) {
      const auto rank = [&](const Waymark& mark) { return mark.obstacle == i ? mark.remoteness : kInfinity; };
      const auto best = std::ranges::min_element(marks, {}, rank);
      if (best != marks.end() && best->obstacle == i && parts(i, strategy, all))
        passages.push_back({boxes_[i], best->side});
    }
  }

  const World& world_;
  const Gazetteer& gazetteer_;
  std::vector<Strategy>& strategies_;
  std::vector<Box> boxes_;  // By obstacle, as is the next.
  std::vector<std::string> names_;
  std::vector<std::vector<Occurrence>> stops_;  // By strategy, as is the next. Both are in order of time.
  std::vector<Waymarks> marks_;
};

}  // namespace

void tell_ways(const World& world, const Gazetteer& gazetteer, const std::vector<Polygon>& obstacles,
               std::vector<Strategy>& strategies) {
  WayTeller(world, gazetteer, obstacles, strategies).run();
}

}  // namespace skulk::analysis

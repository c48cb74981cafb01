#include "course.hpp"

#include "route_edits.hpp"
#include "skulk/world/mobility.hpp"
#include "tuning.hpp"

namespace skulk::analysis {
namespace {

struct Stint {
  TickRange ticks;
  Errand errand{};
};

void add_actions(const World& world, const Route& route, std::vector<Stint>& stints) {
  const Rules& rules = world.rules();
  const RouteHistory history = rules.play(route);
  const auto add = [&](ActionId id, Tick done) {
    const Action& action = rules[id];
    const Tick hold = action.pocket ? action.pocket->hold : action.hold;
    // The step into an area is what sets it off.
    const Tick first = std::max(done - hold - (action.trigger == Trigger::kUse ? 0 : 1), 0);
    const bool is_timed = is_heard(world.guards(), action) || action.is_undone() || action.delay > 0;
    stints.push_back({{first, done}, {{}, {}, rules.has_consequences(id), is_timed}});
    if (rules.objective_of(id)) stints.back().errand.objectives.push_back(id);
  };
  for (const Occurrence taken : history.taken) add(taken.action, taken.tick);
  for (const ActionId id : rules.objectives()) {
    if (const std::optional<Tick> first = rules.first_hold(route, id, 0)) add(id, *first + rules[id].hold);
  }
}

/// In order, and none touches the next.
std::vector<Stint> stints_of(const World& world, const Route& route) {
  std::vector<Stint> stints;
  add_actions(world, route, stints);
  for (std::size_t i = 0; i < route.size(); ++i) {
    const Tick tick = route[i].tick;
    if (!route[i].take.empty()) stints.push_back({{tick, route[i + 1].tick}});
    if (route[i].takedown.empty()) continue;
    const Tick busy = world.level().nearest_ticks(world.level().player.takedown.value().time);
    stints.push_back({{tick, std::min(tick + busy, route.back().tick)}, {{}, {}, true, true}});
  }
  std::ranges::stable_sort(stints, {}, [](const Stint& stint) { return stint.ticks.first; });
  std::vector<Stint> merged;
  for (Stint& stint : stints) {
    if (merged.empty() || stint.ticks.first > merged.back().ticks.last) {
      merged.push_back(std::move(stint));
      continue;
    }
    Errand& errand = merged.back().errand;
    merged.back().ticks.last = std::max(merged.back().ticks.last, stint.ticks.last);
    errand.objectives.insert(errand.objectives.end(), stint.errand.objectives.begin(), stint.errand.objectives.end());
    errand.changes_future |= stint.errand.changes_future;
    errand.is_timed |= stint.errand.is_timed;
  }
  return merged;
}

class CourseSetter {
 public:
  CourseSetter(const World& world, const Route& route) : world_(world), route_(route) {}

  std::vector<Station> run() {
    add(0);
    for (Stint& stint : stints_of(world_, route_)) {
      walk_to(stint.ticks.first);
      stint.errand.frames = up_to(from_tick(route_, stint.ticks.first), stint.ticks.last);
      stations_.back().errand = std::move(stint.errand);
      add(stint.ticks.last);
    }
    walk_to(route_.back().tick);
    for (std::size_t i = stations_.size() - 1; i-- > 0;) {
      Station& station = stations_[i];
      const Station& next = stations_[i + 1];
      station.least_to_go =
          next.least_to_go +
          (station.errand ? next.tick - station.tick : world_.mobility().ticks_for(distance(station.at(), next.at())));
      if (i > 0 && !station.errand && !stations_[i - 1].errand) widen(i);
    }
    return std::move(stations_);
  }

 private:
  void add(Tick tick) {
    Station& station = stations_.emplace_back(Station{tick});
    station.lanes.resize(2 * tuning::kLanes.size() + 1);
    station.lanes[station.middle()] = position_at(route_, tick);
  }

  void walk_to(Tick last) {
    for (const Keyframe& frame : route_) {
      const Tick from = stations_.back().tick;
      const Tick to = std::min(frame.tick, last);
      if (to <= from) continue;
      const double metres = distance(stations_.back().at(), position_at(route_, to));
      const double wanted = std::round(metres / (world_.level().player.speed * tuning::kBetweenStations.count()));
      const auto parts = static_cast<std::int64_t>(std::clamp<double>(wanted, 1, to - from));
      for (std::int64_t part = 1; part <= parts; ++part) add(from + static_cast<Tick>((to - from) * part / parts));
    }
  }

  /// The direction to the nearest station on one side that is in another place.
  [[nodiscard]] Vec2 toward(std::size_t from, int way) const {
    for (std::ptrdiff_t i = static_cast<std::ptrdiff_t>(from) + way; i >= 0 && i < std::ssize(stations_); i += way) {
      if (stations_[i].at() != stations_[from].at()) return unit(stations_[i].at() - stations_[from].at());
    }
    return {};
  }

  void widen(std::size_t number) {
    Station& station = stations_[number];
    const Vec2 along = toward(number, 1) - toward(number, -1);
    const Vec2 left = length(along) > 1e-6 ? left_of(unit(along)) : left_of(toward(number, 1));
    for (const int side : {-1, 1}) {
      for (std::size_t lane = 0; lane < tuning::kLanes.size(); ++lane) {
        const Vec2 at = station.at() + left * (side * tuning::kLanes[lane]);
        if (!world_.mobility().can_walk(station.at(), at)) break;
        station.lanes[side > 0 ? station.middle() + lane + 1 : station.middle() - lane - 1] = at;
      }
    }
  }

  const World& world_;
  const Route& route_;
  std::vector<Station> stations_;
};

}  // namespace

std::vector<Station> course_of(const World& world, const Route& route) { return CourseSetter(world, route).run(); }

}  // namespace skulk::analysis

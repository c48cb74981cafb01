#include "maps/throw_map.hpp"

#include <utility>

#include "maps/route_flood.hpp"
#include "needs.hpp"
#include "route_edits.hpp"
#include "skulk/world/reach.hpp"
#include "skulk/world/verify.hpp"
#include "tuning.hpp"

namespace skulk::analysis {
namespace {

/// What can be thrown to some effect.
std::vector<DistractionId> thrown_in(const World& world) {
  std::vector<DistractionId> ids;
  for (std::size_t i = 0; i < world.level().distractions.size(); ++i) {
    const Distraction& one = world.level().distractions[i];
    const auto id = static_cast<DistractionId>(i);
    if (one.throw_range && one.uses > 0 && has_effect(world, id)) ids.push_back(id);
  }
  return ids;
}

/// All that it does may throw Abandoned.
class ThrowMapper {
 public:
  /// With an `area`, it looks only there, and stops at the first throw.
  ThrowMapper(const Inquirer& inquirer, std::optional<Area> area)
      : inquirer_(inquirer),
        world_(inquirer.world()),
        rules_(world_.rules()),
        area_(std::move(area)),
        allowance_(inquirer.keeper()),
        lattice_(world_, allowance_),
        throws_(lattice_.grid().size()) {}

  /// Marks the throws that a winning route needs, and moves each of them about.
  void learn(const Route& route) {
    if (rules_.throws_in(route) == 0) return;
    allowance_.spend(rules_.throws_in(route) * work_to_verify(world_, route));
    const std::vector<Throw> throws = needed_throws(world_, route);
    for (const Throw& one : throws) mark(one, route);
    if (throws.empty() || is_done()) return;
    const Route later = with_time_to_spare(route);
    for (const Throw& one : needed_throws(world_, later)) move_about(later, one);
  }

  /// Asks the solver about each square that is mostly blank, the nearest to a known throw first.
  void probe(const NeedForThrow& need) {
    const std::vector<Throw> known = needed_throws(world_, need.route);
    std::vector<Square> squares = squares_by_distance(known);
    int left = inquirer_.tries(tuning::kThrowProbes);
    for (const Square& square : squares) {
      for (const DistractionId id : thrown_in(world_)) {
        const auto marked =
            std::ranges::count_if(square.cells, [&](std::size_t cell) { return throws_[cell].has_value(); });
        if (static_cast<double>(marked) >= tuning::kMarkedEnough * static_cast<double>(square.cells.size())) break;
        if (!rules_[Rules::action_of(id)].area.bounds().overlaps(square.bounds)) continue;
        if (left-- == 0) return;
        probe(need, id, square.bounds.corners(), tuning::kThrowProbeWork);
      }
    }
  }

  /// The solver is left one throw too few to do without the one in the shape.
  void probe(const NeedForThrow& need, DistractionId id, const Polygon& shape, Work work) {
    const int count = rules_.throws_in(need.route);
    Level level = need.level;
    ration(Ability::kThrow, count, level);
    learn(solve_throwing_from(inquirer_, std::move(level), id, shape, count - 1, work).route);
  }

  [[nodiscard]] bool is_done() const { return !witness_.empty(); }
  [[nodiscard]] const Route& witness() const { return witness_; }
  [[nodiscard]] const std::vector<std::optional<Throw>>& throws() const { return throws_; }

 private:
  struct Square {
    Box bounds;
    std::vector<std::size_t> cells;
  };

  void mark(const Throw& one, const Route& route) {
    std::optional<Throw>& mark = throws_[lattice_.grid().number_at(one.flight.from)];
    if (!area_ && !mark) mark = one;
    if (area_ && area_->contains(one.flight.from) && !is_done()) witness_ = route;
  }

  [[nodiscard]] Route with_time_to_spare(const Route& route) {
    for (Tick wait = world_.level().nearest_ticks(tuning::kLongestPostponement); wait > 0; wait /= 2) {
      allowance_.spend(work_to_verify(world_, route));
      if (Route later = postponed(route, wait); wins(world_, later)) return later;
    }
    return route;
  }

  void move_about(const Route& route, const Throw& one) {
    const Action& action = rules_[Rules::action_of(one.distraction)];
    const Disc range{one.flight.to, action.throw_range.value() - tolerance::kRouteMargin};
    const FactSet facts = rules_.play(route).facts.at(one.tick);
    const auto is_news = [&](const Lattice::Node& node) {
      return area_ ? !is_done() && area_->contains(node.at) : !throws_[node.cell];
    };
    const auto wants = [&](const Lattice::Node& node) {
      return is_news(node) && range.contains(node.at) && well_inside(action.area, node.at) &&
             is_clear_throw(world_, facts, {node.at, one.flight.to}, -tolerance::kRouteMargin);
    };
    const auto test = [&](const Lattice::Node& node, const Route& rest) {
      if (!is_news(node)) return;
      allowance_.spend(2 * work_to_verify(world_, rest));
      Route whole = rest;
      Keyframe& frame = *std::ranges::find(whole, one.tick, &Keyframe::tick);
      frame.use.emplace_back(action.id);
      frame.aim = one.flight.to;
      if (wins(world_, whole) && verify(world_, rest))
        mark({one.distraction, one.tick, {frame.at, one.flight.to}}, whole);
    };
    if (std::ranges::none_of(lattice_.nodes(), wants)) return;
    // A flood takes as long as the time that it covers.
    const World brief = inquirer_.with([&](Level& level) {
      level.time_limit = std::min(level.time_limit, level.time_of(route.back().tick) + tuning::kLongestDetour);
    });
    RouteFlood(brief, lattice_, route, allowance_)
        .each_detour(one.tick, without_throw(rules_, route, one), wants, test);
  }

  [[nodiscard]] std::vector<Square> squares_by_distance(const std::vector<Throw>& known) const {
    const MapGrid& grid = lattice_.grid();
    const auto side = static_cast<std::size_t>(
        std::ceil(std::sqrt(static_cast<double>(lattice_.nodes().size()) / tuning::kThrowSquares)));
    std::map<std::pair<std::size_t, std::size_t>, Square> by_place;
    for (const Lattice::Node& node : lattice_.nodes()) {
      const std::size_t column = node.cell % grid.columns / side;
      const std::size_t row = node.cell / grid.columns / side;
      const double metres = static_cast<double>(side) * grid.cell;
      const Vec2 corner = grid.corner + Vec2{static_cast<double>(column), static_cast<double>(row)} * metres;
      by_place.try_emplace({row, column}, Square{{corner, corner + Vec2{metres, metres}}, {}})
          .first->second.cells.push_back(node.cell);
    }
    std::vector<Square> squares;
    squares.reserve(by_place.size());
    for (auto& [place, square] : by_place) squares.push_back(std::move(square));
    std::ranges::stable_sort(squares, {}, [&](const Square& square) {
      double gap = kInfinity;
      for (const Throw& one : known)
        gap = std::min(gap, distance(one.flight.from, lerp(square.bounds.low, square.bounds.high, 0.5)));
      return gap;
    });
    return squares;
  }

  const Inquirer& inquirer_;
  const World& world_;
  const Rules& rules_;
  std::optional<Area> area_;
  Allowance allowance_;
  Lattice lattice_;
  std::vector<std::optional<Throw>> throws_;
  Route witness_;
};

/// A few different routes with the fewest throws above none, from the end of a list. One throw more can always be spent
/// on a guard who could have been avoided, and that would mark most of the floor.
std::vector<const Route*> thriftiest_throwers(const Rules& rules, const std::vector<const Route*>& routes) {
  std::vector<const Route*> kept;
  int fewest = kWithoutEnd;
  for (auto route = routes.rbegin(); route != routes.rend(); ++route) {
    const int throws = rules.throws_in(**route);
    if (throws == 0 || throws > fewest) continue;
    if (std::exchange(fewest, throws) > throws) kept.clear();
    const auto is_same = [&](const Route* other) { return *other == **route; };
    if (kept.size() < tuning::kMostThrowersFlooded && std::ranges::none_of(kept, is_same)) kept.push_back(*route);
  }
  return kept;
}

}  // namespace

std::vector<std::optional<Throw>> map_throws(const Inquirer& inquirer, std::optional<NeedForThrow> need,
                                             const std::vector<const Route*>& routes) {
  if (thrown_in(inquirer.world()).empty()) return {};
  std::optional<ThrowMapper> mapper;
  finishes([&] {
    mapper.emplace(inquirer, std::nullopt);
    std::vector<const Route*> throwers = routes;
    if (need) throwers.push_back(&need->route);
    throwers = thriftiest_throwers(inquirer.world().rules(), throwers);
    for (const Route* route : throwers) mapper->learn(*route);
    if (!need) return;
    const World harder(need->level, inquirer.world());
    const auto thrifty = std::ranges::find_if(throwers, [&](const Route* route) { return wins(harder, *route); });
    if (thrifty != throwers.end()) need->route = Route(**thrifty);
    mapper->probe(*need);
  });
  return mapper ? mapper->throws() : std::vector<std::optional<Throw>>{};
}

Solution find_throw_from(const Inquirer& inquirer, const Polygon& shape, const Route& known, Work work) {
  const std::vector<DistractionId> thrown = thrown_in(inquirer.world());
  Solution answer;
  finishes([&] {
    ThrowMapper mapper(inquirer, Area(Area::everywhere().disc(), shape));
    mapper.learn(known);
    bool is_ruled_out = true;
    for (const DistractionId id : thrown) {
      if (mapper.is_done()) break;
      const Solution solution = solve_throwing_from(inquirer, inquirer.level(), id, shape, kWithoutEnd, work);
      is_ruled_out = is_ruled_out && solution.verdict == Verdict::kImpossible;
      mapper.learn(solution.route);
    }
    const auto is_out_of_reach = [&] {
      return inquirer.ask(inquirer.with([&](Level& level) { aim_at(shape, level); }), work).verdict ==
             Verdict::kImpossible;
    };
    if (!mapper.is_done() && (is_ruled_out || is_out_of_reach())) {
      answer.verdict = Verdict::kImpossible;
      return;
    }
    if (const auto need = mapper.is_done() ? std::nullopt : find_need_for_throw(inquirer, known, work)) {
      mapper.learn(need->route);
      for (const DistractionId id : thrown) {
        if (!mapper.is_done()) mapper.probe(*need, id, shape, work);
      }
    }
    if (mapper.is_done()) answer = {Verdict::kSolved, mapper.witness(), {}};
  });
  return answer;
}

}  // namespace skulk::analysis

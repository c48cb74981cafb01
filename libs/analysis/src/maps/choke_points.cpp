#include "maps/choke_points.hpp"

#include <numeric>
#include <set>

#include "deeds.hpp"
#include "gazetteer.hpp"
#include "rays.hpp"
#include "tuning.hpp"

namespace skulk::analysis {
namespace {

class Surveyor {
 public:
  Surveyor(const World& world, const Maps& maps, Allowance& allowance)
      : floor_(world.mobility().floor()), maps_(maps), allowance_(allowance) {}

  /// The narrowest gate through each of a row of places along a route.
  [[nodiscard]] std::vector<Segment> gates_along(const Route& route) const {
    std::vector<Segment> gates;
    for (std::size_t i = 1; i < route.size(); ++i) {
      if (!route[i - 1].take.empty()) continue;
      const int parts = static_cast<int>(std::ceil(distance(route[i - 1].at, route[i].at) / maps_.grid.cell * 2));
      for (int part = 0; part < parts; ++part)
        gates.push_back(narrowest_through(lerp(route[i - 1].at, route[i].at, (part + 0.5) / parts)));
    }
    return gates;
  }

 private:
  [[nodiscard]] Segment narrowest_through(Vec2 at) const {
    Segment best;
    double least = length(floor_.bounds().size());
    double surveyed = 0;
    for (int i = 0; i < tuning::kGateDirections; ++i) {
      const Vec2 way = direction({180.0 * i / tuning::kGateDirections});
      const double ahead = room(at, way, least);
      const double behind = room(at, -way, least - ahead);
      surveyed += ahead + behind;
      if (i > 0 && ahead + behind >= least - 1e-9) continue;
      least = ahead + behind;
      best = {at - way * behind, at + way * ahead};
    }
    allowance_.spend(2 * kMicrosecond + static_cast<Work>(10 * surveyed / maps_.grid.cell));
    return best;
  }

  [[nodiscard]] double room(Vec2 from, Vec2 way, double most) const {
    double metres = 0;
    while (metres < most) {
      const std::size_t cell = maps_.grid.number_at(from + way * metres);
      if (metres > 0 && maps_.is_floor[cell] && maps_.winning[cell].empty()) break;
      metres += maps_.grid.cell / 2;
    }
    metres = std::min(metres, most);
    const std::optional<RayHit> wall = cast_ray(floor_, from, way, metres);
    return wall ? std::min(metres, wall->metres) : metres;
  }

  const Region& floor_;
  const Maps& maps_;
  Allowance& allowance_;
};

/// The middle of each stretch that is narrower than what lies on both sides of it.
std::vector<Segment> bottlenecks(const std::vector<Segment>& gates, const std::vector<double>& widths, double cell) {
  const auto width = [&](std::ptrdiff_t i) { return widths[i]; };
  std::vector<std::ptrdiff_t> order(gates.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return width(a) < width(b); });
  std::vector<bool> is_taken(gates.size());
  std::vector<Segment> found;
  for (const std::ptrdiff_t narrowest : order) {
    if (is_taken[narrowest] || std::isinf(width(narrowest))) continue;
    std::vector<std::ptrdiff_t> as_narrow{narrowest};
    bool opens_out = true;
    for (const int way : {-1, 1}) {
      std::ptrdiff_t i = narrowest + way;
      for (; i >= 0 && i < std::ssize(gates) && !is_taken[i] && width(i) < tuning::kOpening * width(narrowest) + cell;
           i += way) {
        is_taken[i] = true;
        if (width(i) < 1.02 * width(narrowest)) as_narrow.push_back(i);
      }
      opens_out = opens_out && i >= 0 && i < std::ssize(gates) && !is_taken[i];
    }
    is_taken[narrowest] = true;
    std::sort(as_narrow.begin(), as_narrow.end());
    if (opens_out) found.push_back(gates[as_narrow[as_narrow.size() / 2]]);
  }
  return found;
}

bool goes_through(const Route& route, const Segment& gate, Allowance& allowance) {
  allowance.spend(30 * std::ssize(route));
  return std::adjacent_find(route.begin(), route.end(), [&](const Keyframe& a, const Keyframe& b) {
           return a.take.empty() && distance_squared(Segment{a.at, b.at}, gate) < 1e-12;
         }) != route.end();
}

/// The gates where a route's way narrows, and those between two stretches where some strategy goes another way.
std::vector<Segment> candidates(const std::vector<Segment>& gates, const std::vector<Strategy>& strategies, double cell,
                                Allowance& allowance) {
  std::vector<double> widths;
  widths.reserve(gates.size());
  for (const Segment& gate : gates) widths.push_back(length(gate.span()));
  std::vector<Segment> found = bottlenecks(gates, widths, cell);
  for (std::size_t i = 0; i < gates.size(); ++i) {
    const auto uses_it = [&](const Strategy& strategy) { return goes_through(strategy.example, gates[i], allowance); };
    if (!std::all_of(strategies.begin(), strategies.end(), uses_it)) widths[i] = kInfinity;
  }
  const std::vector<Segment> unavoidable = bottlenecks(gates, widths, cell);
  found.insert(found.end(), unavoidable.begin(), unavoidable.end());
  return found;
}

/// Routes gather where they begin and end, and where they have something to do, though nothing there is narrow.
bool is_where_routes_gather(const World& world, const Segment& gate) {
  const auto is_near = [&](Vec2 at) { return distance(gate.nearest(at), at) < length(gate.span()) / 2; };
  const auto has_near_end = [&](const Passage& passage) {
    return is_near(passage.entry.centre) || is_near(passage.exit);
  };
  const auto is_near_deed = [&](const Action& action) {
    return is_deed(action) && !action.pocket && is_near(action.area.centre);
  };
  return is_near(world.level().player.start) || is_near(world.level().goal.centre) ||
         std::ranges::any_of(world.mobility().passages(), has_near_end) ||
         std::ranges::any_of(world.rules().actions(), is_near_deed);
}

/// Whether there is next to no winning ground on one side of a gate, so that it leads only into a corner or a nook.
bool shuts_off_a_nook(const Region& floor, const Maps& maps, const Segment& gate, int side) {
  constexpr int kCellsAcross = 5;
  constexpr double kMostCells = 4000;
  const Vec2 along = gate.span() / kCellsAcross;
  const Vec2 away = left_of(along) * side;
  using Cell = std::pair<int, int>;
  const auto centre = [&](Cell cell) { return gate.from + along * (cell.first + 0.5) + away * (cell.second + 0.5); };
  const double most = tuning::kLargestNook / dot(along, along);
  std::vector<Cell> cells{{kCellsAcross / 2, 0}};
  std::set<Cell> seen{cells.front()};
  for (std::size_t done = 0; done < cells.size(); ++done) {
    if (static_cast<double>(cells.size()) > std::min(most, kMostCells)) return false;
    const Cell from = cells[done];
    for (const Cell& step : {Cell{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
      const Cell to{from.first + step.first, from.second + step.second};
      const std::size_t on_map = maps.grid.number_at(centre(to));
      const bool goes_back = to.second == -1 && from.second == 0 && to.first >= -1 && to.first <= kCellsAcross;
      if (goes_back || seen.contains(to) || (maps.is_floor[on_map] && maps.winning[on_map].empty()) ||
          !floor.keeps_clear(Segment{centre(from), centre(to)}, kOnOutline))
        continue;
      seen.insert(to);
      cells.push_back(to);
    }
  }
  return true;
}

/// The waves make no use of grace, so ground that they do not mark may still be crossed, and only walls make a gate.
bool grace_leads_round(const World& world, const Segment& gate) {
  const auto is_in_open = [&](Vec2 end) {
    return world.mobility().floor().keeps_clear(end, 2 * world.mobility().radius());
  };
  return world.level().grace_ticks() > 0 && (is_in_open(gate.from) || is_in_open(gate.to));
}

/// Whether a gate ends at a piece of furniture that can be passed on its other side too.
bool has_way_round(const World& world, const Maps& maps, const Polygon& furniture, const Segment& gate) {
  const Box box = bounds_of(furniture);
  const Box near = box.padded(maps.grid.cell);
  if (!near.contains(Box{gate.from, gate.from}) && !near.contains(Box{gate.to, gate.to})) return false;
  const Vec2 middle = lerp(box.low, box.high, 0.5);
  const Vec2 across = middle - lerp(gate.from, gate.to, 0.5);
  const Vec2 way = unit(dot(gate.span(), across) > 0 ? gate.span() : -gate.span());
  double depth = 0;
  for (const Vec2 corner : furniture) depth = std::max(depth, dot(corner - middle, way));
  const double room = tuning::kWayRound * world.mobility().radius() / 2;
  return world.mobility().floor().keeps_clear(middle + way * (depth + room + kOnOutline), room);
}

bool chokes(const World& world, const Maps& maps, const Segment& gate) {
  const Region& floor = world.mobility().floor();
  const double width = length(gate.span());
  return width > 0 && width <= tuning::kWidestChoke && !is_where_routes_gather(world, gate) &&
         !grace_leads_round(world, gate) && !shuts_off_a_nook(floor, maps, gate, 1) &&
         !shuts_off_a_nook(floor, maps, gate, -1);
}

}  // namespace

std::vector<ChokePoint> find_choke_points(const Inquirer& inquirer, const Maps& maps,
                                          const std::vector<Strategy>& strategies,
                                          std::span<const Route* const> sampled) {
  Allowance allowance(inquirer.keeper());
  const Surveyor surveyor(inquirer.world(), maps, allowance);
  std::vector<Polygon> furniture = holes_of(inquirer.world());
  std::erase_if(furniture, [&](const Polygon& hole) { return !is_furniture(inquirer.world(), hole); });
  std::vector<ChokePoint> points;
  for (std::size_t i = 0; i < std::min(strategies.size(), tuning::kStrategiesSurveyed) && !sampled.empty(); ++i) {
    for (const Segment& gate :
         candidates(surveyor.gates_along(strategies[i].example), strategies, maps.grid.cell, allowance)) {
      const auto is_passed_by = [&](const Polygon& one) { return has_way_round(inquirer.world(), maps, one, gate); };
      if (!chokes(inquirer.world(), maps, gate) || std::ranges::any_of(furniture, is_passed_by)) continue;
      const auto users = std::count_if(sampled.begin(), sampled.end(),
                                       [&](const Route* route) { return goes_through(*route, gate, allowance); });
      const double share = static_cast<double>(users) / static_cast<double>(sampled.size());
      const auto is_same = [&](const ChokePoint& other) {
        return distance_squared(other.gate, gate) < square(std::max(length(gate.span()), length(other.gate.span())));
      };
      if (share >= tuning::kLeastChokeShare && std::none_of(points.begin(), points.end(), is_same))
        points.push_back({gate, share});
    }
  }
  std::stable_sort(points.begin(), points.end(),
                   [](const ChokePoint& a, const ChokePoint& b) { return a.share > b.share; });
  points.resize(std::min(points.size(), tuning::kMostChokePoints));
  return points;
}

}  // namespace skulk::analysis

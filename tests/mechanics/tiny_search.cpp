// A breadth-first search of a tiny level, with the rules as the manual gives them.

#include <array>
#include <cstdint>
#include <unordered_set>

#include "tiny_level.hpp"

namespace skulk::test::tiny {
namespace {

/// It has no padding, so that its bytes are its identity.
struct State {
  struct OfThing {
    std::uint8_t used = 0;
    std::uint8_t true_for = 0;  // More ticks, counting this one.
    std::uint8_t held = 0;      // Ticks in a row, counting this one.
    std::array<std::uint8_t, kLongestDelay + 1> due{};
  };

  std::uint8_t tick = 0;
  std::uint8_t cell = 0;
  std::uint8_t in_link_for = 0;
  std::array<OfThing, kMostThings> things{};
  std::array<std::uint8_t, kMostGuards> guard_cells{};
  std::array<bool, kMostGuards> has_heard{};
};

struct Node {
  State state;  // Once the player has got to its tick, and before anything is used.
  std::size_t parent = 0;
  std::array<int, kMostThings> uses_before{};  // What the player did at the tick before.
  int link_before = -1;
};

bool holds(When when, unsigned facts) { return (facts & when.all) == when.all && (facts & when.none) == 0; }

Keyframe keyframe_of(const State& state, const Node& next) {
  Keyframe keyframe{state.tick, {1.0 * (state.cell % kCellsInStorey), 0}};
  keyframe.storey = std::to_string(state.cell / kCellsInStorey);
  for (std::size_t i = 0; i < kMostThings; ++i)
    keyframe.use.insert(keyframe.use.end(), next.uses_before[i], std::string("f").append(std::to_string(i)));
  if (next.link_before >= 0) keyframe.take = std::string("l").append(std::to_string(next.link_before));
  return keyframe;
}

class Search {
 public:
  /// With a script, it tries only what that does.
  explicit Search(const Plan& plan, Route script = {}) : plan_(plan), script_(std::move(script)) {}

  std::optional<Route> run() {
    Node root{{.cell = static_cast<std::uint8_t>(plan_.start)}};
    for (std::size_t i = 0; i < plan_.guards.size(); ++i)
      root.state.guard_cells.at(i) = static_cast<std::uint8_t>(plan_.guards[i].cell);
    arrive(root);
    for (std::size_t number = 0; number < nodes_.size(); ++number) {
      const State state = nodes_[number].state;
      if (has_won(state) && (script_.empty() || keyframe_of(state, {}) == script_.back())) return route_to(number);
      if (state.tick < plan_.time_limit) choose_uses({state, number}, 0);
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] unsigned facts_of(const State& state) const {
    const int time = plan_.period > 0 ? state.tick % plan_.period : state.tick;
    unsigned facts = plan_.on_from <= time && time < plan_.on_to ? 1U << kMostThings : 0;
    for (std::size_t i = 0; i < kMostThings; ++i) facts |= state.things[i].true_for > 0 ? 1U << i : 0;
    return facts;
  }

  [[nodiscard]] bool has_won(const State& state) const {
    for (std::size_t i = 0; i < plan_.things.size(); ++i) {
      if (plan_.things[i].kind == Thing::kObjective && state.things[i].used == 0) return false;
    }
    return state.in_link_for == 0 && state.cell == plan_.goal && holds(plan_.goal_when, facts_of(state));
  }

  [[nodiscard]] bool is_clear(int from, int to, unsigned facts) const {
    return std::ranges::none_of(plan_.fixtures, [&](const Fixture& one) {
      if (one.kind >= Fixture::kDoor) return !holds(one.when, facts) && from != to && one.cell == std::min(from, to);
      return one.kind <= Fixture::kFence && holds(one.when, facts) && (one.cell == from || one.cell == to);
    });
  }

  [[nodiscard]] bool sees(const Sentry& guard, int eye, int player, unsigned facts) const {
    if (!holds(guard.when, facts) || eye / kCellsInStorey != player / kCellsInStorey) return false;
    const auto [west, east] = std::minmax(eye, player);
    double range = guard.range + 0.7;
    for (const Fixture& one : plan_.fixtures) {
      if (one.kind == Fixture::kShutDoor && west <= one.cell && one.cell < east) return false;
      if (!holds(one.when, facts)) continue;
      if ((one.kind == Fixture::kWall || one.kind == Fixture::kCurtain) && west <= one.cell && one.cell <= east)
        return false;
      if (one.kind == Fixture::kCover && one.cell == player) return false;
      if (one.kind == Fixture::kShadow && one.cell == player) range = (guard.range + 0.7) / 2;
    }
    return east - west <= range;
  }

  void set_off(State& state, std::size_t thing) const {
    if (plan_.things[thing].uses != kEndless) ++state.things[thing].used;
    ++state.things[thing].due.at(plan_.things[thing].delay);
  }

  /// Counts the stay at a thing, and sets it off if that needs no use.
  void meet(State& state, std::size_t i, unsigned facts) const {
    const Thing& thing = plan_.things[i];
    State::OfThing& mine = state.things[i];
    const bool is_live = holds(thing.when, facts) && mine.used < thing.uses;
    const bool is_there = state.cell == thing.cell && (thing.kind != Thing::kObjective || is_live);
    if (thing.kind == Thing::kAlarm && is_there && is_live && mine.held == 0 && state.tick > 0) set_off(state, i);
    mine.held = static_cast<std::uint8_t>(is_there ? std::min<int>(mine.held, thing.hold) + 1 : 0);
    if (thing.kind == Thing::kObjective && mine.held > thing.hold) set_off(state, i);
  }

  [[nodiscard]] bool keeps_to_script(const Node& node) const {
    if (script_.empty() || nodes_.empty() || nodes_[node.parent].state.in_link_for > 0) return true;
    return std::ranges::find(script_, keyframe_of(nodes_[node.parent].state, node)) != script_.end();
  }

  void arrive(Node node) {
    if (!keeps_to_script(node)) return;
    State& state = node.state;
    if (state.in_link_for == 0) {
      const unsigned facts = facts_of(state);
      if (!is_clear(state.cell, state.cell, facts)) return;
      for (std::size_t i = 0; i < plan_.guards.size(); ++i) {
        if (sees(plan_.guards[i], state.guard_cells[i], state.cell, facts)) return;
      }
      for (std::size_t i = 0; i < plan_.things.size(); ++i) meet(state, i, facts);
    }
    if (known_.emplace(reinterpret_cast<const char*>(&state), sizeof state).second) nodes_.push_back(node);
  }

  void choose_uses(Node node, std::size_t i) {
    if (i == plan_.things.size()) return choose_move(node);
    choose_uses(node, i + 1);
    const Thing& thing = plan_.things[i];
    if (thing.kind == Thing::kObjective || thing.kind == Thing::kAlarm || node.state.things[i].held <= thing.hold ||
        !holds(thing.when, facts_of(node.state)))
      return;
    // Only a toggle is any different for being used twice at once.
    while (node.uses_before[i] < (thing.toggles ? 2 : 1) && node.state.things[i].used < thing.uses) {
      ++node.uses_before[i];
      set_off(node.state, i);
      choose_uses(node, i + 1);
    }
  }

  void fire(State& state, std::size_t i) const {
    const Thing& thing = plan_.things[i];
    State::OfThing& mine = state.things[i];
    bool is_true = mine.true_for > 0;
    if (is_true && thing.lasts > 0) --mine.true_for;
    for (int firing = 0; firing < mine.due[0]; ++firing) {
      is_true = !thing.toggles || !is_true;
      mine.true_for = static_cast<std::uint8_t>(is_true ? std::max(thing.lasts, 1) : 0);
    }
    std::shift_left(mine.due.begin(), mine.due.end(), 1);
    mine.due.back() = 0;
  }

  void pass_tick(State& state) const {
    for (std::size_t i = 0; i < plan_.guards.size(); ++i) {
      const Sentry& guard = plan_.guards[i];
      state.has_heard[i] = state.has_heard[i] || state.things.at(guard.hears).due[0] > 0;
      const int cell = state.guard_cells[i];
      if (state.has_heard[i])
        state.guard_cells[i] = static_cast<std::uint8_t>(std::clamp(guard.walks_to, cell - 1, cell + 1));
    }
    for (std::size_t i = 0; i < plan_.things.size(); ++i) fire(state, i);
    ++state.tick;
  }

  void choose_move(Node node) {
    const unsigned before = facts_of(node.state);
    pass_tick(node.state);
    if (node.state.in_link_for > 0) {
      --node.state.in_link_for;
      return arrive(node);
    }
    const int from = node.state.cell;
    for (const int to : {from + 1, from, from - 1}) {
      if (to < 0 || to / kCellsInStorey != from / kCellsInStorey) continue;
      node.state.cell = static_cast<std::uint8_t>(to);
      if (is_clear(from, to, before) && is_clear(from, to, facts_of(node.state))) arrive(node);
    }
    for (State::OfThing& thing : node.state.things) thing.held = 0;
    for (const Stairs& link : plan_.links) {
      ++node.link_before;
      if (!holds(link.when, before) || (from != link.from && (from != link.to || link.is_one_way))) continue;
      node.state.cell = static_cast<std::uint8_t>(link.from + link.to - from);
      node.state.in_link_for = static_cast<std::uint8_t>(link.ticks - 1);
      arrive(node);
    }
  }

  [[nodiscard]] Route route_to(std::size_t number) const {
    Route route;
    for (Node next{}; next.state.tick != 0 || route.empty(); number = next.parent) {
      const State& state = nodes_[number].state;
      if (state.in_link_for == 0) route.insert(route.begin(), keyframe_of(state, next));
      next = nodes_[number];
    }
    return route;
  }

  const Plan& plan_;
  Route script_;
  std::vector<Node> nodes_;
  std::unordered_set<std::string> known_;
};

}  // namespace

std::optional<Route> quickest_route(const Plan& plan) { return Search(plan).run(); }

bool is_legal(const Plan& plan, const Route& route) { return Search(plan, route).run().has_value(); }

}  // namespace skulk::test::tiny

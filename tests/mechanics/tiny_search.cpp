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
    std::array<std::uint8_t, kLongestDelay + 1> due_at{};  // The cell of its noise.
  };

  std::uint8_t tick = 0;
  std::uint8_t cell = 0;
  std::uint8_t in_link_for = 0;
  std::array<OfThing, kMostThings> things{};
  std::array<std::uint8_t, kMostGuards> guard_cells{};
  std::array<std::uint8_t, kMostGuards> guard_targets{};
  std::array<bool, kMostGuards> is_down{};
  std::uint8_t pace = 0;  // In cells.
  std::uint8_t meter = 0;
  std::uint8_t still_for = 0;  // More ticks.
};

struct Node {
  State state;  // Once the player has got to its tick, and before anything is used.
  std::size_t parent = 0;
  std::array<int, kMostThings> uses_before{};  // What the player did at the tick before.
  int link_before = -1;
  int aim_before = -1;
  int victim_before = -1;
};

bool holds(When when, unsigned facts) { return (facts & when.all) == when.all && (facts & when.none) == 0; }

bool is_within(int cells, int one, int other) {
  return one / kCellsInStorey == other / kCellsInStorey && std::abs(one - other) <= cells;
}

Keyframe keyframe_of(const State& state, const Node& next) {
  Keyframe keyframe{state.tick, {1.0 * (state.cell % kCellsInStorey), 0}};
  keyframe.storey = std::to_string(state.cell / kCellsInStorey);
  for (std::size_t i = 0; i < kMostThings; ++i)
    keyframe.use.insert(keyframe.use.end(), next.uses_before[i], std::string("f").append(std::to_string(i)));
  if (next.link_before >= 0) keyframe.take = std::string("l").append(std::to_string(next.link_before));
  if (next.aim_before >= 0) keyframe.aim = Vec2{1.0 * (next.aim_before % kCellsInStorey), 0};
  if (next.victim_before >= 0) keyframe.takedown = std::string("g").append(std::to_string(next.victim_before));
  return keyframe;
}

class Search {
 public:
  /// With a script, it tries only what that does.
  explicit Search(const Plan& plan, Route script = {}) : plan_(plan), script_(std::move(script)) {}

  std::optional<Route> run() {
    Node root{{.cell = static_cast<std::uint8_t>(plan_.start)}};
    for (std::size_t i = 0; i < plan_.guards.size(); ++i)
      root.state.guard_cells.at(i) = root.state.guard_targets.at(i) = static_cast<std::uint8_t>(plan_.guards[i].cell);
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

  [[nodiscard]] bool crouches(int pace) const { return plan_.moves.crouch > 0 && pace <= plan_.moves.crouch; }

  [[nodiscard]] bool is_clear(int from, int to, unsigned facts, bool is_low) const {
    const int west = std::min(from, to);
    const int east = std::max(from, to);
    return std::ranges::none_of(plan_.fixtures, [&](const Fixture& one) {
      if (one.is_door()) return !holds(one.when, facts) && west <= one.cell && one.cell < east;
      const bool blocks =
          one.kind <= Fixture::kFence || one.kind == Fixture::kLowWall || (one.kind == Fixture::kCrawlway && !is_low);
      return blocks && holds(one.when, facts) && west <= one.cell && one.cell <= east;
    });
  }

  [[nodiscard]] bool is_in_sight(int eye, int cell, unsigned facts, bool is_low) const {
    const int west = std::min(eye, cell);
    const int east = std::max(eye, cell);
    return is_within(kCellsInStorey, eye, cell) && std::ranges::none_of(plan_.fixtures, [&](const Fixture& one) {
             if (one.kind == Fixture::kShutDoor) return west <= one.cell && one.cell < east;
             const bool blocks = one.kind == Fixture::kWall || one.kind == Fixture::kCurtain ||
                                 (one.kind == Fixture::kLowWall && is_low);
             return blocks && holds(one.when, facts) && west <= one.cell && one.cell <= east;
           });
  }

  [[nodiscard]] bool is_on(Fixture::Kind kind, int cell, unsigned facts) const {
    return std::ranges::any_of(plan_.fixtures, [&](const Fixture& one) {
      return one.kind == kind && one.cell == cell && holds(one.when, facts);
    });
  }

  enum Notice { kNothing, kGlimpse, kCatch };

  [[nodiscard]] Notice looks_at(const Sentry& guard, int eye, int cell, unsigned facts, bool is_low) const {
    if (!is_in_sight(eye, cell, facts, is_low) || is_on(Fixture::kCover, cell, facts) ||
        (is_low && is_on(Fixture::kLowCover, cell, facts)))
      return kNothing;
    if (guard.touches && eye == cell) return kCatch;
    const double range = (is_low && guard.crouch_range >= 0 ? guard.crouch_range : guard.range) + 0.7;
    return std::abs(eye - cell) <= (is_on(Fixture::kShadow, cell, facts) ? range / 2 : range) ? kGlimpse : kNothing;
  }

  [[nodiscard]] bool hears(int ear, const State& state) const {
    const Moves& moves = plan_.moves;
    if (state.pace > moves.walk && is_within(moves.run_heard, ear, state.cell)) return true;
    return state.pace > moves.crouch && is_on(Fixture::kLoudFloor, state.cell, 0) &&
           is_within(moves.loud_heard, ear, state.cell);
  }

  /// Lets the guards look and listen, and moves the meter.
  bool is_caught(State& state, unsigned facts) const {
    Notice most = kNothing;
    for (std::size_t i = 0; i < plan_.guards.size(); ++i) {
      const Sentry& guard = plan_.guards[i];
      if (state.is_down[i] || !holds(guard.when, facts)) continue;
      for (std::size_t body = 0; body < plan_.guards.size() && plan_.moves.leaves_bodies; ++body) {
        if (state.is_down[body] &&
            looks_at(guard, state.guard_cells[i], state.guard_cells[body], facts, true) != kNothing)
          return true;
      }
      if (state.in_link_for > 0) continue;
      if (hears(state.guard_cells[i], state)) return true;
      most = std::max(most, looks_at(guard, state.guard_cells[i], state.cell, facts, crouches(state.pace)));
    }
    state.meter = static_cast<std::uint8_t>(std::max(state.meter + (most == kNothing ? -1 : 1), 0));
    return most == kCatch || state.meter > plan_.moves.grace;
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
    const bool is_near = thing.is_carried ? thing.kind != Thing::kKey || is_within(1, state.cell, state.guard_cells[0])
                                          : state.cell == thing.cell;
    const bool is_there = is_near && (thing.kind != Thing::kObjective || is_live);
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
    const unsigned facts = facts_of(state);
    if (is_caught(state, facts)) return;
    if (state.in_link_for == 0) {
      if (!is_clear(state.cell, state.cell, facts, crouches(state.pace))) return;
      for (std::size_t i = 0; i < plan_.things.size(); ++i) meet(state, i, facts);
    }
    if (known_.emplace(reinterpret_cast<const char*>(&state), sizeof state).second) nodes_.push_back(node);
  }

  void choose_uses(Node node, std::size_t i) {
    if (i == plan_.things.size()) return choose_victim(node);
    choose_uses(node, i + 1);
    const Thing& thing = plan_.things[i];
    if (thing.kind == Thing::kObjective || thing.kind == Thing::kAlarm || node.state.things[i].held <= thing.hold ||
        !holds(thing.when, facts_of(node.state)))
      return;
    if (thing.kind >= Thing::kWhistle) return choose_noise(node, i);
    // Only a toggle is any different for being used twice at once.
    while (node.uses_before[i] < (thing.toggles ? 2 : 1) && node.state.things[i].used < thing.uses) {
      ++node.uses_before[i];
      set_off(node.state, i);
      choose_uses(node, i + 1);
    }
  }

  void choose_noise(Node node, std::size_t i) {
    const Thing& thing = plan_.things[i];
    const int here = node.state.cell;
    const unsigned facts = facts_of(node.state);
    if (node.state.things[i].used >= thing.uses) return;
    ++node.uses_before[i];
    set_off(node.state, i);
    for (int aim = 0; aim < plan_.storeys * kCellsInStorey; ++aim) {
      const bool is_thrown = thing.kind == Thing::kStone;
      if (is_thrown ? !is_within(thing.throw_range, here, aim) || !is_in_sight(here, aim, facts, false) ||
                          !is_clear(aim, aim, facts, crouches(0))
                    : aim != here)
        continue;
      node.aim_before = is_thrown ? aim : -1;
      node.state.things[i].due_at.at(thing.delay) = static_cast<std::uint8_t>(aim);
      choose_uses(node, i + 1);
    }
  }

  void choose_victim(const Node& node) {
    choose_move(node);
    const State& state = node.state;
    if (state.in_link_for > 0 || std::ranges::count(state.is_down, true) >= plan_.moves.takedowns) return;
    for (std::size_t i = 0; i < plan_.guards.size(); ++i) {
      if (state.is_down[i] || plan_.guards[i].is_immune ||
          !is_within(plan_.moves.reach, state.cell, state.guard_cells[i]) ||
          !is_clear(state.cell, state.guard_cells[i], facts_of(state), crouches(state.pace)))
        continue;
      Node after = node;
      after.victim_before = static_cast<int>(i);
      after.state.is_down[i] = true;
      after.state.still_for = static_cast<std::uint8_t>(plan_.moves.takedown_ticks);
      choose_move(after);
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
    std::shift_left(mine.due_at.begin(), mine.due_at.end(), 1);
    mine.due.back() = mine.due_at.back() = 0;
  }

  void listen(State& state, std::size_t i, std::size_t thing) const {
    const Sentry& guard = plan_.guards[i];
    const State::OfThing& heard = state.things[thing];
    if (heard.due[0] == 0) return;
    if (guard.walks_to != guard.cell && static_cast<std::size_t>(guard.hears) == thing) {
      state.guard_targets[i] = static_cast<std::uint8_t>(guard.walks_to);
    } else if (plan_.things[thing].kind >= Thing::kWhistle &&
               is_within(plan_.things[thing].earshot, state.guard_cells[i], heard.due_at[0])) {
      state.guard_targets[i] = heard.due_at[0];
    }
  }

  void pass_tick(State& state) const {
    for (std::size_t i = 0; i < plan_.guards.size(); ++i) {
      if (state.is_down[i]) continue;
      // Distractions act first, in their order, and then all else.
      for (const bool distractions : {true, false}) {
        for (std::size_t thing = 0; thing < plan_.things.size(); ++thing) {
          if ((plan_.things[thing].kind >= Thing::kLure) == distractions) listen(state, i, thing);
        }
      }
      const int cell = state.guard_cells[i];
      state.guard_cells[i] = static_cast<std::uint8_t>(std::clamp<int>(state.guard_targets[i], cell - 1, cell + 1));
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
    const bool must_stay = node.state.still_for > 0;
    if (must_stay) --node.state.still_for;
    const int fastest = must_stay ? 0 : std::max(plan_.moves.walk, plan_.moves.run);
    for (int to = from + fastest; to >= std::max(from - fastest, 0); --to) {
      if (!is_within(fastest, from, to)) continue;
      node.state.cell = static_cast<std::uint8_t>(to);
      node.state.pace = static_cast<std::uint8_t>(std::abs(to - from));
      const bool is_low = crouches(node.state.pace);
      if (is_clear(from, to, before, is_low) && is_clear(from, to, facts_of(node.state), is_low)) arrive(node);
    }
    if (must_stay) return;
    node.state.pace = 0;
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

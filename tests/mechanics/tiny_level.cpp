#include "tiny_level.hpp"

#include <fmt/format.h>

#include <array>
#include <functional>
#include <map>

namespace skulk::test::tiny {
namespace {

class Planner {
 public:
  Planner(int seed, bool is_exact) : random_(seed, is_exact ? 1 : 0), is_exact_(is_exact) {}

  Plan make(bool has_moves) {
    plan_.storeys = random_.chance(0.3) ? 2 : 1;
    plan_.time_limit = 14;
    plan_.start = random_.below(2);
    plan_.goal = plan_.storeys * kCellsInStorey - 1 - random_.below(kCellsInStorey - 2);
    plan_.period = random_.chance(0.7) ? 3 + random_.below(4) : 0;
    plan_.on_from = random_.below(plan_.period > 0 ? plan_.period - 1 : 8);
    plan_.on_to = plan_.on_from + 1 + random_.below(4);
    for (int left = has_moves ? 1 + random_.below(2) : 2 + random_.below(3); left > 0; --left) add_thing();
    for (Thing& thing : plan_.things) thing.when = condition(0.25);
    plan_.goal_when = condition(0.4);
    for (int left = 1 + random_.below(3); left > 0; --left) add_fixture();
    for (int left = random_.below(kMostGuards + 1); left > 0; --left) add_guard();
    if (plan_.storeys > 1) add_link(random_.below(kCellsInStorey), kCellsInStorey + random_.below(kCellsInStorey));
    if (random_.chance(0.3)) add_link(any_cell(), any_cell());
    if (has_moves) add_moves();
    return plan_;
  }

 private:
  int any_cell() { return random_.below(plan_.storeys * kCellsInStorey); }
  int far_cell() { return 2 + random_.below(plan_.storeys * kCellsInStorey - 2); }
  int now_and_then(int most) { return random_.chance(0.35) ? 1 + random_.below(most) : 0; }

  When condition(double odds) {
    When when;
    for (bool more = random_.chance(odds); more; more = random_.chance(0.25)) {
      const unsigned fact = random_.one_of(facts_);
      if (((when.all | when.none) & fact) == 0) (random_.chance(0.55) ? when.all : when.none) |= fact;
    }
    return when;
  }

  void add_thing() {
    const auto kind = static_cast<Thing::Kind>(random_.one_of({0, 1, 1, 1, 2, 2, is_exact_ ? 1.0 : 3.0, 4}));
    Thing thing{kind, random_.chance(0.5) ? random_.below(3) : any_cell()};
    if (kind <= Thing::kObjective) thing.hold = now_and_then(2);
    if (kind != Thing::kKey && kind != Thing::kObjective) {
      thing.delay = now_and_then(kLongestDelay);
      thing.uses = static_cast<int>(random_.one_of({1, 2, 3, kEndless}));
    }
    if (kind == Thing::kSwitch) {
      thing.lasts = random_.chance(0.5) ? 1 + random_.below(5) : 0;
      thing.toggles = random_.chance(0.4);
    }
    if (kind < Thing::kObjective || (kind == Thing::kObjective && !is_exact_))
      facts_.insert(facts_.end(), 2, 1U << plan_.things.size());
    plan_.things.push_back(thing);
  }

  void add_fixture() {
    const auto kind = static_cast<Fixture::Kind>(random_.one_of({0, 0, 1, 2, 3, 4, 5, 5, 6}));
    plan_.fixtures.push_back({kind, kind <= Fixture::kFence ? far_cell() : any_cell(), condition(1)});
  }

  void add_guard() {
    Sentry guard{far_cell(), random_.below(3), condition(0.7), random_.below(static_cast<int>(plan_.things.size()))};
    const bool is_deaf = is_exact_ && plan_.things[guard.hears].kind == Thing::kObjective;
    guard.walks_to =
        is_deaf ? guard.cell : guard.cell / kCellsInStorey * kCellsInStorey + random_.below(kCellsInStorey);
    plan_.guards.push_back(guard);
  }

  void add_moves() {
    Moves& moves = plan_.moves;
    plan_.has_moves = true;
    plan_.time_limit = 8;
    plan_.fixtures.resize(random_.below(2));
    if (random_.chance(0.5)) moves = {.crouch = 1, .walk = 2};
    if (random_.chance(0.4)) moves.run = moves.walk + 1;
    moves.run_heard = random_.below(4);
    moves.loud_heard = 1 + random_.below(4);
    moves.grace = now_and_then(2);
    if (random_.chance(0.55)) moves.takedowns = 1 + random_.below(2);
    moves.reach = 1 + random_.below(2);
    moves.takedown_ticks = random_.below(3);
    moves.leaves_bodies = random_.chance(0.5);
    while (plan_.guards.empty() || (plan_.guards.size() < kMostGuards && random_.chance(0.4))) add_guard();
    for (Sentry& guard : plan_.guards) {
      if (random_.chance(0.6)) guard.when = {};
      guard.range = std::min(guard.range, random_.below(3));
      if (random_.chance(0.5)) guard.crouch_range = random_.below(guard.range + 1);
      guard.touches = random_.chance(0.4);
      guard.is_immune = random_.chance(0.15);
    }
    for (int left = random_.below(3); left > 0; --left) {
      const auto kind = static_cast<Fixture::Kind>(Fixture::kLowWall + random_.below(4));
      // A wall with no condition would stop the guards too.
      plan_.fixtures.push_back(
          {kind, far_cell(), kind == Fixture::kLoudFloor ? When{} : condition(kind == Fixture::kLowCover ? 0.3 : 1)});
    }
    for (Thing& thing : plan_.things) {
      thing.is_carried = (thing.kind == Thing::kKey || thing.kind == Thing::kLure) && random_.chance(0.6);
    }
    if (!is_exact_ && random_.chance(0.6)) add_noise();
  }

  void add_noise() {
    plan_.things.emplace_back() = {.kind = random_.chance(0.7) ? Thing::kStone : Thing::kWhistle,
                                   .when = condition(0.2),
                                   .delay = now_and_then(kLongestDelay),
                                   .uses = 1 + random_.below(2),
                                   .is_carried = true,
                                   .earshot = 1 + random_.below(3),
                                   .throw_range = 1 + random_.below(4)};
    if (random_.chance(0.15)) plan_.guards.front().hears = static_cast<int>(plan_.things.size()) - 1;
    if (random_.chance(0.3)) return;
    // In a corridor a noise seldom helps, unless it draws a guard off the goal and further on.
    plan_.goal = 2 + random_.below(2);
    plan_.goal_when = {};
    plan_.guards.front() = {.cell = plan_.goal, .walks_to = plan_.goal, .touches = true, .is_immune = true};
  }

  void add_link(int from, int to) {
    if (from != to) plan_.links.push_back({from, to, 1 + random_.below(3), random_.chance(0.4), condition(0.4)});
  }

  planning::Random random_;
  bool is_exact_;
  Plan plan_;
  std::vector<unsigned> facts_{1U << kMostThings};
};

std::string ids_text(unsigned facts) {
  std::vector<std::string> ids;
  for (std::size_t i = 0; i <= kMostThings; ++i) {
    if ((facts >> i & 1) != 0) ids.push_back(fmt::format(R"("f{}")", i));
  }
  return fmt::format("[{}]", fmt::join(ids, ","));
}

std::string when_text(When when) {
  return (when.all != 0 ? R"(,"if":)" + ids_text(when.all) : "") +
         (when.none != 0 ? R"(,"unless":)" + ids_text(when.none) : "");
}

std::string storey_text(int cell) { return fmt::format(R"("storey":"{}")", cell / kCellsInStorey); }

std::string at_text(int cell) { return fmt::format(R"("at":[{},0],{})", cell % kCellsInStorey, storey_text(cell)); }

std::string rect_text(int cell, double half) {
  const int x = cell % kCellsInStorey;
  return fmt::format(R"("rect":[{:g},-0.5,{:g},0.5],{})", x - half, x + half, storey_text(cell));
}

std::string thing_text(const Thing& thing, std::size_t number) {
  std::string text = fmt::format(R"("id":"f{}",)", number) + when_text(thing.when).append(",").substr(1);
  // An alarm may be too wide to step over.
  const bool is_wide = thing.kind == Thing::kAlarm && number % 2 == 0;
  if (thing.is_carried) {
    text += thing.kind == Thing::kKey ? R"("carried_by":"g0","radius":1.2)" : R"("uses":)" + std::to_string(thing.uses);
  } else {
    text += number % 2 == 0 ? rect_text(thing.cell, is_wide ? 0.7 : 0.2) : at_text(thing.cell) + R"(,"radius":0.2)";
  }
  if (thing.kind == Thing::kStone) text += fmt::format(R"(,"throw":{}.2)", thing.throw_range);
  if (thing.kind >= Thing::kWhistle) text += fmt::format(R"(,"noise":{{"range":{}.2,"look":99}})", thing.earshot);
  if (thing.hold > 0) text += fmt::format(R"(,"hold":{})", thing.hold - 0.6);
  if (thing.delay > 0) text += fmt::format(R"(,"delay":{})", thing.delay + 0.4);
  if (thing.lasts > 0) text += fmt::format(R"(,"lasts":{})", thing.lasts + 0.4);
  if (thing.toggles) text += R"(,"toggle":true)";
  if (thing.kind != Thing::kKey && thing.kind != Thing::kObjective && !thing.is_carried)
    text += fmt::format(R"(,"uses":{})", thing.uses);
  return text;
}

std::string fixture_text(const Fixture& fixture, std::size_t number, const Moves& moves) {
  if (fixture.kind == Fixture::kLoudFloor)
    return rect_text(fixture.cell, 0.7) + fmt::format(R"(,"heard":{}.7)", moves.loud_heard);
  constexpr std::array kExtras{"",
                               R"(,"blocks":"movement")",
                               R"(,"blocks":"sight")",
                               "",
                               R"(,"sight":0.5)",
                               "",
                               R"(,"shut":true)",
                               R"(,"blocks":"low")",
                               R"(,"blocks":"standing")",
                               R"(,"crouch":true)"};
  const bool is_solid =
      fixture.kind <= Fixture::kFence || fixture.kind == Fixture::kLowWall || fixture.kind == Fixture::kCrawlway;
  const std::string place = !fixture.is_door()
                                ? rect_text(fixture.cell, is_solid ? 0.45 : 0.2)
                                : fmt::format(R"("id":"d{0}","from":[{1}.5,-0.5],"to":[{1}.5,0.5],{2})", number,
                                              fixture.cell % kCellsInStorey, storey_text(fixture.cell));
  return place + kExtras.at(fixture.kind) + when_text(fixture.when);
}

std::string moves_text(const Moves& moves) {
  std::string text = fmt::format(R"("speed":{})", moves.walk);
  if (moves.crouch > 0) text += fmt::format(R"(,"crouch":{{"speed":{}}})", moves.crouch);
  if (moves.run > 0) text += fmt::format(R"(,"run":{{"speed":{},"heard":{}.7}})", moves.run, moves.run_heard);
  if (moves.takedowns == 0) return text;
  return text + fmt::format(R"(,"takedown":{{"uses":{},"reach":{}.2,"seconds":{}.4,"bodies":{}}})", moves.takedowns,
                            moves.reach, moves.takedown_ticks, moves.leaves_bodies);
}

std::string senses_text(const Sentry& guard) {
  return fmt::format(R"("fov":360,"range":{}.7,"touch":{},"immune":{})", guard.range, guard.touches ? 0.7 : 0,
                     guard.is_immune) +
         (guard.crouch_range >= 0 ? fmt::format(R"(,"crouch_range":{}.7)", guard.crouch_range) : "");
}

/// Makes a small change to what bears on the player's moves.
void alter_moves(Plan& plan, planning::Random& random) {
  Moves& moves = plan.moves;
  Sentry& guard = plan.guards[random.below(static_cast<int>(plan.guards.size()))];
  Thing& thing = plan.things.back();
  int& value =
      *random.one_of(std::vector{&moves.run_heard, &moves.loud_heard, &moves.grace, &moves.takedowns, &moves.reach,
                                 &moves.takedown_ticks, &guard.crouch_range, &thing.earshot, &thing.throw_range});
  value = std::max(value + (random.chance(0.5) ? 1 : -1), 0);
  if (!random.chance(0.3)) return;
  bool& flag = *random.one_of(std::vector{&moves.leaves_bodies, &guard.touches, &guard.is_immune});
  flag = !flag;
}

}  // namespace

Plan random_plan(int seed, bool is_exact, bool has_moves) { return Planner(seed, is_exact).make(has_moves); }

Plan altered(Plan plan, planning::Random& random) {
  std::vector<std::function<void()>> changes;
  if (plan.has_moves && random.chance(0.6)) {
    alter_moves(plan, random);
    return plan;
  }
  const auto may_nudge = [&](int& value, int least, int most) {
    changes.emplace_back([&, least, most] { value = std::clamp(value + (random.chance(0.5) ? 1 : -1), least, most); });
  };
  const auto may_reverse = [&](When& when) {
    if ((when.all | when.none) != 0) changes.emplace_back([&] { std::swap(when.all, when.none); });
  };
  may_nudge(plan.on_from, 0, plan.on_to);
  may_nudge(plan.on_to, plan.on_from, plan.on_to + 1);
  for (Thing& thing : plan.things) {
    may_reverse(thing.when);
    if (thing.kind <= Thing::kObjective) may_nudge(thing.hold, 0, 3);
    if (thing.kind == Thing::kKey || thing.kind == Thing::kObjective) continue;
    may_nudge(thing.delay, 0, kLongestDelay);
    if (thing.uses != kEndless) may_nudge(thing.uses, 1, 3);
    if (thing.kind == Thing::kSwitch) may_nudge(thing.lasts, 0, 6);
  }
  for (Fixture& fixture : plan.fixtures) {
    may_reverse(fixture.when);
    may_nudge(fixture.cell, 2, plan.storeys * kCellsInStorey - 1);
  }
  for (Sentry& guard : plan.guards) {
    may_reverse(guard.when);
    may_nudge(guard.range, 0, 3);
  }
  for (Stairs& link : plan.links) may_reverse(link.when);
  random.one_of(changes)();
  return plan;
}

std::string level_text(const Plan& plan) {
  constexpr std::array kThingLists{"keys",         "switches",     "objectives",  "alarms",
                                   "distractions", "distractions", "distractions"};
  constexpr std::array kFixtureLists{"walls", "walls", "walls", "cover", "shadows", "doors",
                                     "doors", "walls", "walls", "cover", "loud"};
  std::map<std::string, std::vector<std::string>> lists;
  for (int storey = 0; storey < plan.storeys; ++storey)
    lists["floor"].push_back(fmt::format(R"("rect":[-0.4,-0.5,{}.4,0.5],"storey":"{}")", kCellsInStorey - 1, storey));
  for (std::size_t i = 0; i < plan.things.size(); ++i)
    lists[kThingLists.at(plan.things[i].kind)].push_back(thing_text(plan.things[i], i));
  for (std::size_t i = 0; i < plan.fixtures.size(); ++i)
    lists[kFixtureLists.at(plan.fixtures[i].kind)].push_back(fixture_text(plan.fixtures[i], i, plan.moves));
  lists["timers"].push_back(fmt::format(R"("id":"f{}","on":[{},{}]{})", kMostThings, plan.on_from, plan.on_to,
                                        plan.period > 0 ? fmt::format(R"(,"period":{})", plan.period) : ""));
  for (const Stairs& link : plan.links) {
    lists["links"].push_back(fmt::format(
        R"("id":"l{}","from":{{{}}},"to":{{{}}},"radius":0.2,"seconds":{},"one_way":{}{})", &link - plan.links.data(),
        at_text(link.from), at_text(link.to), link.ticks - 0.6, link.is_one_way, when_text(link.when)));
  }
  std::vector<std::string> routines;
  for (const Sentry& guard : plan.guards) {
    const std::string on =
        guard.walks_to == guard.cell ? "" : fmt::format(R"(,"on":{{"f{}":"r{}"}})", guard.hears, routines.size());
    lists["guards"].push_back(fmt::format(R"("id":"g{}",{},"speed":1,"turn_rate":100000,{}{}{})", routines.size(),
                                          at_text(guard.cell), senses_text(guard), on, when_text(guard.when)));
    routines.push_back(fmt::format(R"("r{}":[{{"move":[{},0],{},"strafe":true,"next":"stop"}}])", routines.size(),
                                   guard.walks_to % kCellsInStorey, storey_text(guard.cell)));
  }
  std::string text = fmt::format(
      R"({{"skulk":1,"tick":1,"time_limit":{},"storeys":["0"{}],"grace":{},"player":{{"start":[{},0],{}}},"goal":{{{}{}}},"routines":{{{}}})",
      plan.time_limit, plan.storeys > 1 ? R"(,"1")" : "", plan.moves.grace, plan.start, moves_text(plan.moves),
      rect_text(plan.goal, 0.2), when_text(plan.goal_when), fmt::join(routines, ","));
  for (const auto& [name, items] : lists) text += fmt::format(R"(,"{}":[{{{}}}])", name, fmt::join(items, "},{"));
  return text + "}";
}

}  // namespace skulk::test::tiny

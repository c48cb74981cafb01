#include "dead_ends.hpp"

#include <bit>

#include "deeds.hpp"
#include "route_edits.hpp"
#include "tuning.hpp"

namespace skulk::analysis {
namespace {

/// Whether a route could have ended sooner, with the level won. What it does after that harms nobody.
bool passes_open_goal(const Rules& rules, const Route& route) {
  Tick open = 0;
  for (const ActionId id : rules.required()) {
    const std::optional<Tick> begun = rules.first_hold(route, id, 0);
    if (!begun) return false;
    open = std::max(open, *begun + rules[id].hold);
  }
  const FactHistory facts = rules.play(route).facts;
  for (Tick tick = open; tick <= route.back().tick; ++tick) {
    if (!is_in_link(route, tick) && rules.goal().contains(position_at(route, tick)) &&
        rules.goal_condition().holds(facts.at(tick)))
      return true;
  }
  return false;
}

/// Something that the player may not be able to take back: an action, or a way through a link.
struct Gamble {
  std::optional<ActionId> action{};
  const Passage* passage = nullptr;
  Route first_opening{};
  bool is_first_harmless = false;  // The level can be won after it.
  bool is_dead_end = false;
};

std::vector<Gamble> gambles_in(const World& world) {
  const Rules& rules = world.rules();
  std::vector<Gamble> gambles;
  for (const Passage& passage : world.mobility().passages()) {
    if (world.level().links[index(passage.link)].is_one_way || !passage.condition.is_always())
      gambles.push_back({.passage = &passage});
  }
  for (const ActionId id : rules.ids()) {
    const Action& action = rules[id];
    const FactSet matters = action.is_undone() ? rules.named_facts() : rules.harmful_facts();
    if (is_deed(action) && ((action.facts() & matters) != 0 || is_heard(world.guards(), action)))
      gambles.push_back({.action = id});
  }
  return gambles;
}

/// An *opening* is a route that is legal so far, and ends by taking a gamble.
class DeadEndFinder {
 public:
  DeadEndFinder(const Inquirer& inquirer, Work work)
      : inquirer_(inquirer),
        world_(inquirer.world()),
        rules_(world_.rules()),
        work_(work),
        anywhere_(inquirer.with([&](Level& level) { aim_anywhere(world_, level); })),
        gambles_(gambles_in(world_)) {}

  DeadEnds run() {
    result_.actions = gambles_.size();
    for (Gamble& gamble : gambles_) {
      gamble.first_opening = opening_for(gamble, {}, {});
      gamble.is_first_harmless = can_go_on(gamble, gamble.first_opening);
    }
    for (Gamble& gamble : gambles_) {
      if (gamble.first_opening.empty()) continue;
      skip_each_deed(gamble);
      if (gamble.is_first_harmless) spend_every_use(gamble);
    }
    for (Gamble& gamble : gambles_) follow_other_gambles(gamble);
    return std::move(result_);
  }

 private:
  void skip_each_deed(Gamble& gamble) {
    std::set<ActionId> skipped;
    for (const auto [tick, id] : deeds_of(rules_, gamble.first_opening)) {
      if (id != gamble.action && skipped.insert(id).second) attempt(gamble, {}, id);
    }
  }

  /// A switch that lapses or toggles can be worn out.
  void spend_every_use(Gamble& gamble) {
    if (!gamble.action || !rules_[*gamble.action].is_undone() || rules_[*gamble.action].uses > tuning::kMostUsesSpent)
      return;
    Route opening = gamble.first_opening;
    for (int use = 1; use < rules_[*gamble.action].uses && !gamble.is_dead_end; ++use) {
      opening.push_back({opening.back().tick + 1, opening.back().at});
      rules_.record(*gamble.action, opening.back());
      if (!wins(anywhere_, opening) || !can_go_on(gamble, opening)) return;
    }
  }

  void follow_other_gambles(Gamble& gamble) {
    std::size_t followed = 0;
    for (const Gamble& other : gambles_) {
      if (&other == &gamble || !other.is_first_harmless || gamble.first_opening.empty()) continue;
      if (tick_of(gamble, other.first_opening, -1) || tick_of(other, gamble.first_opening, -1)) continue;
      if (++followed > tuning::kMostGamblesFollowed) return;
      attempt(gamble, other.first_opening, {});
    }
  }

  void attempt(Gamble& gamble, const Route& lead_in, std::optional<ActionId> skipped) {
    if (!gamble.is_dead_end) can_go_on(gamble, opening_for(gamble, lead_in, skipped));
  }

  /// One that begins with `lead_in`, if there is one. It is empty if none is found.
  Route opening_for(const Gamble& gamble, const Route& lead_in, std::optional<ActionId> skipped) {
    return gamble.action ? way_to_do(gamble, lead_in, skipped) : way_through(gamble, lead_in, skipped);
  }

  template <class Change>
  Solution ask(const Route& opening, Change change) {
    if (!inquirer_.has_time()) {
      ++result_.undecided;
      return {};
    }
    const World variant = inquirer_.with(change);
    Solution solution = inquirer_.ask(with_rules(variant, variant.rules().after(opening)), work_);
    result_.undecided += solution.verdict == Verdict::kUndecided ? 1 : 0;
    return solution;
  }

  /// When a route has first taken a gamble, later than `after`.
  [[nodiscard]] std::optional<Tick> tick_of(const Gamble& gamble, const Route& route, Tick after) const {
    if (gamble.action) {
      std::vector<Occurrence> deeds = deeds_of(rules_, route);
      std::erase_if(deeds, [&](Occurrence deed) { return deed.tick <= after; });
      return first_time_of(*gamble.action, deeds);
    }
    for (std::size_t i = 1; i < route.size(); ++i) {
      if (route[i].tick > after && route[i - 1].take == gamble.passage->id && route[i].at == gamble.passage->exit)
        return route[i].tick;
    }
    return std::nullopt;
  }

  /// The opening in a route of a changed level, if it is legal in this one.
  [[nodiscard]] Route opening_in(const Gamble& gamble, const Route& route, const Route& lead_in) const {
    const std::optional<Tick> tick =
        route.empty() ? std::nullopt : tick_of(gamble, route, lead_in.empty() ? -1 : lead_in.back().tick - 1);
    if (!tick) return {};
    const Route opening = up_to(route, *tick);
    return wins(anywhere_, opening) ? opening : Route{};
  }

  Route way_to_do(const Gamble& gamble, const Route& lead_in, std::optional<ActionId> skipped) {
    const ActionId id = gamble.action.value();
    const auto way_to = [&](const auto& aim) {
      return ask(lead_in, [&](Level& level) {
        if (skipped) withhold(*skipped, level);
        aim(level);
      });
    };
    const Route approach = way_to([&](Level& level) { aim_at(world_, id, level, rules_[id].condition); }).route;
    if (approach.empty()) return {};
    Route opening = opening_in(gamble, ending_with(rules_, id, approach), lead_in);
    if (!opening.empty()) return opening;
    // The player may have been seen during its hold, so the solver chooses when.
    const Solution solution = way_to([&](Level& level) { aim_anywhere(world_, level, {.all = rules_[id].facts()}); });
    return opening_in(gamble, solution.route, lead_in);
  }

  Route way_through(const Gamble& gamble, const Route& lead_in, std::optional<ActionId> skipped) {
    const Passage& passage = *gamble.passage;
    const auto way_to = [&](const Disc& disc, Condition condition) {
      return ask(lead_in, [&](Level& level) {
        if (skipped) withhold(*skipped, level);
        aim_at(disc, {}, level, condition);
      });
    };
    const Route approach = way_to(passage.entry, passage.condition).route;
    if (approach.empty()) return {};
    // A guard may be looking at the other end just then.
    const Tick pause = std::max(1, world_.level().nearest_ticks(tuning::kPauseAtLink));
    for (Tick wait = 0; wait <= tuning::kMostPausesAtLink * pause; wait += pause) {
      Route opening = approach;
      if (wait > 0) opening.push_back({approach.back().tick + wait, approach.back().at});
      opening.back().take = passage.id;
      opening.push_back({opening.back().tick + passage.ticks, passage.exit});
      if (wins(anywhere_, opening)) return opening;
    }
    const Route route = way_to({passage.exit, passage.entry.radius}, {}).route;
    Route opening = opening_in(gamble, route, lead_in);
    result_.undecided += !route.empty() && opening.empty() ? 1 : 0;
    return opening;
  }

  /// Starts the clock again, and lets the goal keep no hours, so that being late is never to blame.
  void take_the_hurry_out(const Route& opening, Level& level) const {
    extend_time(opening.back().tick, level);
    for (const Timer& timer : level.timers) {
      level.goal_condition.all &= ~timer.fact;
      level.goal_condition.none &= ~timer.fact;
    }
  }

  /// Whether a route was found on from an opening. If there is none, it may note a dead end.
  bool can_go_on(Gamble& gamble, const Route& opening) {
    if (opening.empty() || passes_open_goal(rules_, opening)) return false;
    ++result_.routes_tried;
    const Verdict verdict = ask(opening, [&](Level& level) { take_the_hurry_out(opening, level); }).verdict;
    if (verdict == Verdict::kImpossible && !is_only_caught(opening)) blame(gamble, opening);
    return verdict == Verdict::kSolved;
  }

  /// Whether all that is wrong with an opening is that a guard is about to see the player.
  bool is_only_caught(const Route& opening) {
    const FactSet spare = spare_facts(world_.level());
    if (world_.level().guards.empty() || spare == 0) return false;
    const auto outlast = [&](Level& level) {
      const Seconds until = level.time_of(opening.back().tick) + tuning::kSoonCaught;
      extend_time(level.ticks_to_last(tuning::kSoonCaught) + 1, level);
      level.timers.push_back({"", std::bit_floor(spare), until, level.time_limit + level.tick});
      aim_anywhere(world_, level, {.all = level.timers.back().fact});
    };
    const auto unguarded = [&](Level& level) {
      take_the_hurry_out(opening, level);
      keep_only({}, level);
    };
    return ask(opening, outlast).verdict == Verdict::kImpossible &&
           ask(opening, unguarded).verdict != Verdict::kImpossible;
  }

  /// The same opening, but for its last step.
  [[nodiscard]] Route just_before(const Gamble& gamble, Route opening) const {
    if (gamble.action && rules_[*gamble.action].trigger == Trigger::kUse) {
      std::erase(opening.back().use, rules_[*gamble.action].id);
      return opening;
    }
    // Near the end of its hold, it is too late to leave an objective.
    const Tick hold = gamble.action ? rules_[*gamble.action].hold : 0;
    return up_to(opening, std::max(opening.back().tick - hold - 1, 0));
  }

  /// The gamble is to blame only if the level could be won until then.
  void blame(Gamble& gamble, const Route& opening) {
    const Route before = just_before(gamble, opening);
    Route escape = ask(before, [](Level& /*level*/) {}).route;
    if (escape.empty()) return;
    gamble.is_dead_end = true;
    DeadEnd dead_end{gamble.action ? std::string(rules_[*gamble.action].id) : std::string(gamble.passage->id),
                     gamble.action ? std::string(rules_[*gamble.action].noun) : "link", opening};
    if (const std::optional<Tick> in_the_end = tick_of(gamble, escape, before.back().tick - 1)) {
      const std::vector<Occurrence> done = deeds_of(rules_, before);
      for (const auto [tick, id] : deeds_of(rules_, escape)) {
        const std::string name(rules_[id].id);
        if (tick < *in_the_end && !first_time_of(id, done) && std::ranges::count(dead_end.skipped, name) == 0)
          dead_end.skipped.push_back(name);
      }
    }
    dead_end.escape = std::move(escape);
    result_.found.push_back(std::move(dead_end));
  }

  const Inquirer& inquirer_;
  const World& world_;
  const Rules& rules_;
  Work work_;
  World anywhere_;  // Every opening wins it.
  std::vector<Gamble> gambles_;
  DeadEnds result_;
};

}  // namespace

DeadEnds find_dead_ends(const Inquirer& inquirer, Work work) { return DeadEndFinder(inquirer, work).run(); }

}  // namespace skulk::analysis

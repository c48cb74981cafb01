// How an outer wave forks at the actions that guards hear, or that change facts.

#include "proof/outer_wave.hpp"

namespace skulk::solver::proof {
namespace {

/// Of the ticks in a row at which an action can be taken, a few that are far apart are played first.
int rank_of_use(Tick since_first) {
  if (since_first == 0) return 1;
  if (since_first % 8 == 0) return 2;
  return since_first % 2 == 0 ? 3 : 4;
}

}  // namespace

void OuterWave::take_actions(std::size_t first) {
  for (const ActionId id : std::span(rules_.ids()).subspan(first)) {
    const bool is_objective = rules_[id].trigger == Trigger::kHold;
    if ((game_[id].hearers.empty() && (is_objective || game_[id].fact == 0)) || !goes_on()) continue;
    offer(id);
    if (is_objective) spring(id);
    if (!game_[id].is_forced) continue;
    enter_unarmed(id);
    cross_rim(id);
  }
  if (goes_on() && rules_.has_moves()) make_moves();
  if (goes_on()) take_links();
  drop_empty();
  if (!spectator_) return;
  for (const auto& sheet : live_) spectator_(tick_, watchers_.watches(), sheet->state, sheet->plane);
}

void OuterWave::offer(ActionId id) {
  const GameRules::Move& move = game_[id];
  thread_local std::vector<Live*> takers;
  takers.clear();
  for (const auto& sheet : live_) {
    if (aim_.time_left != nullptr &&
        tick_ + aim_.time_left->from(id, sheet->state.facts | rules_[id].facts()) > aim_.deadline)
      continue;
    if (is_ready(*sheet, id)) takers.push_back(sheet.get());
  }
  if (takers.empty() || (move.is_forced && tick_ == 0)) return;
  // What fires at the deadline shows only after it.
  const bool is_in_time = tick_ + rules_[id].delay < aim_.deadline;
  if (is_in_time && watchers_.blind_hearers(id)) outcome_.is_relaxed = true;
  loosen(id);
  const auto is_felt = [&] {
    return move.can_be_overtaken || watchers_.would_react(id, takers.front()->state.pending);
  };
  if (is_in_time && (move.is_timed || (move.is_forked && is_felt()))) {
    fork(id, takers);
    if (rules_[id].is_forced() && !move.is_forced) outcome_.is_relaxed = true;
  } else if (move.is_forced || rules_[id].trigger == Trigger::kHold || (move.is_tracked && !move.is_timed)) {
    take_in_place(id, takers);
  }
}

/// From now on, conditions take the action's fact as suits the player, unless it is tracked.
void OuterWave::loosen(ActionId id) {
  if (!game_[id].is_tracked) loose_ |= game_[id].fact;
}

std::vector<RuleState> OuterWave::states_after(const RuleState& before, ActionId id) const {
  std::vector<RuleState> states{before};
  // The count was cut short, so this firing may be the last and may not. The player gets both.
  if (game_[id].outlasts_count && before.uses_left[index(id)] == 1) ++states.emplace_back(before).uses_left[index(id)];
  for (RuleState& state : states) {
    rules_.take(state, id, tick_);
    if (!game_[id].is_forced) Rules::leave(state, id);
  }
  return states;
}

Branch& OuterWave::add_branch(std::size_t next_action, int rank) {
  work_ += cost::kFork;
  return outcome_.branches.emplace_back(
      Branch{tick_, next_action, watchers_.watches(), {}, rank, outcome_.is_relaxed, loose_});
}

void OuterWave::fork(ActionId id, const std::vector<Live*>& takers) {
  TickRange& chances = chances_[index(id)];
  chances = {chances.last + 1 == tick_ ? chances.first : tick_, tick_};
  Branch& child = add_branch(index(id) + 1, rank_ + rank_of_use(tick_ - chances.first));
  for (const Live* taker : takers) {
    const bool is_held = rules_[id].hold > 0;
    if (is_held) gather_takers(*taker, id);
    for (RuleState& state : states_after(taker->state, id)) {
      child.sheets.push_back(is_held ? Sheet{std::move(state), crossing_.plane.pack(), crossing_.clocks}
                                     : Sheet{std::move(state), taker->plane.pack(area_of(*taker, id)), taker->clocks});
    }
    if (is_held) crossing_.clear();
  }
}

/// What changes no guard, and nothing at a later tick, stays in this branch.
void OuterWave::take_in_place(ActionId id, const std::vector<Live*>& takers) {
  for (const Live* taker : takers) {
    for (RuleState& state : states_after(taker->state, id)) {
      state.pending = taker->state.pending;
      if (game_[id].is_tracked) rules_.fire(state, id, tick_);
      gather_takers(*taker, id);
      pour_into(state);
    }
  }
}

/// A player who walks into an alarm that is not armed is inside it, and has set nothing off.
void OuterWave::enter_unarmed(ActionId id) {
  for (std::size_t number = 0, count = live_.size(); number < count && tick_ > 0; ++number) {
    const Live& sheet = *live_[number];
    if (!outlook(sheet).may_fail(rules_[id].condition) || !Rules::can_take(sheet.state, id) ||
        Rules::is_inside(sheet.state, id) || !sheet.plane.meets(raster_.areas[index(id)]))
      continue;
    RuleState inside = sheet.state;
    Rules::enter(inside, id);
    gather_takers(sheet, id);
    pour_into(inside);
  }
}

/// Sorts the cells by whether the player is in a forced action's area. Those on the rim go both ways.
void OuterWave::cross_rim(ActionId id) {
  for (std::size_t number = 0, count = live_.size(); number < count && tick_ > 0; ++number) {
    const Live& inside = *live_[number];
    if (!Rules::is_inside(inside.state, id)) continue;
    RuleState left = inside.state;
    Rules::leave(left, id);
    if (Live* outside = find_or_add(left)) join(*outside, inside);
  }
  // Until the end of a period, the cells must still hold the player at its later ticks.
  if (tick_ % raster_.period != 0 || tick_ == 0) return;
  for (const auto& sheet : live_) {
    if (Rules::is_inside(sheet->state, id)) {
      sheet->plane.keep_only(raster_.areas[index(id)]);
    } else if (Rules::can_take(sheet->state, id)) {
      sheet->plane.erase(raster_.cores[index(id)].value());
    }
  }
}

void OuterWave::fire() {
  for (;;) {
    std::optional<ActionId> id;
    for (const auto& sheet : live_) id = Rules::next_to_fire(sheet->state, tick_);
    if (!id) return;
    const bool is_tracked = game_[*id].is_tracked;
    for (std::size_t i = 0; is_tracked && i < live_.size(); ++i) rules_.fire(live_[i]->state, *id, tick_);
    const bool has_moved_guards = watchers_.fire(*id);
    if ((has_moved_guards || (is_tracked && rules_[*id].toggles)) && !rules_[*id].is_forced()) repeat_firing(*id);
  }
}

/// A player may use an action several times in one tick. That is forked here, where it is known to matter.
void OuterWave::repeat_firing(ActionId id) {
  const auto has_spare = [&](int spent) {
    return std::any_of(live_.begin(), live_.end(),
                       [&](const auto& sheet) { return sheet->state.uses_left[index(id)] >= spent; });
  };
  if (!has_spare(1)) return;
  const auto fire_fact = [&](RuleState& state) {
    if (game_[id].is_tracked) rules_.fire(state, id, tick_);
  };
  // A firing does the same to the fact in every sheet, so one sheet tells when the repeats have come round.
  std::vector<std::pair<std::vector<Watch>, RuleState>> tried{{watchers_.watches(), live_.front()->state}};
  for (auto again = tried.front(); has_spare(static_cast<int>(tried.size()));) {
    watchers_.fire(id, again.first);
    fire_fact(again.second);
    if (std::find(tried.begin(), tried.end(), again) != tried.end()) return;
    const int spent = static_cast<int>(tried.size());
    if (spent > tuning::kMostRepeats) {
      outcome_.is_out_of_memory = true;
      return;
    }
    tried.push_back(again);
    Branch& child = add_branch(game_.moves.size(), rank_ + spent);
    child.watches = again.first;
    for (const auto& sheet : live_) {
      if (sheet->state.uses_left[index(id)] < spent) continue;
      Sheet& added =
          child.sheets.emplace_back(Sheet{sheet->state, sheet->plane.pack(), sheet->clocks, sheet->arrivals});
      for (int use = 0; use < spent; ++use) {
        Rules::spend_use(added.state, id);
        fire_fact(added.state);
      }
    }
  }
}

}  // namespace skulk::solver::proof

// How an outer wave counts holds, does objectives and wins.

#include "proof/outer_wave.hpp"

namespace skulk::solver::proof {

std::size_t OuterWave::clock_of(ActionId id) const {
  return std::ranges::find(rules_.holds(), id) - rules_.holds().begin();
}

void OuterWave::count_holds() {
  const std::span<const ActionId> holds = rules_.holds();
  for (const auto& sheet : live_) {
    for (std::size_t i = 0; i < holds.size(); ++i) {
      const Action& action = rules_[holds[i]];
      if (action.hold == 0 || !Rules::can_take(sheet->state, holds[i])) continue;
      // The condition of a use matters only at its end.
      if (action.trigger == Trigger::kUse || outlook(*sheet).may_hold(action.condition)) {
        sheet->clocks[i].tick(raster_, holds[i], sheet->plane);
      } else {
        sheet->clocks[i] = {};
      }
    }
  }
  if (game_.game.rigour.meter) merge_equal_sheets();
  // Objective by objective, since one tick may finish several. Those that guards hear wait for the other actions.
  for (const ActionId id : rules_.objectives()) {
    const bool matters = (rules_[id].facts() & (rules_.goal_needs() | rules_.named_facts())) != 0;
    if (!matters || !game_[id].hearers.empty()) continue;
    for (std::size_t number = 0, count = live_.size(); number < count; ++number) finish_hold(*live_[number], id);
    spring(id);
  }
  if (spectator_ && tick_ < aim_.deadline) return;
  if (std::ranges::any_of(live_, [&](const auto& sheet) { return has_won(*sheet); })) outcome_.arrival = tick_;
}

bool OuterWave::has_won(const Live& sheet) {
  if (game_.world.level().quarry || !sheet.plane.meets(raster_.goal) ||
      !outlook(sheet).may_hold(rules_.goal_condition()))
    return false;
  return std::ranges::all_of(rules_.required(), [&](ActionId id) {
    if ((rules_[id].facts() & ~sheet.state.facts) == 0) return true;
    // One that is heard is not done until later in the tick. It counts already if the player could be in both areas.
    const Area& area = rules_[id].area;
    return !game_[id].hearers.empty() && is_ready(sheet, id) &&
           rules_.goal().disc().contains(area.centre, area.radius + 2 * tolerance::kProofMargin);
  });
}

bool OuterWave::is_ready(const Live& sheet, ActionId id) {
  const Action& action = rules_[id];
  if (!Rules::can_take(sheet.state, id) || Rules::is_inside(sheet.state, id)) return false;
  if (!action.condition.is_always() && !outlook(sheet).may_hold(action.condition)) return false;
  return action.hold > 0 ? sheet.clocks[clock_of(id)].has_run(action.hold + 1) : sheet.plane.meets(area_of(sheet, id));
}

void OuterWave::gather_takers(const Live& sheet, ActionId id) {
  const Action& action = rules_[id];
  if (action.hold > 0) sheet.clocks[clock_of(id)].add_finished(action.hold + 1, crossing_.plane);
  if (action.hold == 0) crossing_.plane.add(sheet.plane, area_of(sheet, id));
  crossing_.inherit_holds(sheet);
  // One stay can serve several uses, but an objective is done only once.
  if (action.trigger == Trigger::kHold) crossing_.clocks[clock_of(id)] = {};
}

/// Adds the cells where a hold has lasted long enough to the sheet that has it done.
void OuterWave::finish_hold(Live& sheet, ActionId id) {
  if (!is_ready(sheet, id)) return;
  loosen(id);
  RuleState after = sheet.state;
  rules_.take(after, id, tick_);
  after.pending = sheet.state.pending;
  if (game_.game.tracks_holds || game_[id].is_tracked) {
    gather_takers(sheet, id);
    return pour_into(after);
  }
  sheet.state = std::move(after);
  sheet.clocks[clock_of(id)] = {};
}

/// Nobody can be deep in an objective that takes no hold, and not have done it.
void OuterWave::spring(ActionId id) {
  const std::optional<Stamp>& core = raster_.cores[index(id)];
  if (!core || !rules_.forces_holds()) return;
  for (const auto& sheet : live_) {
    if (Rules::can_take(sheet->state, id) && !outlook(*sheet).may_fail(rules_[id].condition)) sheet->plane.erase(*core);
  }
}

}  // namespace skulk::solver::proof

#include "certify/terms.hpp"

namespace skulk::solver::certify {

bool hears_fixed_actions(const World& world, CrewId crew) {
  return std::ranges::any_of(world.rules().actions(), [&](const Action& action) {
    return !action.is_aimed && hears(world.guards().crews()[index(crew)], action);
  });
}

Terms::Terms(const World& world, const Game& game, const Board& board)
    : world_(world), rules_(world.rules()), crews_(game.followed) {
  crews_.insert(crews_.end(), game.undisturbed.begin(), game.undisturbed.end());
  for (const Action& action : rules_.actions()) {
    const auto can_hear = [&](CrewId crew) { return hears(world.guards().crews()[index(crew)], action); };
    Spot& spot = spots_.emplace_back(Spot{board.touching(action.area), std::ranges::any_of(crews_, can_hear),
                                          std::ranges::any_of(game.followed, can_hear)});
    if (action.is_aimed) {
      spot.is_lure = spot.is_heard;
      spot.is_heard = spot.is_forked = false;
    }
    // A player who may choose when an alarm fires can choose the true ticks.
    spot.is_forced = spot.is_forked && game.forces && action.is_forced();
    spot.fact = action.facts() & rules_.named_facts() & ~game.presumed;
    spot.is_tracked = (spot.fact & game.tracked) != 0;
    const bool is_sprung = action.trigger == Trigger::kHold && action.hold == 0 && rules_.forces_holds();
    if (spot.is_forced || (is_sprung && spot.has_effects())) spot.core = board.wholly_in(action.area);
  }
}

Record Terms::start() const {
  const RuleState state = rules_.start();
  Record record{state.facts, state.uses_left, std::vector<Tick>(spots_.size())};
  // Each lure or takedown that is played loses a crew, so a count that is large enough for all need not be kept.
  const auto counted = [&](int uses) { return uses < std::ssize(crews_) ? uses : kEndlessUses; };
  if (rules_.has_moves()) record.lost.resize(crews_.size());
  if (rules_.takedown() != nullptr) record.takedowns_left = counted(rules_.takedown()->uses);
  record.throws_left = counted(world_.level().most_throws);
  for (std::size_t i = 0; i < spots_.size(); ++i) {
    if (spots_[i].is_lure) record.uses_left[i] = counted(record.uses_left[i]);
    if (!spots_[i].is_forced) continue;
    record.stay[i] = Rules::is_inside(state, rules_.ids()[i]) ? 1 : 0;
    // An alarm fires at most once a tick, so these uses never run out.
    if (record.uses_left[i] > world_.level().last_tick()) record.uses_left[i] = kEndlessUses;
  }
  return record;
}

bool Terms::covers(const Record& one, const Record& other) const {
  if (one.ticks_in_link != other.ticks_in_link || (other.done & ~one.done) != 0) return false;
  if (one.meter > other.meter || one.takedowns_left < other.takedowns_left || one.throws_left < other.throws_left ||
      !has_all(one.lost, other.lost) || !std::ranges::includes(other.bodies, one.bodies))
    return false;
  return std::ranges::all_of(rules_.ids(), [&](ActionId id) {
    const std::size_t i = index(id);
    // More uses of an alarm may be better or worse.
    if (spots_[i].is_forced) return one.uses_left[i] == other.uses_left[i] && one.stay[i] == other.stay[i];
    // One who has begun a stay may not leave.
    const bool has_held = one.stay[i] >= other.stay[i] && (one.stay[i] > 0) == (other.stay[i] > 0);
    if (rules_[id].trigger != Trigger::kHold) return one.uses_left[i] >= other.uses_left[i] && has_held;
    // So may an objective that is still to do, if it has effects.
    if (spots_[i].has_effects() && one.uses_left[i] != other.uses_left[i]) return false;
    return one.uses_left[i] == 0 || has_held;
  });
}

Record Terms::after(Record record, ActionId id) const {
  const std::size_t i = index(id);
  if (record.uses_left[i] != kEndlessUses) --record.uses_left[i];
  if (rules_[id].trigger == Trigger::kHold) record.done |= rules_[id].facts();
  if (spots_[i].is_forced) record.stay[i] = 1;
  if (record.uses_left[i] == 0) record.stay[i] = 0;
  return record;
}

Waves Terms::takers(const Waves& waves, ActionId id) const {
  const std::size_t i = index(id);
  const Tick hold = rules_[id].hold;
  Waves takers;
  for (const auto& [record, wave] : waves) {
    const bool is_ready = hold > 0 ? record.stay[i] > hold : record.stay[i] == 0;
    if (!is_ready || record.uses_left[i] == 0 || record.is_in_link() || !wave.cells.meets(spots_[i].area)) continue;
    const Cells there = wave.cells.within(spots_[i].area);
    Record next = after(record, id);
    takers[next].absorb({there});
    if (hold == 0 || next.stay[i] == 0) continue;
    // They may stay for another use, or leave.
    next.stay[i] = 0;
    takers[next].absorb({there});
  }
  return takers;
}

void Terms::count_hold(Waves& waves, ActionId id, bool counts) const {
  const std::size_t i = index(id);
  Waves staying;
  // One of these waves may stand in for another, so they share an anchor.
  Wave all;
  for (auto& [record, wave] : waves) {
    if (record.uses_left[i] == 0 || record.is_in_link()) continue;
    if (counts && wave.cells.meets(spots_[i].area)) {
      Record longer = record;
      longer.stay[i] = std::min(record.stay[i], rules_[id].hold) + 1;
      Wave there = wave.within(spots_[i].area);
      staying[longer].absorb({there.cells});
      all.absorb(std::move(there));
    }
    if (record.stay[i] > 0) wave = {};
  }
  for (auto one = staying.begin(); one != staying.end(); ++one) {
    Cells cells = one->second.cells;
    for (auto better = staying.begin(); better != one && !cells.empty(); ++better) {
      if (covers(better->first, one->first)) cells = cells.without(better->second.cells);
    }
    if (!cells.empty()) waves[one->first].absorb(all.part(std::move(cells)));
  }
}

void Terms::cross_rim(Waves& waves, ActionId id, bool may_be_unarmed) const {
  const std::size_t i = index(id);
  Waves crossing;
  for (auto& [record, wave] : waves) {
    if (record.uses_left[i] == 0 || record.is_in_link()) continue;
    Record across = record;
    across.stay[i] = 1 - record.stay[i];
    if (record.stay[i] > 0) {
      crossing[across] = wave;
      wave.cells = wave.cells.within(spots_[i].area);
    } else if (may_be_unarmed) {
      crossing[across] = wave.within(spots_[i].area);
    }
  }
  for (auto& [record, wave] : crossing) {
    if (!wave.cells.empty()) waves[record].absorb(std::move(wave));
  }
}

void Terms::spring(Waves& waves, ActionId id) const {
  const std::size_t i = index(id);
  if (spots_[i].core.empty()) return;
  for (auto& [record, wave] : waves) {
    if (record.stay[i] == 0 && record.uses_left[i] > 0 && !record.is_in_link())
      wave.cells = wave.cells.without(spots_[i].core);
  }
}

}  // namespace skulk::solver::certify

// How an outer wave allows for every aim, every takedown and every theft: a guard whom the player could disturb in one
// of those ways is blind from then on, and could be anywhere.

#include <bit>

#include "proof/outer_wave.hpp"

namespace skulk::solver::proof {
namespace {

bool is_near(const TileSet& occupied, const Grid& grid, const Disc& disc) {
  const Disc in_cells{grid.to_cells(disc.centre), disc.radius / grid.cell() + 1};
  return occupied.any_in(grid, grid.tiles_under(in_cells.bounds()));
}

}  // namespace

void OuterWave::make_moves() {
  TileSet occupied(raster_.grid);
  for (const auto& sheet : live_) occupied.add(sheet->plane.occupied());
  std::vector<Opening> openings;
  for (const GameRules::Lure& lure : game_.lures) add_lures(lure, occupied, openings);
  add_takedowns(occupied, openings);
  // Each move blinds somebody more, so in this order a player can make any number of them in one tick.
  const int most = openings.empty() ? -1 : std::min(static_cast<int>(game_.watchers.size()), 64);
  for (int blinded = 0; blinded <= most; ++blinded) {
    for (std::size_t number = 0; number < live_.size() && goes_on(); ++number) {
      const Live& sheet = *live_[number];
      if (std::popcount(sheet.state.blinded) != blinded) continue;
      for (const Opening& opening : openings) take_opening(sheet, opening);
    }
  }
  const std::optional<GuardId> quarry = game_.world.level().quarry;
  if (!quarry || rules_.takedown() == nullptr || !game_.world.level().guards[index(*quarry)].can_be_taken_down() ||
      (spectator_ && tick_ < aim_.deadline))
    return;
  if (std::ranges::any_of(live_, [&](const auto& sheet) { return !sheet->empty() && is_lost(*sheet, *quarry); }))
    outcome_.arrival = tick_;
}

void OuterWave::take_opening(const Live& sheet, const Opening& opening) {
  if (!gather_takers(sheet, opening)) return;
  note(opening);
  for (const std::size_t watcher : opening.watchers) {
    if (!game_.game.rigour.counts || Watchers::bit_of(watcher) == 0) watchers_.blind(watcher);
  }
  if (const RuleState after = state_after(sheet.state, opening); after.blinded != sheet.state.blinded) pour_into(after);
  crossing_.clear();
}

/// Of the guards that one noise draws off, one comes first in the list. The player is within a throw and an earshot
/// of that one, and the others are within two earshots of it.
void OuterWave::add_lures(const GameRules::Lure& lure, const TileSet& occupied, std::vector<Opening>& openings) {
  const Action& action = rules_[lure.action];
  // What fires at the deadline shows only after it.
  if (tick_ + action.delay >= aim_.deadline) return;
  if (!lure.from_anywhere.empty()) openings.push_back({lure.action, {}, lure.from_anywhere});
  std::vector<std::pair<std::size_t, Disc>> earshots;
  for (const auto& [watcher, earshot] : lure.hearers) {
    if (watchers_.is_blind(watcher)) continue;
    const Vec2 at = watchers_.pose(watcher, 0, game_.watchers[watcher].is_followed ? 0 : action.delay).at;
    if (!raster_.world.visibility().is_nowhere(at)) earshots.emplace_back(watcher, Disc{at, earshot});
  }
  for (auto first = earshots.begin(); first != earshots.end(); ++first) {
    const auto& [mark, earshot] = *first;
    const Disc range{earshot.centre, earshot.radius + action.throw_range.value_or(0) + tolerance::kProofMargin};
    work_ += cost::kPlaneCall;
    if (!is_near(occupied, raster_.grid, range)) continue;
    Opening& opening = openings.emplace_back(
        Opening{lure.action, mark, lure.from_anywhere, raster_.rasteriser.stamp_disc(range), earshot.centre});
    work_ += cost::kCone + std::ssize(opening.where->words) / 4;
    for (auto other = first; other != earshots.end(); ++other) {
      if (earshot.contains(other->second.centre, other->second.radius + tolerance::kProofMargin))
        opening.watchers.push_back(other->first);
    }
  }
}

void OuterWave::add_takedowns(const TileSet& occupied, std::vector<Opening>& openings) {
  for (std::size_t watcher = 0; watcher < game_.watchers.size(); ++watcher) {
    if (watchers_.is_blind(watcher)) continue;
    for (const std::size_t member : game_.watchers[watcher].victims) {
      const Disc reach{watchers_.pose(watcher, member).at, rules_.takedown()->reach};
      work_ += cost::kPlaneCall;
      // Nobody reaches one that is nowhere, or on a fence.
      if (!is_near(occupied, raster_.grid, reach) || !raster_.world.mobility().floor().covers(reach.centre)) continue;
      openings.push_back({{}, watcher, {watcher}, raster_.rasteriser.stamp_arms_length(reach), reach.centre});
      work_ += 2 * cost::kCone;
    }
  }
}

bool OuterWave::gather_takers(const Live& sheet, const Opening& opening) {
  const RuleState& state = sheet.state;
  const auto is_blind = [&](std::size_t watcher) { return watchers_.is_blind(watcher, state.blinded); };
  work_ += cost::kActionInReach;
  if (opening.mark ? is_blind(*opening.mark) : std::ranges::all_of(opening.watchers, is_blind)) return false;
  if (!opening.lure && state.takedowns >= rules_.takedown()->uses) return false;
  if (opening.lure && (!is_ready(sheet, *opening.lure) ||
                       (rules_[*opening.lure].throw_range && state.throws >= game_.world.level().most_throws)))
    return false;
  if (opening.where && !sheet.plane.meets(*opening.where)) return false;
  crossing_.plane.add(sheet.plane, opening.where ? *opening.where : raster_.areas[index(opening.lure.value())]);
  if (opening.lure && !rules_[*opening.lure].area.is_everywhere())
    crossing_.plane.keep_only(raster_.areas[index(*opening.lure)]);
  if (crossing_.plane.empty()) return false;
  crossing_.inherit_holds(sheet);
  return true;
}

RuleState OuterWave::state_after(RuleState state, const Opening& opening) const {
  if (!game_.game.rigour.counts) return state;
  const Level& level = game_.world.level();
  for (const std::size_t watcher : opening.watchers) state.blinded |= Watchers::bit_of(watcher);
  // Sheets that differ only in a count are not equal, so none is kept that could not run out.
  const auto can_run_out = [&](int uses) { return uses < std::ssize(game_.watchers) ? 1 : 0; };
  if (opening.lure) {
    if (can_run_out(game_.start.uses_left[index(*opening.lure)]) != 0) Rules::spend_use(state, *opening.lure);
    state.throws += rules_[*opening.lure].throw_range ? can_run_out(level.most_throws) : 0;
    return state;
  }
  state.takedowns += can_run_out(rules_.takedown()->uses);
  if (!game_.game.rigour.bodies || !rules_.takedown()->leaves_bodies) return state;
  const auto by_place = [](Vec2 a, Vec2 b) { return std::pair(a.x, a.y) < std::pair(b.x, b.y); };
  state.bodies.insert(std::ranges::upper_bound(state.bodies, opening.guard, by_place), opening.guard);
  return state;
}

void OuterWave::note(const Opening& opening) {
  if (!opening.lure) return;
  const CrewId crew = game_.watchers[opening.mark.value_or(opening.watchers.front())].crew;
  const GuardId guard = game_.world.guards().crews()[index(crew)].guards.front();
  if (std::ranges::find(outcome_.lures, guard, &LureNote::guard) == outcome_.lures.end())
    outcome_.lures.push_back(
        {guard, *opening.lure, opening.mark ? opening.guard : game_.world.level().guards[index(guard)].at});
}

bool OuterWave::is_lost(const Live& sheet, GuardId guard) const {
  const std::optional<std::size_t> watcher = game_.watcher_of(guard);
  return !watcher || watchers_.is_blind(*watcher, sheet.state.blinded);
}

const Stamp& OuterWave::area_of(const Live& sheet, ActionId id) {
  const std::optional<Action::Pocket>& pocket = rules_[id].pocket;
  if (!pocket || is_lost(sheet, pocket->guard)) return raster_.areas[index(id)];
  const std::size_t watcher = game_.watcher_of(pocket->guard).value();
  const std::size_t member = game_.world.guards().crews()[index(game_.watchers[watcher].crew)].member(pocket->guard);
  work_ += cost::kCone;
  return pocket_ = raster_.rasteriser.stamp_disc({watchers_.pose(watcher, member).at, pocket->radius});
}

}  // namespace skulk::solver::proof

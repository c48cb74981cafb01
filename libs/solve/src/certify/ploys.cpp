#include "certify/ploys.hpp"

#include "certify/overlaps.hpp"
#include "skulk/world/visibility.hpp"

namespace skulk::solver::certify {
namespace {

/// The most that a scripted guard's place can change in some ticks.
double longest_walk(const Level& level, const Guard& guard, Tick ticks) {
  if (ticks == 0) return 0;
  if (std::ranges::any_of(level.links, &Link::takes_guards)) return kInfinity;
  double fastest = guard.speed;
  for (const StepId id : level.steps_of(guard)) fastest = std::max(fastest, level.steps[index(id)].speed.value_or(0));
  return fastest * level.time_of(ticks).count();
}

/// Where players are, by the crews that they have lost.
using Losses = std::map<std::vector<bool>, Cells>;

/// Those who are in an area lose one more crew.
void lose_within(Losses& losses, std::size_t watch, const Cells& area) {
  for (auto& [lost, cells] : std::exchange(losses, {})) {
    if (Cells outside = cells.without(area); !outside.empty()) losses[lost] = std::move(outside);
    if (!cells.meets(area)) continue;
    std::vector<bool> more = lost;
    more[watch] = true;
    losses[std::move(more)] = cells.within(area);
  }
}

/// To lose more crews by the same use is never worse.
void drop_lesser(Losses& losses) {
  for (auto lesser = losses.begin(); lesser != losses.end(); ++lesser) {
    for (auto greater = std::next(lesser); greater != losses.end(); ++greater) {
      if (has_all(greater->first, lesser->first)) lesser->second = lesser->second.without(greater->second);
    }
  }
}

/// From where a crew can be lured.
struct Stand {
  std::size_t watch = 0;
  Cells cells;
};

/// What players who have lost some crews may have lost after one noise, which is heard by one of some groups of stands.
Losses losses_by_any_aim(const std::vector<bool>& lost, const Cells& players, const std::vector<Stand>& stands,
                         const std::vector<std::vector<std::size_t>>& groups) {
  Losses all;
  for (const std::vector<std::size_t>& group : groups) {
    Losses losses{{lost, players}};
    for (const std::size_t i : group) {
      if (!lost[stands[i].watch]) lose_within(losses, stands[i].watch, stands[i].cells);
    }
    for (const auto& [more, cells] : losses) all[more] = all[more].with(cells);
  }
  drop_lesser(all);
  return all;
}

void blind_for_all(Future& future, const Waves& waves) {
  for (const auto& [record, wave] : waves) {
    for (std::size_t i = 0; i < record.lost.size(); ++i) {
      if (record.lost[i]) future.watches[i] = {};
    }
  }
}

}  // namespace

Ploys::Ploys(const World& world, const Game& game, Board& board, const Terms& terms)
    : world_(world), rules_(world.rules()), game_(game), board_(board), terms_(terms) {}

std::set<ActionId> Ploys::offer(Branch& branch, const Outlook& facts, Tick tick) {
  std::set<ActionId> lures;
  // Each round loses a crew more, so they end.
  for (Waves last; true;) {
    const Waves& players = last.empty() ? branch.waves : last;
    Waves done;
    for (const ActionId id : rules_.ids()) {
      if (!terms_[id].is_lure || !facts.may_hold(rules_[id].condition)) continue;
      // What fires at the last tick shows only after it.
      if (tick + rules_[id].delay >= world_.level().last_tick()) continue;
      Waves lurers;
      lure(players, branch.future, id, lurers);
      if (!lurers.empty()) lures.insert(id);
      for (auto& [record, wave] : lurers) done[record].absorb(std::move(wave));
    }
    if (rules_.takedown() != nullptr) take_down(players, branch.future, done);
    if (done.empty()) return lures;
    if (!game_.rigour.counts) {
      blind_for_all(branch.future, done);
      return lures;
    }
    for (const auto& [record, wave] : done) branch.waves[record].absorb(wave);
    last = std::move(done);
  }
}

Ploys::Audience Ploys::audience_of(const Future& future, ActionId id) const {
  const Level& level = world_.level();
  const Action& action = rules_[id];
  Audience audience;
  std::vector<Glide> glides;
  for (std::size_t i = 0; i < future.watches.size(); ++i) {
    const CrewId crew_id = terms_.crews()[i];
    const Crew& crew = world_.guards().crews()[index(crew_id)];
    std::optional<CrewState> state = future.watches[i].state;
    if (!state || !hears(crew, action)) continue;
    const GuardId guard = crew.guards.front();
    // What counts is where the guard is at the firing. One that is not followed is blind if anything turns it aside.
    const bool may_turn_aside = i < game_.followed.size() && hears_fixed_actions(world_, crew_id);
    const double walk = may_turn_aside ? longest_walk(level, level.guards[index(guard)], action.delay) : 0;
    const double earshot = level.noise_of(action.stimulus().value())->earshot.radius + walk;
    // Guards that run trees hear by rules of their own.
    if (!level.guards[index(guard)].tree.empty() || has_own_reaction(level, guard, action) || earshot == kInfinity) {
      audience.from_anywhere.push_back(i);
      continue;
    }
    if (!may_turn_aside && action.delay > 0)
      board_.guards().glide(crew_id, *state, action.delay * board_.steps_in_tick(), glides);
    if (const Vec2 at = place_of(guard, *state); !world_.visibility().is_nowhere(at))
      audience.hearers.push_back({i, {at, earshot}});
  }
  return audience;
}

/// The noise is in the earshot of every guard that it draws off, and the player is within a throw of it.
void Ploys::lure(const Waves& waves, const Future& future, ActionId id, Waves& done) {
  const std::optional<double> throw_range = rules_[id].throw_range;
  Waves takers = terms_.takers(waves, id);
  std::erase_if(takers, [&](const auto& entry) { return throw_range && entry.first.throws_left == 0; });
  if (takers.empty()) return;
  const Audience audience = audience_of(future, id);
  std::vector<Disc> earshots;
  std::vector<Stand> stands;
  for (const auto& [watch, earshot] : audience.hearers) {
    const Disc stand{earshot.centre, earshot.radius + throw_range.value_or(0)};
    if (std::ranges::none_of(takers, [&](const auto& entry) { return board_.is_near(entry.second.cells, stand); }))
      continue;
    earshots.push_back(earshot);
    stands.push_back({watch, board_.touching_briefly(stand)});
  }
  // If nothing is spent, guards may as well be drawn off one by one.
  std::vector<std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < earshots.size() && !game_.rigour.counts; ++i) groups.push_back({i});
  if (groups.empty()) groups = overlaps_of(earshots);
  for (const auto& [record, wave] : takers) {
    std::vector<bool> lost = record.lost;
    for (const std::size_t watch : audience.from_anywhere) lost[watch] = true;
    for (auto& [more, cells] : losses_by_any_aim(lost, wave.cells, stands, groups)) {
      if (cells.empty() || more == record.lost) continue;
      Record next = record;
      next.lost = more;
      if (throw_range && next.throws_left != kEndlessUses) --next.throws_left;
      done[std::move(next)].absorb({std::move(cells)});
    }
  }
}

void Ploys::take_down(const Waves& waves, const Future& future, Waves& done) {
  const Player::Takedown& takedown = *rules_.takedown();
  for (std::size_t i = 0; i < future.watches.size(); ++i) {
    const std::optional<CrewState>& state = future.watches[i].state;
    for (const GuardId guard : world_.guards().crews()[index(terms_.crews()[i])].guards) {
      if (!state || !world_.level().guards[index(guard)].can_be_taken_down()) continue;
      const Disc reach{place_of(guard, *state), takedown.reach};
      for (const auto& [record, wave] : waves) {
        if (record.is_in_link() || record.has_lost(i) || record.takedowns_left == 0) continue;
        Cells near = board_.in_arms_reach(wave.cells, reach);
        if (near.empty()) continue;
        Record next = record;
        next.lost[i] = true;
        if (next.takedowns_left != kEndlessUses) --next.takedowns_left;
        if (takedown.leaves_bodies && game_.rigour.bodies) next.bodies.emplace(reach.centre.x, reach.centre.y);
        done[std::move(next)].absorb({std::move(near)});
      }
    }
  }
}

void Ploys::keep_beside(Waves& takers, const Future& future, const Action::Pocket& pocket) {
  const std::optional<std::size_t> watch = watch_of(pocket.guard);
  if (!watch || takers.empty()) return;
  const std::optional<CrewState>& state = future.watches[*watch].state;
  if (!state) return;
  marks_.insert(pocket.guard);
  const Cells& beside = board_.touching_briefly({place_of(pocket.guard, *state), pocket.radius});
  for (auto& [record, wave] : takers) {
    if (!record.has_lost(*watch)) wave.cells = wave.cells.within(beside);
  }
  drop_empty(takers);
}

bool Ploys::may_fell_quarry(const Branch& branch) {
  const std::optional<GuardId> quarry = world_.level().quarry;
  if (!quarry || rules_.takedown() == nullptr || !world_.level().guards[index(*quarry)].can_be_taken_down())
    return false;
  marks_.insert(*quarry);
  const std::optional<std::size_t> watch = watch_of(*quarry);
  return std::ranges::any_of(branch.waves, [&](const auto& entry) {
    return !entry.second.cells.empty() &&
           (!watch || !branch.future.watches[*watch].state || entry.first.has_lost(*watch));
  });
}

std::optional<std::size_t> Ploys::watch_of(GuardId guard) const {
  const auto found = std::ranges::find(terms_.crews(), world_.guards().crew_of(guard));
  if (found == terms_.crews().end()) return std::nullopt;
  return static_cast<std::size_t>(found - terms_.crews().begin());
}

Vec2 Ploys::place_of(GuardId guard, const CrewState& state) const {
  const GuardModel& guards = board_.guards();
  const CrewId id = guards.crew_of(guard);
  const Crew& crew = guards.crews()[index(id)];
  std::vector<Pose> poses(crew.guards.size());
  guards.look(id, state, poses);
  return poses[crew.member(guard)].at;
}

}  // namespace skulk::solver::certify

// The claim: take a winning route with no use that it could do without. At each tick, some wave holds the player's cell
// and has its record or a better one, in a branch whose crews are blind or as the route left them. Or else one did
// at an earlier tick. So if no wave meets the goal, there is no such route.

#include "certify/replay.hpp"

#include <set>

#include "certify/branch.hpp"

namespace skulk::solver::certify {
namespace {

/// Ends a replay from wherever it has got to.
struct Ended {
  Finding finding;
};

class Replay {
 public:
  Replay(const World& world, const Game& game, Board& board, const std::function<bool()>& keep_going)
      : world_(world),
        guards_(world.guards()),
        rules_(world.rules()),
        game_(game),
        board_(board),
        keep_going_(keep_going),
        goal_(board.goal()),
        crews_(game.followed) {
    crews_.insert(crews_.end(), game.undisturbed.begin(), game.undisturbed.end());
    for (const CrewId crew : crews_)
      keeps_post_.push_back(game.forgets && is_at_rest(crew, later(crew, guards_.start(crew), kTicksToTakePost)));
    for (const Action& action : rules_.actions()) {
      const auto can_hear = [&](CrewId crew) { return hears(guards_.crews()[index(crew)], action); };
      Spot& spot = spots_.emplace_back(Spot{board.touching(action.area.disc()), std::ranges::any_of(crews_, can_hear),
                                            std::ranges::any_of(game.followed, can_hear)});
      // A player who may choose when an alarm fires can choose the true ticks.
      spot.is_forced = spot.is_forked && game.forces && action.is_forced();
      if (spot.is_forced) spot.core = board.wholly_in(action.area.disc());
    }
    while (epoch_ < kPeriodsInEpoch * board.period()) epoch_ += board.ticks_between_pulls();
  }

  Replayed run() {
    try {
      add_to_next(start());
      for (; tick_ <= world_.level().last_tick() && !next_.empty(); ++tick_) {
        next_bytes_ = 0;
        for (std::map<Future, Waves> now = std::exchange(next_, {}); !now.empty();) {
          auto node = now.extract(now.begin());
          play({std::move(node.key()), std::move(node.mapped())});
        }
      }
    } catch (const Ended& ended) {
      return {ended.finding, tick_};
    }
    ProofSummary summary{{needed_.begin(), needed_.end()}, board_.cell()};
    for (const auto& [id, window] : windows_) summary.uses.push_back(window);
    return {Finding::kNobodyWins, tick_, std::move(summary)};
  }

 private:
  /// An action, as this game has it.
  struct Spot {
    Cells area;
    bool is_heard = false;
    bool is_forked = false;  // A followed crew can hear it.
    bool is_forced = false;
    Cells core{};  // Wholly in its area.
  };
  /// Futures are alike only at the same point of a tick and of a period. This one is before the guards look, and the
  /// others are numbered by the tick in the period, after all uses.
  static constexpr Tick kBeforeLooking = -1;

  [[nodiscard]] Branch start() const {
    Branch root;
    for (const CrewId crew : crews_) root.future.watches.push_back({guards_.start(crew)});
    const RuleState state = rules_.start();
    Record record{state.facts, state.uses_left, std::vector<Tick>(spots_.size())};
    for (std::size_t i = 0; i < spots_.size(); ++i) {
      if (!spots_[i].is_forced) continue;
      record.stay[i] = Rules::is_inside(state, rules_.ids()[i]) ? 1 : 0;
      // An alarm fires at most once a tick, so these uses never run out.
      if (record.uses_left[i] > world_.level().last_tick()) record.uses_left[i] = kEndlessUses;
    }
    root.waves[record] = {Cells(std::vector<Run>{{0, 1}})};
    return root;
  }

  /// One tick of one branch, and of those that it forks.
  void play(Branch branch) {
    if (tick_ > 0 && tick_ % epoch_ == 0) drop_visited(branch, kBeforeLooking);
    if (tick_ % board_.period() == 0) look(branch);
    for (const ActionId id : rules_.required()) count_hold(branch.waves, id);
    for (const auto& [record, wave] : branch.waves) {
      if (rules_.is_goal_open(record.facts) && wave.cells.meets(goal_)) throw Ended{Finding::kSomebodyMayWin};
    }
    std::vector<Branch> family;
    family.push_back(std::move(branch));
    for (const ActionId id : rules_.ids()) {
      if (!spots_[index(id)].is_heard) continue;
      for (std::size_t i = 0, count = family.size(); i < count; ++i) {
        if (Branch child = offer(family[i], id); !child.waves.empty()) family.push_back(std::move(child));
        check(family.size() * family[i].future.bytes(), 1);
      }
    }
    for (std::size_t i = 0; i < family.size(); ++i) {
      Branch member = std::move(family[i]);
      fire(member, family);
      if (i > 0) drop_visited(member, tick_ % board_.period());
      if (game_.forgets && tick_ % epoch_ == 0) forget(member.future);
      move_on(std::move(member));
    }
  }

  void look(Branch& branch) {
    for (std::size_t i = 0; i < crews_.size(); ++i) {
      if (!branch.future.watches[i].state) continue;
      const std::vector<GuardId>& members = guards_.crews()[index(crews_[i])].guards;
      poses_.resize(members.size());
      guards_.look(crews_[i], *branch.future.watches[i].state, poses_);
      for (std::size_t member = 0; member < members.size(); ++member) {
        for (auto& [record, wave] : branch.waves) {
          if (board_.erase_noticed(wave, members[member], poses_[member])) needed_.insert(members[member]);
        }
      }
    }
  }

  /// A player in the disc may begin the stay that finishes the hold. One who has begun it must still be there.
  void count_hold(Waves& waves, ActionId id) {
    const std::size_t i = index(id);
    const auto finished = [&](Record record) {
      record.facts |= rules_[id].facts();
      record.stay[i] = 0;
      return record;
    };
    Waves staying;
    for (auto& [record, wave] : waves) {
      if (is_done(record, id)) continue;
      if (wave.cells.meets(spots_[i].area)) {
        Record longer = record;
        if (++longer.stay[i] > rules_[id].hold) longer = finished(longer);
        staying[longer].absorb({wave.cells.within(spots_[i].area)});
      }
      if (record.stay[i] > 0) wave = {};
    }
    bool has_finished = false;
    for (auto one = staying.begin(); one != staying.end(); ++one) {
      Cells cells = one->second.cells;
      for (auto better = staying.begin(); better != one; ++better) {
        if (covers(better->first, one->first)) cells = cells.without(better->second.cells);
      }
      has_finished = has_finished || is_done(one->first, id);
      if (!cells.empty()) waves[one->first].absorb({std::move(cells)});
      check(waves.size() * kNodeBytes, staying.size());
    }
    if (!has_finished || game_.tracks_holds) return;
    // To have an objective done never hurts a player.
    for (auto& [record, wave] : std::exchange(waves, {})) waves[finished(record)].absorb(std::move(wave));
  }

  /// Returns the branch of the players who take an action now.
  Branch offer(Branch& branch, ActionId id) {
    const std::size_t i = index(id);
    const Spot& spot = spots_[i];
    // Starting in an alarm is not entering it, and what fires at the last tick would show only after it.
    if (spot.is_forced ? tick_ == 0 : tick_ + rules_[id].delay >= world_.level().last_tick()) return {};
    Branch child;
    for (const auto& [record, wave] : branch.waves) {
      if (record.uses_left[i] == 0 || record.stay[i] > 0 || !wave.cells.meets(spot.area)) continue;
      Record after = spent(record, id);
      after.stay[i] = spot.is_forced && after.uses_left[i] > 0 ? 1 : 0;
      child.waves[after].absorb({wave.cells.within(spot.area)});
    }
    if (spot.is_forced) cross_rim(branch.waves, id);
    if (child.waves.empty()) return {};
    windows_.try_emplace(id, UseWindow{rules_[id].stimulus().value(), tick_}).first->second.last = tick_;
    // A crew that is not followed keeps to its one future until a use would change that. Then it is blind for all.
    for (std::size_t crew = game_.followed.size(); crew < crews_.size(); ++crew) {
      std::optional<CrewState>& state = branch.future.watches[crew].state;
      if (!state || !hears(guards_.crews()[index(crews_[crew])], rules_[id])) continue;
      if (CrewState then = later(crews_[crew], *state, rules_[id].delay); hear(crews_[crew], then, id)) state.reset();
    }
    if (!spot.is_forked || (!spot.is_forced && is_surely_idle(branch.future, id))) return {};
    child.future = branch.future;
    queue(child.future, {rules_[id].delay, id});
    return child;
  }

  /// Whether `fire` would drop a use that is made now, whatever else the player does.
  bool is_surely_idle(Future future, ActionId id) {
    const Occurrence firing{rules_[id].delay, id};
    for (const ActionId other : rules_.ids()) {
      // What is taken later could fire sooner.
      const Tick walk = world_.mobility().fewest_ticks_between(rules_[id].area.disc(), rules_[other].area.disc());
      const Tick delay = rules_[other].delay;
      if (spots_[index(other)].is_forked && delay < firing.tick && walk + delay <= firing.tick) return false;
    }
    future.watches.resize(game_.followed.size());
    Tick now = 0;
    for (const Occurrence earlier : future.pending) {
      if (earlier > firing) break;
      pass(future, earlier.tick - std::exchange(now, earlier.tick));
      hear(future, earlier.action);
      // If it matters whether that one was used twice, there is more than one future.
      if (hear(future, earlier.action)) return false;
    }
    pass(future, firing.tick - now);
    return !hear(future, id);
  }

  /// Players who do not enter an alarm now are outside it, or were inside already.
  void cross_rim(Waves& waves, ActionId id) const {
    const std::size_t i = index(id);
    Waves leaving;
    for (auto& [record, wave] : waves) {
      if (record.stay[i] == 0) continue;
      Record outside = record;
      outside.stay[i] = 0;
      leaving[outside] = wave;
      wave.cells = wave.cells.within(spots_[i].area);
    }
    for (auto& [record, wave] : leaving) waves[record].absorb(std::move(wave));
    if (tick_ % board_.period() != 0) return;
    for (auto& [record, wave] : waves) {
      if (record.stay[i] == 0 && record.uses_left[i] > 0) wave.cells = wave.cells.without(spots_[i].core);
    }
  }

  void fire(Branch& branch, std::vector<Branch>& family) {
    std::vector<Occurrence>& pending = branch.future.pending;
    while (!pending.empty() && pending.front().tick == 0) {
      const ActionId id = pending.front().action;
      pending.erase(pending.begin());
      const bool has_changed = hear(branch.future, id);
      if (spots_[index(id)].is_forced) continue;
      // The same players without this use are in another branch, and no worse off.
      if (!has_changed) return branch.waves.clear();
      // They may have used it again in the same tick. To pay for that only now leaves them no fewer uses.
      if (Future twice = branch.future; !hear(twice, id)) continue;
      Branch again{branch.future};
      queue(again.future, {0, id});
      for (const auto& [record, wave] : branch.waves) {
        if (record.uses_left[index(id)] > 0) again.waves[spent(record, id)].absorb({wave.cells});
      }
      drop_visited(again, tick_ % board_.period());
      if (!again.waves.empty()) family.push_back(std::move(again));
      check(family.size() * branch.future.bytes(), 1);
    }
  }

  /// Blinding a crew never hurts a player, so it does not matter to the claim when this is done.
  void forget(Future& future) {
    if (!future.pending.empty()) return;
    for (std::size_t i = 0; i < game_.followed.size(); ++i) {
      if (keeps_post_[i] && !is_at_rest(crews_[i], future.watches[i].state.value())) return;
    }
    for (Watch& watch : future.watches) {
      if (watch.may_be_forgotten) watch = {};
    }
  }

  void move_on(Branch branch) {
    std::erase_if(branch.waves, [](const auto& entry) { return entry.second.cells.empty(); });
    if (branch.waves.empty()) return;
    for (auto& [record, wave] : branch.waves) board_.move(wave, tick_);
    pass(branch.future, 1);
    for (Occurrence& firing : branch.future.pending) --firing.tick;
    add_to_next(std::move(branch));
  }

  void add_to_next(Branch branch) {
    std::size_t bytes = branch.future.bytes();
    Waves& waves = next_[std::move(branch.future)];
    for (auto& [record, wave] : branch.waves) bytes += kNodeBytes + wave.bytes();
    waves.merge(branch.waves);
    for (auto& [record, wave] : branch.waves) waves[record].absorb(std::move(wave));
    next_bytes_ += bytes;
    check(0, bytes / sizeof(Run));
  }

  /// Equal futures go on alike, so whoever was in a cell no later, with as good a record, can do all that these can.
  void drop_visited(Branch& branch, Tick moment) {
    if (branch.waves.empty()) return;
    if (visit_bytes_ > kVisitBytes) {
      visits_.clear();
      visit_bytes_ = 0;
    }
    const auto [found, is_new] = visits_[moment].try_emplace(branch.future);
    if (is_new) visit_bytes_ += branch.future.bytes();
    for (auto& [record, wave] : branch.waves) {
      // A visit must stand for every place in its cells, so the anchor goes.
      wave = {std::move(wave.cells)};
      for (const auto& [earlier, cells] : found->second) {
        if (covers(earlier, record)) wave.cells = wave.cells.without(cells);
      }
      if (wave.cells.empty()) continue;
      Cells& visited = found->second[record];
      visit_bytes_ -= visited.empty() ? 0 : kNodeBytes + visited.bytes();
      visited = visited.with(wave.cells);
      visit_bytes_ += kNodeBytes + visited.bytes();
    }
    std::erase_if(branch.waves, [](const auto& entry) { return entry.second.cells.empty(); });
  }

  /// Whether a player with one record can do whatever a player with the other can.
  [[nodiscard]] bool covers(const Record& one, const Record& other) const {
    return (other.facts & ~one.facts) == 0 && std::ranges::all_of(rules_.ids(), [&](ActionId id) {
             const std::size_t i = index(id);
             // More uses of an alarm may be better or worse.
             if (spots_[i].is_forced) return one.uses_left[i] == other.uses_left[i] && one.stay[i] == other.stay[i];
             if (rules_[id].trigger != Trigger::kHold) return one.uses_left[i] >= other.uses_left[i];
             // One who has begun a stay may not leave.
             return is_done(one, id) || (one.stay[i] >= other.stay[i] && (one.stay[i] > 0) == (other.stay[i] > 0));
           });
  }

  [[nodiscard]] bool is_done(const Record& record, ActionId id) const {
    return (rules_[id].facts() & ~record.facts) == 0;
  }

  static Record spent(Record record, ActionId id) {
    if (int& left = record.uses_left[index(id)]; left != kEndlessUses) --left;
    return record;
  }

  static void queue(Future& future, Occurrence firing) {
    future.pending.insert(std::ranges::upper_bound(future.pending, firing), firing);
  }

  CrewState later(CrewId crew, CrewState state, Tick ticks) {
    glides_.clear();
    if (ticks > 0) guards_.glide(crew, state, ticks, glides_);
    return state;
  }

  /// Moves the crews on, and fires nothing.
  void pass(Future& future, Tick ticks) {
    for (std::size_t i = 0; i < future.watches.size(); ++i) {
      std::optional<CrewState>& state = future.watches[i].state;
      if (state) state = later(crews_[i], std::move(*state), ticks);
    }
  }

  bool is_at_rest(CrewId crew, const CrewState& state) { return later(crew, state, 1) == state; }

  /// These two return whether that changed anything.
  bool hear(CrewId crew, CrewState& state, ActionId id) const {
    const CrewState before = state;
    guards_.fire(crew, state, rules_[id].stimulus().value());
    return state != before;
  }
  bool hear(Future& future, ActionId id) const {
    bool has_changed = false;
    for (std::size_t i = 0; i < game_.followed.size(); ++i) {
      Watch& watch = future.watches[i];
      if (!watch.state || !hear(crews_[i], *watch.state, id)) continue;
      has_changed = true;
      watch.may_be_forgotten = game_.forgets && !keeps_post_[i];
    }
    return has_changed;
  }

  /// Notes some work, and ends the replay if it is out of time, or has no room for `bytes` more.
  void check(std::size_t bytes, std::size_t runs) {
    if (next_bytes_ + bytes > kBranchBytes) throw Ended{Finding::kTooLarge};
    runs_ += runs + kRunsPerDrawn * board_.take_drawn();
    if (runs_ < kRunsBetweenAsking) return;
    runs_ = 0;
    if (keep_going_ && !keep_going_()) throw Ended{Finding::kStopped};
  }

  const World& world_;
  const GuardModel& guards_;
  const Rules& rules_;
  const Game& game_;
  Board& board_;
  const std::function<bool()>& keep_going_;
  Cells goal_;
  std::vector<CrewId> crews_;  // The followed ones first.
  std::vector<bool> keeps_post_;
  std::vector<Spot> spots_;  // By action.
  Tick epoch_ = 0;

  Tick tick_ = 0;
  std::map<Future, Waves> next_;
  std::map<Tick, std::map<Future, std::map<Record, Cells>>> visits_;
  std::size_t next_bytes_ = 0;
  std::size_t visit_bytes_ = 0;
  std::size_t runs_ = kRunsBetweenAsking;  // So that it asks before it begins.
  std::set<GuardId> needed_;
  std::map<ActionId, UseWindow> windows_;
  std::vector<Pose> poses_;
  std::vector<Glide> glides_;
};

}  // namespace

Replayed replay(const World& world, const Game& game, Board& board, const std::function<bool()>& keep_going) {
  return Replay(world, game, board, keep_going).run();
}

}  // namespace skulk::solver::certify

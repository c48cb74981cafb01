// The claim: take a route that wins the game, with no use that it could do without. At each tick, some wave holds the
// player's cell and has its record or a better one, in a branch whose crews are blind, lost or as the route left them,
// and whose facts are loose or as the route left them. Or else one did at an earlier tick. So if no wave meets the
// goal, there is no such route.

#include "certify/replay.hpp"

#include "certify/looks.hpp"
#include "certify/ploys.hpp"
#include "certify/terms.hpp"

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
        guards_(board.guards()),
        rules_(world.rules()),
        game_(game),
        board_(board),
        keep_going_(keep_going),
        terms_(world, game, board),
        crews_(terms_.crews()),
        looks_(world, game.rigour, board, crews_),
        ploys_(world, game, board, terms_),
        goal_(world.level().quarry ? Cells() : board.touching(rules_.goal())) {
    for (const CrewId crew : crews_)
      keeps_post_.push_back(game.forgets && is_at_rest(crew, later(crew, guards_.start(crew), kTicksToTakePost)));
    for (const Passage& passage : world.mobility().passages())
      ways_.push_back({passage, board.touching(Area(passage.entry)), board.touching(Area({passage.exit, 0}))});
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
    ProofSummary summary{{}, board_.cell()};
    std::ranges::set_union(looks_.witnesses(), ploys_.marks(), std::back_inserter(summary.guards));
    for (const auto& [id, window] : windows_) summary.uses.push_back(window);
    return {Finding::kNobodyWins, tick_, std::move(summary)};
  }

 private:
  struct Way {
    const Passage& passage;
    Cells entry;
    Cells exit;
  };
  /// Futures are alike only at the same point of a tick and of a period. This one is after the guards look, and the
  /// others are numbered by the tick in the period, after all uses.
  static constexpr Tick kAfterLooking = -1;

  [[nodiscard]] Branch start() const {
    Branch root;
    root.future.loose = game_.presumed;
    for (const CrewId crew : crews_) root.future.watches.push_back({guards_.start(crew)});
    root.waves[terms_.start()] = {Cells(std::vector<Run>{{0, 1}})};
    return root;
  }

  /// What conditions may see at a tick that a future has got to.
  [[nodiscard]] Outlook facts_in(const Future& future, Tick tick) const {
    return Outlook::exactly(rules_.facts_at(future.tracked, tick)).unsure_of(future.loose);
  }

  /// One tick of one branch, and of those that it forks.
  void play(Branch branch) {
    const Outlook facts = facts_in(branch.future, tick_);
    if (is_period_over()) looks_.at_tick(branch, facts, tick_);
    if (tick_ > 0 && tick_ % board_.epoch() == 0) drop_visited(branch, kAfterLooking);
    for (const ActionId id : rules_.holds()) {
      const Action& action = rules_[id];
      if (action.hold == 0 || !(matters(id) || terms_[id].is_lure)) continue;
      // The condition of a use counts only when it is made.
      terms_.count_hold(branch.waves, id, action.trigger == Trigger::kUse || facts.may_hold(action.condition));
      check(branch.waves.size() * kNodeBytes, branch.waves.size());
    }
    std::vector<Branch> family;
    family.push_back(std::move(branch));
    for (const ActionId id : rules_.objectives()) offer(family, id, facts);
    if (facts.may_hold(rules_.goal_condition())) end_if_won(family);
    for (const ActionId id : rules_.ids()) {
      if (rules_[id].trigger != Trigger::kHold) offer(family, id, facts);
    }
    for (Branch& member : family) {
      if (rules_.has_moves()) try_ploys(member, facts);
      take_links(member.waves, facts);
    }
    for (std::size_t i = 0; i < family.size(); ++i) {
      Branch member = std::move(family[i]);
      fire(member, family);
      if (i > 0) drop_visited(member, tick_ % board_.period());
      if (game_.forgets && tick_ % board_.epoch() == 0) forget(member.future);
      move_on(std::move(member));
    }
  }

  /// Only then is each player in one of its wave's cells.
  [[nodiscard]] bool is_period_over() const { return tick_ % board_.period() == 0; }

  [[nodiscard]] bool matters(ActionId id) const {
    return terms_[id].has_effects() || (rules_[id].facts() & rules_.goal_needs()) != 0;
  }

  void try_ploys(Branch& branch, const Outlook& facts) {
    for (const ActionId id : ploys_.offer(branch, facts, tick_)) note_use(id);
    if (ploys_.may_fell_quarry(branch)) throw Ended{Finding::kSomebodyMayWin};
    check(branch.waves.size() * kNodeBytes, branch.waves.size());
  }

  void note_use(ActionId id) {
    windows_.try_emplace(id, UseWindow{rules_[id].stimulus().value(), tick_}).first->second.last = tick_;
  }

  void end_if_won(const std::vector<Branch>& family) const {
    for (const Branch& member : family) {
      for (const auto& [record, wave] : member.waves) {
        if (!record.is_in_link() && rules_.is_goal_open(record.done) && wave.cells.meets(goal_))
          throw Ended{Finding::kSomebodyMayWin};
      }
    }
  }

  /// Adds the branches of the players who take an action now.
  void offer(std::vector<Branch>& family, ActionId id, const Outlook& facts) {
    if (!matters(id)) return;
    const bool is_objective = rules_[id].trigger == Trigger::kHold;
    for (std::size_t i = 0, count = family.size(); i < count; ++i) {
      Branch child{{}, is_objective ? finish(family[i], id, facts) : use(family[i], id, facts)};
      if (child.waves.empty()) continue;
      child.future = family[i].future;
      queue(child.future, {rules_[id].delay, id});
      family.push_back(std::move(child));
      check(family.size() * family[i].future.bytes(), 1);
    }
  }

  /// These two return the players who need a branch of their own.
  Waves finish(Branch& branch, ActionId id, const Outlook& facts) {
    if (!facts.may_hold(rules_[id].condition)) return {};
    Waves takers = terms_.takers(branch.waves, id);
    if (takers.empty()) return {};
    if (is_period_over() && !facts.may_fail(rules_[id].condition)) terms_.spring(branch.waves, id);
    relax(branch.future, id);
    const Spot& spot = terms_[id];
    if (spot.is_forked || spot.is_tracked) return takers;
    if (!game_.tracks_holds && !spot.is_heard) {
      // To have such an objective done never hurts a player.
      for (auto& [record, wave] : std::exchange(branch.waves, {}))
        branch.waves[record.uses_left[index(id)] > 0 ? terms_.after(record, id) : record].absorb(std::move(wave));
    }
    for (auto& [record, wave] : takers) branch.waves[record].absorb(std::move(wave));
    return {};
  }
  Waves use(Branch& branch, ActionId id, const Outlook& facts) {
    const Spot& spot = terms_[id];
    const Action& action = rules_[id];
    // Starting in an alarm is not entering it, and what fires at the last tick would show only after it.
    if (spot.is_forced ? tick_ == 0 : tick_ + action.delay >= world_.level().last_tick()) return {};
    Waves takers = facts.may_hold(action.condition) ? terms_.takers(branch.waves, id) : Waves{};
    if (action.pocket) ploys_.keep_beside(takers, branch.future, *action.pocket);
    if (spot.is_forced) terms_.cross_rim(branch.waves, id, facts.may_fail(action.condition));
    if (is_period_over()) terms_.spring(branch.waves, id);
    if (takers.empty()) return {};
    note_use(id);
    relax(branch.future, id);
    if (spot.is_forced || spot.is_tracked || (spot.is_forked && !is_surely_idle(branch.future, id))) return takers;
    return {};
  }

  /// What the game does not follow of an action is given up for a whole branch, once one of its players can take it.
  void relax(Future& future, ActionId id) {
    if (!terms_[id].is_tracked) future.loose |= terms_[id].fact;
    // A crew that is not followed keeps to its one future until a firing would change that.
    for (std::size_t crew = game_.followed.size(); crew < crews_.size(); ++crew) {
      std::optional<CrewState>& state = future.watches[crew].state;
      if (!state || !hears(guards_.crews()[index(crews_[crew])], rules_[id])) continue;
      if (CrewState then = later(crews_[crew], *state, rules_[id].delay); hear(crews_[crew], then, id)) state.reset();
    }
  }

  void take_links(Waves& waves, const Outlook& facts) const {
    Waves gone;
    for (const Way& way : ways_) {
      if (!facts.may_hold(way.passage.condition) || tick_ + way.passage.ticks > world_.level().last_tick()) continue;
      for (const auto& [record, wave] : waves) {
        if (record.is_in_link() || !wave.cells.meets(way.entry)) continue;
        // To take a link is to leave every area.
        Record inside = record;
        std::ranges::fill(inside.stay, 0);
        inside.ticks_in_link = way.passage.ticks;
        gone[std::move(inside)].absorb({way.exit});
      }
    }
    for (auto& [record, wave] : gone) waves[record].absorb(std::move(wave));
  }

  /// Whether `fire` would drop a use that is made now, whatever else the player does.
  bool is_surely_idle(Future future, ActionId id) {
    const Occurrence firing{rules_[id].delay, id};
    for (const ActionId other : rules_.ids()) {
      // What is taken later could fire sooner.
      const Tick walk = world_.mobility().fewest_ticks_between(rules_[id].area.disc(), rules_[other].area.disc());
      const Tick delay = rules_[other].delay;
      if (terms_[other].is_forked && delay < firing.tick && walk + delay <= firing.tick) return false;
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

  void fire(Branch& branch, std::vector<Branch>& family) {
    std::vector<Occurrence>& pending = branch.future.pending;
    while (!pending.empty() && pending.front().tick == 0) {
      const ActionId id = pending.front().action;
      pending.erase(pending.begin());
      const bool has_changed = take_effect(branch.future, id);
      if (terms_[id].is_forced || rules_[id].trigger == Trigger::kHold) continue;
      // The same players without this use are in another branch, and no worse off.
      if (!has_changed) return branch.waves.clear();
      // They may have used it again in the same tick. To pay for that only now leaves them no fewer uses.
      if (Future twice = branch.future; !take_effect(twice, id)) continue;
      Branch again{branch.future};
      queue(again.future, {0, id});
      for (const auto& [record, wave] : branch.waves) {
        if (record.uses_left[index(id)] > 0) again.waves[terms_.after(record, id)].absorb({wave.cells});
      }
      drop_visited(again, tick_ % board_.period());
      if (!again.waves.empty()) family.push_back(std::move(again));
      check(family.size() * branch.future.bytes(), 1);
    }
  }

  /// Returns whether a firing changed a followed crew or a tracked fact.
  bool take_effect(Future& future, ActionId id) const {
    const RuleState before = future.tracked;
    if (terms_[id].is_tracked) rules_.fire(future.tracked, id, 0);
    return hear(future, id) || future.tracked != before;
  }

  /// Blinding a crew never hurts a player, so it does not matter to the claim when this is done.
  void forget(Future& future) {
    if (!future.pending.empty()) return;
    for (std::size_t i = 0; i < game_.followed.size(); ++i) {
      const std::optional<CrewState>& state = future.watches[i].state;
      if (keeps_post_[i] && state && !is_at_rest(crews_[i], *state)) return;
    }
    for (Watch& watch : future.watches) {
      if (watch.may_be_forgotten) watch = {};
    }
  }

  void move_on(Branch branch) {
    drop_empty(branch.waves);
    if (branch.waves.empty()) return;
    Future& future = branch.future;
    const Outlook before = facts_in(future, tick_);
    for (Occurrence& firing : future.pending) --firing.tick;
    for (Occurrence& lapse : future.tracked.lapses) --lapse.tick;
    rules_.begin_tick(future.tracked, 0);
    const Cells& floor = board_.floor_between(before, facts_in(future, tick_ + 1));
    for (Tick step = 0; step < board_.steps_in_tick(); ++step) {
      // Between two ticks the facts are those of the earlier.
      if (step > 0) looks_.glance(branch, before);
      for (auto& [record, wave] : branch.waves) {
        if (record.is_in_link()) continue;
        if (step == 0) looks_.pay_out(wave, tick_);
        board_.move(wave, tick_ * board_.steps_in_tick() + step, floor);
      }
      pass_steps(future, 1);
    }
    if (!ways_.empty()) go_through_links(branch.waves);
    add_to_next(std::move(branch));
  }

  static void go_through_links(Waves& waves) {
    for (auto& [record, wave] : std::exchange(waves, {})) {
      Record next = record;
      if (next.is_in_link()) --next.ticks_in_link;
      waves[std::move(next)].absorb(std::move(wave));
    }
  }

  void add_to_next(Branch branch) {
    std::size_t bytes = branch.future.bytes();
    Waves& waves = next_[std::move(branch.future)];
    for (auto& [record, wave] : branch.waves) bytes += kNodeBytes + wave.bytes();
    waves.merge(branch.waves);
    for (auto& [record, wave] : branch.waves) waves[record].absorb(std::move(wave));
    next_bytes_ += bytes;
    check(0, bytes / sizeof(Run) * board_.steps_in_tick());
  }

  /// Equal futures go on alike, so whoever was in a cell no later, with as good a record, can do all that these can.
  void drop_visited(Branch& branch, Tick moment) {
    if (branch.waves.empty()) return;
    if (visit_bytes_ > kVisitBytes) {
      visits_.clear();
      visit_bytes_ = 0;
    }
    std::vector<Tick> phases{moment};
    for (const TickTimer& timer : rules_.timers())
      phases.push_back((timer.fact & game_.presumed) != 0 ? 0 : timer.phase(tick_));
    const auto [found, is_new] = visits_[phases].try_emplace(branch.future);
    if (is_new) visit_bytes_ += branch.future.bytes();
    for (auto& [record, wave] : branch.waves) {
      // A visit must stand for every place in its cells, so the anchor goes.
      wave = {std::move(wave.cells)};
      for (const auto& [earlier, cells] : found->second) {
        if (terms_.covers(earlier, record)) wave.cells = wave.cells.without(cells);
      }
      if (wave.cells.empty()) continue;
      Cells& visited = found->second[record];
      visit_bytes_ -= visited.empty() ? 0 : kNodeBytes + visited.bytes();
      visited = visited.with(wave.cells);
      visit_bytes_ += kNodeBytes + visited.bytes();
    }
    drop_empty(branch.waves);
  }

  static void queue(Future& future, Occurrence firing) {
    future.pending.insert(std::ranges::upper_bound(future.pending, firing), firing);
  }

  void glide(CrewId crew, CrewState& state, Tick steps) {
    glides_.clear();
    if (steps > 0) guards_.glide(crew, state, steps, glides_);
  }

  CrewState later(CrewId crew, CrewState state, Tick ticks) {
    glide(crew, state, ticks * board_.steps_in_tick());
    return state;
  }

  /// These two move the crews on, and fire nothing.
  void pass_steps(Future& future, Tick steps) {
    for (std::size_t i = 0; i < future.watches.size(); ++i) {
      if (std::optional<CrewState>& state = future.watches[i].state) glide(crews_[i], *state, steps);
    }
  }
  void pass(Future& future, Tick ticks) { pass_steps(future, ticks * board_.steps_in_tick()); }

  bool is_at_rest(CrewId crew, const CrewState& state) { return later(crew, state, 1) == state; }

  /// These two return whether that changed anything.
  bool hear(CrewId crew, CrewState& state, ActionId id) const {
    if (!hears(guards_.crews()[index(crew)], rules_[id])) return false;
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
  Terms terms_;
  const std::vector<CrewId>& crews_;
  Looks looks_;
  Ploys ploys_;
  Cells goal_;
  std::vector<bool> keeps_post_;
  std::vector<Way> ways_;

  Tick tick_ = 0;
  std::map<Future, Waves> next_;
  // By the moment and the timers' phases.
  std::map<std::vector<Tick>, std::map<Future, std::map<Record, Cells>>> visits_;
  std::size_t next_bytes_ = 0;
  std::size_t visit_bytes_ = 0;
  std::size_t runs_ = kRunsBetweenAsking;  // So that it asks before it begins.
  std::map<ActionId, UseWindow> windows_;
  std::vector<Glide> glides_;
};

}  // namespace

Replayed replay(const World& world, const Game& game, Board& board, const std::function<bool()>& keep_going) {
  return Replay(world, game, board, keep_going).run();
}

}  // namespace skulk::solver::certify

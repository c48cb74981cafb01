#include "snags.hpp"

#include "tuning.hpp"
#include "variants.hpp"

namespace skulk::analysis {
namespace {

/// What may be to blame: the conditions that name one fact, or a one-way link.
struct Suspect {
  std::string id;
  FactSet fact = 0;
  std::optional<ActionId> action{};
  std::optional<std::size_t> timer{};
  std::optional<std::size_t> link{};
  bool is_proved = false;  // Of one of the fewest to lift: there is no route with only the others lifted.

  friend bool operator==(const Suspect& a, const Suspect& b) { return a.fact == b.fact && a.link == b.link; }
};
using Suspects = std::vector<Suspect>;

/// Those of which there is most to tell come last, so that they are the last to be cleared.
Suspects suspects_in(const World& world) {
  const Level& level = world.level();
  const Rules& rules = world.rules();
  Suspects suspects;
  for (std::size_t i = 0; i < level.links.size(); ++i) {
    if (level.links[i].is_one_way) suspects.push_back({.id = level.links[i].id, .link = i});
  }
  for (const bool lapses : {false, true}) {
    for (const ActionId id : rules.ids()) {
      if ((rules[id].facts() & rules.named_facts()) != 0 && rules[id].lasts.has_value() == lapses)
        suspects.push_back({std::string(rules[id].id), rules[id].facts(), id});
    }
  }
  for (std::size_t i = 0; i < level.timers.size(); ++i) {
    if ((level.timers[i].fact & rules.named_facts()) != 0)
      suspects.push_back({.id = level.timers[i].id, .fact = level.timers[i].fact, .timer = i});
  }
  return suspects;
}

Level with_lifted(const Suspects& suspects, Level level) {
  for (const Suspect& suspect : suspects) {
    if (suspect.link) level.links[*suspect.link].is_one_way = false;
    lift_locks({suspect.fact, suspect.fact}, level);
    // That leaves cover and shadows, which last as long as their switch.
    for (Distraction& distraction : level.distractions) {
      if (distraction.fact == suspect.fact && distraction.lasts) distraction.lasts = level.time_limit;
    }
  }
  return level;
}

Suspects all_but(Suspects suspects, const Suspect& one) {
  std::erase(suspects, one);
  return suspects;
}

/// One way to change a number of a level by some ticks, and the snag that says so.
struct Remedy {
  Tick most = 0;
  std::function<Snag(Tick, Level&)> apply;
};

std::vector<Remedy> remedies_for_timer(const Level& level, std::size_t number) {
  const TickTimer timer(level, level.timers[number]);
  const auto moving = [=](Tick from_by, Tick to_by) {
    return [=](Tick ticks, Level& changed) {
      Timer& moved = changed.timers[number];
      const Stay on{timer.from + from_by * ticks, timer.to + to_by * ticks};
      moved.from = changed.time_of(on.first);
      moved.to = changed.time_of(on.last);
      return Snag{.kind = Snag::Kind::kTimer, .ids = {moved.id}, .from = on.first, .ticks = on.last};
    };
  };
  const Tick end = std::min(timer.period, level.last_tick() + 1);
  const Tick span = std::min(timer.to, timer.period) - timer.from;
  return {{end - timer.to, moving(0, 1)},
          {timer.to - timer.from - 1, moving(0, -1)},
          {timer.from, moving(-1, 0)},
          {span - 1, moving(1, 0)}};
}

Remedy remedy_for_lasts(const Level& level, std::size_t number, Tick lasts) {
  return {level.last_tick() - lasts, [=](Tick ticks, Level& changed) {
            changed.distractions[number].lasts = changed.time_of(lasts + ticks);
            return Snag{
                .kind = Snag::Kind::kTooShort, .ids = {changed.distractions[number].id}, .ticks = lasts + ticks};
          }};
}

Remedy remedy_for_delay(Tick most, std::size_t number, Tick delay) {
  return {most, [=](Tick ticks, Level& changed) {
            changed.distractions[number].delay = changed.time_of(delay + ticks);
            return Snag{.kind = Snag::Kind::kTooSoon, .ids = {changed.distractions[number].id}, .ticks = delay + ticks};
          }};
}

class SnagFinder {
 public:
  SnagFinder(const World& world, const Level& base, const Ask& asker)
      : world_(world), rules_(world.rules()), base_(base), asker_(asker), suspects_(suspects_in(world)) {}

  [[nodiscard]] std::vector<Snag> run() const {
    std::vector<Snag> snags;
    const Suspects guilty = fewest_to_lift(suspects_, [](Level& /*level*/) {});
    for (const Suspect& suspect : guilty) {
      if (!suspect.is_proved) continue;
      Snag snag = examine(suspect, all_but(guilty, suspect));
      const auto is_same = [&](const Snag& other) {
        return other.kind == snag.kind && std::ranges::is_permutation(other.ids, snag.ids);
      };
      if (std::ranges::none_of(snags, is_same)) snags.push_back(std::move(snag));
    }
    return snags;
  }

  [[nodiscard]] std::vector<Snag> late_timers() const {
    std::vector<Snag> snags;
    for (const Suspect& suspect : suspects_) {
      if (!suspect.timer || TickTimer(base_, base_.timers[*suspect.timer]).from <= base_.last_tick()) continue;
      if (std::optional<Snag> snag = mend(suspect, {})) snags.push_back(std::move(*snag));
    }
    return snags;
  }

 private:
  [[nodiscard]] Verdict ask(const Level& level) const { return asker_(level, tuning::kSnagRounds); }

  /// Some suspects whose lifting gives a route to what `aim` sets, to which there is none now. The first ones are the
  /// first to be left out.
  template <class Aim>
  [[nodiscard]] Suspects fewest_to_lift(const Suspects& suspects, Aim aim) const {
    const auto verdict_with = [&](const Suspects& some) {
      Level level = with_lifted(some, base_);
      aim(level);
      return ask(level);
    };
    if (suspects.empty() || verdict_with(suspects) != Verdict::kSolved) return {};
    Suspects kept = suspects;
    for (const Suspect& suspect : suspects) {
      Suspects fewer = all_but(kept, suspect);
      const Verdict verdict = fewer.empty() ? Verdict::kImpossible : verdict_with(fewer);
      std::ranges::find(kept, suspect)->is_proved = verdict == Verdict::kImpossible;
      if (verdict == Verdict::kSolved) kept = std::move(fewer);
    }
    return kept;
  }

  /// Lifting `others` and the suspect gives a route.
  [[nodiscard]] Snag examine(const Suspect& suspect, const Suspects& others) const {
    if (suspect.link) return {Snag::Kind::kWrongWay, {suspect.id}};
    if (is_out_of_reach(suspect) && wants_it_true(suspect, others)) return trace(suspect);
    if (std::optional<Snag> snag = mend(suspect, others)) return std::move(*snag);
    Level harmless = with_lifted(others, base_);
    lift_locks({.none = suspect.fact}, harmless);
    const bool shuts =
        suspect.action && (suspect.fact & rules_.harmful_facts()) != 0 && ask(harmless) == Verdict::kSolved;
    return {shuts ? Snag::Kind::kShutsTheWay : Snag::Kind::kInTheWay, {suspect.id}};
  }

  [[nodiscard]] bool wants_it_true(const Suspect& suspect, const Suspects& others) const {
    Level level = with_lifted(others, base_);
    lift_locks({.all = suspect.fact}, level);
    return ask(level) == Verdict::kSolved;
  }

  [[nodiscard]] bool is_out_of_reach(const Suspect& suspect) const {
    if (!suspect.action) return false;
    Level level = base_;
    aim_anywhere(world_, level, {.all = suspect.fact});
    return ask(level) == Verdict::kImpossible;
  }

  /// Follows what is out of reach back to what keeps it so, until that comes round in a ring.
  [[nodiscard]] Snag trace(const Suspect& first) const {
    for (Suspects chain{first};;) {
      const Suspect& last = chain.back();
      Suspects order = suspects_;
      std::stable_partition(order.begin(), order.end(),
                            [&](const Suspect& one) { return std::ranges::count(chain, one) > 0; });
      // A ring says more than a link that would lead round it.
      std::stable_partition(order.begin(), order.end(), [](const Suspect& one) { return one.link.has_value(); });
      const Suspects locks =
          fewest_to_lift(order, [&](Level& level) { aim_anywhere(world_, level, {.all = last.fact}); });
      const auto next = std::ranges::find_if(
          locks, [&](const Suspect& one) { return one.is_proved && (one.link || is_out_of_reach(one)); });
      if (next == locks.end()) return {Snag::Kind::kOutOfReach, {last.id}};
      if (next->link) return {Snag::Kind::kWrongWay, {next->id}};
      Snag ring{Snag::Kind::kBehindOwnLock, {}};
      for (auto one = std::ranges::find(chain, *next); one != chain.end(); ++one) ring.ids.push_back(one->id);
      if (!ring.ids.empty()) return ring;
      chain.push_back(*next);
    }
  }

  [[nodiscard]] std::vector<Remedy> remedies_for(const Suspect& suspect, const Level& level) const {
    if (suspect.timer) return remedies_for_timer(level, *suspect.timer);
    if (!suspect.action || std::string_view(rules_[*suspect.action].noun) != "switch") return {};
    const Action& action = rules_[*suspect.action];
    std::vector<Remedy> remedies;
    if (action.lasts) remedies.push_back(remedy_for_lasts(level, index(*suspect.action), *action.lasts));
    if ((suspect.fact & rules_.harmful_facts()) != 0)
      remedies.push_back(remedy_for_delay(world_.level().last_tick() / 2, index(*suspect.action), action.delay));
    return remedies;
  }

  /// A change to one number that gives a route: in the level itself if there is one, and otherwise in what is left.
  [[nodiscard]] std::optional<Snag> mend(const Suspect& suspect, const Suspects& others) const {
    for (const bool is_whole : {true, false}) {
      if (is_whole && !others.empty()) continue;
      const Level level = is_whole ? world_.level() : with_lifted(others, base_);
      for (const Remedy& remedy : remedies_for(suspect, level)) {
        std::optional<Snag> snag = least_of(remedy, level);
        if (!snag) continue;
        snag->is_enough = is_whole;
        return snag;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Snag> least_of(const Remedy& remedy, const Level& level) const {
    std::optional<Snag> best;
    Verdict verdict = Verdict::kSolved;
    const auto will_do = [&](Tick ticks) {
      Level changed = level;
      Snag snag = remedy.apply(ticks, changed);
      // Once some change will do, a close call is not worth a long wait.
      verdict = asker_(changed, best ? tuning::kRefiningRounds : tuning::kSnagRounds);
      if (verdict != Verdict::kSolved) return false;
      best = std::move(snag);
      return true;
    };
    if (remedy.most < 1 || !will_do(remedy.most)) return std::nullopt;
    for (Tick too_little = 0, enough = remedy.most; enough - too_little > 1;) {
      // One close call is slow enough, and those nearer to the least would be slower.
      if (verdict == Verdict::kUndecided && enough - too_little <= level.nearest_ticks(Seconds{1})) break;
      const Tick middle = (too_little + enough) / 2;
      (will_do(middle) ? enough : too_little) = middle;
    }
    return best;
  }

  const World& world_;
  const Rules& rules_;
  const Level& base_;
  const Ask& asker_;
  Suspects suspects_;
};

}  // namespace

std::vector<Snag> find_snags(const World& world, const Level& base, const Ask& ask) {
  return SnagFinder(world, base, ask).run();
}

std::vector<Snag> find_late_timers(const World& world, const Level& base, const Ask& ask) {
  return SnagFinder(world, base, ask).late_timers();
}

void lift_every_lock(Level& level) {
  lift_locks({~FactSet{0}, ~FactSet{0}}, level);
  for (Link& link : level.links) link.is_one_way = false;
}

}  // namespace skulk::analysis

#include "staged/itinerary.hpp"

#include <bit>
#include <set>

#include "tuning.hpp"

namespace skulk::rrt {
namespace {

/// An itinerary so far, and what it has brought about.
struct Draft {
  Progress progress;
  FactHistory facts;
  RuleState state;  // Only the uses that are left, and every fact that has ever been true.
};

class Drafter {
 public:
  Drafter(Trial& trial, const Temper& temper)
      : trial_(trial), site_(trial.site), rules_(site_.rules), temper_(temper) {}

  /// A best-first search, in which each new fact is worth `reward` ticks. A curious one goes on while there are any.
  std::optional<Progress> search(double reward, bool is_curious) {
    std::multimap<double, Draft> open{{0, start()}};
    std::set<std::vector<FactSet>> seen;
    while (!open.empty() && seen.size() < tuning::kMostDrafts && trial_.keep_going()) {
      const Draft draft = std::move(open.extract(open.begin()).mapped());
      const std::vector<Leg>& legs = draft.progress.legs;
      if (!legs.empty() && legs.back().landmark == &site_.goal) return draft.progress;
      if (!seen.insert(likeness_of(draft)).second) continue;
      const Rehearsal rehearsal(site_, temper_, draft.progress, draft.facts);
      const auto offer = [&](Draft next) {
        open.emplace(next.progress.cost - reward * std::popcount(next.state.facts), std::move(next));
      };
      if (std::optional<Draft> end = after(draft, rehearsal, site_.goal, 0)) {
        if (!is_curious) return end->progress;
        offer(std::move(*end));
      }
      for (const ActionId id : site_.deeds) {
        if (std::optional<Draft> next = after(draft, rehearsal, site_.landmarks[index(id)], pause_for(draft, id)))
          offer(std::move(*next));
      }
    }
    return std::nullopt;
  }

  /// Leaves out what is not needed, from the last to the first. While time allows, it spares each with some `odds`.
  Progress trim(Progress whole, double odds) {
    std::vector<Leg> deeds = whole.legs;
    std::erase_if(deeds, [](const Leg& leg) { return leg.landmark->passage != nullptr; });
    for (std::size_t i = deeds.size() - 1; i-- > 0 && trial_.keep_going();) {
      if (trial_.random.chance(odds) && whole.tick <= site_.last_tick) continue;
      std::vector<Leg> fewer = deeds;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      std::optional<Progress> shorter = rehearse(fewer);
      if (!shorter || shorter->cost > whole.cost) continue;
      whole = std::move(*shorter);
      deeds = std::move(fewer);
    }
    return whole;
  }

 private:
  [[nodiscard]] Draft start() const { return {{site_.start.at}, FactHistory(rules_), rules_.start()}; }

  [[nodiscard]] std::optional<Draft> after(const Draft& draft, const Rehearsal& rehearsal, const Landmark& landmark,
                                           Tick pause) const {
    const std::optional<ActionId> id = landmark.action;
    if (!(id ? Rules::can_take(draft.state, *id) : rules_.is_goal_open(draft.state.facts))) return std::nullopt;
    std::optional<Progress> progress = rehearsal.visit(landmark, pause);
    if (!progress) return std::nullopt;
    Draft next{std::move(*progress), draft.facts, draft.state};
    if (!id) return next;
    next.facts.add({next.progress.tick + rules_[*id].delay, *id});
    next.state.facts |= rules_[*id].facts();
    Rules::spend_use(next.state, *id);
    return next;
  }

  [[nodiscard]] std::optional<Progress> rehearse(const std::vector<Leg>& deeds) const {
    Draft draft = start();
    for (const Leg& leg : deeds) {
      std::optional<Draft> next =
          after(draft, Rehearsal(site_, temper_, draft.progress, draft.facts), *leg.landmark, leg.pause);
      if (!next) return std::nullopt;
      draft = std::move(*next);
    }
    return draft.progress;
  }

  /// It can matter when a switch is worked: to throw one back before it has fired, or to be in step with a timer.
  Tick pause_for(const Draft& draft, ActionId id) {
    const Action& action = rules_[id];
    const std::vector<Leg>& legs = draft.progress.legs;
    if (!legs.empty() && legs.back().landmark->action == id) return 1 + trial_.random.below(action.delay + 1);
    if (!action.is_undone() || rules_.timers().empty() || trial_.random.chance(0.5)) return 0;
    return static_cast<Tick>(site_.last_tick * square(square(trial_.random.share())));
  }

  /// Drafts are alike if they end at the same landmark, and the facts will go through the same changes.
  [[nodiscard]] std::vector<FactSet> likeness_of(const Draft& draft) const {
    const std::vector<Leg>& legs = draft.progress.legs;
    std::vector<FactSet> marks{legs.empty() ? ~FactSet{0} : index(legs.back().landmark->action.value()),
                               draft.state.facts};
    draft.facts.any_phase(draft.progress.tick + 1, temper_.horizon, site_.own_facts, [&](Tick, Tick, FactSet facts) {
      marks.push_back(facts & site_.own_facts);
      return marks.size() == 2 + tuning::kChangesAhead;
    });
    return marks;
  }

  Trial& trial_;
  const Site& site_;
  const Rules& rules_;
  const Temper& temper_;
};

}  // namespace

std::vector<Leg> choose_itinerary(Trial& trial, int number, std::span<const Setback> setbacks) {
  const Site& site = trial.site;
  planning::Random& random = trial.random;
  std::vector<Leg> legs;
  if (!site.needs_rehearsal()) {
    for (const Landmark* landmark : site.itinerary(random, number - 0.5)) legs.push_back({landmark});
    return legs;
  }
  for (int round = 0; round < tuning::kDraftRounds && legs.empty(); ++round) {
    // A greedy search is quick, but may come within the time limit only when it has been trimmed.
    const bool is_greedy = round % 2 == 0;
    const bool is_curious = is_greedy && (number % 2 == 0 || random.chance(tuning::kCuriosity));
    const Temper temper{random.bits(), std::min(number - 0.5, tuning::kMostWhim), 1 + tuning::kHastePerRound * round,
                        site.last_tick * (is_greedy ? 3 : 1), setbacks};
    Drafter drafter(trial, temper);
    const std::optional<Progress> found =
        drafter.search(is_greedy ? temper.horizon * (1 + temper.whim) : 0, is_curious);
    if (!found) continue;
    Progress trimmed = drafter.trim(*found, !is_curious ? 0 : number == 2 ? 1 : std::sqrt(random.share()));
    if (trimmed.tick <= site.last_tick) legs = std::move(trimmed.legs);
  }
  return legs;
}

}  // namespace skulk::rrt

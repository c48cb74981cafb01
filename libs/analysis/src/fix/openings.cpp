// Edits that give a level a route: each blocker is weakened as little as will do.

#include <list>

#include "fix/blockers.hpp"
#include "fix/ladders.hpp"
#include "fix/proposals.hpp"
#include "fix/tuning.hpp"

namespace skulk::fixing {
namespace {

/// Where each try takes long, the kinds of edit that mostly do are tried first, and the rest only if those fail.
int tier_of(Change::Kind kind) {
  if (kind == Change::Kind::kNewCover) return 2;
  return kind == Change::Kind::kRange || kind == Change::Kind::kAngle || kind == Change::Kind::kFacing ? 0 : 1;
}

/// Whether an edit for one blocker could weaken another.
bool reaches_others(const Edit& edit) {
  return edit.kind == Change::Kind::kNewCover || edit.kind == Change::Kind::kNoise ||
         edit.settings.front().path.front() == "routines";
}

World without_lures(const World& world) {
  Level level = world.level();
  for (Distraction& one : level.distractions) {
    if (!one.is_alarm && one.kind == Distraction::Kind::kPlain) one.uses = 0;
  }
  return {std::move(level), world};
}

/// The edits for one set of blockers.
class Repair {
 public:
  Repair(const Examiner& examiner, const Draft& draft, const Demand& demand, Blockers blockers)
      : examiner_(examiner),
        draft_(draft),
        demand_(demand),
        blockers_(std::move(blockers)),
        whole_work_(examiner.whole_work(draft.level()) + 2 * blockers_.stopped.spent),
        known_{blockers_.stopped} {
    for (const Blocker& blocker : blockers_.members) {
      std::vector<Remedy>& remedies = remedies_.emplace_back();
      for (Ladder& ladder : ladders_for(blocker)) {
        const int tier = stops_alone(blocker) ? 0 : tier_of(ladder.rungs.front().kind);
        remedies.push_back({std::move(ladder), tier});
      }
    }
  }

  /// One that differs from all before it.
  std::optional<Candidate> next() {
    while (examiner_.may_go_on()) {
      const std::vector<Remedy*> choice = choose();
      if (choice.empty()) break;
      std::optional<Candidate> candidate = at_once(choice);
      if (!candidate && distrust_lures(choice)) continue;
      if (!candidate) candidate = in_turn(choice);
      if (!candidate) continue;
      last_choice_ = choice;
      return pruned(std::move(*candidate));
    }
    return std::nullopt;
  }

  /// It must be told this of each candidate, before the next.
  void note_reply(Reply reply) {
    for (std::size_t i = 0; i < last_choice_.size(); ++i) {
      Remedy& chosen = *last_choice_[i];
      if (reply == Reply::kPassedOver && last_choice_.size() == 1) {
        chosen.state = Remedy::State::kFailed;
        continue;
      }
      for (Remedy& remedy : remedies_[i]) remedy.uses += is_alike(remedy.edit(), chosen.edit()) ? 1 : 0;
    }
  }

 private:
  struct Remedy {
    enum class State { kUntried, kWillDo, kFailed };

    Ladder ladder;
    int tier = 0;
    std::size_t rung = 0;  // The lowest that is not known to be too little.
    State state = State::kUntried;
    int uses = 0;  // Of it, and of those like it.
    bool may_lure = true;
    bool has_lured = false;  // The route that showed that it will do used a distraction.

    [[nodiscard]] const Edit& edit() const { return ladder.rungs[rung]; }
    /// The least is the best.
    [[nodiscard]] auto rank(std::size_t at) const { return std::tuple(uses, tier, ladder.rungs[at].size); }
  };

  [[nodiscard]] bool stops_alone(const Blocker& blocker) const {
    return blocker.beside_the_point.size() + 1 == obstacles_in(draft_.level()).size();
  }

  [[nodiscard]] Ladders ladders_for(const Blocker& blocker) const {
    Ladders ladders;
    const Obstacle& obstacle = blocker.obstacle;
    if (obstacle.kind == Obstacle::Kind::kClock) add_clock_ladder(draft_, examiner_.longest_clock(), ladders);
    if (obstacle.kind == Obstacle::Kind::kTimer) add_timer_ladders(draft_, obstacle.fact, ladders);
    if (obstacle.kind == Obstacle::Kind::kGuard) {
      const World wary = with_margin(draft_.world(), std::max(draft_.world().margin(), demand_.leeway.margin));
      const Exposure exposure = exposure_to(wary, obstacle.guard, blockers_.stopped.route);
      add_guard_ladders(draft_, obstacle.guard, Aim::kEasier, exposure.nearest_at, ladders);
      if (!draft_.level().guards[index(obstacle.guard)].is_camera)
        add_noise_ladders(draft_, exposure.guard, Aim::kEasier, ladders);
      add_cover_ladders(draft_, exposure.places, exposure.guard, ladders);
    }
    drop_forbidden(draft_, examiner_.keep(), ladders);
    return ladders;
  }

  [[nodiscard]] std::optional<Candidate> tried(const Draft& base, const Edit& edit, const Obstacles& waived, Work work,
                                               Ways& known) const {
    std::optional<Draft> draft = examiner_.edited(base, edit);
    if (!draft) return std::nullopt;
    Way way = examiner_.find_way(examiner_.world_for(*draft, demand_, waived), demand_.leeway, work, known);
    return way.empty() ? std::nullopt : std::optional(Candidate{std::move(*draft), std::move(way)});
  }

  /// Tries the rungs of a remedy that would beat a rival, with only what its blocker needs to stop the player.
  void screen(const Blocker& blocker, const Remedy* rival, Remedy& remedy) const {
    std::size_t top = remedy.ladder.top();
    while (rival != nullptr && remedy.rank(top) >= rival->rank(rival->rung)) --top;
    Ways known{blockers_.stopped};
    const std::optional<std::size_t> rung = lowest_rung(remedy.ladder, remedy.rung, top, [&](std::size_t which) {
      const std::optional<Draft> draft = examiner_.edited(draft_, remedy.ladder.rungs[which]);
      if (!draft) return false;
      World world = examiner_.world_for(*draft, demand_, blocker.beside_the_point);
      if (!remedy.may_lure) world = without_lures(world);
      const Way way = examiner_.find_way(world, demand_.leeway, blocker.work, known);
      if (!way.empty()) remedy.has_lured = !analysis::wins(without_lures(world), way.route);
      return !way.empty();
    });
    if (rung) remedy.state = Remedy::State::kWillDo;
    if (!rung && top == remedy.ladder.top()) remedy.state = Remedy::State::kFailed;
    remedy.rung = rung.value_or(std::min(top + 1, remedy.ladder.top()));
  }

  /// Of the remedies for a blocker that go with those chosen, the best that will do. Null if there is none.
  Remedy* best_for(std::size_t blocker, const std::vector<Remedy*>& chosen) {
    std::vector<Remedy*> allowed;
    for (Remedy& remedy : remedies_[blocker]) {
      const auto clashes = [&](const Remedy* other) { return clash(other->edit(), remedy.edit()); };
      if (std::ranges::none_of(chosen, clashes)) allowed.push_back(&remedy);
    }
    std::ranges::stable_sort(allowed, {}, [](const Remedy* remedy) { return std::pair(remedy->uses, remedy->tier); });
    const Work enough = examiner_.spent() + examiner_.work(tuning::kWorkForSmaller);
    while (examiner_.may_go_on()) {
      Remedy* best = nullptr;
      const auto beats_best = [&](const Remedy* one) {
        return best == nullptr || one->rank(one->rung) < best->rank(best->rung);
      };
      for (Remedy* remedy : allowed)
        best = remedy->state == Remedy::State::kWillDo && beats_best(remedy) ? remedy : best;
      std::vector<Remedy*> batch;
      const std::size_t most = (best == nullptr || !stops_alone(blockers_.members[blocker]) ? 1 : 3) * tuning::kAbreast;
      for (Remedy* remedy : allowed) {
        if (batch.size() < most && remedy->state == Remedy::State::kUntried && beats_best(remedy))
          batch.push_back(remedy);
      }
      if (batch.empty() || (best != nullptr && best->uses == 0 && examiner_.spent() > enough)) return best;
      examiner_.for_each(batch.size(), [&](std::size_t i) { screen(blockers_.members[blocker], best, *batch[i]); });
    }
    return nullptr;
  }

  /// A remedy for each blocker. It is empty if there is nothing new.
  std::vector<Remedy*> choose() {
    std::vector<Remedy*> choice;
    for (std::size_t blocker = 0; blocker < remedies_.size(); ++blocker) {
      Remedy* best = best_for(blocker, choice);
      if (best == nullptr) return {};
      choice.push_back(best);
    }
    if (std::ranges::all_of(choice, [](const Remedy* remedy) { return remedy->uses > 0; })) choice.clear();
    return choice;
  }

  /// Mostly, what will do for each blocker by itself does for the whole level.
  std::optional<Candidate> at_once(const std::vector<Remedy*>& choice) {
    std::optional<Draft> draft = draft_;
    for (std::size_t i = 0; draft && i + 1 < choice.size(); ++i) draft = examiner_.edited(*draft, choice[i]->edit());
    return draft ? tried(*draft, choice.back()->edit(), {}, whole_work_, known_) : std::nullopt;
  }

  /// A lure that works on a guard by itself often fails among the others. If the choice rests on one, the remedies for
  /// that blocker are tried again without, and come first if they will do so.
  bool distrust_lures(const std::vector<Remedy*>& choice) {
    bool has_changed = false;
    for (std::size_t i = 0; i < choice.size(); ++i) {
      if (!choice[i]->has_lured || choice[i]->tier > 0 || !stops_alone(blockers_.members[i])) continue;
      has_changed = true;
      std::vector<Remedy> sturdy;
      for (Remedy& remedy : remedies_[i]) {
        if (remedy.edit().kind != Change::Kind::kNoise && remedy.state != Remedy::State::kFailed)
          sturdy.push_back({remedy.ladder, 0, remedy.rung, Remedy::State::kUntried, remedy.uses, false});
        remedy.tier = 1;
      }
      remedies_[i].insert(remedies_[i].end(), sturdy.begin(), sturdy.end());
    }
    return has_changed;
  }

  /// Raises each remedy until it will do with those before it, and with the later blockers out of the way.
  std::optional<Candidate> in_turn(const std::vector<Remedy*>& choice) {
    Candidate so_far{draft_};
    Obstacles later = blockers_.obstacles();
    for (Remedy* remedy : choice) {
      later.erase(later.begin());
      std::optional<Candidate> best;
      const auto passes = [&](std::size_t rung) {
        std::optional<Candidate> candidate =
            tried(so_far.draft, remedy->ladder.rungs[rung], later, whole_work_, known_);
        if (!candidate) return false;
        best = std::move(candidate);
        return true;
      };
      if (choice.size() == 1 || !passes(remedy->rung))
        remedy->rung =
            lowest_rung(remedy->ladder, remedy->rung + 1, remedy->ladder.top(), passes).value_or(remedy->rung);
      if (!best) {
        remedy->state = Remedy::State::kFailed;
        return std::nullopt;
      }
      so_far = std::move(*best);
    }
    return so_far;
  }

  /// One edit may have made another needless.
  Candidate pruned(Candidate candidate) {
    const std::size_t given = draft_.edits().size();
    for (std::size_t blocker = blockers_.members.size(); blocker-- > 0;) {
      const std::span<const Edit> edits = std::span(candidate.draft.edits()).subspan(given);
      if (edits.size() == 1) break;
      if (stops_alone(blockers_.members[blocker]) && std::ranges::none_of(edits, reaches_others)) continue;
      std::optional<Draft> draft = draft_;
      for (std::size_t i = 0; draft && i < edits.size(); ++i) {
        if (i != blocker) draft = examiner_.edited(*draft, edits[i]);
      }
      if (!draft) continue;
      Way way = examiner_.find_way(examiner_.world_for(*draft, demand_), demand_.leeway, whole_work_, known_);
      if (!way.empty()) candidate = {std::move(*draft), std::move(way)};
    }
    return candidate;
  }

  const Examiner& examiner_;
  const Draft& draft_;
  const Demand& demand_;
  Blockers blockers_;
  Work whole_work_;
  Ways known_;
  std::vector<std::vector<Remedy>> remedies_;  // By blocker.
  std::vector<Remedy*> last_choice_;
};

}  // namespace

void propose_openings(const Examiner& examiner, const Draft& draft, const Demand& demand, const Accept& accept) {
  /// A repair, and its next candidate.
  struct Source {
    Repair repair;
    std::optional<Candidate> ready;
  };
  BlockerSearch search(examiner, draft, demand);
  std::list<Source> sources;
  const auto smallest = [&]() -> Source* {
    const auto size = [](const Source& source) { return source.ready ? source.ready->draft.size() : kInfinity; };
    const auto best = std::ranges::min_element(sources, {}, size);
    return best == sources.end() || !best->ready ? nullptr : &*best;
  };
  for (bool has_more_sets = true;;) {
    Source* best = smallest();
    if (has_more_sets && (best == nullptr || best->ready->draft.size() - draft.size() > tuning::kSmallFix)) {
      std::optional<Blockers> blockers = search.next();
      has_more_sets = blockers.has_value();
      if (!blockers) continue;
      Source& source = sources.emplace_back(Source{{examiner, draft, demand, std::move(*blockers)}, {}});
      source.ready = source.repair.next();
      continue;
    }
    const Reply reply = best == nullptr ? Reply::kEnough : accept(std::move(*best->ready));
    if (reply == Reply::kEnough) return;
    best->repair.note_reply(reply);
    best->ready = best->repair.next();
  }
}

}  // namespace skulk::fixing

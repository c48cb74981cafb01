// Edits that give a level a route: each blocker is weakened as little as will do.

#include <list>

#include "fix/blockers.hpp"
#include "fix/ladders.hpp"
#include "fix/proposals.hpp"
#include "fix/tuning.hpp"

namespace skulk::fixing {
namespace {

/// The edits for one set of blockers.
class Repair {
 public:
  Repair(const Examiner& examiner, const Draft& draft, const Demand& demand, Blockers blockers)
      : examiner_(examiner),
        draft_(draft),
        demand_(demand),
        blockers_(std::move(blockers)),
        remedies_(blockers_.size()) {
    screen();
  }

  /// One that differs from all before it.
  std::optional<Candidate> next() {
    while (examiner_.may_go_on()) {
      const std::vector<Remedy*> choice = choose();
      if (choice.empty()) break;
      std::optional<Candidate> candidate = at_once(choice);
      if (!candidate) candidate = in_turn(choice);
      if (!candidate) continue;
      for (std::size_t i = 0; i < choice.size(); ++i) {
        for (Remedy& remedy : remedies_[i]) remedy.uses += is_alike(remedy.edit(), choice[i]->edit()) ? 1 : 0;
      }
      return pruned(std::move(*candidate));
    }
    return std::nullopt;
  }

 private:
  /// A ladder, and the lowest rung that is not known to be too little.
  struct Remedy {
    std::size_t blocker = 0;
    Ladder ladder;
    std::size_t rung = 0;
    bool has_failed = true;
    int uses = 0;  // Of it, and of those like it.

    [[nodiscard]] const Edit& edit() const { return ladder.rungs[rung]; }
  };

  [[nodiscard]] Ladders ladders_for(const Blocker& blocker) const {
    Ladders ladders;
    const Obstacle& obstacle = blocker.obstacle;
    if (obstacle.kind == Obstacle::Kind::kClock) add_clock_ladder(draft_, Aim::kEasier, ladders);
    if (obstacle.kind == Obstacle::Kind::kTimer) add_timer_ladders(draft_, obstacle.fact, ladders);
    if (obstacle.kind == Obstacle::Kind::kGuard) {
      const World wary = with_margin(draft_.world(), std::max(draft_.world().margin(), demand_.leeway.margin));
      const Exposure exposure = exposure_to(wary, obstacle.guard, blocker.stopped);
      add_guard_ladders(draft_, obstacle.guard, Aim::kEasier, exposure.nearest_at, ladders);
      if (!draft_.level().guards[index(obstacle.guard)].is_camera)
        add_noise_ladders(draft_, exposure.guard, Aim::kEasier, ladders);
      add_cover_ladders(draft_, exposure.places, exposure.guard, ladders);
    }
    drop_forbidden(draft_, examiner_.keep(), ladders);
    return ladders;
  }

  [[nodiscard]] std::optional<Candidate> tried(const Draft& base, const Edit& edit, const Obstacles& waived, Work work,
                                               std::vector<Route>& known) const {
    std::optional<Draft> draft = examiner_.edited(base, edit);
    if (!draft) return std::nullopt;
    Route route = examiner_.find_route(examiner_.world_for(*draft, demand_, waived), demand_.leeway, work, known);
    return route.empty() ? std::nullopt : std::optional(Candidate{std::move(*draft), std::move(route)});
  }

  /// Tries every ladder with only what its blocker needs to stop the player.
  void screen() {
    std::vector<Remedy> all;
    for (std::size_t i = 0; i < blockers_.size(); ++i) {
      for (Ladder& ladder : ladders_for(blockers_[i])) all.push_back({i, std::move(ladder)});
    }
    const std::size_t obstacles = obstacles_in(draft_.level()).size();
    examiner_.for_each(all.size(), [&](std::size_t i) {
      Remedy& remedy = all[i];
      const Blocker& blocker = blockers_[remedy.blocker];
      const std::size_t present = obstacles - blocker.beside_the_point.size();
      const Work work = std::min(examiner_.work(tuning::kLocalWork) * static_cast<Work>(1 + present) / 2,
                                 examiner_.whole_work(draft_.level()));
      std::vector<Route> known{blocker.stopped};
      const std::optional<std::size_t> rung = lowest_rung(remedy.ladder, 0, [&](std::size_t which) {
        return tried(draft_, remedy.ladder.rungs[which], blocker.beside_the_point, work, known).has_value();
      });
      remedy.rung = rung.value_or(0);
      remedy.has_failed = !rung;
    });
    for (Remedy& remedy : all) remedies_[remedy.blocker].push_back(std::move(remedy));
    known_.push_back(blockers_.front().stopped);
  }

  /// For each blocker, the smallest of the remedies that have been used least. It is empty if there is nothing new.
  std::vector<Remedy*> choose() {
    std::vector<Remedy*> choice;
    for (std::vector<Remedy>& remedies : remedies_) {
      const auto is_out = [&](const Remedy& remedy) {
        return remedy.has_failed ||
               std::ranges::any_of(choice, [&](const Remedy* other) { return clash(other->edit(), remedy.edit()); });
      };
      const auto best = std::ranges::min_element(remedies, {}, [&](const Remedy& remedy) {
        return std::tuple(is_out(remedy), remedy.uses, remedy.edit().size);
      });
      if (best == remedies.end() || is_out(*best)) return {};
      choice.push_back(&*best);
    }
    if (std::ranges::all_of(choice, [](const Remedy* remedy) { return remedy->uses > 0; })) choice.clear();
    return choice;
  }

  /// Mostly, what will do for each blocker by itself does for the whole level.
  std::optional<Candidate> at_once(const std::vector<Remedy*>& choice) {
    std::optional<Draft> draft = draft_;
    for (std::size_t i = 0; draft && i + 1 < choice.size(); ++i) draft = examiner_.edited(*draft, choice[i]->edit());
    return draft ? tried(*draft, choice.back()->edit(), {}, examiner_.whole_work(draft_.level()), known_)
                 : std::nullopt;
  }

  /// Raises each remedy until it will do with those before it, and with the later blockers out of the way.
  std::optional<Candidate> in_turn(const std::vector<Remedy*>& choice) {
    Candidate so_far{draft_};
    Obstacles later = obstacles_of(blockers_);
    for (Remedy* remedy : choice) {
      later.erase(later.begin());
      std::optional<Candidate> best;
      const auto passes = [&](std::size_t rung) {
        std::optional<Candidate> candidate =
            tried(so_far.draft, remedy->ladder.rungs[rung], later, examiner_.whole_work(draft_.level()), known_);
        if (!candidate) return false;
        best = std::move(candidate);
        return true;
      };
      if (choice.size() == 1 || !passes(remedy->rung))
        remedy->rung = lowest_rung(remedy->ladder, remedy->rung + 1, passes).value_or(remedy->rung);
      if (!best) {
        remedy->has_failed = true;
        return std::nullopt;
      }
      so_far = std::move(*best);
    }
    // Another remedy may be smaller than this has become.
    return choose() == choice ? std::optional(std::move(so_far)) : std::nullopt;
  }

  /// One edit may have made another needless.
  Candidate pruned(Candidate candidate) {
    const std::size_t given = draft_.edits().size();
    for (std::size_t left_out = candidate.draft.edits().size();
         left_out-- > given && candidate.draft.edits().size() > given + 1;) {
      if (blockers_[left_out - given].beside_the_point.size() + 1 == obstacles_in(draft_.level()).size() &&
          !reaches_others(candidate.draft.edits()))
        continue;
      std::optional<Draft> draft = draft_;
      for (std::size_t i = given; draft && i < candidate.draft.edits().size(); ++i) {
        if (i != left_out) draft = examiner_.edited(*draft, candidate.draft.edits()[i]);
      }
      if (!draft) continue;
      Route route = examiner_.find_route(examiner_.world_for(*draft, demand_), demand_.leeway,
                                         examiner_.whole_work(draft_.level()), known_);
      if (!route.empty()) candidate = {std::move(*draft), std::move(route)};
    }
    return candidate;
  }

  /// Whether an edit for one blocker could weaken another.
  static bool reaches_others(const std::vector<Edit>& edits) {
    return std::ranges::any_of(edits, [](const Edit& edit) {
      return edit.kind == Change::Kind::kNewCover || edit.kind == Change::Kind::kNoise ||
             edit.settings.front().path.front() == "routines";
    });
  }

  const Examiner& examiner_;
  const Draft& draft_;
  const Demand& demand_;
  Blockers blockers_;
  std::vector<std::vector<Remedy>> remedies_;  // By blocker.
  std::vector<Route> known_;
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
    if (best == nullptr || !accept(std::move(*best->ready))) return;
    best->ready = best->repair.next();
  }
}

}  // namespace skulk::fixing

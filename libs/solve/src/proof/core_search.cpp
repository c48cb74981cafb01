#include "proof/core_search.hpp"

#include <queue>

#include "portfolio.hpp"
#include "proof/prover.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

using Crews = std::vector<CrewId>;

/// A crew that sees a route, and where it first does.
struct Witness {
  CrewId crew{};
  Vec2 at;
};

std::vector<Witness> witnesses_of(const Route& route, RouteBoard& whole) {
  Timeline future = whole.undisturbed().after(route);
  std::vector<Witness> witnesses;
  for (std::size_t leg = 1; leg < route.size();) {
    const Keyframe& to = route[leg];
    // In a link the player can be seen only on coming out.
    const Keyframe from = route[leg - 1].take.empty() ? route[leg - 1] : Keyframe{to.tick - 1, to.at};
    const std::optional<Sighting> seen = future.first_sighting(from.at, from.tick, to.at, to.tick);
    if (!seen || seen->by == Sighting::kNobody || future.ignores(seen->by)) {
      ++leg;
      continue;
    }
    witnesses.push_back({seen->by, position_between(from, to, seen->tick)});
    future.ignore(seen->by);
  }
  return witnesses;
}

/// One set of crews, which has a route or a proof.
struct Suspects {
  Suspects(ProofBoard& proofs, RouteBoard& whole, Crews some, double order)
      : crews(std::move(some)), rank(order), routes(whole, crews), search(roadmap_scheduler(routes, false)) {
    if (!crews.empty() || !is_fixed(proofs.world())) prover = make_prover(proofs, games_against(proofs.world(), crews));
  }

  [[nodiscard]] bool can_prove() const { return prover && !prover->finished(); }

  Crews crews;
  double rank;
  RouteBoard routes;
  Scheduler search;
  std::unique_ptr<Job> prover;
  Work searched = 0;
  Work proved = 0;
};

class CoreSearch final : public Job {
 public:
  explicit CoreSearch(ProofBoard& board) : board_(board), whole_(board.world()) { candidates_.push({0, {}}); }

  /// Once there is a route, no set of crews is a core.
  [[nodiscard]] bool finished() const override { return board_.has_route() || (open_.empty() && candidates_.empty()); }

  void run(Work budget) override {
    const std::size_t next = most_due();
    const Work before = whole_.meter();
    if (next == open_.size()) {
      open_candidate();
    } else if (!take_turn(*open_[next], budget)) {
      if (next > 0) spent_on_closed_ += open_[next]->searched + open_[next]->proved;
      open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(next));
      if (open_.empty()) spent_on_closed_ = 0;
    }
    board_.meter() += whole_.meter() - before + cost::kQueueing;
  }

 private:
  struct Candidate {
    double rank = 0;
    Crews crews;

    friend auto operator<=>(const Candidate&, const Candidate&) = default;
  };

  /// A place in `open_`, or its size for a new one. The first that has not been passed is the likeliest core, but may
  /// be a close call, so later ones have smaller shares.
  [[nodiscard]] std::size_t most_due() const {
    const auto due = [](std::size_t place, Work spent) {
      return std::pow(1.0 + static_cast<double>(place), tuning::kCoreSharePower) *
             static_cast<double>(spent + tuning::kCoreTrial);
    };
    std::size_t best = open_.size();
    double soonest =
        candidates_.empty() || open_.size() >= tuning::kMostOpenCores ? kInfinity : due(best, spent_on_closed_);
    for (std::size_t place = 0; place < open_.size(); ++place) {
      const double when =
          due(place, open_[place]->searched + open_[place]->proved + (place > 0 ? spent_on_closed_ / 2 : 0));
      if (when >= soonest) continue;
      soonest = when;
      best = place;
    }
    return best;
  }

  void open_candidate() {
    const Candidate candidate = candidates_.top();
    candidates_.pop();
    const std::vector<Witness>* fewest = nullptr;
    for (const std::vector<Witness>& witnesses : routes_) {
      const auto is_listed = [&](Witness one) {
        return std::binary_search(candidate.crews.begin(), candidate.crews.end(), one.crew);
      };
      board_.meter() += cost::kListItem * std::ssize(witnesses);
      if (std::any_of(witnesses.begin(), witnesses.end(), is_listed)) continue;
      if (fewest == nullptr || witnesses.size() < fewest->size()) fewest = &witnesses;
    }
    if (fewest != nullptr) return extend(candidate, *fewest);
    open_.push_back(std::make_unique<Suspects>(board_, whole_, candidate.crews, candidate.rank));
  }

  /// Queues a set with each of the crews that see a route past it, those near where the true search is stuck first.
  void extend(const Candidate& passed, std::vector<Witness> witnesses) {
    const auto gap = [&](Witness one) { return std::pair(distance_squared(one.at, board_.stuck_at.at), one.crew); };
    std::sort(witnesses.begin(), witnesses.end(), [&](Witness a, Witness b) { return gap(a) < gap(b); });
    double rank = passed.rank + 1;
    for (const Witness witness : witnesses) {
      // With grace, a crew may glimpse a route that gets past it.
      if (std::ranges::binary_search(passed.crews, witness.crew)) continue;
      Crews more = passed.crews;
      more.insert(std::upper_bound(more.begin(), more.end(), witness.crew), witness.crew);
      if (queued_.size() < tuning::kMostCandidates && queued_.insert(more).second)
        candidates_.push({rank, std::move(more)});
      rank += tuning::kRankPerWitness;
      board_.meter() += cost::kFork;
    }
  }

  /// Returns whether the set may still be a core.
  bool take_turn(Suspects& suspects, Work budget) {
    const Work owed = tuning::kCoreProofShare * (suspects.searched - tuning::kBeforeCoreProofs);
    if (suspects.can_prove() && (suspects.search.finished() || suspects.proved < owed)) {
      const Work before = board_.meter();
      suspects.prover->run(budget);
      suspects.proved += board_.meter() - before;
      return true;
    }
    if (suspects.search.finished()) return false;
    const Work before = whole_.meter();
    suspects.search.take_turn();
    suspects.searched += whole_.meter() - before;
    if (suspects.routes.best().empty()) return true;
    const std::vector<Witness>& witnesses = routes_.emplace_back(witnesses_of(suspects.routes.best(), whole_));
    if ((witnesses.empty() || board_.world().level().grace_ticks() > 0) && whole_.submit(suspects.routes.best()))
      board_.spare_route = whole_.best();
    extend({suspects.rank, suspects.crews}, witnesses);
    return false;
  }

  ProofBoard& board_;
  RouteBoard whole_;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates_;
  std::set<Crews> queued_;
  std::vector<std::vector<Witness>> routes_;
  std::vector<std::unique_ptr<Suspects>> open_;
  Work spent_on_closed_ = 0;
};

}  // namespace

std::unique_ptr<Job> make_core_search(ProofBoard& board) { return std::make_unique<CoreSearch>(board); }

}  // namespace skulk::solver

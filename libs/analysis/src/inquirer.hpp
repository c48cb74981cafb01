#pragma once

#include "skulk/analysis/analyze.hpp"
#include "skulk/solve/inquiry.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/rules.hpp"
#include "skulk/world/visibility.hpp"
#include "time_keeper.hpp"
#include "variants.hpp"

namespace skulk::analysis {

/// Puts questions about a level, and about changed copies of it, to the solver and the sampler. Each answer depends
/// only on the question, so any number of threads may ask.
class Inquirer {
 public:
  Inquirer(const World& world, const AnalysisOptions& options)
      : world_(world), options_(options), keeper_(options.keep_going) {}

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Level& level() const { return world_.level(); }
  [[nodiscard]] const TimeKeeper& keeper() const { return keeper_; }
  [[nodiscard]] bool has_time() const { return keeper_.has_time(); }
  [[nodiscard]] bool is_cut_short() const { return keeper_.is_cut_short(); }

  /// Solves the level itself. If that takes long, later searches are given more work too.
  Solution solve_first(Work budget);
  /// The work to allow for what takes `usual` on a small level.
  [[nodiscard]] Work budget(Work usual) const {
    return static_cast<Work>(std::min(static_cast<double>(usual) * options_.effort * scale_, 1e18));
  }
  /// The same, for what must not take longer on a large level.
  [[nodiscard]] Work flat_budget(Work work) const {
    return static_cast<Work>(std::min(static_cast<double>(work) * options_.effort, 1e18));
  }
  /// How many tries to allow where `usual` do at an effort of 1.
  [[nodiscard]] int tries(int usual) const { return static_cast<int>(std::clamp(usual * options_.effort, 1.0, 1e4)); }
  [[nodiscard]] solver::Inquiry inquiry(Work usual) const;
  [[nodiscard]] Solution ask(const World& variant, Work usual) const {
    return inquire(variant, inquiry(usual)).solution;
  }
  [[nodiscard]] Solution ask_for_fastest(const World& variant, Work usual) const {
    solver::Inquiry question = inquiry(usual);
    question.fastest = true;
    return inquire(variant, question).solution;
  }
  /// It looks for no proof, so an empty route says nothing.
  [[nodiscard]] Route look_for_route(const World& variant, Work usual) const {
    solver::Inquiry question = inquiry(usual);
    question.seeks_proof = false;
    return inquire(variant, question).solution.route;
  }
  /// Up to `count` routes. Each `stream` gives others.
  [[nodiscard]] std::vector<Route> sample(const World& variant, std::size_t count, std::uint64_t stream) const;

  /// The level after `change(level)`, which must leave its terrain alone.
  template <class Change>
  [[nodiscard]] World with(Change change) const {
    Level changed = level();
    change(changed);
    return {std::move(changed), world_};
  }
  [[nodiscard]] World without(DistractionId distraction) const;
  [[nodiscard]] World without(LinkId link) const;
  [[nodiscard]] World without(GuardId guard) const;
  [[nodiscard]] World without(Ability ability) const { return with_at_most(ability, 0); }
  [[nodiscard]] World with_at_most(Ability ability, int most) const {
    return with([&](Level& level) { ration(ability, most, level); });
  }
  [[nodiscard]] World empty_handed() const {
    return with([](Level& level) {
      level.take_away(Ability::kTakedown);
      level.take_away(Ability::kThrow);
    });
  }
  [[nodiscard]] World hunting(GuardId guard) const {
    return with([&](Level& level) { level.quarry = guard; });
  }
  [[nodiscard]] World without(const std::vector<Ability>& abilities) const {
    return with([&](Level& level) {
      for (const Ability ability : abilities) level.take_away(ability);
    });
  }
  [[nodiscard]] World ending_at(Tick tick) const {
    return with([&](Level& level) { level.time_limit = std::min(level.time_limit, level.time_of(tick)); });
  }
  [[nodiscard]] World aimed_at(const Polygon& shape) const {
    return with([&](Level& level) { aim_at(shape, level); });
  }
  [[nodiscard]] World slower_by(double share) const;
  [[nodiscard]] World keener_by(double share) const;

 private:
  const World& world_;
  const AnalysisOptions& options_;
  TimeKeeper keeper_;
  double scale_ = 1;
};

/// Whether a route passes `verify` with every close call against it.
bool wins(const World& world, const Route& route);

}  // namespace skulk::analysis

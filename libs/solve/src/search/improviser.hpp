#pragma once

#include "search/layer.hpp"
#include "skulk/planning/random.hpp"

namespace skulk::solver {

/// A short way from a state of a layer, by a throw, a takedown or a theft, to a node of the roadmap.
struct Improvisation {
  Layer::StateId from = 0;
  Route keyframes;  ///< The first is at that state's node, and the last at `to`.
  NodeId to = 0;
  Tick meter = 0;  ///< At the end.
  Timeline future;
};

/// Draws lots for what a roadmap cannot list: where to aim, and how to come up to a guard. It favours what tends to
/// work, and rules nothing out. The same calls in the same order give the same results.
class Improviser {
 public:
  /// All three must outlive it.
  Improviser(const World& world, const SafeIntervalSearch::Setting& setting, Work& meter);

  [[nodiscard]] bool is_sentry(GuardId guard) const { return std::ranges::binary_search(sentries_, guard); }
  [[nodiscard]] GuardId any_guard();
  /// A use of something that is aimed or thrown, which changes what a guard does. It is made from one of `states`, or
  /// with null from anywhere.
  std::optional<Improvisation> lure(const Layer& layer, ActionId id, GuardId mark,
                                    const std::vector<Layer::StateId>* states);
  std::optional<Improvisation> take_down(const Layer& layer, GuardId mark);
  std::optional<Improvisation> pick_pocket(const Layer& layer, ActionId id);

 private:
  using StateId = Layer::StateId;
  struct Moment {
    StateId state = 0;
    Tick tick = 0;
  };
  /// A dash to within reach of a guard.
  struct Approach {
    StateId from = 0;
    Keyframe departure;
    Keyframe contact;
    Tick meter = 0;
  };

  /// Of a few moments that are drawn from a layer, the one with the least `score(state, tick, least)`, unless that is
  /// infinite. A score that is no less than `least` need not be exact.
  template <class Score>
  std::optional<Moment> best_moment(const Layer& layer, const std::vector<StateId>* states, Score score);
  std::optional<Vec2> draw_aim(const Action& action, Vec2 player, Vec2 guard, std::optional<Vec2> other, FactSet facts);
  /// Where another sentry stands whom one noise could draw off together with a guard, if one is drawn.
  std::optional<Vec2> draw_partner(Timeline& timeline, GuardId mark, Tick tick, double earshot);
  /// Where a guard is, up or down, unless it is in a link.
  [[nodiscard]] std::optional<Pose> find(Timeline& timeline, GuardId guard, Tick tick) const;
  std::optional<Moment> moment_near(const Layer& layer, GuardId mark, double reach);
  std::optional<Approach> approach(const Layer& layer, GuardId mark, double reach);
  /// Adds a leg from the last keyframe to a node near it.
  [[nodiscard]] std::optional<Improvisation> back_to_roadmap(const Layer& layer, Improvisation so_far) const;

  const World& world_;
  const SafeIntervalSearch::Setting& setting_;
  const Roadmap& roadmap_;
  Work& meter_;
  std::vector<GuardId> sentries_;
  Random random_{1};
};

}  // namespace skulk::solver

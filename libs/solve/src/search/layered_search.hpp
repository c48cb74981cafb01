#pragma once

#include "search/agenda.hpp"
#include "search/improviser.hpp"
#include "search/roadmap_search.hpp"

namespace skulk::solver {

/// Searches the layers of one roadmap, and begins new ones where the player can act.
class RoadmapSearch final : public Job {
 public:
  RoadmapSearch(RouteBoard& board, double spacing, int greed, bool uses_grace);
  [[nodiscard]] bool finished() const override;
  void run(Work budget) override;

 private:
  using StateId = SafeIntervalSearch::StateId;
  using State = SafeIntervalSearch::State;
  using LayerPtr = std::shared_ptr<Layer>;

  void prepare(Work budget);
  LayerPtr make_root();
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] std::size_t usual_bytes() const;
  /// If giving up half of the layers does not help, a few are large, and may have more.
  void make_room();
  LayerPtr make_layer(std::shared_ptr<Timeline> timeline, const Cohort::Key& key, Gains gains);
  /// With no target, it follows a takedown.
  LayerPtr make_child(const LayerPtr& parent, const Target* target, std::shared_ptr<Timeline> timeline,
                      const Cohort::Key& key);
  void add_source(const LayerPtr& layer, NodeId node, Tick tick, StateId from, Tick meter);
  void work_on(const LayerPtr& layer);
  void note_progress(Layer& layer, StateId id);

  // In milestones.cpp.
  void arrive(const LayerPtr& layer, const Target& target, StateId id);
  /// Whether the way to win that a layer expects begins with a target, for a player who is there.
  [[nodiscard]] bool is_called_for(const Layer& layer, const Target& target, NodeId node) const;
  /// Milestones that are not called for wait their turn, or their orders would multiply.
  void reach_milestone(const LayerPtr& layer, const Target& target, StateId id);
  /// `key` is for the layer that follows, if that is not made yet.
  void hold(const LayerPtr& layer, const Target& target, StateId id, const Cohort::Key& key);
  /// Whether an action's condition lets a hold that ends at `done` count.
  [[nodiscard]] static bool counts(const Action& action, const FactHistory& facts, Tick done);
  void finish_hold(const LayerPtr& layer, const Target& target, const Cohort::Key& key, NodeId node, Tick done,
                   StateId id, Tick meter);
  void take_milestone(const Chance& chance, const Cohort::Key& key);

  // In errands.cpp.
  /// The same for a player who is anywhere in it.
  [[nodiscard]] bool is_called_for(const Layer& layer, const Target& target) const;
  [[nodiscard]] Tick latest_at(const Layer& layer, NodeId node) const;
  [[nodiscard]] bool is_timed(const Layer& layer, ActionId id) const;
  [[nodiscard]] Cohort::Key key_after(const Layer& layer, const Target& errand, Tick tick) const;
  /// Any tick may be the right one for an errand.
  void offer_chances(const LayerPtr& layer, const Target& errand, StateId id);
  void work_on(const Chance& chance);
  /// Whether a fact that an errand changes could clear the way on.
  [[nodiscard]] bool may_clear_way(const Chance& chance, const Blockers& blockers) const;
  /// Puts a chance off if it changes nothing that is in the way. Returns whether it did.
  bool put_off(const Chance& chance, Cohort::Key key, const Timeline& future);
  LayerPtr after_errand(const Chance& chance, const Cohort::Key& key, Timeline future);
  LayerPtr use(const Chance& chance, const Cohort::Key& key, std::vector<StateId> present);
  /// Takes the shortest edge or jump into a sprung action's area that goes unseen, and stays for its hold.
  LayerPtr step_in(const Chance& chance, const Cohort::Key& key, const std::vector<StateId>& present);

  // In improvised_errands.cpp.
  /// Gives a layer that is stuck chances against the guards who are in its way, and some against anybody.
  void offer_improvisations(const LayerPtr& layer);
  void queue_draw(Chance chance);
  [[nodiscard]] bool can_improvise(const Layer& layer, const Target* errand, std::optional<GuardId> mark) const;
  [[nodiscard]] Cohort::Key key_after(const Chance& improvised) const;
  std::optional<Improvisation> draw(const Chance& chance);
  void improvise(const Chance& chance);

  RouteBoard& board_;
  const Level& level_;
  const Rules& rules_;
  std::shared_ptr<MarkedRoadmap> marked_;
  Roadmap& roadmap_;
  SafeIntervalSearch::Setting setting_;
  Targets* targets_ = nullptr;                             // Once the roadmap is connected.
  std::vector<int> uses_left_ = rules_.start().uses_left;  // At the outset.
  std::size_t layer_bytes_ = 0;
  std::size_t most_bytes_ = usual_bytes();
  bool is_out_of_memory_ = false;
  Agenda agenda_;
  Improviser improviser_;
};

}  // namespace skulk::solver

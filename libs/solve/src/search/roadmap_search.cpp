#include "search/roadmap_search.hpp"

#include "search/agenda.hpp"
#include "skulk/planning/costs.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

/// Steps enough to fill a room for as long as a guard is drawn away.
double steps_in_trial(const World& world, const Roadmap& roadmap) {
  const double room = square(tuning::kRoomWidth.count() * world.level().player.speed);
  return tuning::kStepsPerRoomNode * static_cast<double>(roadmap.size()) *
         std::min(1.0, room / world.mobility().floor().area());
}

class RoadmapSearch final : public Job {
 public:
  RoadmapSearch(RouteBoard& board, double spacing, int greed)
      : board_(board),
        level_(board.world().level()),
        rules_(board.world().rules()),
        marked_(board.roadmap(spacing)),
        roadmap_(marked_->roadmap),
        setting_{roadmap_, board.world().mobility(), greed},
        agenda_(level_, steps_in_trial(board.world(), roadmap_)) {}

  [[nodiscard]] bool finished() const override { return (targets_ != nullptr && agenda_.empty()) || is_out_of_memory_; }

  void run(Work budget) override {
    if (targets_ == nullptr) return prepare(budget);
    const Work end = board_.meter() + budget;
    const Tick deadline = board_.deadline();
    while (!finished() && board_.meter() < end && board_.deadline() == deadline) {
      const Agenda::Task task = agenda_.next();
      board_.meter() += cost::kQueueing;
      std::visit([&](const auto& what) { work_on(what); }, task);
      if (bytes() > most_bytes_) make_room();
    }
  }

 private:
  using StateId = SafeIntervalSearch::StateId;
  using State = SafeIntervalSearch::State;
  using LayerPtr = std::shared_ptr<Layer>;

  void prepare(Work budget) {
    if (!roadmap_.is_linked()) {
      roadmap_.link(budget / cost::kNode);
      board_.meter() += budget;
      return;
    }
    if (!marked_->targets) marked_->targets = std::make_unique<Targets>(board_.world(), roadmap_, board_.meter());
    targets_ = marked_->targets.get();
    // The board owns that future.
    const LayerPtr root = make_layer(std::shared_ptr<Timeline>(std::shared_ptr<void>(), &board_.undisturbed()), {});
    add_source(root, roadmap_.start(), 0, 0);
  }

  [[nodiscard]] std::size_t bytes() const { return layer_bytes_ + agenda_.bytes() + targets_->bytes(); }

  [[nodiscard]] std::size_t usual_bytes() const {
    const std::size_t for_nodes = tuning::kSearchBytesPerNode * roadmap_.size();
    // The longer a level lasts, the more one layer needs.
    const std::size_t lengths = std::max(1, level_.last_tick() / tuning::kTicksPerNodeBytes);
    return board_.is_whole()
               ? std::min(tuning::kSearchBytes + for_nodes * lengths, kJobBytes / tuning::kMostSearchGrowth)
               : tuning::kCoreSearchBytes + for_nodes;
  }

  /// If giving up half of the layers does not help, a few are large, and may have more.
  void make_room() {
    agenda_.cull();
    most_bytes_ = std::max(most_bytes_, bytes() * 5 / 4);
    is_out_of_memory_ = most_bytes_ > tuning::kMostSearchGrowth * usual_bytes();
  }

  LayerPtr make_layer(std::shared_ptr<Timeline> timeline, const Cohort::Key& key) {
    auto layer = std::make_shared<Layer>(setting_, std::move(timeline), targets_->estimate(key.facts), layer_bytes_);
    layer->cohort = &agenda_.cohort(key);
    layer->facts = key.facts;
    layer->timed_use = key.timed_use;
    board_.meter() += cost::kLayer;
    return layer;
  }

  LayerPtr make_child(const LayerPtr& parent, const Target& target, std::shared_ptr<Timeline> timeline,
                      const Cohort::Key& key) {
    LayerPtr child = make_layer(std::move(timeline), key);
    child->parent = parent;
    child->action = target.action;
    child->errands = parent->errands + (target.is_errand() ? 1 : 0);
    child->promise = parent->nearest;
    child->first_tick = parent->first_tick;
    return child;
  }

  void add_source(const LayerPtr& layer, NodeId node, Tick tick, StateId from) {
    if (layer->is_stopped) return;
    layer->search.add_source(node, tick, from);
    if (!layer->search.exhausted()) agenda_.add(layer);
  }

  void work_on(const LayerPtr& layer) {
    if (!board_.wants(layer->timed_use)) return;
    const std::size_t before = layer->timeline->family_bytes();
    const Tick deadline = board_.deadline();
    // Steps slow down as the search outgrows the cache.
    const Work step_work = layer->search.bytes() < tuning::kCacheBytes ? cost::kSearchStep : 3 * cost::kSearchStep / 2;
    for (int step = 0; step < tuning::kStepsPerTurn && !layer->search.exhausted() && board_.deadline() == deadline;
         ++step) {
      ++layer->steps;
      layer->waste += 1;
      board_.meter() += step_work;
      const std::optional<StateId> id = layer->search.step(deadline + layer->estimate.excess);
      if (!id) continue;
      const State& state = layer->search.state(*id);
      if (layer->estimate.ticks[state.node] < layer->nearest) note_progress(*layer, *id);
      targets_->each_at(state.node, [&](const Target& target) { arrive(layer, target, *id); });
    }
    // Only a layer that follows a hold can get more sources.
    if (layer->search.exhausted() && layer->left_at) layer->search.stop();
    layer->count_bytes(layer->timeline->family_bytes() - before);
    if (!layer->search.exhausted()) agenda_.add(layer);
  }

  void note_progress(Layer& layer, StateId id) {
    const State& state = layer.search.state(id);
    layer.front = id;
    layer.blockers.reset();
    agenda_.advance(layer, layer.estimate.ticks[state.node]);
    if (layer.nearest >= board_.ticks_to_win()) return;
    const std::optional<ActionId> next = targets_->next_from(state.node, layer.facts).action;
    board_.reached({state.arrival, roadmap_.place(state.node), next ? rules_.objective_of(*next) : std::nullopt},
                   layer.nearest);
  }

  void arrive(const LayerPtr& layer, const Target& target, StateId id) {
    if (target.is_errand()) return offer_chances(layer, target, id);
    // What the goal needs is best done at once.
    if (layer->search.is_wait(id)) return;
    if (target.action) return hold(layer, target, id);
    if (rules_.is_goal_open(layer->facts) && (!board_.timing || layer->timed_use))
      board_.submit(layer->route_to(id, rules_, roadmap_), layer->timed_use);
  }

  void hold(const LayerPtr& layer, const Target& target, StateId id) {
    const State& state = layer->search.state(id);
    const Vec2 at = roadmap_.place(state.node);
    const Tick done = state.arrival + target.hold;
    if ((target.facts & ~layer->facts) == 0 || done > board_.deadline()) return;
    const std::optional<Sighting> seen = layer->timeline->first_sighting(at, state.arrival, at, done);
    if (!seen) return finish_hold(layer, target, state.node, done, id);
    if (2 * (seen->tick - state.arrival) < target.hold) return;
    // A cone that sweeps across the area can be kept ahead of.
    const std::size_t every = target.nodes.size() / tuning::kMostDrifts + 1;
    for (std::size_t i = id % every; i < target.nodes.size(); i += every) {
      const Vec2 to = roadmap_.place(target.nodes[i]);
      if (setting_.mobility.ticks_for(distance(at, to)) <= target.hold &&
          layer->timeline->unseen(at, state.arrival, to, done) && setting_.mobility.can_walk(at, to))
        finish_hold(layer, target, target.nodes[i], done, id);
    }
  }

  void finish_hold(const LayerPtr& layer, const Target& target, NodeId node, Tick done, StateId id) {
    LayerPtr child = layer->after_holds[&target].lock();
    if (!child) {
      Cohort::Key key = layer->cohort->key;
      key.facts |= target.facts;
      layer->after_holds[&target] = child = make_child(layer, target, layer->timeline, key);
    }
    add_source(child, node, done, id);
  }

  [[nodiscard]] Tick latest_at(const Layer& layer, NodeId node) const {
    return board_.deadline() + layer.estimate.excess - SafeIntervalSearch::at_best(layer.estimate.ticks[node]);
  }

  [[nodiscard]] bool is_timed(const Layer& layer, ActionId id) const {
    return board_.is_timing(id) && !layer.timed_use;
  }

  [[nodiscard]] Cohort::Key key_after(const Layer& layer, ActionId errand, Tick tick) const {
    return {layer.facts, errand, std::min(layer.times_taken(errand) + 1, tuning::kTimesToldApart),
            is_timed(layer, errand) ? std::optional(tick) : layer.timed_use};
  }

  /// Any tick may be the right one for an errand.
  void offer_chances(const LayerPtr& layer, const Target& errand, StateId id) {
    const ActionId action = *errand.action;
    if (layer->times_taken(action) >= rules_[action].uses) return;
    const State& state = layer->search.state(id);
    const Tick last = std::min(state.until, latest_at(*layer, state.node));
    Layer::Chances& chances = layer->chances[&errand];
    chances.states.push_back(id);
    std::vector<bool>& is_offered = chances.is_offered;
    if (std::ssize(is_offered) <= last - layer->first_tick) is_offered.resize(last - layer->first_tick + 1);
    const bool timed = is_timed(*layer, action);
    Cohort* cohort = nullptr;
    for (Tick tick = state.arrival; tick <= last; ++tick) {
      const Tick age = tick - layer->first_tick;
      if (is_offered[age]) continue;
      is_offered[age] = true;
      if (timed && !board_.wants(tick)) continue;
      if (timed) layer->waste = 0;
      if (timed || cohort == nullptr) cohort = &agenda_.cohort(key_after(*layer, action, tick));
      if (chances.first < 0) chances.first = tick;
      const bool after_gap = age == 0 || !is_offered[age - 1];
      const double lateness = lateness_rank(level_, std::abs(tick - chances.first), after_gap);
      const double rank = (1 + lateness) * layer->rank * (1 + layer->errands);
      agenda_.add(*cohort, {rank, 0, layer, &errand, tick});
      board_.meter() += cost::kChance;
    }
  }

  void work_on(const Chance& chance) {
    const Layer& from = *chance.from;
    const ActionId id = *chance.errand->action;
    Cohort::Key key = key_after(from, id, chance.tick);
    key.is_aimless = chance.is_aimless;
    if (!board_.wants(key.timed_use)) return;
    std::vector<StateId> present;
    for (const StateId state : from.chances.at(chance.errand).states) {
      const State& there = from.search.state(state);
      if (there.arrival <= chance.tick && chance.tick <= std::min(there.until, latest_at(from, there.node)))
        present.push_back(state);
    }
    if (present.empty()) return;
    const std::size_t before = from.timeline->family_bytes();
    const LayerPtr child = rules_[id].is_forced() ? step_in(chance, key, present) : use(chance, key, present);
    if (!child) {
      agenda_.cohort(key).begun += tuning::kTrialsPerIdleChance;
      return;
    }
    child->count_bytes(from.timeline->family_bytes() - before);
    ++child->cohort->begun;
  }

  /// Puts a chance off if it changes none of the crews that are in the way. Returns whether it did.
  bool put_off(const Chance& chance, Cohort::Key key, const Timeline& future) {
    Layer& from = *chance.from;
    if (chance.is_aimless || is_timed(from, *key.errand)) return false;
    if (!from.blockers) from.blockers = blockers_of(from, roadmap_);
    const auto is_changed = [&](CrewId crew) { return !future.shares(crew, *from.timeline); };
    const Blockers& blockers = *from.blockers;
    const Action& action = rules_[*key.errand];
    const auto is_in_area = [&](const Segment& link) {
      return distance_squared(link, action.area.centre) < square(action.area.radius);
    };
    if (std::any_of(blockers.crews.begin(), blockers.crews.end(), is_changed) ||
        (action.is_forced() && std::any_of(blockers.way.begin(), blockers.way.end(), is_in_area)))
      return false;
    Chance later = chance;
    later.is_aimless = key.is_aimless = true;
    agenda_.add(agenda_.cohort(key), std::move(later));
    return true;
  }

  LayerPtr after_errand(const Chance& chance, const Cohort::Key& key, Timeline future) {
    LayerPtr child = make_child(chance.from, *chance.errand, std::make_shared<Timeline>(std::move(future)), key);
    child->left_at = child->first_tick = chance.tick;
    return child;
  }

  LayerPtr use(const Chance& chance, const Cohort::Key& key, const std::vector<StateId>& present) {
    const Layer& from = *chance.from;
    Timeline future = from.timeline->after({chance.tick, *key.errand});
    if (future.shares_all_crews(*from.timeline) && !is_timed(from, *key.errand)) return nullptr;
    if (put_off(chance, key, future)) return nullptr;
    LayerPtr child = after_errand(chance, key, std::move(future));
    for (const StateId id : present) add_source(child, from.search.state(id).node, chance.tick, id);
    return child;
  }

  /// Takes the shortest link into a forced action's area that goes unseen.
  LayerPtr step_in(const Chance& chance, const Cohort::Key& key, const std::vector<StateId>& present) {
    const Layer& from = *chance.from;
    const Disc& area = rules_[*key.errand].area;
    std::vector<std::tuple<Tick, NodeId, StateId>> ways;
    for (const StateId id : present) {
      for (const Roadmap::Link& link : roadmap_.links(from.search.state(id).node)) {
        if (well_inside(area, roadmap_.place(link.to))) ways.emplace_back(link.ticks, link.to, id);
      }
    }
    std::sort(ways.begin(), ways.end());
    ways.resize(std::min(ways.size(), tuning::kMostWaysIn));
    for (const auto& [ticks, node, id] : ways) {
      const Keyframe outside{chance.tick, roadmap_.place(from.search.state(id).node)};
      const Keyframe inside{chance.tick + ticks, roadmap_.place(node)};
      Timeline future = from.timeline->after({entry_into(area, outside, inside).value_or(inside.tick), *key.errand});
      if (!future.unseen(outside.at, outside.tick, inside.at, inside.tick)) continue;
      if (put_off(chance, key, future)) return nullptr;
      LayerPtr child = after_errand(chance, key, std::move(future));
      add_source(child, node, inside.tick, id);
      return child;
    }
    return nullptr;
  }

  RouteBoard& board_;
  const Level& level_;
  const Rules& rules_;
  std::shared_ptr<MarkedRoadmap> marked_;
  Roadmap& roadmap_;
  SafeIntervalSearch::Setting setting_;
  Targets* targets_ = nullptr;  // Once the roadmap is linked.
  std::size_t layer_bytes_ = 0;
  std::size_t most_bytes_ = usual_bytes();
  bool is_out_of_memory_ = false;
  Agenda agenda_;
};

}  // namespace

std::unique_ptr<Job> make_roadmap_search(RouteBoard& board, double spacing, int greed) {
  return std::make_unique<RoadmapSearch>(board, spacing, greed);
}

}  // namespace skulk::solver

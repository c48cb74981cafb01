#include "search/roadmap_search.hpp"

#include "search/agenda.hpp"
#include "skulk/planning/costs.hpp"
#include "skulk/planning/forced_actions.hpp"
#include "skulk/world/scenes.hpp"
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
    if (!roadmap_.is_connected()) {
      roadmap_.connect(budget / cost::kNode);
      board_.meter() += budget;
      return;
    }
    if (!marked_->targets) marked_->targets = std::make_unique<Targets>(board_.world(), roadmap_, board_.meter());
    targets_ = marked_->targets.get();
    add_source(make_root(), roadmap_.start(), outset(board_.world()).tick, 0);
  }

  LayerPtr make_root() {
    // The board owns that future.
    if (is_fixed(board_.world()))
      return make_layer(std::shared_ptr<Timeline>(std::shared_ptr<void>(), &board_.undisturbed()), {}, {});
    // Even to stand at the start may do an objective.
    const Route opening = rules_.opening().empty() ? Route{outset(board_.world())} : rules_.opening();
    const RuleState state = rules_.state_after(opening);
    uses_left_ = state.uses_left;
    Gains gains{state.facts};
    for (const std::vector<Occurrence>* to_come : {&state.pending, &state.lapses}) {
      for (const Occurrence one : *to_come)
        gains.unsure |= rules_.objective_of(one.action) ? 0 : rules_[one.action].facts();
    }
    LayerPtr root = make_layer(std::make_shared<Timeline>(board_.undisturbed().after(opening)), {}, gains);
    root->lead_in = opening;
    root->first_tick = opening.back().tick;
    return root;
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

  LayerPtr make_layer(std::shared_ptr<Timeline> timeline, const Cohort::Key& key, Gains gains) {
    auto layer = std::make_shared<Layer>(setting_, std::move(timeline), targets_->estimate(gains), layer_bytes_);
    layer->cohort = &agenda_.cohort(key);
    layer->gains = gains;
    layer->timed_use = key.timed_use;
    board_.meter() += cost::kLayer;
    return layer;
  }

  LayerPtr make_child(const LayerPtr& parent, const Target& target, std::shared_ptr<Timeline> timeline,
                      const Cohort::Key& key) {
    const Action& action = rules_[target.action.value()];
    Gains gains = parent->gains;
    gains.facts = action.toggles ? gains.facts ^ target.facts : gains.facts | target.facts;
    gains.unsure |= action.lasts || action.delay > 0 ? target.facts : 0;
    LayerPtr child = make_layer(std::move(timeline), key, gains);
    child->parent = parent;
    child->action = target.action;
    child->errands = parent->errands + (target.is_errand ? 1 : 0);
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
    const std::optional<ActionId> next = targets_->next_from(state.node, layer.gains).action;
    board_.reached({state.arrival, roadmap_.place(state.node), next ? rules_.objective_of(*next) : std::nullopt},
                   layer.nearest);
  }

  void arrive(const LayerPtr& layer, const Target& target, StateId id) {
    if (target.is_errand) return offer_chances(layer, target, id);
    const State& state = layer->search.state(id);
    const Condition& condition = target.action ? rules_[*target.action].condition : rules_.goal_condition();
    // A milestone is best done at once.
    const std::optional<Tick> tick = layer->timeline->facts().first_holding(condition, state.arrival, state.until);
    if (!tick || (layer->search.is_wait(id) && condition.is_always())) return;
    if (target.action) return reach_milestone(layer, target, id);
    if (!rules_.is_goal_open(layer->gains.facts) || (board_.timing && !layer->timed_use)) return;
    Route route = layer->route_to(id, rules_, roadmap_);
    if (*tick > route.back().tick) route.push_back({*tick, route.back().at});
    board_.submit(route, layer->timed_use);
  }

  /// Whether the way to win that a layer expects begins with a target, for a player who is there.
  [[nodiscard]] bool is_called_for(const Layer& layer, const Target& target, NodeId node) const {
    return (target.facts & rules_.goal_needs()) != 0 ||
           (!layer.estimate.next.empty() && layer.estimate.next[node] == &target);
  }

  /// Milestones that are not called for wait their turn, or their orders would multiply.
  void reach_milestone(const LayerPtr& layer, const Target& target, StateId id) {
    if ((target.facts & ~layer->gains.facts) == 0) return;
    const State& state = layer->search.state(id);
    Cohort::Key key = layer->cohort->key;
    if (is_called_for(*layer, target, state.node) || !layer->after_holds[&target].expired()) {
      key.facts |= target.facts;
      return hold(layer, target, id, key);
    }
    Layer::Chances& chances = layer->chances[&target];
    chances.states.push_back(id);
    if (std::exchange(chances.is_waiting, true)) return;
    agenda_.add(agenda_.cohort(key_after(*layer, target.action.value(), state.arrival)),
                {1.0 * layer->rank * (1 + layer->errands), 0, layer, &target, state.arrival});
  }

  /// `key` is for the layer that follows, if that is not made yet.
  void hold(const LayerPtr& layer, const Target& target, StateId id, const Cohort::Key& key) {
    const State& state = layer->search.state(id);
    const Action& action = rules_[target.action.value()];
    const Vec2 at = roadmap_.place(state.node);
    const Tick first = layer->timeline->facts().first_holding(action.condition, state.arrival, state.until).value();
    const Tick done = first + target.hold;
    if (done > board_.deadline() || !counts(action, layer->timeline->facts(), done)) return;
    const std::optional<Sighting> seen = layer->timeline->first_sighting(at, first, at, done);
    if (!seen) return finish_hold(layer, target, key, state.node, done, id);
    if (2 * (seen->tick - first) < target.hold) return;
    // A cone that sweeps across the area can be kept ahead of.
    const std::size_t every = target.nodes.size() / tuning::kMostDrifts + 1;
    for (std::size_t i = id % every; i < target.nodes.size(); i += every) {
      const Vec2 to = roadmap_.place(target.nodes[i]);
      if (setting_.mobility.ticks_for(distance(at, to)) <= target.hold &&
          layer->timeline->unseen(at, first, to, done) && setting_.mobility.can_walk(at, to) &&
          (!action.area.shape || action.area.shape->covers(Segment{at, to})))
        finish_hold(layer, target, key, target.nodes[i], done, id);
    }
  }

  /// Whether an action's condition lets a hold that ends at `done` count.
  [[nodiscard]] static bool counts(const Action& action, const FactHistory& facts, Tick done) {
    const auto fails = [&](Tick /*first*/, Tick /*last*/, FactSet then) { return !action.condition.holds(then); };
    const Tick first = action.trigger == Trigger::kHold ? done - action.hold : done;
    return action.condition.is_always() || !facts.any_phase(first, done, action.condition.facts(), fails);
  }

  void finish_hold(const LayerPtr& layer, const Target& target, const Cohort::Key& key, NodeId node, Tick done,
                   StateId id) {
    LayerPtr child = layer->after_holds[&target].lock();
    if (!child) {
      const bool is_named = (target.facts & rules_.named_facts()) != 0;
      auto future = is_named ? std::make_shared<Timeline>(layer->timeline->presuming(target.facts)) : layer->timeline;
      layer->after_holds[&target] = child = make_child(layer, target, std::move(future), key);
      child->settling = target.settling;
    }
    const Vec2 at = roadmap_.place(node);
    if (child->timeline->unseen(at, done, at, done + target.settling))
      add_source(child, node, done + target.settling, id);
  }

  [[nodiscard]] Tick latest_at(const Layer& layer, NodeId node) const {
    return board_.deadline() + layer.estimate.excess - SafeIntervalSearch::at_best(layer.estimate.ticks[node]);
  }

  [[nodiscard]] bool is_timed(const Layer& layer, ActionId id) const {
    return board_.is_timing(id) && !layer.timed_use;
  }

  [[nodiscard]] Cohort::Key key_after(const Layer& layer, ActionId errand, Tick tick) const {
    return {layer.cohort->key.facts | (rules_[errand].facts() & rules_.goal_needs()), errand,
            std::min(layer.times_taken(errand) + 1, tuning::kTimesToldApart),
            is_timed(layer, errand) ? std::optional(tick) : layer.timed_use};
  }

  /// Any tick may be the right one for an errand.
  void offer_chances(const LayerPtr& layer, const Target& errand, StateId id) {
    const ActionId action = *errand.action;
    if (layer->times_taken(action) >= uses_left_[index(action)]) return;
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
      if (rules_[action].trigger == Trigger::kUse &&
          !counts(rules_[action], layer->timeline->facts(), tick + errand.hold))
        continue;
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
    if (!chance.errand->is_errand) return take_milestone(chance, key);
    std::vector<StateId> present;
    for (const StateId state : from.chances.at(chance.errand).states) {
      const State& there = from.search.state(state);
      if (there.arrival <= chance.tick && chance.tick <= std::min(there.until, latest_at(from, there.node)))
        present.push_back(state);
    }
    if (present.empty()) return;
    const std::size_t before = from.timeline->family_bytes();
    const LayerPtr child =
        rules_[id].trigger != Trigger::kUse ? step_in(chance, key, present) : use(chance, key, std::move(present));
    if (!child) {
      agenda_.cohort(key).begun += tuning::kTrialsPerIdleChance;
      return;
    }
    child->count_bytes(from.timeline->family_bytes() - before);
    ++child->cohort->begun;
  }

  void take_milestone(const Chance& chance, const Cohort::Key& key) {
    if (put_off(chance, key, *chance.from->timeline)) return;
    Layer::Chances& chances = chance.from->chances.at(chance.errand);
    chances.is_waiting = false;
    for (const StateId id : std::exchange(chances.states, {})) hold(chance.from, *chance.errand, id, key);
    ++agenda_.cohort(key).begun;
  }

  /// Whether a fact that an errand changes could clear the way on.
  [[nodiscard]] bool may_clear_way(const Chance& chance, const Blockers& blockers) const {
    const World& world = board_.world();
    FactSet in_the_way = blockers.crews.empty() ? 0 : scene_facts(world);
    for (const CrewId crew : blockers.crews) {
      for (const GuardId guard : world.guards().crews()[index(crew)].guards)
        in_the_way |= world.visibility().condition(guard).facts();
    }
    for (const Gate& gate : setting_.mobility.gates()) {
      const auto is_barred = [&](const Segment& edge) { return setting_.mobility.meets(gate, edge, 0); };
      if (std::ranges::any_of(blockers.way, is_barred)) in_the_way |= gate.condition.facts();
    }
    const auto is_next = [&](NodeId node) { return is_called_for(*chance.from, *chance.errand, node); };
    return (chance.errand->facts & in_the_way) != 0 ||
           (chance.errand->facts != 0 && std::ranges::any_of(chance.errand->nodes, is_next));
  }

  /// Puts a chance off if it changes nothing that is in the way. Returns whether it did.
  bool put_off(const Chance& chance, Cohort::Key key, const Timeline& future) {
    Layer& from = *chance.from;
    if (chance.is_aimless || is_timed(from, *key.errand)) return false;
    if (!from.blockers) from.blockers = blockers_of(from, roadmap_);
    const auto is_changed = [&](CrewId crew) { return !future.shares(crew, *from.timeline); };
    const Blockers& blockers = *from.blockers;
    const Action& action = rules_[*key.errand];
    const auto is_in_area = [&](const Segment& edge) { return action.area.is_near(edge, 0); };
    if (std::any_of(blockers.crews.begin(), blockers.crews.end(), is_changed) ||
        (action.trigger != Trigger::kUse && std::any_of(blockers.way.begin(), blockers.way.end(), is_in_area)) ||
        (action.facts() != 0 && may_clear_way(chance, blockers)))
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

  LayerPtr use(const Chance& chance, const Cohort::Key& key, std::vector<StateId> present) {
    const Layer& from = *chance.from;
    const Tick done = chance.tick + chance.errand->hold;
    std::erase_if(present, [&](StateId id) {
      const Vec2 at = roadmap_.place(from.search.state(id).node);
      return done > chance.tick && !from.timeline->unseen(at, chance.tick, at, done);
    });
    if (present.empty()) return nullptr;
    Timeline future = from.timeline->after({done, *key.errand});
    const bool changes_facts = (chance.errand->facts & rules_.named_facts()) != 0;
    if (future.shares_all_crews(*from.timeline) && !changes_facts && !is_timed(from, *key.errand)) return nullptr;
    if (put_off(chance, key, future)) return nullptr;
    LayerPtr child = after_errand(chance, key, std::move(future));
    for (const StateId id : present) add_source(child, from.search.state(id).node, done, id);
    return child;
  }

  /// Takes the shortest edge or jump into a sprung action's area that goes unseen, and stays for its hold.
  LayerPtr step_in(const Chance& chance, const Cohort::Key& key, const std::vector<StateId>& present) {
    const Layer& from = *chance.from;
    const Action& action = rules_[*key.errand];
    std::vector<std::tuple<Tick, NodeId, StateId, std::string_view>> ways;
    for (const StateId id : present) {
      const auto add = [&](Tick ticks, NodeId to, std::string_view link) {
        if (well_inside(action.area, roadmap_.place(to))) ways.emplace_back(ticks, to, id, link);
      };
      const NodeId node = from.search.state(id).node;
      for (const Roadmap::Edge& edge : roadmap_.edges(node)) add(edge.ticks, edge.to, {});
      for (const Roadmap::Jump& jump : roadmap_.jumps_from(node)) add(jump.passage->ticks, jump.to, jump.passage->id);
    }
    std::sort(ways.begin(), ways.end());
    ways.resize(std::min(ways.size(), tuning::kMostWaysIn));
    for (const auto& [ticks, node, id, link] : ways) {
      const Keyframe outside{chance.tick, roadmap_.place(from.search.state(id).node), {}, std::string(link)};
      const Keyframe inside{chance.tick + ticks, roadmap_.place(node)};
      const Tick done = entry_into(action.area, outside, inside).value_or(inside.tick) + action.hold;
      if (!counts(action, from.timeline->facts(), done)) continue;
      Timeline future = from.timeline->after({done, *key.errand});
      if (!future.unseen(outside, inside) || !future.unseen(inside.at, inside.tick, inside.at, done)) continue;
      if (put_off(chance, key, future)) return nullptr;
      LayerPtr child = after_errand(chance, key, std::move(future));
      child->lead_in = {outside, inside};
      add_source(child, node, std::max(inside.tick, done), id);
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
  Targets* targets_ = nullptr;                             // Once the roadmap is connected.
  std::vector<int> uses_left_ = rules_.start().uses_left;  // At the outset.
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

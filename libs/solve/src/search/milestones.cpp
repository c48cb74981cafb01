// How a search of layers wins, and does what is simply done from then on.

#include "search/layered_search.hpp"
#include "tuning.hpp"

namespace skulk::solver {

void RoadmapSearch::arrive(const LayerPtr& layer, const Target& target, StateId id) {
  if (target.is_improvised) return layer->chances[&target].states.push_back(id);
  if (!target.action && level_.quarry) return;
  if (target.is_errand) return offer_chances(layer, target, id);
  const State& state = layer->search.state(id);
  const Condition& condition = target.action ? rules_[*target.action].condition : rules_.goal_condition();
  // A milestone is best done at once.
  const std::optional<Tick> tick = layer->timeline->facts().first_holding(condition, state.arrival, state.until);
  if (!tick || (layer->search.is_wait(id) && condition.is_always())) return;
  if (target.action) return reach_milestone(layer, target, id);
  if (!rules_.is_goal_open(layer->gains.facts) || (board_.timing && !layer->timed_use)) return;
  if (*tick > board_.deadline()) return;
  Route route = layer->route_to(id, rules_, roadmap_);
  if (*tick > route.back().tick) route.push_back({*tick, route.back().at});
  board_.submit(route, layer->timed_use);
}

bool RoadmapSearch::is_called_for(const Layer& layer, const Target& target, NodeId node) const {
  return (target.facts & rules_.goal_needs()) != 0 ||
         (!layer.estimate.next.empty() && layer.estimate.next[node] == &target);
}

void RoadmapSearch::reach_milestone(const LayerPtr& layer, const Target& target, StateId id) {
  const ActionId action = target.action.value();
  if (layer->times_taken(action) >= uses_left_[index(action)]) return;
  if (!rules_[action].toggles && (target.facts & ~layer->gains.facts) == 0) return;
  const State& state = layer->search.state(id);
  Cohort::Key key = layer->cohort->key;
  if (is_called_for(*layer, target, state.node) || !layer->after_holds[&target].expired()) {
    key.facts |= target.facts;
    return hold(layer, target, id, key);
  }
  Layer::Chances& chances = layer->chances[&target];
  chances.states.push_back(id);
  if (std::exchange(chances.is_waiting, true)) return;
  agenda_.add(agenda_.cohort(key_after(*layer, target, state.arrival)),
              {1.0 * layer->rank * (1 + layer->errands), 0, layer, &target, state.arrival});
}

void RoadmapSearch::hold(const LayerPtr& layer, const Target& target, StateId id, const Cohort::Key& key) {
  const State& state = layer->search.state(id);
  const Action& action = rules_[target.action.value()];
  const Vec2 at = roadmap_.place(state.node);
  const Tick first = layer->timeline->facts().first_holding(action.condition, state.arrival, state.until).value();
  const Tick done = first + target.hold;
  if (done > board_.deadline() || !counts(action, layer->timeline->facts(), done)) return;
  const std::optional<Sighting> seen = layer->timeline->first_sighting(at, first, at, done);
  if (!seen) return finish_hold(layer, target, key, state.node, done, id, state.meter_at(done));
  if (setting_.grace > 0) {
    if (const std::optional<Tick> meter =
            setting_.meter_after(*layer->timeline, at, first, at, done, state.meter_at(first)))
      return finish_hold(layer, target, key, state.node, done, id, *meter);
  }
  if (2 * (seen->tick - first) < target.hold) return;
  // A cone that sweeps across the area can be kept ahead of.
  const std::size_t every = target.nodes.size() / tuning::kMostDrifts + 1;
  for (std::size_t i = id % every; i < target.nodes.size(); i += every) {
    const Vec2 to = roadmap_.place(target.nodes[i]);
    if (setting_.mobility.ticks_for(distance(at, to)) <= target.hold && layer->timeline->unseen(at, first, to, done) &&
        setting_.mobility.can_walk(at, to) && (!action.area.shape || action.area.shape->covers(Segment{at, to})))
      finish_hold(layer, target, key, target.nodes[i], done, id, state.meter_at(done));
  }
}

bool RoadmapSearch::counts(const Action& action, const FactHistory& facts, Tick done) {
  const auto fails = [&](Tick /*first*/, Tick /*last*/, FactSet then) { return !action.condition.holds(then); };
  const Tick first = action.trigger == Trigger::kHold ? done - action.hold : done;
  return action.condition.is_always() || !facts.any_phase(first, done, action.condition.facts(), fails);
}

void RoadmapSearch::finish_hold(const LayerPtr& layer, const Target& target, const Cohort::Key& key, NodeId node,
                                Tick done, StateId id, Tick meter) {
  LayerPtr child = layer->after_holds[&target].lock();
  if (!child) {
    const bool is_named = (target.facts & rules_.named_facts()) != 0;
    auto future = is_named ? std::make_shared<Timeline>(layer->timeline->presuming(target.facts)) : layer->timeline;
    layer->after_holds[&target] = child = make_child(layer, &target, std::move(future), key);
    child->settling = target.settling;
  }
  const Vec2 at = roadmap_.place(node);
  const Tick settled = done + target.settling;
  if (const std::optional<Tick> then = setting_.meter_after(*child->timeline, at, done, at, settled, meter))
    add_source(child, node, settled, id, *then);
}

void RoadmapSearch::take_milestone(const Chance& chance, const Cohort::Key& key) {
  if (put_off(chance, key, *chance.from->timeline)) return;
  Layer::Chances& chances = chance.from->chances.at(chance.errand);
  chances.is_waiting = false;
  for (const StateId id : std::exchange(chances.states, {})) hold(chance.from, *chance.errand, id, key);
  ++agenda_.cohort(key).begun;
}

}  // namespace skulk::solver

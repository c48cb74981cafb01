// How a search of layers tries the actions for which it matters just when they are taken.

#include "search/layered_search.hpp"
#include "skulk/world/scenes.hpp"
#include "tuning.hpp"

namespace skulk::solver {

Tick RoadmapSearch::latest_at(const Layer& layer, NodeId node) const {
  return board_.deadline() + layer.estimate.excess - SafeIntervalSearch::at_best(layer.estimate.ticks[node]);
}

bool RoadmapSearch::is_timed(const Layer& layer, ActionId id) const { return board_.is_timing(id) && !layer.timed_use; }

bool RoadmapSearch::is_called_for(const Layer& layer, const Target& target) const {
  return target.facts != 0 &&
         std::ranges::any_of(target.nodes, [&](NodeId node) { return is_called_for(layer, target, node); });
}

Cohort::Key RoadmapSearch::key_after(const Layer& layer, const Target& errand, Tick tick) const {
  const ActionId action = errand.action.value();
  return {layer.cohort->key.facts | (is_called_for(layer, errand) ? errand.facts : 0), action,
          std::min(layer.times_taken(action) + 1, tuning::kTimesToldApart),
          is_timed(layer, action) ? std::optional(tick) : layer.timed_use};
}

void RoadmapSearch::offer_chances(const LayerPtr& layer, const Target& errand, StateId id) {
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
    if (timed || cohort == nullptr) cohort = &agenda_.cohort(key_after(*layer, errand, tick));
    if (chances.first < 0) chances.first = tick;
    const bool after_gap = age == 0 || !is_offered[age - 1];
    const double lateness = lateness_rank(level_, std::abs(tick - chances.first), after_gap);
    const double rank = (1 + lateness) * layer->rank * (1 + layer->errands);
    agenda_.add(*cohort, {rank, 0, layer, &errand, tick});
    board_.meter() += cost::kChance;
  }
}

void RoadmapSearch::work_on(const Chance& chance) {
  if (chance.draw) return improvise(chance);
  const Layer& from = *chance.from;
  const ActionId id = *chance.errand->action;
  Cohort::Key key = key_after(from, *chance.errand, chance.tick);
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

bool RoadmapSearch::may_clear_way(const Chance& chance, const Blockers& blockers) const {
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
  return (chance.errand->facts & in_the_way) != 0 || is_called_for(*chance.from, *chance.errand);
}

bool RoadmapSearch::put_off(const Chance& chance, Cohort::Key key, const Timeline& future) {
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

RoadmapSearch::LayerPtr RoadmapSearch::after_errand(const Chance& chance, const Cohort::Key& key, Timeline future) {
  LayerPtr child = make_child(chance.from, chance.errand, std::make_shared<Timeline>(std::move(future)), key);
  child->left_at = child->first_tick = chance.tick;
  return child;
}

RoadmapSearch::LayerPtr RoadmapSearch::use(const Chance& chance, const Cohort::Key& key, std::vector<StateId> present) {
  const Layer& from = *chance.from;
  const Tick done = chance.tick + chance.errand->hold;
  const auto meter_when_done = [&](StateId id) {
    const State& state = from.search.state(id);
    const Vec2 at = roadmap_.place(state.node);
    const Tick meter = state.meter_at(chance.tick);
    return done == chance.tick ? meter : setting_.meter_after(*from.timeline, at, chance.tick, at, done, meter);
  };
  std::erase_if(present, [&](StateId id) { return !meter_when_done(id); });
  if (present.empty()) return nullptr;
  Timeline future = from.timeline->after({done, *key.errand});
  const bool changes_facts = (chance.errand->facts & rules_.named_facts()) != 0;
  if (future.shares_all_crews(*from.timeline) && !changes_facts && !is_timed(from, *key.errand)) return nullptr;
  if (put_off(chance, key, future)) return nullptr;
  LayerPtr child = after_errand(chance, key, std::move(future));
  for (const StateId id : present)
    add_source(child, from.search.state(id).node, done, id, setting_.grace > 0 ? meter_when_done(id).value() : 0);
  return child;
}

RoadmapSearch::LayerPtr RoadmapSearch::step_in(const Chance& chance, const Cohort::Key& key,
                                               const std::vector<StateId>& present) {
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
    add_source(child, node, std::max(inside.tick, done), id, from.search.state(id).meter_at(inside.tick));
    return child;
  }
  return nullptr;
}

}  // namespace skulk::solver

#include "search/layered_search.hpp"
#include "skulk/world/exposure_of_routes.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

/// Steps enough to fill a room for as long as a guard is drawn away.
double steps_in_trial(const World& world, const Roadmap& roadmap) {
  const double room = square(tuning::kRoomWidth.count() * world.level().player.speed);
  return tuning::kStepsPerRoomNode * static_cast<double>(roadmap.size()) *
         std::min(1.0, room / world.mobility().floor().area());
}

SafeIntervalSearch::Setting setting_for(const World& world, const Roadmap& roadmap, int greed, bool uses_grace) {
  const Tick most = std::numeric_limits<decltype(SafeIntervalSearch::State::meter)>::max();
  return {roadmap, world.mobility(), greed, uses_grace ? std::min(world.level().grace_ticks(), most) : 0,
          slower_paces(world)};
}

}  // namespace

RoadmapSearch::RoadmapSearch(RouteBoard& board, double spacing, int greed, bool uses_grace)
    : board_(board),
      level_(board.world().level()),
      rules_(board.world().rules()),
      marked_(board.roadmap(spacing)),
      roadmap_(marked_->roadmap),
      setting_(setting_for(board.world(), roadmap_, greed, uses_grace)),
      agenda_(level_, steps_in_trial(board.world(), roadmap_)),
      improviser_(board.world(), setting_, board.meter()) {}

bool RoadmapSearch::finished() const { return (targets_ != nullptr && agenda_.empty()) || is_out_of_memory_; }

void RoadmapSearch::run(Work budget) {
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

void RoadmapSearch::prepare(Work budget) {
  if (!roadmap_.is_connected()) {
    roadmap_.connect(budget / cost::kNode);
    board_.meter() += budget;
    return;
  }
  if (!marked_->targets) marked_->targets = std::make_unique<Targets>(board_.world(), roadmap_, board_.meter());
  targets_ = marked_->targets.get();
  const World& world = board_.world();
  const Route opening = rules_.opening().empty() ? Route{outset(world)} : rules_.opening();
  add_source(make_root(), roadmap_.start(), opening.back().tick, 0,
             setting_.grace > 0 ? meter_along(world, opening).back() : 0);
}

RoadmapSearch::LayerPtr RoadmapSearch::make_root() {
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
  root->throws = rules_.throws_in(opening);
  root->takedowns = takedowns_in(opening);
  root->first_tick = opening.back().tick;
  return root;
}

std::size_t RoadmapSearch::bytes() const { return layer_bytes_ + agenda_.bytes() + targets_->bytes(); }

std::size_t RoadmapSearch::usual_bytes() const {
  const std::size_t for_nodes = tuning::kSearchBytesPerNode * roadmap_.size();
  // The longer a level lasts, the more one layer needs.
  const std::size_t lengths = std::max(1, level_.last_tick() / tuning::kTicksPerNodeBytes);
  return board_.is_whole() ? std::min(tuning::kSearchBytes + for_nodes * lengths, kJobBytes / tuning::kMostSearchGrowth)
                           : tuning::kCoreSearchBytes + for_nodes;
}

void RoadmapSearch::make_room() {
  agenda_.cull();
  most_bytes_ = std::max(most_bytes_, bytes() * 5 / 4);
  is_out_of_memory_ = most_bytes_ > tuning::kMostSearchGrowth * usual_bytes();
}

RoadmapSearch::LayerPtr RoadmapSearch::make_layer(std::shared_ptr<Timeline> timeline, const Cohort::Key& key,
                                                  Gains gains) {
  auto layer = std::make_shared<Layer>(setting_, std::move(timeline), targets_->estimate(gains), layer_bytes_);
  layer->cohort = &agenda_.cohort(key);
  layer->gains = gains;
  layer->timed_use = key.timed_use;
  board_.meter() += cost::kLayer;
  return layer;
}

RoadmapSearch::LayerPtr RoadmapSearch::make_child(const LayerPtr& parent, const Target* target,
                                                  std::shared_ptr<Timeline> timeline, const Cohort::Key& key) {
  const Action* action = target != nullptr ? &rules_[target->action.value()] : nullptr;
  Gains gains = parent->gains;
  if (action != nullptr) {
    gains.facts = action->toggles ? gains.facts ^ target->facts : gains.facts | target->facts;
    gains.unsure |= action->lasts || action->delay > 0 ? target->facts : 0;
  }
  LayerPtr child = make_layer(std::move(timeline), key, gains);
  child->parent = parent;
  child->action = target != nullptr ? target->action : std::nullopt;
  child->errands = parent->errands + (target == nullptr || target->is_errand ? 1 : 0);
  child->takedowns = parent->takedowns + (action == nullptr ? 1 : 0);
  child->throws = parent->throws + (action != nullptr && action->throw_range ? 1 : 0);
  child->promise = parent->nearest;
  child->first_tick = parent->first_tick;
  return child;
}

void RoadmapSearch::add_source(const LayerPtr& layer, NodeId node, Tick tick, StateId from, Tick meter) {
  if (layer->is_stopped) return;
  layer->search.add_source(node, tick, from, meter);
  if (!layer->search.exhausted()) agenda_.add(layer);
}

void RoadmapSearch::work_on(const LayerPtr& layer) {
  if (!board_.wants(layer->timed_use)) return;
  const std::size_t before = layer->timeline->family_bytes();
  const Tick deadline = board_.deadline();
  // Steps slow down as the search outgrows the cache.
  const Work step_work = layer->search.bytes() < tuning::kCacheBytes ? cost::kSearchStep : 3 * cost::kSearchStep / 2;
  const Work pace_work = cost::kSearchStep * std::ssize(setting_.slower_paces);
  for (int step = 0; step < tuning::kStepsPerTurn && !layer->search.exhausted() && board_.deadline() == deadline;
       ++step) {
    ++layer->steps;
    layer->waste += 1;
    board_.meter() += step_work + pace_work;
    const std::optional<StateId> id = layer->search.step(deadline + layer->estimate.excess);
    if (!id) continue;
    const State& state = layer->search.state(*id);
    if (layer->estimate.ticks[state.node] < layer->nearest) note_progress(*layer, *id);
    targets_->each_at(state.node, [&](const Target& target) { arrive(layer, target, *id); });
  }
  if (rules_.has_moves() && layer->nearest < layer->stuck_at && agenda_.is_stuck(*layer)) offer_improvisations(layer);
  // Only a layer that follows a hold can get more sources.
  if (layer->search.exhausted() && layer->left_at) layer->search.stop();
  layer->count_bytes(layer->timeline->family_bytes() - before);
  if (!layer->search.exhausted()) agenda_.add(layer);
}

void RoadmapSearch::note_progress(Layer& layer, StateId id) {
  const State& state = layer.search.state(id);
  layer.front = id;
  layer.blockers.reset();
  agenda_.advance(layer, layer.estimate.ticks[state.node]);
  if (layer.nearest >= board_.ticks_to_win()) return;
  const std::optional<ActionId> next = targets_->next_from(state.node, layer.gains).action;
  board_.reached({state.arrival, roadmap_.place(state.node), next ? rules_.objective_of(*next) : std::nullopt},
                 layer.nearest);
}

std::unique_ptr<Job> make_roadmap_search(RouteBoard& board, double spacing, int greed, bool uses_grace) {
  return std::make_unique<RoadmapSearch>(board, spacing, greed, uses_grace);
}

}  // namespace skulk::solver

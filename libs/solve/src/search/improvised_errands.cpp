// How a search of layers tries throws, takedowns and thefts.

#include "search/layered_search.hpp"
#include "tuning.hpp"

namespace skulk::solver {

bool RoadmapSearch::can_improvise(const Layer& layer, const Target* errand, std::optional<GuardId> mark) const {
  const GuardModel& guards = board_.world().guards();
  const bool is_down = mark && layer.timeline->body_of(*mark, Roadmap::kNoWay);
  const bool is_ignored = mark && layer.timeline->ignores(guards.crew_of(*mark));
  if (errand == nullptr) {
    const Player::Takedown* takedown = rules_.takedown();
    return takedown != nullptr && layer.takedowns < std::min(takedown->uses, board_.most_takedowns) && !is_down &&
           (!mark || (level_.guards[index(*mark)].can_be_taken_down() && (!is_ignored || mark == level_.quarry)));
  }
  const ActionId id = errand->action.value();
  const Action& action = rules_[id];
  if (layer.times_taken(id) >= uses_left_[index(id)]) return false;
  if (action.pocket) return mark == action.pocket->guard;
  if (action.throw_range && layer.throws >= std::min(level_.most_throws, board_.most_throws)) return false;
  return !mark || (!is_down && !is_ignored && hears(guards.crews()[index(guards.crew_of(*mark))], action));
}

Cohort::Key RoadmapSearch::key_after(const Chance& improvised) const {
  const Layer& from = *improvised.from;
  const Target* errand = improvised.errand;
  const std::optional<ActionId> action = errand != nullptr ? errand->action : std::nullopt;
  return {from.cohort->key.facts | (errand != nullptr ? errand->facts : 0),
          action,
          std::min(from.throws + from.takedowns + 1, tuning::kImprovisationsToldApart),
          from.timed_use,
          improvised.is_aimless,
          improvised.is_aimless ? std::nullopt : improvised.mark};
}

void RoadmapSearch::queue_draw(Chance chance) {
  const Layer& from = *chance.from;
  chance.rank = (1 + chance.draw.value() / tuning::kDrawsPerRank) * from.rank * (1 + from.errands);
  Cohort& cohort = agenda_.cohort(key_after(chance));
  agenda_.add(cohort, std::move(chance));
  board_.meter() += cost::kChance;
}

void RoadmapSearch::offer_improvisations(const LayerPtr& layer) {
  layer->stuck_at = layer->nearest;
  std::vector<const Target*> errands = targets_->improvised();
  if (rules_.takedown() != nullptr) errands.push_back(nullptr);
  if (errands.empty() || level_.guards.empty()) return;
  if (!layer->blockers) layer->blockers = blockers_of(*layer, roadmap_);
  std::vector<std::optional<GuardId>> marks{std::nullopt, level_.quarry};
  for (const CrewId crew : layer->blockers->crews) {
    const std::vector<GuardId>& guards = board_.world().guards().crews()[index(crew)].guards;
    marks.insert(marks.end(), guards.begin(), guards.end());
  }
  for (const Target* errand : targets_->improvised()) {
    const std::optional<Action::Pocket>& pocket = rules_[errand->action.value()].pocket;
    if (pocket && (errand->facts & ~layer->gains.facts) != 0) marks.emplace_back(pocket->guard);
  }
  for (const std::optional<GuardId>& mark : marks) {
    if (std::ranges::find(layer->marks, mark) != layer->marks.end()) continue;
    layer->marks.push_back(mark);
    for (const Target* errand : errands) {
      if (!can_improvise(*layer, errand, mark)) continue;
      // A guard who walks on can mostly be waited for.
      const bool is_aimed =
          mark && (improviser_.is_sentry(*mark) || mark == level_.quarry || (errand != nullptr && errand->facts != 0));
      queue_draw({.from = layer, .errand = errand, .is_aimless = !is_aimed, .draw = 0, .mark = mark});
    }
  }
}

std::optional<Improvisation> RoadmapSearch::draw(const Chance& chance) {
  const Layer& from = *chance.from;
  const GuardId mark = chance.mark ? *chance.mark : improviser_.any_guard();
  if (!can_improvise(from, chance.errand, mark)) return std::nullopt;
  if (chance.errand == nullptr) return improviser_.take_down(from, mark);
  const ActionId id = chance.errand->action.value();
  if (rules_[id].pocket) return improviser_.pick_pocket(from, id);
  if (rules_[id].area.is_everywhere()) return improviser_.lure(from, id, mark, nullptr);
  const auto there = from.chances.find(chance.errand);
  return there == from.chances.end() ? std::nullopt : improviser_.lure(from, id, mark, &there->second.states);
}

void RoadmapSearch::improvise(const Chance& chance) {
  const Layer& from = *chance.from;
  if (!board_.wants(from.timed_use)) return;
  if (*chance.draw < tuning::kMostDraws) {
    Chance again = chance;
    again.draw = *chance.draw + 1;
    queue_draw(std::move(again));
  }
  const std::size_t before = from.timeline->family_bytes();
  const Cohort::Key key = key_after(chance);
  for (int left = tuning::kTriesPerDraw; left > 0; --left) {
    std::optional<Improvisation> found = draw(chance);
    if (!found) continue;
    const Keyframe& end = found->keyframes.back();
    if (!end.takedown.empty()) {
      // Only the quarry's takedown ends there.
      Route route = from.route_to(found->from, rules_, roadmap_);
      for (const Keyframe& keyframe : found->keyframes) {
        if (keyframe.tick > route.back().tick) route.push_back(keyframe);
      }
      route.back().takedown = end.takedown;
      if (board_.submit(route)) return;
      continue;
    }
    if (end.tick > latest_at(from, found->to) && (chance.errand == nullptr || chance.errand->facts == 0)) continue;
    const LayerPtr child =
        make_child(chance.from, chance.errand, std::make_shared<Timeline>(std::move(found->future)), key);
    child->is_improvised = true;
    child->left_at = found->keyframes.front().tick;
    child->first_tick = end.tick;
    child->lead_in = std::move(found->keyframes);
    add_source(child, found->to, child->first_tick, found->from, found->meter);
    child->count_bytes(from.timeline->family_bytes() - before);
    ++child->cohort->begun;
    return;
  }
  agenda_.cohort(key).begun += tuning::kTrialsPerIdleDraw;
}

}  // namespace skulk::solver

#include "search/layer.hpp"

#include <utility>

#include "tuning.hpp"

namespace skulk::solver {

void Layer::count_bytes(std::size_t more) {
  timeline_bytes_ += more;
  const std::size_t now = sizeof(Layer) + search.bytes() + timeline_bytes_;
  all_bytes_ += now - std::exchange(bytes_, now);
}

int Layer::times_taken(ActionId id) const {
  int times = 0;
  for (const Layer* layer = this; layer != nullptr; layer = layer->parent.get()) times += layer->action == id ? 1 : 0;
  return times;
}

Route Layer::route_to(StateId id, const Rules& rules, const Roadmap& roadmap) const {
  Route route;
  for (const Layer* layer = this;; layer = layer->parent.get()) {
    const SafeIntervalSearch::State& source = layer->search.trace_back(id, route);
    if (layer->settling > 0) route.push_back({source.arrival - layer->settling, roadmap.place(source.node)});
    if (layer->action && !layer->is_improvised) rules.record(*layer->action, route.back());
    for (const Keyframe& keyframe : Route(layer->lead_in.rbegin(), layer->lead_in.rend())) {
      if (keyframe.tick < route.back().tick) route.push_back({keyframe.tick, keyframe.at, {}, keyframe.take});
      route.back().use.insert(route.back().use.end(), keyframe.use.rbegin(), keyframe.use.rend());
      if (keyframe.aim) route.back().aim = keyframe.aim;
      if (!keyframe.takedown.empty()) route.back().takedown = keyframe.takedown;
    }
    if (!layer->parent) break;
    id = source.parent;
    const Tick left =
        layer->left_at ? *layer->left_at : source.arrival - layer->settling - rules[layer->action.value()].hold;
    if (left < route.back().tick) route.push_back({left, roadmap.place(layer->parent->search.state(id).node)});
  }
  std::reverse(route.begin(), route.end());
  for (Keyframe& keyframe : route) std::reverse(keyframe.use.begin(), keyframe.use.end());
  return route;
}

Blockers blockers_of(const Layer& layer, const Roadmap& roadmap) {
  const SafeIntervalSearch::State& front = layer.search.state(layer.front);
  const std::vector<Tick>& left = layer.estimate.ticks;
  const auto by_estimate = [&](Roadmap::Edge a, Roadmap::Edge b) {
    return left[a.to] + a.ticks < left[b.to] + b.ticks;
  };
  Blockers blockers;
  std::vector<NodeId> nodes{front.node};
  while (nodes.size() <= tuning::kEdgesAhead && !roadmap.edges(nodes.back()).empty()) {
    const std::span<const Roadmap::Edge> edges = roadmap.edges(nodes.back());
    const NodeId next = std::min_element(edges.begin(), edges.end(), by_estimate)->to;
    if (left[next] >= left[nodes.back()]) break;
    blockers.way.push_back({roadmap.place(nodes.back()), roadmap.place(next)});
    nodes.push_back(next);
  }
  const auto add_watchers = [&](Vec2 at) {
    for (const int span : {front.arrival / kSpan, front.arrival / kSpan + 1})
      layer.timeline->add_watchers(at, span, blockers.crews);
  };
  add_watchers(roadmap.place(front.node));
  for (const Segment& edge : blockers.way) {
    add_watchers(lerp(edge.from, edge.to, 0.5));
    add_watchers(edge.to);
  }
  const std::optional<Sighting>& found = layer.timeline->discovery();
  if (found && std::ranges::find(blockers.crews, found->by) == blockers.crews.end())
    blockers.crews.push_back(found->by);
  return blockers;
}

}  // namespace skulk::solver

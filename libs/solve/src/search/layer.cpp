#include "search/layer.hpp"

#include <utility>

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
    if (!layer->action) break;
    id = source.parent;
    const Tick left = layer->left_at.value_or(source.arrival - rules[*layer->action].hold);
    if (left < route.back().tick) route.push_back({left, roadmap.place(layer->parent->search.state(id).node)});
    rules.record(*layer->action, route.back());
  }
  std::reverse(route.begin(), route.end());
  for (Keyframe& keyframe : route) std::reverse(keyframe.use.begin(), keyframe.use.end());
  return route;
}

}  // namespace skulk::solver

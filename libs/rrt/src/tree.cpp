#include "tree.hpp"

namespace skulk::rrt {

Route Tree::extend(Route route, NodeId to, const Futures& futures) const {
  std::vector<const Node*> way;
  for (; to != NodeId::kRoot; to = (*this)[to].parent) way.push_back(&(*this)[to]);
  std::reverse(way.begin(), way.end());
  for (const Node* node : way) {
    const std::size_t count = route.size();
    const bool waits_on = count > 1 && route[count - 2].at == node->at && route.back().at == node->at;
    if (waits_on && route.back().use.empty() && route.back().takedown.empty()) route.pop_back();
    if (node->came_by != nullptr) route.back().take = node->came_by->id;
    if (node->tick > route.back().tick) route.push_back({node->tick, node->at});
    if (node->future == (*this)[node->parent].future) continue;
    futures.record(node->future, route.back());
  }
  return route;
}

}  // namespace skulk::rrt

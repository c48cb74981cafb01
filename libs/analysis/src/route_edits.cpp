#include "route_edits.hpp"

namespace skulk::analysis {

Route up_to(const Route& route, Tick tick) {
  Route part;
  std::ranges::copy_if(route, std::back_inserter(part), [&](const Keyframe& frame) { return frame.tick <= tick; });
  if (part.back().tick < tick && part.back().take.empty()) part.push_back({tick, position_at(route, tick)});
  part.back().take.clear();
  return part;
}

Route from_tick(const Route& route, Tick tick) {
  Route part{{tick, position_at(route, tick)}};
  for (const Keyframe& frame : route) {
    if (frame.tick >= tick) append(frame, part);
  }
  return part;
}

Route postponed(Route route, Tick ticks) {
  for (Keyframe& frame : route) frame.tick += ticks;
  if (ticks > 0) route.insert(route.begin(), {0, route.front().at});
  return route;
}

void append(Keyframe frame, Route& route) {
  if (route.empty() || frame.tick > route.back().tick) return route.push_back(std::move(frame));
  Keyframe& last = route.back();
  last.use.insert(last.use.end(), frame.use.begin(), frame.use.end());
  last.take = std::move(frame.take);
  if (frame.aim) last.aim = frame.aim;
  if (!frame.takedown.empty()) last.takedown = std::move(frame.takedown);
}

void drop_idle_aim(const Rules& rules, Keyframe& frame) {
  if (frame.aim && rules.throws_in({&frame, 1}) == 0) frame.aim.reset();
}

Keyframe without_use(const Rules& rules, Keyframe frame, std::size_t use) {
  frame.use.erase(frame.use.begin() + static_cast<std::ptrdiff_t>(use));
  drop_idle_aim(rules, frame);
  return frame;
}

}  // namespace skulk::analysis

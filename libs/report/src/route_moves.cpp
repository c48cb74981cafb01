#include "route_moves.hpp"

#include "skulk/base/names.hpp"
#include "skulk/world/detection.hpp"
#include "skulk/world/exposure_of_routes.hpp"
#include "skulk/world/mobility.hpp"

namespace skulk {

Pace pace_of_leg(const World& world, const Keyframe& from, const Keyframe& to) {
  const Mobility& mobility = world.mobility();
  return *std::ranges::find(mobility.paces(), mobility.gait_of(from, to, tolerance::kLenient), &Pace::gait);
}

std::vector<PacedStretch> paced_stretches(const World& world, const Route& route) {
  std::vector<PacedStretch> stretches;
  bool is_joined = false;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const Keyframe& from = route[i - 1];
    const Keyframe& to = route[i];
    is_joined = is_joined && from.take.empty();
    if (!from.take.empty() || from.at == to.at) continue;
    const Gait gait = pace_of_leg(world, from, to).gait;
    if (!is_joined || stretches.back().gait != gait) stretches.push_back({{from.tick, to.tick}, gait});
    stretches.back().ticks.last = to.tick;
    is_joined = true;
  }
  return stretches;
}

std::vector<LoudStretch> loud_stretches(const World& world, const Route& route, Tick last) {
  const World exact = with_margin(world, 0);
  std::vector<LoudStretch> stretches;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const Keyframe& from = route[i - 1];
    const Keyframe& to = route[i];
    const Gait gait = pace_of_leg(world, from, to).gait;
    if (longest_earshot(exact, gait) <= 0) continue;
    double before = 0;
    for (Tick tick = from.tick + 1; tick <= std::min(to.tick, last); ++tick) {
      const double heard = earshot(exact, gait, position_between(from, to, tick), tolerance::kLenient);
      if (heard > 0 && heard != before) stretches.push_back({{tick, tick}, heard});
      if (heard > 0) stretches.back().ticks.last = tick;
      before = heard;
    }
  }
  return stretches;
}

std::vector<Tick> shown_meter(const World& world, const Route& route) {
  if (route.empty() || world.level().grace_ticks() == 0) return {};
  return meter_along(with_margin(world, 0), route);
}

std::vector<SeenStretch> seen_stretches(const Route& route, std::span<const Tick> meter) {
  std::vector<SeenStretch> stretches;
  for (Tick tick = 0; tick < std::ssize(meter); ++tick) {
    if (meter[tick] <= (tick > 0 ? meter[tick - 1] : 0)) continue;
    const bool goes_on =
        !stretches.empty() && stretches.back().ticks.last == tick - 1 && !is_leaving_by_link(route, tick - 1);
    if (!goes_on) stretches.push_back({{tick, tick}});
    stretches.back().ticks.last = tick;
    stretches.back().meter = meter[tick];
  }
  return stretches;
}

std::vector<LooseUse> loose_uses(const World& world, const Route& route) {
  std::vector<LooseUse> uses;
  for (const Keyframe& keyframe : route) {
    for (const std::string& name : keyframe.use) {
      const std::optional<std::size_t> number = find_id(world.level().distractions, name);
      if (!number) continue;
      const Distraction& used = world.level().distractions[*number];
      if (used.has_place() && !used.throw_range) continue;
      uses.push_back({keyframe.tick, static_cast<DistractionId>(*number), keyframe.at,
                      used.throw_range ? keyframe.aim : std::nullopt});
    }
  }
  return uses;
}

std::optional<Disc> aimed_earshot(const Level& level, const Firing& firing) {
  const Noise* noise = firing.at ? level.noise_of(firing.distraction) : nullptr;
  return noise != nullptr ? std::optional(noise->made_at(*firing.at).earshot) : std::nullopt;
}

Polygon line_of(const Route& route, TickRange ticks) {
  Polygon line{position_at(route, ticks.first)};
  auto next = std::ranges::upper_bound(route, ticks.first, {}, &Keyframe::tick);
  for (; next != route.end() && next->tick < ticks.last; ++next) line.push_back(next->at);
  line.push_back(position_at(route, ticks.last));
  return line;
}

}  // namespace skulk

#include "skulk/world/glimpses.hpp"

#include <deque>
#include <map>

#include "skulk/world/mobility.hpp"
#include "skulk/world/rules.hpp"
#include "skulk/world/scenes.hpp"
#include "skulk/world/visibility.hpp"

namespace skulk {
namespace {

/// A step aside moves the crossing of a slanting beam to another tick, so this many to either side are looked at.
constexpr Tick kTicksAround = 4;
constexpr int kStepsAside = 8;

/// What one crew does in a few ticks in a row, against one route.
class SweepWindow {
 public:
  SweepWindow(const World& world, const Route& route, const FactHistory& facts, CrewId crew,
              std::span<const Firing> firings)
      : world_(world),
        route_(route),
        facts_(facts),
        guards_(world.guards().crews()[index(crew)].guards),
        firings_(firings),
        playback_(world.guards(), crew) {}

  /// Centres the window on a tick, which must be later than the last.
  void move_to(Tick tick) {
    while (first_ + std::ssize(sweeps_) <= std::min(tick + kTicksAround, route_.back().tick))
      playback_.sweep(firings_, sweeps_.emplace_back());
    for (; first_ < tick - kTicksAround; ++first_) sweeps_.pop_front();
  }

  /// Where a guard sees a player who keeps `aside` from the route, on the way to a tick of the window.
  [[nodiscard]] std::optional<Vec2> sees_at(std::size_t member, Tick tick, Vec2 aside) const {
    if (is_leaving_by_link(route_, tick - 1)) return std::nullopt;
    for (const Sweep& sweep : sweeps_[tick - first_]) {
      if (sweep.member != member) continue;
      const Segment walk{position_at(route_, tick - 1) + aside, position_at(route_, tick) + aside};
      if (const std::optional<double> moment =
              notices_during(world_, facts_.at(tick - 1), guards_[member], sweep, walk, tolerance::kLenient,
                             stance_of(gait_at(world_.mobility(), route_, tick))))
        return lerp(walk.from, walk.to, *moment);
    }
    return std::nullopt;
  }

  [[nodiscard]] bool can_step_aside(std::size_t member, Vec2 at) const {
    const double radius = world_.mobility().radius();
    for (int step = 0; step < kStepsAside; ++step) {
      const Vec2 aside = direction({360.0 * step / kStepsAside}) * radius;
      bool is_safe = world_.mobility().is_clear({at + aside, at + aside}, 0);
      for (Tick tick = first_; tick < first_ + std::ssize(sweeps_) && is_safe; ++tick)
        is_safe = !sees_at(member, tick, aside);
      if (is_safe) return true;
    }
    return false;
  }

 private:
  const World& world_;
  const Route& route_;
  const FactHistory& facts_;
  const std::vector<GuardId>& guards_;
  std::span<const Firing> firings_;
  Playback playback_;
  std::deque<std::vector<Sweep>> sweeps_;  // By tick, from `first_`.
  Tick first_ = 0;
};

bool may_see(const World& world, const Crew& crew, const Route& route) {
  const double reach = world.visibility().reach(crew.guards);
  const auto is_near = [&](const Keyframe& from, const Keyframe& to) {
    return !crew.haunt || crew.haunt->padded(reach).overlaps(Segment{from.at, to.at}.bounds());
  };
  return std::adjacent_find(route.begin(), route.end(), is_near) != route.end();
}

}  // namespace

std::vector<Glimpse> glimpses_of(const World& world, const Route& route) {
  if (world.margin() > 0) return glimpses_of(with_margin(world, 0), route);
  // With grace, a glimpse that is briefer than a tick is no reason for doubt.
  if (world.level().grace_ticks() > 0) return {};
  const RouteHistory history = world.rules().play(route);
  const std::vector<Firing> firings = world.rules().firings_of(route, history.taken);
  const std::vector<Crew>& crews = world.guards().crews();
  std::map<GuardId, Glimpse> worst;
  for (std::size_t crew = 0; crew < crews.size(); ++crew) {
    if (!may_see(world, crews[crew], route)) continue;
    SweepWindow window(world, route, history.facts, static_cast<CrewId>(crew), firings);
    for (Tick tick = 1; tick <= route.back().tick; ++tick) {
      window.move_to(tick);
      for (std::size_t member = 0; member < crews[crew].guards.size(); ++member) {
        const GuardId guard = crews[crew].guards[member];
        const auto known = worst.find(guard);
        if (known != worst.end() && !known->second.is_graze) continue;
        const std::optional<Vec2> at = window.sees_at(member, tick, {});
        if (!at) continue;
        const bool is_graze = window.can_step_aside(member, *at);
        if (known == worst.end() || !is_graze) worst[guard] = {guard, tick, *at, is_graze};
      }
    }
  }
  std::vector<Glimpse> glimpses;
  for (const auto& [guard, found] : worst) glimpses.push_back(found);
  std::stable_sort(glimpses.begin(), glimpses.end(),
                   [](const Glimpse& a, const Glimpse& b) { return a.tick < b.tick; });
  return glimpses;
}

}  // namespace skulk

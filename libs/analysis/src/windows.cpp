#include "windows.hpp"

#include "needs.hpp"
#include "route_edits.hpp"
#include "tuning.hpp"

namespace skulk::analysis {
namespace {

std::optional<Tick> first_use(const Rules& rules, ActionId id, const Route& route) {
  for (const Occurrence taken : rules.taken_by(route)) {
    if (taken.action == id) return taken.tick;
  }
  return std::nullopt;
}

/// When to use something says little if it is also a question of where, or of where a guard is.
bool has_windows(const World& world, DistractionId id) {
  const Action& action = world.rules()[Rules::action_of(id)];
  return !action.area.is_everywhere() && !action.throw_range && !action.is_aimed;
}

/// A round number of seconds, in ticks, that cuts the level's time into at most `tuning::kMostTimings` parts.
Tick timing_step(const Level& level) {
  const double least = level.time_limit.count() / tuning::kMostTimings;
  double seconds = std::pow(10, std::floor(std::log10(std::max(least, 1e-6))));
  seconds *= seconds >= least ? 1 : 2 * seconds >= least ? 2 : 5 * seconds >= least ? 5 : 10;
  return std::max(1, static_cast<Tick>(std::lround(Seconds{seconds} / level.tick)));
}

/// The same route with a wait, at its start or as near to its use as can be.
Route put_off(const TimedUse& use, Tick ticks, bool waits_at_start) {
  const Route& route = *use.route;
  if (waits_at_start) return postponed(route, ticks);
  const auto wait =
      std::ranges::find_if(route, [&](const Keyframe& frame) { return frame.tick > use.tick; }) - 1 - route.begin();
  Route later = route;
  for (auto frame = later.begin() + wait; frame != later.end(); ++frame) frame->tick += ticks;
  later.insert(later.begin() + wait, {route[wait].tick, route[wait].at});
  return later;
}

/// Adds the round times at which a use is shown to win by putting off another.
void fill_gaps(const Inquirer& inquirer, ActionId id, const std::vector<TimedUse>& uses, Tick step,
               std::set<Tick>& ticks) {
  const World& world = inquirer.world();
  const Tick last = world.level().last_tick();
  std::vector<Tick> open;
  for (Tick tick = (*ticks.begin() / step + 1) * step; tick < last; tick += step) {
    const auto next = ticks.lower_bound(tick);
    if (next == ticks.end() || (*next != tick && *next - *std::prev(next) > step)) open.push_back(tick);
  }
  // Each round tries one more route on every gap, so a gap that cannot be filled does not starve the others.
  Work left = inquirer.budget(tuning::kGapWork);
  for (std::size_t round = 0; round < 2 * uses.size() && left > 0 && inquirer.has_time(); ++round) {
    const TimedUse& use = uses[round / 2];
    std::erase_if(open, [&](Tick tick) {
      if (tick <= use.tick || use.route->back().tick + tick - use.tick > last) return false;
      const Route later = put_off(use, tick - use.tick, round % 2 == 0);
      left -= work_to_verify(world, later);
      const bool is_filled = wins(world, later) && first_use(world.rules(), id, later) == tick;
      if (is_filled) ticks.insert(tick);
      return is_filled;
    });
  }
}

}  // namespace

std::vector<Route> time_uses(const Inquirer& inquirer, DistractionId id, DistractionFinding& finding) {
  const Level& level = inquirer.level();
  if (!has_effect(inquirer.world(), id) || !has_windows(inquirer.world(), id)) return {};
  const Tick step = finding.window_step = timing_step(level);
  std::set<Tick> ticks;
  for (Tick tick = 0; tick <= level.last_tick(); tick += step) ticks.insert(tick);
  std::vector<Route> routes;
  for (auto& [tick, route] : solver::routes_using(inquirer.world(), id, ticks, inquirer.inquiry(tuning::kTimingWork)))
    routes.push_back(std::move(route));
  return routes;
}

std::vector<TimedUse> first_uses(const World& world, DistractionId id, const std::vector<const Route*>& routes,
                                 Allowance& allowance) {
  std::vector<TimedUse> uses;
  for (const Route* route : routes) {
    allowance.spend((10 + std::ssize(world.level().distractions)) * 10 * std::ssize(*route));
    if (const std::optional<Tick> tick = first_use(world.rules(), Rules::action_of(id), *route))
      uses.push_back({*tick, route});
  }
  return uses;
}

void find_windows(const Inquirer& inquirer, DistractionId id, const std::vector<TimedUse>& uses,
                  DistractionFinding& finding) {
  const Tick step = finding.window_step;
  // A forced action is entered a little after the tick at which the player sets out for it.
  if (inquirer.world().rules()[Rules::action_of(id)].is_forced()) finding.window_step = step * 3 / 2 + 1;
  if (uses.empty() || !has_windows(inquirer.world(), id)) return;
  std::set<Tick> ticks;
  for (const TimedUse& use : uses) ticks.insert(use.tick);
  if (inquirer.has_time()) fill_gaps(inquirer, Rules::action_of(id), uses, step, ticks);
  for (const Tick tick : ticks) {
    if (finding.windows.empty() || tick - finding.windows.back().last > finding.window_step)
      finding.windows.push_back({tick, tick});
    finding.windows.back().last = tick;
  }
}

}  // namespace skulk::analysis

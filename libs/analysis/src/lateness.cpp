#include "lateness.hpp"

#include "route_edits.hpp"
#include "skulk/world/verify.hpp"
#include "tuning.hpp"

namespace skulk::analysis {
namespace {

bool is_wait(const Route& route, std::size_t end) {
  return end > 0 && route[end].at == route[end - 1].at && route[end - 1].take.empty();
}

/// The keyframes at which the player has to act: to use something, to take a link or a guard, or to set off.
std::vector<std::size_t> moments_of(const Route& route) {
  std::vector<std::size_t> moments;
  for (std::size_t i = 0; i + 1 < route.size(); ++i) {
    if (!route[i].use.empty() || !route[i].take.empty() || !route[i].takedown.empty() ||
        ((i == 0 || is_wait(route, i)) && !is_wait(route, i + 1)))
      moments.push_back(i);
  }
  return moments;
}

/// The route of a player who stands at a moment for `lag` ticks too long, and may make up for it by waiting less later.
Route late_at(const Level& level, const Route& route, std::size_t moment, Tick lag, bool catches_up) {
  Route late(route.begin(), route.begin() + static_cast<std::ptrdiff_t>(moment));
  late.push_back({route[moment].tick, route[moment].at});
  const Tick takedown_ticks = level.player.takedown ? level.nearest_ticks(level.player.takedown->time) : 0;
  Tick busy_until = 0;  // The time that a takedown takes cannot be cut short.
  for (std::size_t i = moment; i < route.size(); ++i) {
    if (catches_up && i > moment && is_wait(route, i))
      lag = std::max(0, lag - std::max(0, route[i].tick - std::max(route[i - 1].tick, busy_until)));
    if (!route[i].takedown.empty()) busy_until = route[i].tick + takedown_ticks;
    Keyframe frame = route[i];
    frame.tick += lag;
    append(std::move(frame), late);
  }
  return late;
}

std::optional<Lateness::Slip> find_slip(const World& world, const Route& route, Tick lag, Allowance& allowance) {
  for (const std::size_t moment : moments_of(route)) {
    allowance.spend(work_to_verify(world, route));
    if (!verify(world, late_at(world.level(), route, moment, lag, true))) continue;
    const Route late = late_at(world.level(), route, moment, lag, false);
    const std::optional<Violation> violation = verify(world, late);
    if (!violation) continue;
    const bool is_in_time = violation->tick <= world.level().last_tick();
    const bool has_moves = world.rules().has_moves();
    const bool is_shut_out = !violation->guard && is_in_time && (has_mechanisms(world) || has_moves);
    return Lateness::Slip{route[moment],
                          {violation->tick, position_at(late, violation->tick)},
                          violation->guard,
                          is_shut_out,
                          has_moves && is_in_time ? violation->message : ""};
  }
  return std::nullopt;
}

}  // namespace

Tick most_lateness(const Level& level) {
  return static_cast<Tick>(std::clamp(Seconds{5} / level.tick + 0.5, 1.0, 250.0));
}

std::vector<Route> forgiving_routes(const Inquirer& inquirer, Tick most) {
  std::vector<Route> routes;
  Tick enough = 0;
  Tick too_much = most + 1;
  for (int probe = 0; probe < tuning::kLatenessProbes && too_much - enough > 1 && inquirer.has_time(); ++probe) {
    solver::Inquiry inquiry = inquirer.inquiry(tuning::kLatenessProbeWork);
    inquiry.lag = probe == 0 ? most : (enough + too_much) / 2;
    Route route = inquire(inquirer.world(), inquiry).solution.route;
    if (route.empty()) {
      too_much = inquiry.lag;
    } else {
      enough = inquiry.lag;
    }
    if (!route.empty()) routes.insert(routes.begin(), std::move(route));
  }
  return routes;
}

Lateness most_forgiving(const Inquirer& inquirer, const std::vector<const Route*>& routes, Tick most) {
  Allowance allowance(inquirer.keeper());
  const auto slip = [&](const Route& route, Tick lag) { return find_slip(inquirer.world(), route, lag, allowance); };
  Lateness best{0, *routes.front()};
  finishes([&] {
    for (const Route* route : routes) {
      // Most routes fail at once at the lag that they would have to beat.
      if (best.at_least == most || slip(*route, best.at_least + 1)) continue;
      for (Tick lag = 1; lag <= most && !slip(*route, lag); ++lag) {
        if (lag > best.at_least) best = {lag, *route};
      }
    }
    if (best.at_least < most) best.tightest = slip(best.route, best.at_least + 1);
  });
  return best;
}

Lateness look_for_reaction_time(const Inquirer& inquirer, const Lateness& known) {
  solver::Inquiry inquiry = inquirer.inquiry(tuning::kReactionWork);
  inquiry.lag = std::max(static_cast<Tick>(std::min(tuning::kReactionTime / inquirer.level().tick + 1e-6, 1e4)), 1);
  const Route route = inquire(inquirer.world(), inquiry).solution.route;
  if (route.empty()) return known;
  Lateness other = most_forgiving(inquirer, {&route}, most_lateness(inquirer.level()));
  return other.at_least > known.at_least ? other : known;
}

Route too_late(const Level& level, const Lateness& lateness) {
  if (!lateness.tightest) return {};
  const auto moment = std::ranges::find(lateness.route, lateness.tightest->moment) - lateness.route.begin();
  return late_at(level, lateness.route, static_cast<std::size_t>(moment), lateness.at_least + 1, false);
}

}  // namespace skulk::analysis

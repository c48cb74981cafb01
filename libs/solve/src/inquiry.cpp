#include "skulk/solve/inquiry.hpp"

#include <stdexcept>

#include "portfolio.hpp"
#include "race.hpp"
#include "scout/scout.hpp"

namespace skulk::solver {
namespace {

bool has_time(const Inquiry& inquiry) { return !inquiry.keep_going || inquiry.keep_going(); }

}  // namespace

void check_bound(Tick lower_bound, const Route& route) {
  if (route.empty() || lower_bound <= route.back().tick) return;
  throw std::logic_error("internal error: a proof says that no route arrives before tick " +
                         std::to_string(lower_bound) + ", but one arrives at tick " +
                         std::to_string(route.back().tick) +
                         "\n  fix: this is a fault in Skulk, so please report it with the level");
}

Answer inquire(const World& world, const Inquiry& inquiry) {
  RouteBoard routes(world, inquiry.lag);
  if (!has_time(inquiry)) return {};
  scout(routes);
  const bool seeks_proof = inquiry.seeks_proof && inquiry.lag == 0;
  if (!seeks_proof) {
    Scheduler scheduler = roadmap_scheduler(routes, false);
    while (routes.best().empty() && !scheduler.finished() && routes.meter() < inquiry.budget && has_time(inquiry))
      scheduler.take_turn();
  }
  if (!seeks_proof || (!routes.best().empty() && !inquiry.fastest))
    return {{routes.best().empty() ? Verdict::kUndecided : Verdict::kSolved, routes.best(), {}}, routes.meter()};
  return race(routes, {inquiry.fastest, 1, [&](const Progress& /*progress*/) { return has_time(inquiry); }},
              inquiry.budget);
}

std::map<Tick, Route> routes_using(const World& world, DistractionId distraction, std::set<Tick> ticks,
                                   const Inquiry& inquiry) {
  RouteBoard board(world);
  Timing& timing = board.timing.emplace(Timing{Rules::action_of(distraction), std::move(ticks)});
  Scheduler scheduler = roadmap_scheduler(board, false);
  while (!timing.open.empty() && !scheduler.finished() && board.meter() < inquiry.budget && has_time(inquiry))
    scheduler.take_turn();
  return std::move(timing.won);
}

}  // namespace skulk::solver

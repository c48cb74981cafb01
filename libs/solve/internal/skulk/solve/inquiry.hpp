#pragma once

#include <map>
#include <set>

#include "skulk/planning/work.hpp"
#include "skulk/solve/solve.hpp"

// Searches that end after counted work, so that one which finds nothing does so on every machine. Each runs on the
// calling thread, and asks `keep_going` every few milliseconds.
namespace skulk::solver {

struct Inquiry {
  planning::Work budget = 0;
  bool fastest = false;
  /// The route should leave room for a player who is this many ticks late. Then no proof is looked for.
  Tick lag = 0;
  std::function<bool()> keep_going{};
  bool seeks_proof = true;  ///< Without that, all the work goes into the search for a route.
};

struct Answer {
  Solution solution;
  planning::Work spent = 0;
};

/// Throws std::logic_error if a proved bound is later than a legal route. Then a proof is false, and no answer is safe.
void check_bound(Tick lower_bound, const Route& route);

Answer inquire(const World& world, const Inquiry& inquiry);

/// For as many of `ticks` as it can, a legal route that first uses a distraction then, or sets out to step into it.
std::map<Tick, Route> routes_using(const World& world, DistractionId distraction, std::set<Tick> ticks,
                                   const Inquiry& inquiry);

}  // namespace skulk::solver

#pragma once

#include "skulk/analysis/explain.hpp"

namespace skulk::analysis {

/// Solves a changed copy of the level, in at most so many of the solver's rounds.
using Ask = std::function<Verdict(const Level&, int rounds)>;

/// What is wrong with the locks, timers and links of `base`, which is impossible. That is the world's level, or the
/// same with no guards and more time. It finds nothing if there is no route even with all of them out of the way.
std::vector<Snag> find_snags(const World& world, const Level& base, const Ask& ask);

/// The timers that come on only after the time limit, if there is a route with one of them sooner.
std::vector<Snag> find_late_timers(const World& world, const Level& base, const Ask& ask);

/// Takes every lock away, and lets each link be taken both ways.
void lift_every_lock(Level& level);

}  // namespace skulk::analysis

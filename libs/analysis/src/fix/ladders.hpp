#pragma once

#include "fix/dial.hpp"

// All the edits that are ever tried.
namespace skulk::fixing {

using Ladders = std::vector<Ladder>;

/// Changes to a guard's sight, facing, speed, post and waypoints. Of many waypoints, those nearest to `spot`.
void add_guard_ladders(const Draft& draft, GuardId guard, Aim aim, Vec2 spot, Ladders& ladders);
/// Changes to the sight of all the guards that are like this one and walk the same round, if there are others.
void add_team_ladders(const Draft& draft, GuardId guard, Aim aim, Ladders& ladders);
/// Changes to the noises that are nearest to a place.
void add_noise_ladders(const Draft& draft, Vec2 listener, Aim aim, Ladders& ladders);
void add_clock_ladder(const Draft& draft, Seconds limit, Ladders& ladders);
/// Changes to the times of the timer or the switch that stands for a fact.
void add_timer_ladders(const Draft& draft, FactSet fact, Ladders& ladders);
/// The facts that have such times.
std::vector<FactSet> timed_facts(const Level& level);

/// Cover over more and more of the places at which a route is seen, a place for each tick.
void add_cover_ladders(const Draft& draft, const std::vector<Vec2>& seen_at, Vec2 guard, Ladders& ladders);
/// A sentry who sees further and further, at the narrow places of a route that should not win. `intended` may be empty.
void add_sentry_ladders(const Draft& draft, const Route& unwanted, const Route& intended, Ladders& ladders);

/// Takes out those that change what is to be kept, or that the draft does not admit.
void drop_forbidden(const Draft& draft, const std::vector<std::string>& keep, Ladders& ladders);

}  // namespace skulk::fixing

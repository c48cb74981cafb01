#pragma once

#include <span>

#include "skulk/world/rules.hpp"

// Edits that turn a question about a level into whether another level can be won. None changes its terrain.
namespace skulk::analysis {

/// Whether a level has links, or anything that depends on a fact.
bool has_mechanisms(const World& world);

/// Whether a guard could hear the player's steps.
bool has_loud_steps(const Level& level);
/// The facts that no key, switch, objective or timer stands for.
FactSet spare_facts(const Level& level);
Condition never_holds(const Level& level);

/// Makes being in a shape, while a condition holds, all that there is to a level. Objectives still do what they do.
void aim_at(const Polygon& shape, Level& level, Condition condition = {});
/// The same for a disc, or the part of it that is in `shape` if there is one.
void aim_at(const Disc& disc, const Polygon& shape, Level& level, Condition condition = {});
/// The same for the area of an action. That of one which is carried is everywhere.
void aim_at(const World& world, ActionId id, Level& level, Condition condition = {});
/// The level is won anywhere, as soon as the condition holds.
void aim_anywhere(const World& world, Level& level, Condition condition = {});

Condition& condition_of(ActionId id, Level& level);
/// Makes it so that an action never happens.
void withhold(ActionId id, Level& level);

/// Takes out every guard but these, which are sorted. One that carries a key, or is the quarry, stays and notices
/// nothing.
void keep_only(std::span<const GuardId> guards, Level& level);

/// Lets the player have the better of every condition that wants one of `facts.all` to be true, or one of `facts.none`
/// to be false. Walls that are opened so still block sight, and cover and shadows are left alone.
void lift_locks(Condition facts, Level& level);
/// Leaves the player free to walk through every gate. Sight is as it was.
void open_gates(Level& level);

/// Multiplies every pace.
void scale_paces(double factor, Level& level);
/// Leaves the player at most so many takedowns or throws. Of crouching or running, any count but 0 leaves all.
void ration(Ability ability, int most, Level& level);
/// Makes one use of a thrown distraction possible only in a shape, and leaves it at most `others` more. That use goes
/// by the name that is returned. If the distraction has a shape of its own, the use need not keep to that.
std::string confine_throw(DistractionId id, const Polygon& shape, int others, Level& level);

/// The most that the time limit is raised to, to see whether it is to blame.
Seconds longest_clock(const Level& level);
/// Gives the player so many ticks more, as far as a level can be that long.
void extend_time(Tick ticks, Level& level);

}  // namespace skulk::analysis

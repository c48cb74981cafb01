#pragma once

#include <optional>
#include <string>
#include <vector>

#include "skulk/level/route.hpp"
#include "skulk/planning/random.hpp"

// Corridors of a few cells, each a metre long, with their own statement of the rules that shares nothing with Skulk's.
// A tick is a second. What a player must be in lies well within its cell, and what must be avoided reaches well past
// it. So a legal route is still legal with each place moved to the middle of its cell, unless the level has something
// that a player may want either to enter or to step over: an alarm, or an objective with effects; or a noise that
// can be made between the middles. Every speed is a whole number of cells a tick, so that no move is the faster for it.
namespace skulk::test::tiny {

inline constexpr int kCellsInStorey = 6;
inline constexpr std::size_t kMostThings = 4;
inline constexpr std::size_t kMostGuards = 2;
inline constexpr int kLongestDelay = 2;
inline constexpr int kEndless = 99;

/// As bits: one for each thing, and then one for the timer.
struct When {
  unsigned all = 0;
  unsigned none = 0;
};

struct Thing {
  enum Kind { kKey, kSwitch, kObjective, kAlarm, kLure, kWhistle, kStone };

  Kind kind = kKey;
  int cell = 0;
  When when{};
  int hold = 0;
  int delay = 0;
  int uses = 1;
  int lasts = 0;  ///< With 0, for good.
  bool toggles = false;
  bool is_carried = false;  ///< A key by the first guard, and anything else by the player.
  int earshot = 0;          ///< These two are in cells.
  int throw_range = 0;
};

/// A door is at the east end of its cell.
struct Fixture {
  enum Kind { kWall, kFence, kCurtain, kCover, kShadow, kDoor, kShutDoor, kLowWall, kCrawlway, kLowCover, kLoudFloor };

  [[nodiscard]] bool is_door() const { return kind == kDoor || kind == kShutDoor; }

  Kind kind = kWall;
  int cell = 0;
  When when{};
};

/// It sees all round, and walks to another cell once it has heard a thing. It stays where a noise has drawn it.
struct Sentry {
  int cell = 0;
  int range = 0;  ///< In cells.
  When when{};
  int hears = 0;
  int walks_to = 0;
  int crouch_range = -1;  ///< Below 0, it has none.
  bool touches = false;   ///< Whatever is in its own cell.
  bool is_immune = false;
};

struct Stairs {
  int from = 0;
  int to = 0;
  int ticks = 1;
  bool is_one_way = false;
  When when{};
};

/// Speeds are in cells a tick, and lengths in cells. With 0, the player cannot do the thing at all.
struct Moves {
  int crouch = 0;
  int walk = 1;
  int run = 0;
  int run_heard = 0;
  int loud_heard = 0;
  int grace = 0;
  int takedowns = 0;
  int reach = 1;
  int takedown_ticks = 0;
  bool leaves_bodies = false;
};

struct Plan {
  int storeys = 1;
  int time_limit = 0;
  int start = 0;
  int goal = 0;
  When goal_when{};
  int on_from = 0;
  int on_to = 0;
  int period = 0;  ///< With 0, the timer runs once.
  std::vector<Thing> things{};
  std::vector<Fixture> fixtures{};
  std::vector<Sentry> guards{};
  std::vector<Stairs> links{};
  bool has_moves = false;
  Moves moves{};
};

/// With `is_exact`, the middles of the cells lose nothing.
Plan random_plan(int seed, bool is_exact, bool has_moves);
/// The same with one small change.
Plan altered(Plan plan, planning::Random& random);
std::string level_text(const Plan& plan);

/// By trying everything that a player can do in the middles of the cells. Its keyframes name their storeys.
std::optional<Route> quickest_route(const Plan& plan);
/// For such a route, which may have been found in another plan.
bool is_legal(const Plan& plan, const Route& route);

}  // namespace skulk::test::tiny

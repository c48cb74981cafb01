#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace skulk::import {

/// What a class stands for in a level. Those up to `kFence` stop one who walks, those up to `kForbidden` are kinds of
/// ground, and those from `kKey` are mechanisms.
enum class Role {
  kWall,
  kLowWall,
  kCrawlway,
  kFence,
  kFloor,
  kCurtain,
  kCover,
  kLowCover,
  kShadow,
  kLoud,
  kForbidden,
  kPlayer,
  kGoal,
  kObjective,
  kDistraction,
  kAlarm,
  kNoise,
  kGuard,
  kCamera,
  kPatrol,
  kKey,
  kSwitch,
  kTimer,
  kDoor,
  kLink,
  kIgnored  ///< Only `--as` gives this.
};

inline bool is_ground(Role role) { return role <= Role::kForbidden; }
/// Whether it says where the player can walk.
inline bool bounds_movement(Role role) { return role <= Role::kFloor; }
/// Whether it stops one who walks, and can be seen over.
inline bool is_see_through(Role role) { return role > Role::kWall && role <= Role::kFence; }
/// Whether it is ground that comes with the player's moves.
inline bool is_for_moves(Role role) {
  return role == Role::kLowWall || role == Role::kCrawlway || role == Role::kLowCover || role == Role::kLoud;
}
inline bool is_watcher(Role role) { return role == Role::kGuard || role == Role::kCamera; }
/// Whether it means nothing until something refers to it.
inline bool is_place(Role role) { return role == Role::kNoise || role == Role::kPatrol; }
inline bool is_fact(Role role) { return role == Role::kObjective || (role >= Role::kKey && role <= Role::kTimer); }
/// Whether it may have an `if` and an `unless`.
inline bool takes_condition(Role role) {
  return role != Role::kFloor && role != Role::kLoud && role != Role::kForbidden && role != Role::kPlayer &&
         role != Role::kTimer && !is_place(role);
}

/// A name in lower case, without the marks that editors put between words.
std::string plain(std::string_view name);
/// A name without the number that an editor puts after a copy's.
std::string_view without_number(std::string_view name);
/// The role of a class, in the singular or the plural. It is never a mechanism, or ground for moves.
std::optional<Role> role_of(std::string_view kind);
/// The mechanism that a class is called after. That alone gives it no role: see `mechanisms.hpp`.
std::optional<Role> mechanism_of(std::string_view kind);
/// The same for a low wall, a crawlway, low cover or a loud floor: see `moves.hpp`.
std::optional<Role> ground_for_moves(std::string_view kind);
/// Any of those.
std::optional<Role> any_role_of(std::string_view kind);
const char* name_of(Role role);

}  // namespace skulk::import

#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace skulk::import {

/// What a class stands for in a level. Those up to `kForbidden` are kinds of ground.
enum class Role {
  kWall,
  kFence,
  kFloor,
  kCurtain,
  kCover,
  kShadow,
  kForbidden,
  kPlayer,
  kGoal,
  kObjective,
  kDistraction,
  kAlarm,
  kNoise,
  kGuard,
  kCamera,
  kPatrol
};

inline bool is_ground(Role role) { return role <= Role::kForbidden; }

/// A name in lower case, without the marks that editors put between words.
std::string plain(std::string_view name);
/// The role of a class, in the singular or the plural.
std::optional<Role> role_of(std::string_view kind);
const char* name_of(Role role);

}  // namespace skulk::import

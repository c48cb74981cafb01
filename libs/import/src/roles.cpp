#include "roles.hpp"

#include <array>

namespace skulk::import {
namespace {

constexpr std::array kNames{"wall",        "low_wall", "crawlway", "fence",     "floor",  "curtain", "cover",
                            "low_cover",   "shadow",   "loud",     "forbidden", "player", "goal",    "objective",
                            "distraction", "alarm",    "noise",    "guard",     "camera", "patrol",  "key",
                            "switch",      "timer",    "door",     "link",      "ignore"};
/// A last `s` is taken off a name before it is looked for here.
constexpr std::array<std::pair<std::string_view, Role>, 12> kOtherNames{{{"solid", Role::kWall},
                                                                         {"collision", Role::kWall},
                                                                         {"crouchcover", Role::kLowCover},
                                                                         {"loudfloor", Role::kLoud},
                                                                         {"start", Role::kPlayer},
                                                                         {"playerstart", Role::kPlayer},
                                                                         {"waypoint", Role::kPatrol},
                                                                         {"switche", Role::kSwitch},
                                                                         {"stair", Role::kLink},
                                                                         {"ladder", Role::kLink},
                                                                         {"vent", Role::kLink},
                                                                         {"lift", Role::kLink}}};

}  // namespace

std::string plain(std::string_view name) {
  std::string letters;
  for (const char letter : name) {
    if (letter != '_' && letter != '-' && letter != ' ')
      letters += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return letters;
}

std::string_view without_number(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789 _-#.()") + 1);
}

std::optional<Role> any_role_of(std::string_view kind) {
  std::string name = plain(kind);
  if (name.ends_with('s')) name.pop_back();
  for (std::size_t i = 0; i < static_cast<std::size_t>(Role::kIgnored); ++i) {
    if (name == plain(kNames[i])) return static_cast<Role>(i);
  }
  for (const auto& [other, role] : kOtherNames) {
    if (name == other) return role;
  }
  return std::nullopt;
}

std::optional<Role> role_of(std::string_view kind) {
  const std::optional<Role> role = any_role_of(kind);
  return role && *role < Role::kKey && !is_for_moves(*role) ? role : std::nullopt;
}

std::optional<Role> ground_for_moves(std::string_view kind) {
  const std::optional<Role> role = any_role_of(kind);
  return role && is_for_moves(*role) ? role : std::nullopt;
}

std::optional<Role> mechanism_of(std::string_view kind) {
  const std::optional<Role> role = any_role_of(kind);
  return role >= Role::kKey ? role : std::nullopt;
}

const char* name_of(Role role) { return kNames[static_cast<std::size_t>(role)]; }

}  // namespace skulk::import

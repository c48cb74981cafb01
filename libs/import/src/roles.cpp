#include "roles.hpp"

#include <array>

namespace skulk::import {
namespace {

constexpr std::array kNames{"wall",      "fence",  "floor",  "curtain",   "cover",       "shadow",
                            "forbidden", "player", "goal",   "objective", "distraction", "alarm",
                            "noise",     "guard",  "camera", "patrol",    "ignore"};
constexpr std::array<std::pair<std::string_view, Role>, 5> kOtherNames{{{"solid", Role::kWall},
                                                                        {"collision", Role::kWall},
                                                                        {"start", Role::kPlayer},
                                                                        {"playerstart", Role::kPlayer},
                                                                        {"waypoint", Role::kPatrol}}};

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

std::optional<Role> role_of(std::string_view kind) {
  std::string name = plain(kind);
  if (name.ends_with('s')) name.pop_back();
  for (std::size_t i = 0; i < static_cast<std::size_t>(Role::kIgnored); ++i) {
    if (name == kNames[i]) return static_cast<Role>(i);
  }
  for (const auto& [other, role] : kOtherNames) {
    if (name == other) return role;
  }
  return std::nullopt;
}

const char* name_of(Role role) { return kNames[static_cast<std::size_t>(role)]; }

}  // namespace skulk::import

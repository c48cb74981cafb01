#pragma once

#include <set>

#include "ground.hpp"

namespace skulk::import {

/// A thing that is to be the player, a guard, or some other part of the level that is not ground.
struct Marker {
  Role role = Role::kPlayer;
  const Thing* thing = nullptr;
};

/// What became of a drawing's markers.
struct Cast {
  std::optional<Vec2> start;
  bool has_goal = false;
  double speed = Player{}.speed;
  std::map<std::string, std::string> labels{};  ///< By key of the level, such as `guards[2]`: its name in the editor.
  std::set<std::string> unread{};               ///< Names of properties.
  std::vector<std::string> notes{};
};

/// Adds the markers to a level, with the start and the goal of `options` in place of the drawing's own.
Cast add_markers(const Drawing& drawing, const std::vector<Marker>& markers, const Frame& frame,
                 const ImportOptions& options, JsonValue& level);

/// A thing in words, such as `guard "sentry" at tile 4,7`.
std::string label_of(const Thing& thing);

}  // namespace skulk::import

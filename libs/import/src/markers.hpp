#pragma once

#include "ground.hpp"
#include "places.hpp"
#include "readings.hpp"

namespace skulk::import {

/// A thing that is to be the player, a guard, or some other part of the level that is not ground.
struct Marker {
  Reading reading;
  const Thing* thing = nullptr;
  const Layer* layer = nullptr;  ///< If it has that layer's properties.
};

/// What became of a drawing's markers.
struct Cast {
  std::optional<Vec2> start;
  bool has_goal = false;
  Player player{};
  std::size_t objectives = 0;
  std::map<std::string, std::string> labels{};  ///< By key of the level, such as `guards[2]`: its name in the editor.
  std::vector<std::string> notes{};
  std::vector<std::string> warnings{};
};

/// Adds the markers to a level, with the start and the goal of `options` in place of the drawing's own.
Cast add_markers(std::vector<Marker> markers, const Frame& frame, const ImportOptions& options, References& references,
                 PropertyLog& log, JsonValue& level);

}  // namespace skulk::import

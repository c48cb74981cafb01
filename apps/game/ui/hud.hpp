#pragma once

#include <deque>

#include "controls.hpp"
#include "scene/set.hpp"
#include "ui/canvas.hpp"

namespace noesc {

/// A sound of the last few seconds.
struct Echo {
  play::Happening happening;
  Seconds time;
  bool was_heard = false;  ///< By the player.
};

struct Overlays {
  bool cones = false;
  bool sounds = false;
  bool weights = false;
  bool nodes = false;
};

/// What the player is told over the scene.
struct Hud {
  const Canvas& canvas;
  const play::Game& game;
  const Viewpoint& view;
  const Controls& controls;
  const Settings& settings;
  const std::deque<Echo>& echoes;
};

/// `is_own` is false when a ghost or a replay plays.
void draw_hud(const Hud& hud, bool is_own);
/// `bounds` is what the map's picture covers.
void draw_minimap(const Hud& hud, const FloorMap& map, const Box& bounds);
void draw_overlays(const Hud& hud, const Overlays& overlays);
/// What the keys would do where the player stands. It may be empty.
std::string prompt_for(const play::Game& game, const Controls& controls);
/// Lines for the keys that are held, and the switches that are on.
std::vector<std::string> holdings_of(const play::Game& game);

}  // namespace noesc

#pragma once

#include "skulk/analysis/analyze.hpp"
#include "support/browser.hpp"

namespace skulk::test {

/// An analysis that has one route, and no maps.
Analysis solved_by(const World& world, const Route& route);

/// A report's or a simulation's page. Places are in the level's plane, and colours are as in "246,243,236".
class Page : public Browser {
 public:
  using Browser::Browser;

  std::string text(const std::string& id);
  /// In the window.
  Box box_of(const std::string& selector);
  /// Whether all of an element is in the window, with no scrolling.
  bool is_in_sight(const std::string& selector);

  /// With the scrubber and then the keys.
  void go_to(Tick tick);
  /// The first option of a list that begins with some words, by the keys.
  void choose(const std::string& id, const std::string& words);
  std::string chosen(const std::string& id);
  /// Clicks the first finding that has some words.
  void click_finding(const std::string& words);

  /// Where in the window the map shows a place.
  Vec2 pixel_of(Vec2 at);
  double pixels_per_metre();
  std::string colour_at(Vec2 at);
  /// Those of a square round a place, so many pixels wide.
  std::vector<std::string> colours_in(Vec2 at, int pixels);
  /// More than one in a texture.
  int colours_near(Vec2 at) { return static_cast<int>(colours_in(at, 8).size()); }
  /// In the light theme.
  bool is_floor(Vec2 at) { return colour_at(at) == "246,243,236"; }
  /// The commonest colour, but for the floor's, of the swatch beside some words of the legend or the key.
  std::string swatch(const std::string& words);
  /// All that is written on the map.
  std::vector<std::string> names();
  /// Where in the window the middle of one is.
  Vec2 place_of_name(const std::string& name);
};

}  // namespace skulk::test

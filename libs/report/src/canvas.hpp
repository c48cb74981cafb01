#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "skulk/geometry/shapes.hpp"

namespace skulk {

/// An SVG document in the making. Places are in pixels, with y down. A `style` is SVG attributes, and is trusted;
/// all text is escaped.
class Canvas {
 public:
  enum class Align { kStart, kMiddle, kEnd };

  void lines(std::span<const Polygon> lines, bool closed, std::string_view style, std::string_view tooltip = {});
  void line(const Polygon& points, std::string_view style) { lines({&points, 1}, false, style); }
  void shape(const Polygon& corners, std::string_view style) { lines({&corners, 1}, true, style); }
  /// `tooltip` shows when the pointer rests on it.
  void circle(Vec2 centre, double radius, std::string_view style, std::string_view tooltip = {});
  void text(Vec2 at, std::string_view words, double size, Align align, std::string_view style);

  /// Adds a pattern for styles to name. It is trusted, as they are.
  void define(std::string_view pattern) { body_ += pattern; }

  /// Adds an area that a style may keep paint to. Returns the attribute that does so.
  std::string define_clip(std::span<const Polygon> rings);

  /// Of what is drawn between these two, only the part in the box shows.
  void begin_clip(const Box& box);
  void end_clip() { body_ += "</svg>\n"; }

  /// Keeps labels off a box, or off a line.
  void reserve(const Box& box) { taken_.push_back(box); }
  void reserve(const Polygon& line);
  /// Writes a label beside a mark, inside `frame`, on whichever side covers least.
  void label(Vec2 mark, double mark_radius, std::string_view words, std::string_view colour, const Box& frame);

  [[nodiscard]] std::string finish(Vec2 size, std::string_view title) const;

  /// A generous guess at a text's width, since the font is the viewer's.
  static double width_of(std::string_view words, double size);
  /// Cuts text to a number of letters.
  static std::string shortened(std::string_view words, std::size_t letters);

 private:
  std::string body_;
  std::vector<Box> taken_;
  int clips_ = 0;
};

}  // namespace skulk

#pragma once

#include "skulk/geometry/shapes.hpp"
#include "skulk/level/json_field.hpp"

namespace skulk {

/// Reads the shapes of one level, and holds them all to one limit on vertices.
class ShapeReader {
 public:
  /// The `rect` or `polygon` of an object.
  Polygon read(const Field& field);
  void count_vertices(const Field& field, std::size_t count);

 private:
  Polygon read_rect(const Field& field);
  Polygon read_polygon(const Field& field);

  std::size_t vertices_ = 0;
};

}  // namespace skulk

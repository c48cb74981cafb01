#pragma once

#include "field_reader.hpp"
#include "skulk/geometry/shapes.hpp"

namespace skulk {

/// Reads the shapes of one level, and holds them all to one limit on vertices.
class ShapeReader {
 public:
  /// The `rect` or `polygon` of an object.
  Polygon read(const FieldReader& object);
  void count_vertices(const JsonNode& node, std::size_t count);

 private:
  Polygon read_rect(const JsonNode& node);
  Polygon read_polygon(const JsonNode& node);

  std::size_t vertices_ = 0;
};

}  // namespace skulk

#pragma once

#include "field_reader.hpp"
#include "skulk/geometry/shapes.hpp"

namespace skulk {

/// Reads the shapes and places of one level, lays them out by storey, and holds them all to one limit on vertices.
class ShapeReader {
 public:
  struct Area {
    Disc disc;
    Polygon shape{};
  };

  /// Storeys are laid out `pitch` metres apart.
  ShapeReader(const FieldReader& root, double pitch);

  /// The `rect` or `polygon` of an object.
  Polygon read(const FieldReader& object);
  /// The same, or else its `at` and `radius`.
  Area read_area(const FieldReader& object);
  /// A point of an object, on its storey.
  Vec2 place(const FieldReader& object, std::string_view key) { return place(object.point(key), offset(object)); }
  /// Lays out a point, and notes that all within `radius` of it belongs to its storey.
  Vec2 place(Vec2 point, Vec2 offset, double radius = 0);
  /// What is added to the coordinates on an object's `storey`, or else `usual`.
  [[nodiscard]] Vec2 offset(const FieldReader& object, Vec2 usual = {}) const;
  void count_vertices(const JsonNode& node, std::size_t count);

  /// Of all that has been read, in each storey's own coordinates.
  [[nodiscard]] const Box& extent() const { return extent_; }
  [[nodiscard]] const std::vector<Storey>& storeys() const { return storeys_; }

 private:
  Polygon read_rect(const JsonNode& node);
  Polygon read_polygon(const JsonNode& node);

  Names names_;
  std::vector<Storey> storeys_;
  Box extent_;
  std::size_t vertices_ = 0;
};

}  // namespace skulk

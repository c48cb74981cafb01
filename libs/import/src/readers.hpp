#pragma once

#include "drawing.hpp"

// Each takes a file's bytes, and its name for messages and for finding what it refers to. Each throws InputError.
namespace skulk::import {

Drawing read_tiled(std::string_view bytes, const std::string& file);
Drawing read_moving_ai(std::string_view bytes, const std::string& file);

/// An LDtk project, whose levels are read when they are asked for.
class LdtkProject {
 public:
  LdtkProject(std::string_view bytes, std::string file);
  LdtkProject(const LdtkProject&) = delete;
  LdtkProject& operator=(const LdtkProject&) = delete;
  ~LdtkProject() = default;

  /// Each has its world's name in front, if there are several worlds.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// A name may be left out if there is only one level, and its world's if only one has such a level.
  [[nodiscard]] std::size_t find(const std::optional<std::string>& name) const;
  /// How high a level is stacked.
  [[nodiscard]] double depth(std::size_t level) const;
  /// Several levels are read as storeys. A tile is a cell of the first of the layers that `solid` names, or else of the
  /// project's usual grid.
  [[nodiscard]] Drawing read(const std::vector<std::size_t>& levels, const std::vector<std::string>& solid) const;

 private:
  std::string file_;
  JsonValue document_;
  std::vector<std::string> names_;
  std::vector<JsonNode> levels_;
};

}  // namespace skulk::import

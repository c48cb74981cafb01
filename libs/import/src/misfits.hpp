#pragma once

#include "doubts.hpp"
#include "plans.hpp"

namespace skulk::import {

/// Tiles and things whose own names or properties speak against what was made of them.
class Misfits {
 public:
  Misfits(const Drawing& drawing, const Readings& readings, const Vocabulary& vocabulary)
      : drawing_(drawing), readings_(readings), vocabulary_(vocabulary) {}

  void add(const Layer& layer, const Thing& thing, const std::vector<Part>& parts);
  void add(const Layer& layer, const TileKind& tile, const std::vector<Part>& parts);

  /// That some took their layer's role, though they seem to be something else.
  [[nodiscard]] std::vector<std::string> doubts_of_layers() const;
  /// That some can be walked through, though they seem to block.
  [[nodiscard]] std::optional<std::string> doubt_of_obstacles() const;
  /// That tiles with no role are solid, since they are not floor.
  [[nodiscard]] std::optional<std::string> doubt_of_floor(const Plans& plans) const;

 private:
  /// The names of what took a layer's role.
  struct Takers {
    std::set<std::string> unlikely;
    std::set<std::string> unknown;
    bool is_mixed = false;  // Others in the layer have that role of their own.
  };

  template <class Item>
  void add(const Layer& layer, const Item& item, const std::vector<std::string>& names, const std::vector<Part>& parts,
           bool has_area);

  const Drawing& drawing_;
  const Readings& readings_;
  const Vocabulary& vocabulary_;
  std::map<const Layer*, Takers> takers_;
  std::map<const Layer*, std::set<const TileKind*>> unused_;
  std::set<std::string> obstacles_;
  bool has_walls_ = false;
};

}  // namespace skulk::import

#pragma once

#include "drawing.hpp"

namespace skulk::import {

/// What the `--solid` options pick out of a drawing, which must outlive it.
class Solids {
 public:
  /// Refuses a layer or a value that the drawing does not have.
  Solids(const Drawing& drawing, const std::vector<std::string>& options);

  [[nodiscard]] bool empty() const { return choices_.empty(); }
  [[nodiscard]] bool picks(const Layer& layer, const TileKind& tile) const;
  [[nodiscard]] bool picks(const Layer& layer, const Thing& thing) const;

 private:
  struct Choice {
    const Layer* layer = nullptr;
    std::vector<std::string> values;  // With none, all of it.
  };

  void add(const Drawing& drawing, const std::string& option);
  template <class Item>
  [[nodiscard]] bool any_picks(const Layer& layer, const Item& item) const;

  std::vector<Choice> choices_;
};

/// The layers that could be solid, each with the values in it.
std::string solid_candidates(const Drawing& drawing);
/// What `--solid` could call some of `Drawing::tiles`: their names, and then ranges of their numbers.
std::vector<std::string> values_of(const Drawing& drawing, const std::vector<std::uint32_t>& tiles);
/// The places in `Drawing::tiles` of what a layer holds.
std::vector<std::uint32_t> tiles_in(const Drawing& drawing, const Layer& layer);

}  // namespace skulk::import

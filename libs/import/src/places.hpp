#pragma once

#include "properties.hpp"

namespace skulk::import {

/// Where a property points.
struct Places {
  Polygon points{};
  const Thing* only = nullptr;  ///< If they come from just one.
  bool is_ring = false;         ///< The `next` of the last leads back to the first.
};

/// Follows the references between a drawing's things, and remembers which things were referred to.
class References {
 public:
  References(const Drawing& drawing, PropertyLog& log);

  /// The points that a property of `owner` gives: its own, or those of what it refers to or names.
  Places places(const Thing& owner, Properties& properties, std::string_view name);
  Places places(const Thing& target);
  [[nodiscard]] bool is_referred_to(const Thing& thing) const { return referred_.contains(&thing); }

 private:
  using Things = std::vector<const Thing*>;

  [[nodiscard]] Things targets(const Thing& owner, const Property& property, const Properties& properties) const;
  [[nodiscard]] Things named(const std::string& name, const Thing& owner) const;
  /// Adds the places that follow one another by their `next`, and says whether they come round.
  bool follow_chain(Things& chain);

  PropertyLog& log_;
  std::map<std::string, const Thing*> by_key_;
  std::map<std::string, Things> by_name_;
  std::map<std::string, Things> by_layer_;
  std::set<const Thing*> referred_;
  std::size_t points_ = 0;
};

}  // namespace skulk::import

#pragma once

#include "plans.hpp"

namespace skulk::import {

/// One of the places that a property gives.
struct Stop {
  Vec2 at;
  const Thing* thing = nullptr;  ///< What stands there, or the line that it is on. Null for a plain point.
};

/// Where a property points.
struct Places {
  std::vector<Stop> stops{};
  const Thing* only = nullptr;  ///< If they come from just one.
  bool is_ring = false;         ///< The `next` of the last leads back to the first.
};

/// Follows the references between a drawing's things, and remembers which things were referred to.
class References {
 public:
  References(const Drawing& drawing, const Plans& plans, PropertyLog& log);

  /// The points that a property of `owner` gives: its own, or those of what it refers to or names.
  Places places(const Thing& owner, Properties& properties, std::string_view name);
  Places places(const Thing& target);
  /// Whether the `to` of a thing, or of a tile if that is null, is plainly a place in this level. A game's own stairs
  /// may name a place in another map.
  [[nodiscard]] bool is_way_out(const Thing* owner, const Property& to) const;
  [[nodiscard]] bool is_referred_to(const Thing& thing) const { return referred_.contains(&thing); }

 private:
  using Things = std::vector<const Thing*>;

  [[nodiscard]] Things targets(const Thing& owner, const Property& property, const Properties& properties,
                               bool leads_away = false) const;
  [[nodiscard]] Things named(const std::string& name, const Thing& owner) const;
  /// Those on the storey of `owner`, if there are any. Each storey may have its own layer of waypoints.
  [[nodiscard]] Things nearest(Things things, const Thing& owner) const;
  /// Adds the places that follow one another by their `next`, and says whether they come round.
  bool follow_chain(Things& chain);

  const Plans& plans_;
  PropertyLog& log_;
  std::map<std::string, const Thing*> by_key_;
  std::map<std::string, Things> by_name_;
  std::map<std::string, Things> by_layer_;
  std::set<const Thing*> referred_;
  std::size_t points_ = 0;
};

}  // namespace skulk::import

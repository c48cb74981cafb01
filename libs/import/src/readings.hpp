#pragma once

#include "solids.hpp"
#include "vocabulary.hpp"

namespace skulk::import {

/// A role, and why it is given.
struct Reading {
  /// From the weakest up.
  enum class Basis { kShapes, kLayerName, kLayer, kHint, kClass, kSolidOption };

  Role role = Role::kWall;
  Basis basis = Basis::kClass;         ///< A hint is a name, tag or property, where a class could have been given.
  bool is_told = false;                ///< By `--as` or the file of names.
  const Property* property = nullptr;  ///< The one that gave it, if any.
  bool is_mark = false;  ///< A wall only for a flag such as `collides`, which a fence or a guard may have too.
};

/// One part of a tile or a thing, and what it is.
struct Part {
  Reading reading;
  const Thing* shape = nullptr;  ///< One of its collision shapes, or null for the whole of it.
};

/// A role for a tile or a thing in a layer, which says nothing else of itself.
struct Claim {
  const Layer* layer = nullptr;
  const void* item = nullptr;
  Role role = Role::kKey;
};

/// Decides what each layer, tile and thing of a drawing is. The drawing must outlive it.
class Readings {
 public:
  Readings(const Drawing& drawing, const Vocabulary& vocabulary, const std::vector<std::string>& solid);

  [[nodiscard]] const std::optional<Reading>& of_layer(const Layer& layer) const { return layers_.at(&layer).reading; }
  /// What it says of itself, whatever its layer.
  [[nodiscard]] std::optional<Reading> own(const Thing& thing) const;
  [[nodiscard]] std::optional<Reading> own(const TileKind& tile) const;
  /// None for what has no role. What is ignored has one part, with that role.
  [[nodiscard]] std::vector<Part> parts(const Layer& layer, const Thing& thing) const;
  [[nodiscard]] std::vector<Part> parts(const Layer& layer, const TileKind& tile) const;

  /// The layer whose properties a thing has: its own, unless that is for things of another role.
  [[nodiscard]] const Layer* lender(const Layer& layer, Role role) const;

  /// From now on, the names of these kinds of ground for moves give their roles.
  void admit(std::set<Role> roles);
  void claim(const Claim& claim) { claims_[{claim.layer, claim.item}] = claim.role; }

  [[nodiscard]] bool has_solid_option() const { return !solids_.empty(); }
  /// Whether a layer of tiles is the floor only for its name. Such a map was not drawn with Skulk in mind, so what
  /// is painted on its other layers is floor too.
  [[nodiscard]] bool is_all_paint_floor() const { return is_all_paint_floor_; }

 private:
  struct LayerFacts {
    std::optional<Reading> reading;
    bool names_its_walls = false;         // Some of its tiles are walls by their class.
    std::optional<Reading> unfiltered{};  // Whatever --solid says.
  };

  void read_layers();
  /// By our own names for the roles.
  [[nodiscard]] std::optional<Reading> first_role_in(const std::vector<std::string>& names, Reading::Basis basis) const;
  [[nodiscard]] std::optional<Reading> read_layer(const Layer& layer) const;
  [[nodiscard]] std::optional<Reading> told(const std::vector<std::string>& names, Reading::Basis basis) const;
  [[nodiscard]] std::optional<Reading> told_by_properties(const std::vector<Property>& properties,
                                                          Reading::Basis basis) const;
  template <class Item>
  [[nodiscard]] std::optional<Reading> own(const Item& item, std::optional<Reading> named,
                                           const std::vector<std::string>& aliases, std::optional<Reading> last) const;
  template <class Item>
  [[nodiscard]] std::vector<Part> parts(const Layer& layer, const Item& item, std::optional<Reading> inherited) const;
  [[nodiscard]] std::vector<Part> with_shapes(std::optional<Reading> whole, const std::vector<Thing>& shapes) const;
  [[nodiscard]] bool counts(const Reading& reading) const;

  const Drawing& drawing_;
  const Vocabulary& vocabulary_;
  Solids solids_;
  bool is_bare_ = false;
  bool is_only_named_solid_ = false;
  bool is_all_paint_floor_ = false;
  std::set<Role> admitted_;
  std::map<const Layer*, LayerFacts> layers_;
  std::map<std::pair<const Layer*, const void*>, Role> claims_;
};

}  // namespace skulk::import

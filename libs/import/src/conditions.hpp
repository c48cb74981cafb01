#pragma once

#include "properties.hpp"

namespace skulk::import {

/// An `if` and an `unless`, as the ids of facts.
struct Terms {
  std::vector<std::string> all{};
  std::vector<std::string> none{};

  [[nodiscard]] bool empty() const { return all.empty() && none.empty(); }
  void write(JsonValue& object) const;

  friend auto operator<=>(const Terms&, const Terms&) = default;
};

/// What a text may mean: all of it, or each part between commas. They are in plain form.
std::vector<std::string> names_in(const std::string& text);
/// What a condition may call a thing, besides its class, in plain form.
std::vector<std::string> fact_names(const std::string& own_name, Properties& properties);

/// Finds the keys, switches, timers and objectives that `if` and `unless` speak of.
class Conditions {
 public:
  /// In a map that does not use conditions, properties of those names are the game's own, and are not read.
  explicit Conditions(bool are_used) : are_used_(are_used) {}

  void add_fact(const Thing& thing, Properties& properties, const std::string& id);
  /// Throws InputError for one that speaks of no fact.
  [[nodiscard]] Terms read(Properties& properties) const;

 private:
  using Index = std::map<std::string, std::set<std::string>>;

  [[nodiscard]] const std::set<std::string>* called(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> ids_in(Properties& properties, std::string_view name) const;

  bool are_used_;
  std::map<std::string, std::string> by_key_;
  Index by_name_;
  Index by_class_;
  std::vector<std::string> ids_;
};

}  // namespace skulk::import

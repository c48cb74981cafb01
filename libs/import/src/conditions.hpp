#pragma once

#include "directory.hpp"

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

/// Finds the keys, switches, timers and objectives that `if` and `unless` speak of.
class Conditions {
 public:
  /// In a map that does not use conditions, properties of those names are the game's own, and are not read.
  explicit Conditions(bool are_used) : are_used_(are_used) {}

  void add_fact(const Thing& thing, Properties& properties, const std::string& id);
  /// Throws InputError for one that speaks of no fact.
  [[nodiscard]] Terms read(Properties& properties) const;

 private:
  bool are_used_;
  Directory facts_{{"a key, a switch, a timer or an objective", "key, switch, timer or objective",
                    "give it one of those classes, or point this at another"}};
};

}  // namespace skulk::import

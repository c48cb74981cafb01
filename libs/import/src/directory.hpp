#pragma once

#include "properties.hpp"

namespace skulk::import {

/// What a thing may be called, besides its class, in plain form.
std::vector<std::string> own_names(const std::string& name, Properties& properties);

/// Finds the ids of the things of one kind that a property refers to or names.
class Directory {
 public:
  /// How messages speak of the kind.
  struct Words {
    const char* any;   ///< As in "is not a guard".
    const char* none;  ///< As in "there is no guard".
    const char* fix;   ///< For a reference to something else.
  };

  explicit Directory(Words words) : words_(words) {}

  void add(const Thing& thing, Properties& properties, const std::string& id);
  /// Throws InputError for a name or a reference that fits none of them, or several.
  [[nodiscard]] std::vector<std::string> ids_in(Properties& properties, std::string_view name) const;

 private:
  using Index = std::map<std::string, std::set<std::string>>;

  [[nodiscard]] const std::set<std::string>* called(const std::string& name) const;

  Words words_;
  std::map<std::string, std::string> by_key_;
  Index by_name_;
  Index by_class_;
  std::vector<std::string> ids_;
};

}  // namespace skulk::import

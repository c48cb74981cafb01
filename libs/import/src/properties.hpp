#pragma once

#include <set>

#include "drawing.hpp"

namespace skulk::import {

/// Reads properties by name, and remembers which were never asked for.
class Properties {
 public:
  /// `owner` names it in messages.
  Properties(const std::vector<Property>& all, std::string owner, const std::string& file)
      : all_(all), owner_(std::move(owner)), file_(file), is_read_(all.size()) {}

  const Property* find(std::string_view name);
  std::optional<double> number(std::string_view name);
  std::optional<std::string> text(std::string_view name);
  std::optional<bool> flag(std::string_view name);
  /// Copies each of these that is there into an object.
  void copy_numbers(std::initializer_list<std::string_view> names, JsonValue& object);
  [[noreturn]] void fail(const Property& property, std::string cause, std::string fix) const;
  void add_unread(std::set<std::string>& names) const;

 private:
  const std::vector<Property>& all_;
  std::string owner_;
  const std::string& file_;
  std::vector<bool> is_read_;
};

}  // namespace skulk::import

#include "properties.hpp"

#include <fmt/core.h>

#include "json_builder.hpp"
#include "roles.hpp"

namespace skulk::import {

const Property* Properties::find(std::string_view name) {
  const Property* found = nullptr;
  for (std::size_t i = 0; i < all_.size(); ++i) {
    if (plain(all_[i].name) != plain(name)) continue;
    if (found != nullptr) fail(all_[i], "it means the same as " + in_quotes(found->name), "keep one of the two");
    is_read_[i] = true;
    found = &all_[i];
  }
  return found;
}

std::optional<double> Properties::number(std::string_view name) {
  const Property* property = find(name);
  if (property == nullptr) return std::nullopt;
  if (const auto* number = std::get_if<double>(&property->value)) return *number;
  // A new property in Tiled is text unless its type is chosen.
  const auto* words = std::get_if<std::string>(&property->value);
  const std::optional<double> number = words != nullptr ? to_number(*words) : std::nullopt;
  if (!number) fail(*property, "this is not a number", "make it a float, such as 2.5");
  return number;
}

std::optional<std::string> Properties::text(std::string_view name) {
  const Property* property = find(name);
  if (property == nullptr) return std::nullopt;
  if (const auto* number = std::get_if<double>(&property->value)) return fmt::format("{}", *number);
  const auto* words = std::get_if<std::string>(&property->value);
  if (words == nullptr) fail(*property, "this is not text", "make it a string");
  return words->empty() ? std::nullopt : std::optional(*words);
}

std::optional<bool> Properties::flag(std::string_view name) {
  const Property* property = find(name);
  if (property == nullptr) return std::nullopt;
  if (const auto* flag = std::get_if<bool>(&property->value)) return *flag;
  const auto* words = std::get_if<std::string>(&property->value);
  if (words == nullptr || (plain(*words) != "true" && plain(*words) != "false"))
    fail(*property, "this is neither true nor false", "make it a bool");
  return plain(*words) == "true";
}

void Properties::copy_numbers(std::initializer_list<std::string_view> names, JsonValue& object) {
  for (const std::string_view name : names) {
    if (const std::optional<double> value = number(name)) json::member(object, name, json::number(0)).number = *value;
  }
}

void Properties::fail(const Property& property, std::string cause, std::string fix) const {
  throw InputError(Problem{file_, property.line, fmt::format("{}, property {}", owner_, in_quotes(property.name)),
                           std::move(cause), std::move(fix)});
}

void Properties::add_unread(std::set<std::string>& names) const {
  for (std::size_t i = 0; i < all_.size(); ++i) {
    if (!is_read_[i]) names.insert(in_quotes(all_[i].name));
  }
}

}  // namespace skulk::import

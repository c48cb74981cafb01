#pragma once

#include "skulk/level/field_table.hpp"

namespace skulk {

/// Reads one object of a level by its rows in the table of fields, which give each key's range and default.
/// A mistake in the file throws InputError.
class FieldReader {
 public:
  /// Refuses keys that `spec` does not have.
  FieldReader(JsonNode node, const ObjectSpec& spec);

  [[nodiscard]] const JsonNode& node() const { return node_; }
  [[nodiscard]] const ObjectSpec& spec() const { return *spec_; }
  /// Nothing if it is left out, or is a null that means the same.
  [[nodiscard]] std::optional<JsonNode> find(std::string_view key) const { return find((*spec_)[key]); }
  /// It must be given.
  [[nodiscard]] JsonNode operator[](std::string_view key) const { return node_[(*spec_)[key].key]; }

  // Each of these gives the default for a key that is left out. One with no default must be given.
  [[nodiscard]] double number(std::string_view key) const;
  [[nodiscard]] int whole(std::string_view key) const;
  [[nodiscard]] Seconds seconds(std::string_view key) const;
  [[nodiscard]] Degrees degrees(std::string_view key) const;
  [[nodiscard]] bool flag(std::string_view key) const;
  [[nodiscard]] Vec2 point(std::string_view key) const;
  /// Its place among the choices.
  [[nodiscard]] std::size_t choice(std::string_view key) const;

  [[nodiscard]] std::optional<double> number_if_given(std::string_view key) const;
  /// The `id`, which must not be among `taken`. It is added to them.
  [[nodiscard]] std::string id(Names& taken) const;
  [[nodiscard]] std::optional<FieldReader> object(std::string_view key) const;
  /// `taken` counts the items of another list that shares this one's limit.
  [[nodiscard]] std::vector<JsonNode> items(std::string_view key, std::size_t taken = 0) const;
  [[nodiscard]] std::vector<FieldReader> objects(std::string_view key, std::size_t taken = 0) const;

  [[noreturn]] void fail(std::string cause, std::string fix) const { node_.fail(std::move(cause), std::move(fix)); }

 private:
  [[nodiscard]] std::optional<JsonNode> find(const FieldSpec& field) const;
  /// Nothing if the default applies.
  [[nodiscard]] std::optional<JsonNode> find_unless_default(const FieldSpec& field) const;

  JsonNode node_;
  const ObjectSpec* spec_;
};

}  // namespace skulk

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "skulk/base/names.hpp"
#include "skulk/geometry/vec2.hpp"
#include "skulk/level/json_document.hpp"
#include "skulk/level/problem.hpp"

namespace skulk {

/// The numbers that a key accepts, ends included.
struct Range {
  double least;
  double most;
  /// The most is as good as no limit, so a larger number stands for it.
  bool is_open_ended = false;
};

/// A value together with its place in a file. Asking for what it does not hold throws an InputError that says so.
class JsonNode {
 public:
  JsonNode(const JsonValue& value, const std::string& file, std::string path = {})
      : value_(&value), file_(&file), path_(std::move(path)) {}

  [[nodiscard]] const std::string& key() const { return value_->key; }
  [[nodiscard]] bool is_null() const { return value_->kind == JsonValue::Kind::kNull; }
  [[nodiscard]] bool is_list() const { return value_->kind == JsonValue::Kind::kList; }
  [[nodiscard]] bool is_object() const { return value_->kind == JsonValue::Kind::kObject; }
  [[nodiscard]] const JsonValue& value() const { return *value_; }

  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number(Range range) const;
  [[nodiscard]] int whole(Range range) const;
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] Vec2 point() const;
  /// Which of `names` a text names; `kind` is what they are called in a message.
  [[nodiscard]] std::size_t pick(std::string_view name, const Names& names, std::string_view kind) const;

  /// The items of a list of at most `most`.
  [[nodiscard]] std::vector<JsonNode> items(std::size_t most) const;
  [[nodiscard]] JsonNode item(std::size_t number) const;
  /// The members of an object whose keys are the user's own names.
  [[nodiscard]] std::vector<JsonNode> members() const;

  /// Refuses other keys. Those that begin with `x-`, `_` or `$` are the user's own.
  void allow(const std::vector<std::string_view>& keys) const;
  /// The member with this key in any letter case. A key given twice is refused.
  [[nodiscard]] std::optional<JsonNode> find(std::string_view key) const;
  /// For keys where null can only mean "none". A null number or `next` could mean several things, and is refused.
  [[nodiscard]] std::optional<JsonNode> find_unless_null(std::string_view key) const;
  [[nodiscard]] JsonNode operator[](std::string_view key) const;
  [[nodiscard]] double number_or(std::string_view key, double fallback, Range range) const;
  [[nodiscard]] std::vector<JsonNode> items_of(std::string_view key, std::size_t most) const;

  [[nodiscard]] Problem problem(std::string cause, std::string fix) const;
  [[noreturn]] void fail(std::string cause, std::string fix) const;

 private:
  void expect(JsonValue::Kind kind, std::string_view example) const;
  void expect_object(std::string_view example_key) const;
  [[nodiscard]] JsonNode member(const JsonValue& child) const;

  const JsonValue* value_;
  const std::string* file_;
  std::string path_;
};

/// Refuses a file written for a later version of the format.
void check_version(const JsonNode& version);

}  // namespace skulk

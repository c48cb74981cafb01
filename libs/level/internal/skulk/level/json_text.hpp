#pragma once

#include <string>
#include <vector>

#include "skulk/geometry/vec2.hpp"
#include "skulk/level/json_document.hpp"

namespace skulk::editing {

/// Keys, and places in lists as digits.
using Path = std::vector<std::string>;

inline Path operator/(Path path, std::string key) {
  path.push_back(std::move(key));
  return path;
}
inline Path operator/(Path path, std::size_t place) { return std::move(path) / std::to_string(place); }

/// A JSON value, and where it is in its text.
struct Json {
  using Kind = JsonValue::Kind;

  Kind kind = Kind::kNull;
  double number = 0;
  std::string text;
  std::string key;  ///< In a list, its place.
  std::size_t key_begin = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
  std::vector<Json> children;

  /// What is not there is null, and has no text.
  const Json& operator[](std::string_view name) const;
  [[nodiscard]] const Json& at(const Path& path) const;
  [[nodiscard]] bool exists() const { return end > 0; }
  [[nodiscard]] bool is_point() const {
    return kind == Kind::kList && children.size() == 2 && children[0].kind == Kind::kNumber &&
           children[1].kind == Kind::kNumber;
  }
  [[nodiscard]] Vec2 point() const { return is_point() ? Vec2{children[0].number, children[1].number} : Vec2{}; }
  [[nodiscard]] double number_or(double fallback) const { return kind == Kind::kNumber ? number : fallback; }
};

/// JSON as a person wrote it. Each edit gives a new text that differs only where it must, so comments, order, spacing
/// and unknown keys all stay.
class JsonText {
 public:
  /// The text must be UTF-8. Throws InputError if it is not JSON.
  explicit JsonText(std::string text, const std::string& file = "");

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const Json& root() const { return root_; }
  [[nodiscard]] std::string source_of(const Json& value) const {
    return text_.substr(value.begin, value.end - value.begin);
  }

  /// `value` is JSON. Objects on the way are made if they are missing.
  [[nodiscard]] JsonText set(const Path& path, const std::string& value) const;
  /// Adds to a list, which is made if it is missing, before `place` or at its end.
  [[nodiscard]] JsonText insert(const Path& list, const std::string& value, std::size_t place = SIZE_MAX) const;
  [[nodiscard]] JsonText remove(const Path& path) const;
  /// Numbers that are the same already keep their spelling.
  [[nodiscard]] JsonText with_numbers(std::vector<std::pair<const Json*, double>> numbers) const;

 private:
  [[nodiscard]] JsonText add_child(const Json& parent, const std::string& child, std::size_t place) const;
  [[nodiscard]] std::string line_break() const { return text_.find("\r\n") != std::string::npos ? "\r\n" : "\n"; }

  std::string text_;
  Json root_;
};

/// To a thousandth.
std::string to_json(double number);
std::string to_json(Vec2 point);

}  // namespace skulk::editing

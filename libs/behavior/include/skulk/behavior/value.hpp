#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace skulk::behavior {

enum class Status : std::uint8_t { kIdle, kRunning, kSuccess, kFailure, kSkipped };

/// As tree files spell it, such as `RUNNING`.
std::string_view name_of(Status status);
std::optional<Status> status_named(std::string_view name);

/// Written `x;y` in a tree file.
struct Point {
  float x = 0;
  float y = 0;

  friend bool operator==(Point, Point) = default;
};

/// What a port or a blackboard entry holds. A text is a view, which lasts until its entry is next written.
using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string_view, Point>;

/// In the order of `Value`.
enum class Type : std::uint8_t { kAny, kBool, kInt, kReal, kText, kPoint };

/// As a `TreeNodesModel` spells it.
std::string_view name_of(Type type);

/// The same value as another type, if nothing is lost. Texts are parsed; nothing else becomes a text.
std::optional<Value> convert(const Value& value, Type type);
std::string to_text(const Value& value);

}  // namespace skulk::behavior

#include "skulk/behavior/value.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "skulk/base/names.hpp"
#include "skulk/base/text.hpp"

namespace skulk::behavior {
namespace {

constexpr std::array<std::string_view, 5> kStatuses{"IDLE", "RUNNING", "SUCCESS", "FAILURE", "SKIPPED"};

template <class Number>
std::optional<Number> parse(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::optional<Value> from_real(double real, Type type) {
  if (type == Type::kReal) return real;
  if (type == Type::kBool && (real == 0 || real == 1)) return real == 1;
  if (type == Type::kInt && std::abs(real) < 0x1p63 && real == std::floor(real)) return static_cast<std::int64_t>(real);
  return std::nullopt;
}

std::optional<Value> from_text(std::string_view text, Type type) {
  if (type == Type::kPoint) {
    const std::size_t split = text.find(';');
    if (split == std::string_view::npos) return std::nullopt;
    const std::optional<float> x = parse<float>(text.substr(0, split));
    const std::optional<float> y = parse<float>(text.substr(split + 1));
    if (x && y && std::isfinite(*x) && std::isfinite(*y)) return Point{*x, *y};
    return std::nullopt;
  }
  if (equal_ignoring_case(trimmed(text), "true")) return from_real(1, type);
  if (equal_ignoring_case(trimmed(text), "false")) return from_real(0, type);
  if (const std::optional<std::int64_t> whole = parse<std::int64_t>(text); whole && type == Type::kInt) return *whole;
  const std::optional<double> real = parse<double>(text);
  return real ? from_real(*real, type) : std::nullopt;
}

}  // namespace

std::string_view name_of(Status status) { return kStatuses[static_cast<std::size_t>(status)]; }

std::optional<Status> status_named(std::string_view name) {
  for (std::size_t i = 0; i < kStatuses.size(); ++i) {
    if (equal_ignoring_case(trimmed(name), kStatuses[i])) return static_cast<Status>(i);
  }
  return std::nullopt;
}

std::string_view name_of(Type type) {
  constexpr std::array<std::string_view, 6> kTypes{"any", "bool", "int", "double", "string", "point"};
  return kTypes[static_cast<std::size_t>(type)];
}

std::optional<Value> convert(const Value& value, Type type) {
  if (value.index() == 0) return std::nullopt;
  if (type == Type::kAny || value.index() == static_cast<std::size_t>(type)) return value;
  if (const auto* text = std::get_if<std::string_view>(&value)) return from_text(*text, type);
  if (const auto* real = std::get_if<double>(&value)) return from_real(*real, type);
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return from_real(static_cast<double>(*whole), type);
  if (const auto* flag = std::get_if<bool>(&value)) return from_real(*flag ? 1 : 0, type);
  return std::nullopt;
}

std::string to_text(const Value& value) {
  if (const auto* text = std::get_if<std::string_view>(&value)) return std::string(*text);
  if (const auto* real = std::get_if<double>(&value)) return joined(*real);
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return joined(*whole);
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const auto* point = std::get_if<Point>(&value)) return joined(point->x, ";", point->y);
  return "";
}

}  // namespace skulk::behavior

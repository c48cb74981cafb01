#pragma once

#include <fmt/format.h>

#include "json_values.hpp"

// Values as pieces of text, which is how `Stage` takes and gives them. All else uses json_values.hpp.
namespace skulk::json {

/// Keys, and values that are JSON already.
using Members = std::vector<std::pair<const char*, std::string>>;

inline std::string text(const std::string& value) { return json_line(value); }
inline std::string number(double value, int decimals = 9) { return json_line(json_number(value, decimals)); }
inline std::string boolean(bool value) { return json_line(value); }
inline std::string point(Vec2 at, int decimals = 9) { return json_line(json_point(at, decimals)); }
std::string one_line(const Members& members);

template <class Items, class Show>
std::string list(const Items& items, Show show) {
  std::vector<std::string> shown;
  for (const auto& item : items) shown.push_back(show(item));
  return fmt::format("[{}]", fmt::join(shown, ","));
}

}  // namespace skulk::json

#pragma once

#include <fmt/core.h>

#include "skulk/analysis/explain.hpp"
#include "skulk/report/caveats.hpp"

// JSON is laid out by hand, so that each keyframe or row has a line to itself.
namespace skulk::json {

/// Keys, and values that are JSON already.
using Members = std::vector<std::pair<const char*, std::string>>;

std::string text(const std::string& value);
/// It is `null` if it is not finite. Nine decimals are far finer than the format's tolerance, and coarse enough to hide
/// the noise of binary fractions.
std::string number(double value, int decimals = 9);
inline std::string boolean(bool value) { return value ? "true" : "false"; }
std::string point(Vec2 at, int decimals = 9);
std::string seconds(const Level& level, Tick ticks);
std::string keyframe(const Keyframe& frame);
/// On one line.
std::string route(const Route& keyframes);
std::string explanation(const Level& level, const Explanation& why);

template <class Items, class Show>
std::string join(const Items& items, const char* between, Show show) {
  std::string joined;
  for (const auto& item : items) joined.append(joined.empty() ? "" : between).append(show(item));
  return joined;
}

template <class Items, class Show>
std::string list(const Items& items, Show show) {
  return fmt::format("[{}]", join(items, ", ", show));
}

/// For a member of a document.
template <class Items, class Show>
std::string line_each(const Items& items, Show show) {
  return items.empty() ? "[]" : fmt::format("[\n    {}\n  ]", join(items, ",\n    ", show));
}

std::string one_line(const Members& members);
/// For a member of a document.
std::string line_each(const Members& members);
std::string document(const Members& members);
/// The format's version, the `status`, what it holds for, and the reasons to doubt it.
Members heading(const Level& level, Verdict verdict, const Caveats& caveats);

}  // namespace skulk::json

#pragma once

#include <fmt/core.h>

#include <string>

namespace skulk {

/// A number with at most `decimals` after the point, and no zeros at the end.
inline std::string trimmed(double value, int decimals) {
  std::string text = fmt::format("{:.{}f}", value, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text == "-0" ? "0" : text;
}

}  // namespace skulk

#pragma once

#include <string_view>

namespace skulk {

/// One entry of a picture's legend.
struct Key {
  std::string_view words;
  const char* style;
  enum class Mark { kDot, kLine, kPatch } mark;
};

}  // namespace skulk

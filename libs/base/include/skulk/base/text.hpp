#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace skulk {

/// Texts and numbers end to end. A real number has the fewest digits that read back the same.
template <class... Parts>
std::string joined(const Parts&... parts) {
  std::string text;
  const auto add = [&](const auto& part) {
    if constexpr (std::is_arithmetic_v<std::remove_cvref_t<decltype(part)>>) {
      std::array<char, 32> digits{};
      text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), part).ptr);
    } else {
      text.append(part);
    }
  };
  (add(parts), ...);
  return text;
}

/// With no space at either end.
std::string_view trimmed(std::string_view text);
/// As a JSON string. Bytes that are not UTF-8 become U+FFFD.
std::string json_quoted(std::string_view text);
/// FNV-1a. Unlike std::hash it is the same everywhere, so it may be stored.
std::uint64_t checksum(std::string_view bytes);

}  // namespace skulk

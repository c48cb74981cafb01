#include "letters.hpp"

#include <array>

namespace skulk {

Letter first_letter(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const std::size_t size = lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf5 ? 4 : 0;
  if (size == 0 || size > text.size()) return {};
  char32_t code = lead & (0x7f >> size);
  for (const char letter : text.substr(1, size - 1)) {
    if ((letter & 0xc0) != 0x80) return {};
    code = code << 6 | (letter & 0x3f);
  }
  constexpr std::array<char32_t, 5> kLeast{0, 0, 0x80, 0x800, 0x10000};
  return code >= kLeast[size] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? Letter{code, size} : Letter{};
}

bool is_control(char32_t code) {
  const auto is_in = [&](char32_t first, char32_t last) { return first <= code && code <= last; };
  // C0, then DEL and C1. The rest are Unicode's Bidi_Control, and its separators of lines and paragraphs.
  return code < 0x20 || is_in(0x7f, 0x9f) || code == 0x61c || is_in(0x200e, 0x200f) || is_in(0x2028, 0x202e) ||
         is_in(0x2066, 0x2069);
}

std::string in_hex(char32_t code, int digits) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  while (digits-- > 0) text += kDigits[code >> (4 * digits) & 15];
  return text;
}

}  // namespace skulk

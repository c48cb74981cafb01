#include "markup.hpp"

#include <fmt/core.h>

#include "skulk/level/problem.hpp"

namespace skulk {
namespace {

/// The length of the letter at the start of a text, or 0 if it is not UTF-8 or XML has no way to write it.
std::size_t letter_length(std::string_view text) {
  const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0; };
  if (byte(0) < 0x80) return 1;
  const std::size_t length = byte(0) >= 0xf0 ? 4 : byte(0) >= 0xe0 ? 3 : 2;
  unsigned code = byte(0) & (0x7fU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xc0) != 0x80) return 0;
    code = code << 6 | (byte(i) & 0x3fU);
  }
  const bool is_shortest = code >= (length == 2 ? 0x80U : length == 3 ? 0x800U : 0x10000U);
  const bool is_letter = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) && code != 0xfffe && code != 0xffff;
  return byte(0) >= 0xc0 && byte(0) < 0xf8 && is_shortest && is_letter ? length : 0;
}

}  // namespace

std::string escaped(std::string_view words) {
  std::string xml;
  const std::string shown = printable(words);
  for (std::string_view rest = shown; !rest.empty();) {
    const std::size_t length = letter_length(rest);
    if (std::string_view("<>&\"'").find(rest.front()) != std::string_view::npos) {
      xml += fmt::format("&#{};", static_cast<int>(rest.front()));
    } else {
      xml += length == 0 ? "?" : rest.substr(0, length);
    }
    rest.remove_prefix(std::max<std::size_t>(length, 1));
    while (length == 0 && !rest.empty() && !starts_letter(rest.front())) rest.remove_prefix(1);
  }
  return xml;
}

}  // namespace skulk

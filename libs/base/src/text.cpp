#include "skulk/base/text.hpp"

namespace skulk {
namespace {

/// The bytes of the letter that `text` begins with, or 0 if it is not UTF-8.
std::size_t letter_size(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const std::size_t size = lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf5 ? 4 : 0;
  if (size == 0 || size > text.size()) return 0;
  char32_t code = lead & (0x7f >> size);
  for (const char letter : text.substr(1, size - 1)) {
    if ((letter & 0xc0) != 0x80) return 0;
    code = code << 6 | (letter & 0x3f);
  }
  constexpr std::array<char32_t, 5> kLeast{0, 0, 0x80, 0x800, 0x10000};
  return code >= kLeast[size] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? size : 0;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpace);
  return first == std::string_view::npos ? text.substr(0, 0)
                                         : text.substr(first, text.find_last_not_of(kSpace) + 1 - first);
}

std::string json_quoted(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string quoted = "\"";
  while (!text.empty()) {
    const std::size_t size = letter_size(text);
    const auto code = static_cast<unsigned char>(text[0]);
    if (code == '"' || code == '\\') quoted += '\\';
    if (code < 0x20) {
      quoted += joined("\\u00", kDigits.substr(code >> 4, 1), kDigits.substr(code & 15, 1));
    } else {
      quoted += size == 0 ? "\\ufffd" : text.substr(0, size);
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return quoted + '"';
}

std::uint64_t checksum(std::string_view bytes) {
  std::uint64_t sum = 0xcbf29ce484222325;
  for (const char byte : bytes) sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return sum;
}

}  // namespace skulk

#include "spelling.hpp"

#include <array>

#include "skulk/base/text.hpp"

namespace skulk::behavior::spelling {

bool is_word_letter(char letter) {
  return letter == '_' || (letter >= '0' && letter <= '9') || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
}

std::string identifier(std::string_view text) {
  std::string word;
  for (const char letter : text)
    word += is_word_letter(letter) ? std::string(1, letter)
                                   : joined("_", static_cast<int>(static_cast<unsigned char>(letter)));
  return word;
}

std::string literal(std::string_view text) {
  std::string code = "\"";
  for (const char letter : text) {
    const int byte = static_cast<unsigned char>(letter);
    if (letter == '"' || letter == '\\' || (letter == '?' && code.back() == '?')) code += '\\';
    code += byte >= 0x20 && byte < 0x7f ? std::string(1, letter) : joined("\\", byte >> 6, byte >> 3 & 7, byte & 7);
  }
  return code + '"';
}

std::string enumerator(Type type) {
  constexpr std::array kTypes{"kAny", "kBool", "kInt", "kReal", "kText", "kPoint"};
  return joined("Type::", kTypes[static_cast<std::size_t>(type)]);
}

std::string code_of(const NodeKind& kind) { return joined("code_of_", identifier(kind.id)); }

}  // namespace skulk::behavior::spelling

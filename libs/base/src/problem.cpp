#include "skulk/base/problem.hpp"

#include "skulk/base/text.hpp"

namespace skulk {
namespace {

std::string join(const std::vector<Problem>& problems) {
  std::string text;
  for (const Problem& problem : problems) text.append(text.empty() ? "" : "\n").append(problem.text());
  return text;
}

}  // namespace

std::string Problem::text() const {
  std::string text;
  if (!file.empty()) text += line > 0 ? joined(file, ":", line, ": ") : file + ": ";
  if (!key.empty()) text += key + ": ";
  return printable(text + cause) + (fix.empty() ? "" : "\n  fix: " + printable(fix));
}

InputError::InputError(std::vector<Problem> problems)
    : std::runtime_error(join(problems)), problems_(std::move(problems)) {}

std::string printable(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string shown;
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    shown +=
        code < 0x20 || code == 0x7f ? joined("\\x", code >> 4, kDigits.substr(code & 15, 1)) : std::string(1, letter);
  }
  return shown;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  if (text.size() <= kLongest) return joined("\"", printable(text), "\"");
  std::size_t end = kLongest;
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xc0) == 0x80) --end;  // Keep UTF-8 letters whole.
  return joined("\"", printable(text.substr(0, end)), "...\"");
}

}  // namespace skulk

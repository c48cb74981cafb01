#include "skulk/base/problem.hpp"

#include "letters.hpp"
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
  std::string shown;
  while (!text.empty()) {
    const auto [code, bytes] = first_letter(text);
    if (bytes > 0 && !is_control(code)) {
      shown += text.substr(0, bytes);
    } else {
      // A byte that is not UTF-8 may be a C1 control to a terminal that does not expect UTF-8.
      shown +=
          bytes > 1 ? joined("\\u", in_hex(code, 4)) : joined("\\x", in_hex(static_cast<unsigned char>(text[0]), 2));
    }
    text.remove_prefix(std::max<std::size_t>(bytes, 1));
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

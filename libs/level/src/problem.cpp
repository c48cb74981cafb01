#include "skulk/level/problem.hpp"

#include <fmt/core.h>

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
  if (!file.empty()) text += line > 0 ? fmt::format("{}:{}: ", file, line) : file + ": ";
  if (!key.empty()) text += key + ": ";
  return printable(text + cause) + (fix.empty() ? "" : "\n  fix: " + printable(fix));
}

InputError::InputError(std::vector<Problem> problems)
    : std::runtime_error(join(problems)), problems_(std::move(problems)) {}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    shown += code < 0x20 || code == 0x7f ? fmt::format("\\x{:02x}", code) : std::string(1, letter);
  }
  return shown;
}

std::string show_point(Vec2 point) { return fmt::format("({:g}, {:g})", point.x, point.y); }

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  if (text.size() <= kLongest) return fmt::format("\"{}\"", printable(text));
  std::size_t end = kLongest;
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xc0) == 0x80) --end;  // Keep UTF-8 letters whole.
  return fmt::format("\"{}...\"", printable(text.substr(0, end)));
}

}  // namespace skulk

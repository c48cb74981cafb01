#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace skulk {

/// One mistake in what a user gave.
struct Problem {
  std::string file;
  int line = 0;     ///< From 1; 0 when the mistake has no line.
  std::string key;  ///< Such as `guards[2].patrol`; empty when it has none.
  std::string cause;
  std::string fix;

  /// `file:line: key: cause`, and the fix on a second line.
  [[nodiscard]] std::string text() const;
};

/// Thrown by everything that reads or writes a user's files.
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::vector<Problem> problems);
  explicit InputError(Problem problem) : InputError(std::vector{std::move(problem)}) {}

  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }

 private:
  std::vector<Problem> problems_;
};

/// A user's text with control characters spelt out, so that it cannot steer a terminal.
std::string printable(std::string_view text);
/// The same in quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

}  // namespace skulk

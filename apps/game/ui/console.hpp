#pragma once

#include <array>
#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace noesc {

/// A line to type `NAME VALUE` at.
class Console {
 public:
  struct Variable {
    std::string id;
    std::variant<bool*, int*, double*, std::function<void()>> target;  ///< The last is a command.
    const char* help;
    double least = 0;
    double most = 1;
  };

  explicit Console(std::vector<Variable> variables) : variables_(std::move(variables)) {}

  /// Returns the answer. Throws InputError.
  std::string run(std::string_view line);
  /// Returns an answer, if a line was entered.
  std::string draw();

 private:
  std::vector<Variable> variables_;
  std::string log_ = "Type help to list the variables.\n";
  std::array<char, 200> line_{};
};

}  // namespace noesc

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skulk::test {

struct Ran {
  int exit = -1;  ///< Below 0 if a signal ended it.
  std::string out;
  std::string err;
};

/// Runs a program to its end.
Ran run_program(const std::vector<std::string>& command, std::string_view input = "");
Ran run_skulk(std::vector<std::string> arguments, std::string_view input = "");
/// Compiles the `main.cpp` of a folder against the behaviour-tree library, and runs it.
Ran build_and_run_tree(const std::string& folder);
/// Runs Debian's Python, which has the packages that the tests install.
Ran run_python(std::vector<std::string> arguments);

/// Runs `skulk` on a terminal, and types `keys` once it has shown `cue`. All that it showed is in `out`.
Ran run_skulk_on_terminal(std::vector<std::string> arguments, std::string_view cue, std::string_view keys);

}  // namespace skulk::test

#include <cstdio>

#include "command_line.hpp"

namespace skulk::cli {
namespace {

int fail(const char* message) {
  static_cast<void>(std::fprintf(stderr, "skulk: %s\n", message));
  return static_cast<int>(Exit::kBadInput);
}

}  // namespace
}  // namespace skulk::cli

int main(int argc, char** argv) {
  using skulk::cli::fail;
  try {
    const skulk::cli::Exit exit = skulk::cli::dispatch(argc, argv);
    // An answer that was lost on a full disk must not pass for one that was given.
    return std::fflush(stdout) == 0 ? static_cast<int>(exit) : fail("the output could not be written");
  } catch (const std::bad_alloc&) {
    return fail("out of memory\n  fix: shorten the time limit or split the level");
  } catch (const std::exception& error) {
    return fail(error.what());
  }
}

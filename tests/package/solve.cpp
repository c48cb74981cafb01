#include <skulk/import/import.hpp>
#include <skulk/solve/solve.hpp>

int main(int /*argc*/, char** argv) {
  try {
    return skulk::solve(skulk::World(skulk::open_level(argv[1]).level)).verdict == skulk::Verdict::kSolved ? 0 : 1;
  } catch (const std::exception&) {
    return 2;
  }
}

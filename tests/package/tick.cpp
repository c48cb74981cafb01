#include <skulk/behavior/tree.hpp>

int main() {
  using namespace skulk::behavior;
  try {
    const Tree tree({"Main", {{"Main", {"ScriptCondition", {{"code", "1 < 2"}}}}}}, {});
    State state = tree.start();
    return tree.tick(state) == Status::kSuccess ? 0 : 1;
  } catch (const std::exception&) {
    return 2;
  }
}

#include "skulk/base/problem.hpp"
#include "skulk/behavior/trace.hpp"

/// Any bytes are a script or an InputError, and any script can be run, as written or from an entry.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace skulk::behavior;
  static const Catalog catalog;
  const Node prepare{"Script", {{"code", "a := 2; b := 0.5; s := 'text'"}}};
  const Node script{"Script", {{"code", std::string(bytes, size)}}};
  static const Tree indirect({"Main", {{"Main", {"Sequence", {}, {prepare, {"Script", {{"code", "{code}"}}}}}}}},
                             catalog, {.text_bytes = 1024});
  State holder = indirect.start();
  indirect.set(holder, indirect.find_entry("code").value(), std::string_view(bytes, size));
  if (indirect.tick(holder) == Status::kRunning) __builtin_trap();
  try {
    const Tree tree({"Main", {{"Main", {"Sequence", {}, {prepare, script}}}}}, catalog);
    State state = tree.start();
    Trace trace(tree);
    if (tree.tick(state, {.observer = &trace}) == Status::kRunning) __builtin_trap();
  } catch (const skulk::InputError& error) {
    if (error.problems().front().fix.empty()) __builtin_trap();
  }
  return 0;
}

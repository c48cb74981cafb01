#include "skulk/base/problem.hpp"
#include "skulk/behavior/trace.hpp"

/// Any bytes are a tree or an InputError. A tree is saved as it was, and runs the same whether or not it is observed.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace skulk::behavior;
  static const Catalog catalog;
  const std::string_view text(bytes, size);
  try {
    const bool is_wide = text.substr(0, 4).find('\0') != std::string_view::npos;
    if (to_xml(parse_document(text, "tree.xml")) != text && !is_wide) __builtin_trap();
    if (text.find("path") != std::string_view::npos) return 0;  // It would read files of this machine.
    const Tree tree(parse_blueprint(text, "tree.xml"), catalog);
    State plain = tree.start();
    State observed = plain;
    Observer observer;
    for (int tick = 0; tick < 4; ++tick) {
      if (tree.tick(plain) != tree.tick(observed, {.observer = &observer}) || plain != observed) __builtin_trap();
    }
  } catch (const skulk::InputError& error) {
    if (error.problems().front().fix.empty()) __builtin_trap();
  }
  return 0;
}

#pragma once

#include "skulk/behavior/catalog.hpp"

/// How a tree's names and values are written in C++.
namespace skulk::behavior::spelling {

bool is_word_letter(char letter);
/// It depends on the text alone, so a stub keeps its name whatever is added to the tree.
std::string identifier(std::string_view text);
std::string literal(std::string_view text);
std::string enumerator(Type type);
/// The name of a kind's `NodeCode`.
std::string code_of(const NodeKind& kind);

}  // namespace skulk::behavior::spelling

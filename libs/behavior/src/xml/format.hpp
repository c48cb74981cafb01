#pragma once

#include "skulk/base/problem.hpp"
#include "skulk/behavior/blueprint.hpp"

namespace skulk::behavior {

[[noreturn]] inline void refuse(const std::string& file, const Element& element, std::string cause, std::string fix) {
  throw InputError(Problem{file, element.line, element.tag, std::move(cause), std::move(fix)});
}

/// The category that a tag such as `Action` names.
std::optional<Category> category_named(std::string_view tag);
/// Tells of an element that is passed over, as BehaviorTree.CPP passes over what it does not know.
void ignore(const std::string& file, const Element& element, const Names& tags, std::vector<Problem>& warnings);
/// One entry of a `TreeNodesModel`. Nothing if it is no kind of node.
std::optional<NodeKind> read_model(const Element& element, const std::string& file, std::vector<Problem>& warnings);
/// Adds a port to `kind` for each attribute of `node` that has none, and notes if it cannot be the built-in kind.
void learn_from(const Node& node, NodeKind& kind);
/// Whether a model with a built-in kind's id is of another kind, the game's own.
bool replaces_built_in(const NodeKind& model, bool is_version3);

/// Turns a node of version 3 into one that does the same in version 4.
void upgrade(Node& node, const Element& element, const std::string& file);

}  // namespace skulk::behavior

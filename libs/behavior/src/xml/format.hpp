#pragma once

#include "skulk/base/problem.hpp"
#include "skulk/behavior/blueprint.hpp"

namespace skulk::behavior {

[[noreturn]] inline void refuse(const std::string& file, const Element& element, std::string cause, std::string fix) {
  throw InputError(Problem{file, element.line, element.tag, std::move(cause), std::move(fix)});
}

/// The category that a tag such as `Action` names.
std::optional<Category> category_named(std::string_view tag);
/// One entry of a `TreeNodesModel`.
NodeKind read_model(const Element& element, const std::string& file);
/// Adds a port to `kind` for each attribute of `node` that has none.
void infer_ports(const Node& node, NodeKind& kind);

/// Turns a node of version 3 into one that does the same in version 4.
void upgrade(Node& node, const Element& element, const std::string& file);

}  // namespace skulk::behavior

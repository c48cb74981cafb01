#include "format.hpp"
#include "scope.hpp"
#include "skulk/base/text.hpp"

namespace skulk::behavior {
namespace {

void rename(std::string& name, std::initializer_list<std::pair<std::string_view, std::string_view>> changes) {
  for (const auto& [old_name, new_name] : changes) {
    if (equal_ignoring_case(name, old_name)) name = new_name;
  }
}

/// In a `SubTree`, unlike a `SubTreePlus`, a bare word is an entry's name.
void upgrade_remapping(Node& node, const Element& element, const std::string& file) {
  for (const Element& remap : element.children) {
    if (!equal_ignoring_case(remap.tag, "remap")) continue;
    const std::string* inner = remap.find("internal");
    const std::string* outer = remap.find("external");
    if (inner == nullptr || outer == nullptr)
      refuse(file, remap, "it needs an internal and an external name", "add them");
    node.attributes.push_back({*inner, *outer});
  }
  std::erase_if(node.children, [](const Node& child) { return equal_ignoring_case(child.kind, "remap"); });
  for (Attribute& attribute : node.attributes) {
    const bool is_bare = detail::is_port_name(attribute.name) && !equal_ignoring_case(attribute.name, "ID") &&
                         !attribute.value.empty() && !detail::entry_in(attribute);
    if (is_bare) attribute.value = joined("{", attribute.value, "}");
  }
}

}  // namespace

void upgrade(Node& node, const Element& element, const std::string& file) {
  if (equal_ignoring_case(node.kind, "SubTree")) upgrade_remapping(node, element, file);
  rename(node.kind, {{"SequenceStar", "SequenceWithMemory"},
                     {"SubTreePlus", "SubTree"},
                     {"RetryUntilSuccesful", "RetryUntilSuccessful"}});
  for (Attribute& attribute : node.attributes) {
    rename(attribute.name, {{"__autoremap", "_autoremap"}, {"__shared_blackboard", "_autoremap"}});
    if (!equal_ignoring_case(node.kind, "Parallel")) continue;
    rename(attribute.name, {{"threshold", "success_count"},
                            {"success_threshold", "success_count"},
                            {"failure_threshold", "failure_count"}});
  }
}

}  // namespace skulk::behavior

#include "format.hpp"
#include "program.hpp"
#include "skulk/base/text.hpp"

namespace skulk::behavior {
namespace {

void rename(std::string& name, std::initializer_list<std::pair<std::string_view, std::string_view>> changes) {
  for (const auto& [old_name, new_name] : changes) {
    if (equal_ignoring_case(name, old_name)) name = new_name;
  }
}

void read_remaps(Node& node, const Element& element, const std::string& file) {
  for (const Element& remap : element.children) {
    if (!equal_ignoring_case(remap.tag, "remap")) continue;
    const std::string* inner = remap.find("internal");
    const std::string* outer = remap.find("external");
    if (inner == nullptr || outer == nullptr)
      refuse(file, remap, "it needs an internal and an external name", "add them");
    node.attributes.push_back({*inner, *outer});
  }
  std::erase_if(node.children, [](const Node& child) { return equal_ignoring_case(child.kind, "remap"); });
}

/// In a `SubTree`, unlike a `SubTreePlus`, a bare word is an entry's name. One that shares a blackboard remaps nothing.
void upgrade_remapping(Node& node) {
  const Attribute* shared = detail::find_attribute(node, "__shared_blackboard");
  const bool shares = shared != nullptr && convert(std::string_view(shared->value), Type::kBool) == Value(true);
  const Attribute* id = detail::find_attribute(node, "ID");
  std::vector<Attribute> upgraded;
  for (const Attribute& attribute : node.attributes) {
    if (&attribute == id || !detail::is_port_name(attribute.name)) {
      upgraded.push_back(attribute);
    } else if (!shares && !attribute.value.empty()) {
      upgraded.push_back({attribute.name, joined("{", detail::entry_in(attribute).value_or(attribute.value), "}")});
    }
  }
  node.attributes = std::move(upgraded);
}

}  // namespace

void upgrade(Node& node, const Element& element, const std::string& file) {
  // A file that only lacks its BTCPP_format may hold these as version 4 writes them.
  const bool is_parallel = equal_ignoring_case(node.kind, "Parallel");
  node.is_version3 = is_parallel ? detail::find_attribute(node, "success_count") == nullptr
                                 : !equal_ignoring_case(node.kind, "SequenceWithMemory");
  for (Attribute& attribute : node.attributes) {
    if (attribute.value.starts_with("${") && attribute.value.ends_with('}')) attribute.value.erase(0, 1);
    if (!is_parallel) continue;
    rename(attribute.name, {{"threshold", "success_count"},
                            {"success_threshold", "success_count"},
                            {"failure_threshold", "failure_count"}});
  }
  if (equal_ignoring_case(node.kind, "SubTree")) {
    read_remaps(node, element, file);
    upgrade_remapping(node);
  }
  rename(node.kind, {{"SequenceStar", "SequenceWithMemory"},
                     {"SubTreePlus", "SubTree"},
                     {"RetryUntilSuccesful", "RetryUntilSuccessful"}});
  for (Attribute& attribute : node.attributes)
    rename(attribute.name, {{"__autoremap", "_autoremap"}, {"__shared_blackboard", "_autoremap"}});
}

}  // namespace skulk::behavior

#include <algorithm>

#include "format.hpp"
#include "program.hpp"
#include "skulk/base/text.hpp"
#include "skulk/behavior/limits.hpp"

namespace skulk::behavior {
namespace {

/// A C++ type that has no match among ours is `kAny`.
Type type_named(std::string_view name) {
  name = trimmed(name);
  if (name.starts_with("std::")) name.remove_prefix(5);
  if (name.ends_with("_t")) name.remove_suffix(2);
  const auto is_one_of = [&](std::initializer_list<std::string_view> names) {
    return std::any_of(names.begin(), names.end(),
                       [&](std::string_view one) { return equal_ignoring_case(name, one); });
  };
  if (is_one_of({"bool"})) return Type::kBool;
  if (is_one_of({"double", "float"})) return Type::kReal;
  if (is_one_of({"string"})) return Type::kText;
  if (is_one_of({"point"})) return Type::kPoint;
  const bool is_whole =
      is_one_of({"int", "unsigned", "unsigned int", "short", "unsigned short", "long", "unsigned long", "size", "int8",
                 "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"});
  return is_whole ? Type::kInt : Type::kAny;
}

void infer(const Node& node, const Catalog& catalog, std::map<std::string, NodeKind>& kinds) {
  if (catalog.find(node.kind) == nullptr) {
    NodeKind& kind = kinds.try_emplace(node.kind, NodeKind{node.kind}).first->second;
    if (!node.children.empty())
      kind.category = std::max(kind.category, node.children.size() == 1 ? Category::kDecorator : Category::kControl);
    infer_ports(node, kind);
  }
  for (const Node& child : node.children) infer(child, catalog, kinds);
}

}  // namespace

std::optional<Category> category_named(std::string_view tag) {
  for (const Category category :
       {Category::kAction, Category::kCondition, Category::kDecorator, Category::kControl, Category::kSubTree}) {
    if (equal_ignoring_case(tag, name_of(category))) return category;
  }
  return std::nullopt;
}

NodeKind read_model(const Element& element, const std::string& file) {
  const std::optional<Category> category = category_named(element.tag);
  if (!category)
    refuse(file, element, "a TreeNodesModel cannot hold this", "use Action, Condition, Decorator, Control or SubTree");
  const std::string* id = element.find("ID");
  if (id == nullptr || id->empty()) refuse(file, element, "it has no ID", "add ID=\"...\" with the name of the kind");
  NodeKind kind{*id, *category};
  static const Names tags(
      {"input_port", "output_port", "inout_port", "bidirectional_port", "MetadataFields", "description"});
  Names names;
  for (const Element& child : element.children) {
    const std::optional<std::size_t> tag = tags.find(child.tag);
    if (!tag) refuse(file, child, "a model cannot hold this", tags.advice(child.tag));
    if (*tag > 3) continue;
    const std::string* name = child.find("name");
    if (name == nullptr || name->empty()) refuse(file, child, "it has no name", "add name=\"...\"");
    if (!names.add(*name)) continue;  // Real models repeat a port now and then.
    if (kind.ports.size() == limits::kAttributes)
      refuse(file, child, joined("the kind is over the limit of ", limits::kAttributes, " ports"), "use fewer");
    Port& port = kind.ports.emplace_back(Port{*name});
    port.direction = static_cast<Port::Direction>(std::min<std::size_t>(*tag, 2));
    if (const std::string* type = child.find("type")) port.type = type_named(*type);
    if (const std::string* fallback = child.find("default"); fallback != nullptr && !fallback->empty())
      port.fallback = *fallback;
  }
  return kind;
}

void infer_ports(const Node& node, NodeKind& kind) {
  for (const Attribute& attribute : node.attributes) {
    const auto is_it = [&](const Port& port) { return port.name == attribute.name; };
    if (detail::is_port_name(attribute.name) && kind.ports.size() < limits::kAttributes &&
        std::none_of(kind.ports.begin(), kind.ports.end(), is_it))
      kind.ports.push_back({attribute.name, Type::kAny, Port::Direction::kBoth});
  }
}

std::vector<NodeKind> infer_kinds(const Blueprint& blueprint, const Catalog& catalog) {
  Catalog known = catalog;
  known.declare(blueprint.models);
  std::map<std::string, NodeKind> kinds;
  for (const Definition& tree : blueprint.trees) infer(tree.root, known, kinds);
  std::vector<NodeKind> inferred;
  inferred.reserve(kinds.size());
  for (auto& [id, kind] : kinds) inferred.push_back(std::move(kind));
  return inferred;
}

}  // namespace skulk::behavior

#include "tiled/project.hpp"

#include <fmt/core.h>

#include <set>

#include "nearby.hpp"
#include "skulk/base/files.hpp"
#include "skulk/base/text.hpp"
#include "skulk/level/limits.hpp"
#include "tiled/xml.hpp"

namespace skulk::import::tiled {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostProperties = 1'000;
/// With those of a thing's tile, template or groups, and the members of classes.
constexpr std::size_t kMostGathered = 4 * kMostProperties;
constexpr std::size_t kMostTypes = 100'000;
constexpr int kDeepestClass = 4;

std::set<fs::path> projects_in(const fs::path& folder) {
  std::set<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (std::error_code ignored; entry->path().extension() == ".tiled-project" && entry->is_regular_file(ignored))
      files.insert(entry->path());
  }
  return files;
}

std::vector<std::string> texts_of(const JsonNode& object, std::string_view key) {
  std::vector<std::string> texts;
  for (const JsonNode& item : object.items_of(key, kMostTypes)) texts.push_back(item.text());
  return texts;
}

/// A project that lists no folders is still the one for the maps under it.
bool holds_map(const JsonNode& project, const fs::path& folder, const fs::path& maps_folder) {
  const std::vector<std::string> listed = texts_of(project, "folders");
  return listed.empty() || folder == maps_folder ||
         std::any_of(listed.begin(), listed.end(), [&](const std::string& one) {
           const fs::path way = maps_folder.lexically_relative((folder / one).lexically_normal());
           return !way.empty() && *way.begin() != "..";
         });
}

void put(Property property, std::vector<Property>& properties) {
  std::erase_if(properties, [&](const Property& other) { return other.name == property.name; });
  properties.push_back(std::move(property));
}

}  // namespace

Project::Project(Drawing& drawing) {
  const std::vector<fs::path> folders = folders_over(drawing.file);
  std::optional<fs::path> chosen;
  for (auto folder = folders.begin(); folder != folders.end() && !chosen; ++folder) {
    for (const fs::path& file : projects_in(*folder)) {
      const JsonNode project = open(file);
      if (!holds_map(project, *folder, folders.front())) continue;
      if (chosen) {
        drawing.warnings.push_back(fmt::format("The map is in two Tiled projects. Its classes are those of {}, not {}.",
                                               in_quotes(chosen->filename().string()),
                                               in_quotes(file.filename().string())));
      } else {
        read_types(project, chosen.emplace(file));
      }
    }
  }
}

JsonNode Project::open(const fs::path& file) {
  const Source& source = *sources_.emplace_back(
      std::make_unique<Source>(Source{file.string(), parse_document(read_file(file), file.string())}));
  return {source.value, source.file};
}

void Project::add_class(const JsonNode& type, Class definition) {
  if (class_names_.add(type["name"].text())) classes_.push_back(std::move(definition));
}

void Project::read_types(const JsonNode& project, const fs::path& file) {
  for (const JsonNode& type : project.items_of("propertyTypes", kMostTypes)) {
    if (text_or_empty(type, "type") == "class") {
      add_class(type, Class{texts_of(type, "useAs"), type.items_of("members", kMostProperties)});
    } else {
      const std::optional<JsonNode> flags = type.find("valuesAsFlags");
      enums_.emplace(type["name"].text(), Enum{texts_of(type, "values"), flags && flags->boolean()});
    }
  }
  // Until Tiled 1.9, the classes of objects had a file of their own.
  const std::string old_file = text_or_empty(project, "objectTypesFile");
  if (std::error_code ignored; old_file.empty() || !is_regular_file(file.parent_path() / old_file, ignored)) return;
  const JsonNode old = open(file.parent_path() / old_file);
  for (const JsonNode& type : old.is_list() ? old.items(kMostTypes) : old.items_of("objecttypes", kMostTypes))
    add_class(type, Class{{"object", "tile"}, type.items_of("properties", kMostProperties)});
}

Project::Typed Project::typed(const JsonNode& property) {
  std::optional<JsonNode> value;
  // XML has other names for the value of an old object type, of a class and of a list.
  for (const char* key : {"default", "properties", "items", "value"}) {
    if (!value) value = property.find_unless_null(key);
  }
  return {text_or_empty(property, "name"), text_or_empty(property, "type"), text_or_empty(property, "propertytype"),
          value, property};
}

void Project::add_properties(const JsonNode& owner, std::vector<Property>& properties) const {
  const std::optional<JsonNode> all = owner.find_unless_null("properties");
  if (!all) return;
  if (all->is_object()) return add_named_values(*all, owner.find_unless_null("propertytypes"), properties);
  for (const JsonNode& node : all->items(kMostProperties)) add(typed(node), properties);
}

void Project::add_named_values(const JsonNode& values, const std::optional<JsonNode>& types,
                               std::vector<Property>& properties) const {
  for (const JsonNode& node : values.members())
    add({node.key(), types ? text_or_empty(*types, node.key()) : "", "", node, node}, properties);
}

void Project::add_defaults(const std::string& kind, std::string_view use, std::vector<Property>& properties) const {
  const std::optional<std::size_t> found = class_names_.find(kind);
  if (!found) return;
  const auto& [uses, members] = classes_[*found];
  if (!uses.empty() && std::find(uses.begin(), uses.end(), use) == uses.end()) return;
  std::vector<Property> defaults;
  for (const JsonNode& member : members) add(typed(member), defaults);
  for (Property& property : defaults) {
    // Every member must have a default, so these are how a class says that there is none.
    const auto* links = std::get_if<Property::Links>(&property.value);
    const auto* text = std::get_if<std::string>(&property.value);
    if ((links != nullptr && links->keys.empty()) || (text != nullptr && text->empty())) continue;
    property.is_default = true;
    const auto is_same = [&](const Property& other) { return other.name == property.name; };
    if (std::none_of(properties.begin(), properties.end(), is_same)) properties.push_back(std::move(property));
  }
}

void Project::add(const Typed& property, std::vector<Property>& properties) const {
  if (properties.size() > kMostGathered)
    property.place.fail(fmt::format("this has more than the limit of {} properties", kMostGathered), "remove some");
  if (property.type == "class" || (property.value && property.value->is_object()))
    return add_members(property, properties);
  const Problem place = property.place.problem("", "");
  put({property.name, place.line, value_of(property), false, place.file}, properties);
}

void Project::add_members(const Typed& property, std::vector<Property>& properties) const {
  if (std::count(property.name.begin(), property.name.end(), '.') >= kDeepestClass) return;
  std::map<std::string, Typed> members;
  if (const std::optional<std::size_t> found = class_names_.find(property.custom_type)) {
    for (const JsonNode& member : classes_[*found].members)
      members.emplace(text_or_empty(member, "name"), typed(member));
  }
  if (property.value && property.value->is_list()) {
    for (const JsonNode& node : property.value->items(kMostProperties))
      members.insert_or_assign(text_or_empty(node, "name"), typed(node));
  } else if (property.value && property.value->is_object()) {
    // JSON gives only the values, and leaves their types to the class.
    for (const JsonNode& node : property.value->members())
      members.try_emplace(node.key(), Typed{node.key(), "", "", {}, node}).first->second.value = node;
  }
  // An empty one counts too, so that the limit holds however classes nest.
  put({property.name, property.place.value().line, Property::Other{}, true}, properties);
  for (auto& [name, member] : members) {
    member.name = joined(property.name, ".", name);
    add(member, properties);
  }
}

Property::Value Project::value_of(const Typed& property) const {
  if (property.type == "list") return list_value_of(property);
  if (!property.value) return Property::Other{};
  const JsonValue& value = property.value->value();
  const std::string& type = property.type;
  const bool is_text = value.kind == JsonValue::Kind::kText;
  const std::optional<double> number = is_text ? to_number(value.text) : value.number;
  if (type == "object" && number > 0 && number < 1e15)
    return Property::Links{{std::to_string(static_cast<std::int64_t>(*number))}};
  if (type == "object") return Property::Links{};
  if (type == "bool" || value.kind == JsonValue::Kind::kBoolean)
    return number ? *number != 0 : equal_ignoring_case(value.text, "true");
  if (value.kind == JsonValue::Kind::kNumber || (number && is_text && (type == "int" || type == "float")))
    return property.custom_type.empty() ? number.value_or(0) : enum_value_of(property.custom_type, number.value_or(0));
  if (is_text) return value.text;
  return Property::Other{};
}

/// A list of objects refers to them all, and a list of texts is one text with commas.
Property::Value Project::list_value_of(const Typed& property) const {
  Property::Links links;
  std::string names;
  if (!property.value || !property.value->is_list()) return links;
  for (const JsonNode& item : property.value->items(limits::kSteps)) {
    const Property::Value value = item.is_object() ? value_of(typed(item)) : Property::Other{};
    if (const auto* more = std::get_if<Property::Links>(&value)) {
      links.keys.insert(links.keys.end(), more->keys.begin(), more->keys.end());
    } else if (const auto* name = std::get_if<std::string>(&value)) {
      names.append(names.empty() ? "" : ",").append(*name);
    } else {
      return Property::Other{};
    }
  }
  if (names.empty()) return links;
  return links.keys.empty() ? Property::Value(names) : Property::Other{};
}

Property::Value Project::enum_value_of(const std::string& type, double number) const {
  const auto found = enums_.find(type);
  if (found == enums_.end() || number < 0 || number >= 1e15) return Property::Unnamed{};
  const auto& [values, is_flags] = found->second;
  const auto stored = static_cast<std::uint64_t>(number);
  if (!is_flags) return stored < values.size() ? Property::Value(values[stored]) : Property::Unnamed{};
  std::string names;
  for (std::size_t bit = 0; bit < std::min<std::size_t>(values.size(), 64); ++bit) {
    if ((stored >> bit & 1) != 0) names.append(names.empty() ? "" : ",").append(values[bit]);
  }
  return names;
}

}  // namespace skulk::import::tiled

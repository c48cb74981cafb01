#pragma once

#include <map>
#include <memory>

#include "drawing.hpp"
#include "skulk/base/names.hpp"

namespace skulk::import::tiled {

/// The custom types of the project that a map is in. A map leaves out each value that is its class's default, and may
/// store an enum's value as a number, so its properties cannot be read without them.
class Project {
 public:
  /// Looks for a `.tiled-project` that holds the map, and tells the drawing if it cannot be sure of one.
  explicit Project(Drawing& drawing);

  /// Adds an owner's properties, in place of any of the same name. A class's members are named `OUTER.INNER`.
  void add_properties(const JsonNode& owner, std::vector<Property>& properties) const;
  /// The same for JSON from before Tiled 1.2, which has an object of values and another of their types.
  void add_named_values(const JsonNode& values, const std::optional<JsonNode>& types,
                        std::vector<Property>& properties) const;
  /// Adds the defaults of a class for those that are not there. `use` is what has it, such as `object` or `layer`.
  void add_defaults(const std::string& kind, std::string_view use, std::vector<Property>& properties) const;

 private:
  struct Class {
    std::vector<std::string> uses;  // With none, it is for anything.
    std::vector<JsonNode> members;
  };
  struct Enum {
    std::vector<std::string> values;
    bool is_flags = false;
  };
  struct Source {
    std::string file;
    JsonValue value;
  };
  /// A value, with what is said of its type.
  struct Typed {
    std::string name;
    std::string type;
    std::string custom_type;
    std::optional<JsonNode> value;
    JsonNode place;
  };

  static Typed typed(const JsonNode& property);
  JsonNode open(const std::filesystem::path& file);
  void add_class(const JsonNode& type, Class definition);
  void read_types(const JsonNode& project, const std::filesystem::path& file);
  void add(const Typed& property, std::vector<Property>& properties) const;
  void add_members(const Typed& property, std::vector<Property>& properties) const;
  [[nodiscard]] Property::Value value_of(const Typed& property) const;
  [[nodiscard]] Property::Value list_value_of(const Typed& property) const;
  [[nodiscard]] Property::Value enum_value_of(const std::string& type, double number) const;

  std::vector<std::unique_ptr<Source>> sources_;
  Names class_names_;  // Of `classes_`, which are found in any letter case, as roles are.
  std::vector<Class> classes_;
  std::map<std::string, Enum> enums_;
};

}  // namespace skulk::import::tiled

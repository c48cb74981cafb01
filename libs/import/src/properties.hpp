#pragma once

#include <functional>
#include <set>

#include "skulk/level/field_spec.hpp"
#include "vocabulary.hpp"

namespace skulk::import {

/// True or false, however it is written.
std::optional<bool> truth_of(const Property& property);
/// Whether a property is true, or is a mark that has no value.
bool is_set(const Property& property);
/// Its text, or its number as one. Empty if it holds something else.
std::string words_of(const Property& property);
/// What a thing can be called for its properties: `NAME:VALUE` for each, and `NAME` for each that is set.
std::vector<std::string> traits_of(const std::vector<Property>& properties);

/// What reading one map's properties needs, and which of them were never asked for.
struct PropertyLog {
  const std::string& file;
  const Vocabulary& vocabulary;
  std::set<const Property*> read{};
  std::set<const std::vector<Property>*> offered{};

  /// Whether a property was neither read nor given a meaning by `--as`.
  [[nodiscard]] bool is_unread(const Property& property) const;
  /// Their names, in order, and without defaults.
  [[nodiscard]] std::vector<std::string> unread() const;
};

/// What a tile can be called, besides its class and its tags.
std::vector<std::string> aliases_of(const TileKind& tile, const Vocabulary& vocabulary);
/// What the defaults of a thing or a tile may be listed under, from its own name out to its role. `layer` may be null.
std::vector<std::string> names_for_defaults(const Thing& thing, const Layer* layer, Role role,
                                            const Vocabulary& vocabulary);
std::vector<std::string> names_for_defaults(const TileKind& tile, const Layer* layer, Role role,
                                            const Vocabulary& vocabulary);

/// Reads a thing's properties by our names for them. It has its own, then its layer's, then the file of names'
/// defaults.
class Properties {
 public:
  /// `owner` names it in messages, `layer` may be null, and `names` are what its defaults may be listed under.
  Properties(const std::vector<Property>& own, const Layer* layer, const std::vector<std::string>& names,
             std::string owner, PropertyLog& log);

  const Property* find(std::string_view name);
  /// Whether it is there, and is not a default.
  bool is_chosen(std::string_view name);
  /// Whether it is there because `--as` or the file of names says so, and so cannot have our name by chance.
  bool is_told(std::string_view name);
  std::optional<double> number(std::string_view name);
  /// Degrees, or the name of a direction.
  std::optional<Degrees> angle(std::string_view name);
  std::optional<std::string> text(std::string_view name);
  std::optional<bool> flag(std::string_view name);
  /// Copies it into an object of a level, if it is there.
  void copy_number(std::string_view name, JsonValue& object);
  /// The same for a flag, if it is true.
  void copy_flag(std::string_view name, JsonValue& object);
  /// The same for each field that the table marks as imported, but for those that the caller works out itself.
  void copy_numbers(const ObjectSpec& spec, JsonValue& object, std::initializer_list<std::string_view> except = {});
  /// Calls `read`, for a property that a game may have for a purpose of its own. Unless it is told, a value that does
  /// not fit is then a warning and no error.
  void read_or_warn(std::string_view name, std::set<std::string>& warnings, const std::function<void()>& read);
  [[nodiscard]] const std::string& owner() const { return owner_; }
  [[noreturn]] void fail(const Property& property, std::string cause, const std::string& fix) const;

 private:
  const Property* find_in(const std::vector<Property>& all, std::string_view name, bool may_be_renamed);
  [[nodiscard]] bool is_from_file_of_names(const Property& property) const {
    return !property.file.empty() && property.file == log_.vocabulary.file();
  }

  const std::vector<Property>& own_;
  const Layer* layer_;
  std::vector<const std::vector<Property>*> defaults_;
  std::string owner_;
  PropertyLog& log_;
};

}  // namespace skulk::import

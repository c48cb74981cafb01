#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "skulk/level/json_node.hpp"

// How the table in field_table.hpp describes a field.
namespace skulk {

enum class FieldType : std::uint8_t {
  kFlag,
  kNumber,
  kWhole,
  kText,
  kId,  ///< A text that is not empty, and that no other thing of its kind has.
  kChoice,
  kPoint,
  kRect,
  kPolygon,
  kInterval,  ///< Two numbers, of which either may be null.
  kObject,
  kVersion,
  kRoutines,   ///< Lists of objects, under names of the user's.
  kReactions,  ///< The name of a step or null, under the id of each distraction.
  kPatrol,     ///< The name of a step, an object, or that object's `points` alone.
  kPlace,      ///< A point, or an object that has one as its `at`.
  kFacts       ///< The id of a fact, or a list of them.
};

enum class FieldUnit : std::uint8_t { kNone, kMetres, kSeconds, kDegrees, kMetresPerSecond, kDegreesPerSecond };

/// A kind of number.
struct Quantity {
  FieldUnit unit = FieldUnit::kNone;
  Range range{0, 0};
};

struct ObjectSpec;

/// What one key of an object in a level may hold.
struct FieldSpec {
  /// A choice's default is its name. A field has none if it is required, or if the reader works one out.
  using Default = std::variant<std::monostate, bool, double, std::string_view>;

  std::string_view key;
  FieldType type = FieldType::kText;
  std::string_view help;
  Quantity quantity{};
  Default default_value{};
  std::vector<std::string_view> choices{};  ///< In the order of the enum that stores them.
  std::string_view choice_noun{};           ///< What messages call one of the choices.
  const ObjectSpec* object = nullptr;
  bool is_list = false;  ///< It holds a list of its type.
  std::size_t least_items = 0;
  std::size_t most_items = 0;
  bool is_required = false;
  bool is_nullable = false;  ///< Null means the same as leaving it out.
  bool is_imported = false;  ///< In a Tiled or LDtk map, a property of this name gives this number.

  // Each of these gives a changed copy, for writing a row of the table.
  [[nodiscard]] FieldSpec by_default(Default value) const;
  [[nodiscard]] FieldSpec list(std::size_t least, std::size_t most) const;
  [[nodiscard]] FieldSpec required() const;
  [[nodiscard]] FieldSpec nullable() const;
  [[nodiscard]] FieldSpec imported() const;

  /// It must have one.
  [[nodiscard]] double default_number() const { return std::get<double>(default_value); }
  /// The help, and then the unit.
  [[nodiscard]] std::string description() const;
};

/// The fields of one kind of object, in the order in which messages and editors list them.
struct ObjectSpec {
  std::string_view help;
  std::vector<FieldSpec> fields;
  std::vector<std::string_view> one_of{};  ///< Exactly one of these keys is given.
  bool may_have_none = false;              ///< Or none of them.

  /// In any letter case. Null if there is none.
  [[nodiscard]] const FieldSpec* find(std::string_view key) const;
  /// For a key in the program's own code. Throws std::logic_error if there is none.
  [[nodiscard]] const FieldSpec& operator[](std::string_view key) const;
};

}  // namespace skulk

// What the rows of the table begin with.
namespace skulk::fields {

FieldSpec field(std::string_view key, FieldType type, std::string_view help);
FieldSpec flag(std::string_view key, bool by_default, std::string_view help);
FieldSpec number(std::string_view key, Quantity quantity, std::string_view help);
FieldSpec whole(std::string_view key, Range range, std::string_view help);
FieldSpec interval(std::string_view key, Quantity quantity, std::string_view help);
FieldSpec text(std::string_view key, std::string_view help);
FieldSpec point(std::string_view key, std::string_view help);
FieldSpec choice(std::string_view key, std::string_view noun, std::vector<std::string_view> choices,
                 std::size_t by_default, std::string_view help);
/// `spec` must outlast the result.
FieldSpec object(std::string_view key, const ObjectSpec& spec, std::string_view help,
                 FieldType type = FieldType::kObject);
/// A list of objects, which may be empty, null or left out.
FieldSpec objects(std::string_view key, const ObjectSpec& spec, std::size_t most, std::string_view help);

}  // namespace skulk::fields

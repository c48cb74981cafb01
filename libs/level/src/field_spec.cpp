#include "skulk/level/field_spec.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <stdexcept>

#include "skulk/base/text.hpp"
#include "skulk/level/field_table.hpp"

namespace skulk {
namespace {

template <class Value>
FieldSpec with_member(FieldSpec spec, Value FieldSpec::*member, Value value) {
  spec.*member = std::move(value);
  return spec;
}

}  // namespace

FieldSpec FieldSpec::by_default(Default value) const { return with_member(*this, &FieldSpec::default_value, value); }
FieldSpec FieldSpec::required() const { return with_member(*this, &FieldSpec::is_required, true); }
FieldSpec FieldSpec::nullable() const { return with_member(*this, &FieldSpec::is_nullable, true); }

FieldSpec FieldSpec::imported() const {
  assert(type == FieldType::kNumber || type == FieldType::kWhole);
  return with_member(*this, &FieldSpec::is_imported, true);
}

FieldSpec FieldSpec::list(std::size_t least, std::size_t most) const {
  assert(least <= most);
  FieldSpec spec = *this;
  spec.is_list = true;
  spec.least_items = least;
  spec.most_items = most;
  return spec;
}

std::string FieldSpec::description() const {
  constexpr std::array kUnits{"", "metres", "seconds", "degrees", "metres a second", "degrees a second"};
  if (quantity.unit == FieldUnit::kNone) return std::string(help);
  return joined(help, " In ", kUnits[index(quantity.unit)], ".");
}

const FieldSpec* ObjectSpec::find(std::string_view key) const {
  const auto found = std::find_if(fields.begin(), fields.end(),
                                  [&](const FieldSpec& spec) { return equal_ignoring_case(spec.key, key); });
  return found != fields.end() ? &*found : nullptr;
}

const FieldSpec& ObjectSpec::operator[](std::string_view key) const {
  for (const FieldSpec& spec : fields) {
    if (spec.key == key) return spec;
  }
  throw std::logic_error(joined("the table of fields has no \"", key, "\" in this object: ", help));
}

namespace fields {

FieldSpec field(std::string_view key, FieldType type, std::string_view help) { return {key, type, help}; }

FieldSpec flag(std::string_view key, bool by_default, std::string_view help) {
  return {key, FieldType::kFlag, help, {}, by_default};
}

FieldSpec number(std::string_view key, Quantity quantity, std::string_view help) {
  return {key, FieldType::kNumber, help, quantity};
}

FieldSpec whole(std::string_view key, Range range, std::string_view help) {
  return {key, FieldType::kWhole, help, {FieldUnit::kNone, range}};
}

FieldSpec interval(std::string_view key, Quantity quantity, std::string_view help) {
  return {key, FieldType::kInterval, help, quantity};
}

FieldSpec text(std::string_view key, std::string_view help) { return {key, FieldType::kText, help}; }
FieldSpec point(std::string_view key, std::string_view help) { return {key, FieldType::kPoint, help}; }

FieldSpec choice(std::string_view key, std::string_view noun, std::vector<std::string_view> choices,
                 std::size_t by_default, std::string_view help) {
  const std::string_view usual = choices.at(by_default);
  return {key, FieldType::kChoice, help, {}, usual, std::move(choices), noun};
}

FieldSpec object(std::string_view key, const ObjectSpec& spec, std::string_view help, FieldType type) {
  return {.key = key, .type = type, .help = help, .object = &spec};
}

FieldSpec objects(std::string_view key, const ObjectSpec& spec, std::size_t most, std::string_view help) {
  return object(key, spec, help).list(0, most).nullable();
}

const Table& table() {
  static const Table fields;
  return fields;
}

}  // namespace fields
}  // namespace skulk

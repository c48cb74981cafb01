#include "schema_writer.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "skulk/base/text.hpp"
#include "skulk/level/field_table.hpp"

namespace skulk::test {
namespace {

using Rule = nlohmann::ordered_json;

Rule rule_of(const ObjectSpec& spec);
Rule rule_of(const FieldSpec& field);

/// 3, and not 3.0.
Rule plain_number(double value) {
  return value == std::floor(value) ? Rule(static_cast<std::int64_t>(value)) : Rule(value);
}

Rule defined(std::string_view name) { return {{"$ref", joined("#/definitions/", name)}}; }

/// Draft 7 ignores whatever stands beside a reference, so it goes inside an `allOf`.
Rule like(std::string_view name) { return {{"allOf", Rule::array({defined(name)})}}; }

Rule within(Range range, const Rule& type) {
  Rule rule{{"type", type}, {"minimum", plain_number(range.least)}};
  if (!range.is_open_ended) rule["maximum"] = plain_number(range.most);
  return rule;
}

Rule list_rule(const Rule& item, std::size_t least, std::optional<std::size_t> most) {
  Rule rule{{"type", "array"}, {"items", item}};
  if (least > 0) rule["minItems"] = least;
  if (most) rule["maxItems"] = *most;
  return rule;
}

/// Of one value, or of one item of a list.
Rule value_rule(const FieldSpec& field) {
  const Range range = field.quantity.range;
  switch (field.type) {
    case FieldType::kFlag:
      return {{"type", "boolean"}};
    case FieldType::kNumber:
      return within(range, "number");
    case FieldType::kWhole:
      return within(range, "integer");
    case FieldType::kText:
      return {{"type", "string"}};
    case FieldType::kId:
      return {{"type", "string"}, {"minLength", 1}};
    case FieldType::kChoice:
      return {{"enum", field.choices}};
    case FieldType::kPoint:
      return like("point");
    case FieldType::kRect:
      return like("rect");
    case FieldType::kPolygon:
      return like("polygon");
    case FieldType::kInterval:
      return list_rule(within(range, Rule::array({"number", "null"})), 2, 2);
    case FieldType::kObject:
      return rule_of(*field.object);
    case FieldType::kVersion:
      return {{"const", kFormatVersion}};
    case FieldType::kRoutines:
      return {{"type", "object"},
              {"propertyNames", Rule::parse(R"({"pattern": "^[^.]+$", "not": {"const": "stop"}})")},
              {"additionalProperties", list_rule(rule_of(*field.object), 1, limits::kSteps)}};
    case FieldType::kReactions:
      return Rule::parse(R"({"type": "object", "additionalProperties": {"type": ["string", "null"]}})");
    case FieldType::kPatrol:
      return {{"oneOf",
               Rule::array({Rule{{"type", "string"}}, rule_of((*field.object)["points"]), rule_of(*field.object)})}};
    case FieldType::kPlace:
      return {{"oneOf", Rule::array({like("point"), rule_of(*field.object)})}};
    case FieldType::kFacts:
      return Rule::parse(R"({"type": ["string", "array"], "items": {"type": "string"}})");
  }
  throw std::logic_error("this type of field has no rule");
}

Rule rule_of(const FieldSpec& field) {
  Rule rule{{"description", ""}};
  rule.update(field.is_list ? list_rule(value_rule(field), field.least_items, field.most_items) : value_rule(field));
  rule["description"] = field.description();
  if (field.is_nullable && rule.contains("oneOf")) rule["oneOf"].push_back(Rule{{"type", "null"}});
  if (field.is_nullable && rule.contains("type")) {
    if (!rule["type"].is_array()) rule["type"] = Rule::array({rule["type"]});
    rule["type"].push_back("null");
  }
  if (const auto* flag = std::get_if<bool>(&field.default_value)) rule["default"] = *flag;
  if (const auto* number = std::get_if<double>(&field.default_value)) rule["default"] = plain_number(*number);
  if (const auto* name = std::get_if<std::string_view>(&field.default_value)) rule["default"] = *name;
  return rule;
}

Rule rule_of(const ObjectSpec& spec) {
  Rule rule{{"description", spec.help}, {"type", "object"}};
  for (const FieldSpec& field : spec.fields) rule["properties"][std::string(field.key)] = rule_of(field);
  for (const FieldSpec& field : spec.fields) {
    if (field.is_required) rule["required"].push_back(field.key);
  }
  for (const std::string_view key : spec.one_of)
    rule["oneOf"].push_back(Rule{{"type", "object"}, {"required", Rule::array({key})}});
  if (spec.may_have_none) rule["oneOf"].push_back(Rule{{"not", Rule{{"anyOf", Rule(rule["oneOf"])}}}});
  rule["patternProperties"][R"(^(x-|_|\$))"] = Rule::object();
  rule["additionalProperties"] = false;
  return rule;
}

}  // namespace

std::string level_schema() {
  Rule schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
              {"$comment", "Generated from libs/level/internal/skulk/level/field_table.hpp. Make changes there."},
              {"title", "Skulk level"},
              {"allowComments", true},
              {"allowTrailingCommas", true}};
  schema.update(rule_of(fields::table().level));
  schema["properties"]["$schema"] = {{"description", "Where an editor finds this schema."}, {"type", "string"}};

  // A level needs some floor, and a guard needs a place. The reader has a message of its own for each.
  schema["anyOf"] = Rule::parse(R"([{"required": ["floor"], "properties": {"floor": {"type": "array", "minItems": 1}}},
                                    {"required": ["map"], "properties": {"map": {"type": "object"}}}])");
  schema["properties"]["guards"]["items"]["anyOf"] = Rule::parse(
      R"([{"required": ["at"]}, {"required": ["patrol"], "properties": {"patrol": {"type": ["array", "object"]}}}])");

  schema["definitions"] = {{"coordinate", within({-limits::kCoordinate, limits::kCoordinate}, "number")},
                           {"point", list_rule(defined("coordinate"), 2, 2)},
                           {"rect", list_rule(defined("coordinate"), 4, 4)},
                           {"polygon", list_rule(defined("point"), 3, std::nullopt)}};
  return schema.dump(2) + "\n";
}

}  // namespace skulk::test

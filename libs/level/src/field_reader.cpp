#include "field_reader.hpp"

#include <algorithm>
#include <array>
#include <cassert>

namespace skulk {
namespace {

/// The keys of the player's moves lie in several objects, and are easily put in the wrong one.
void refuse_misplaced_moves(const JsonNode& node, const ObjectSpec& spec) {
  constexpr std::array<std::pair<std::string_view, const char*>, 6> kHomes{
      {{"crouch", R"(move it into "player")"},
       {"run", R"(move it into "player")"},
       {"takedown", R"(move it into "player")"},
       {"grace", R"(move it to the top of the level, beside "player")"},
       {"loud", R"(move it to the top of the level, beside "player")"},
       {"throw",
        R"(move it into one of the "distractions", like {"id": "stone", "throw": 8, "noise": {"range": 6}})"}}};
  const ObjectSpec& level = fields::table().level;
  if (&spec != &level && &spec != level["player"].object) return;
  for (const auto& [key, fix] : kHomes) {
    if (spec.find(key) != nullptr) continue;
    if (const std::optional<JsonNode> stray = node.find(key))
      stray->fail("unknown key " + in_quotes(stray->key()), fix);
  }
}

}  // namespace

FieldReader::FieldReader(JsonNode node, const ObjectSpec& spec) : node_(std::move(node)), spec_(&spec) {
  const std::vector<JsonValue>& members = node_.value().children;
  const auto is_known = [&](const JsonValue& member) { return spec.find(member.key) != nullptr; };
  if (node_.is_object() && std::all_of(members.begin(), members.end(), is_known)) return;
  if (node_.is_object()) refuse_misplaced_moves(node_, spec);
  std::vector<std::string_view> keys;
  keys.reserve(spec.fields.size());
  for (const FieldSpec& field : spec.fields) keys.push_back(field.key);
  node_.allow(keys);
}

std::optional<JsonNode> FieldReader::find(const FieldSpec& field) const {
  if (field.is_required) return node_[field.key];
  return field.is_nullable ? node_.find_unless_null(field.key) : node_.find(field.key);
}

std::optional<JsonNode> FieldReader::find_unless_default(const FieldSpec& field) const {
  if (std::holds_alternative<std::monostate>(field.default_value)) return node_[field.key];
  return find(field);
}

double FieldReader::number(std::string_view key) const {
  const FieldSpec& field = (*spec_)[key];
  assert(field.type == FieldType::kNumber);
  const std::optional<JsonNode> given = find_unless_default(field);
  return given ? given->number(field.quantity.range) : field.default_number();
}

int FieldReader::whole(std::string_view key) const {
  const FieldSpec& field = (*spec_)[key];
  assert(field.type == FieldType::kWhole);
  const std::optional<JsonNode> given = find_unless_default(field);
  return given ? given->whole(field.quantity.range) : static_cast<int>(field.default_number());
}

Seconds FieldReader::seconds(std::string_view key) const {
  assert((*spec_)[key].quantity.unit == FieldUnit::kSeconds);
  return Seconds{number(key)};
}

Degrees FieldReader::degrees(std::string_view key) const {
  assert((*spec_)[key].quantity.unit == FieldUnit::kDegrees);
  return {number(key)};
}

bool FieldReader::flag(std::string_view key) const {
  const FieldSpec& field = (*spec_)[key];
  assert(field.type == FieldType::kFlag);
  const std::optional<JsonNode> given = find_unless_default(field);
  return given ? given->boolean() : std::get<bool>(field.default_value);
}

Vec2 FieldReader::point(std::string_view key) const {
  assert((*spec_)[key].type == FieldType::kPoint);
  return node_[key].point();
}

std::size_t FieldReader::choice(std::string_view key) const {
  const FieldSpec& field = (*spec_)[key];
  assert(field.type == FieldType::kChoice);
  const std::vector<std::string_view>& choices = field.choices;
  const std::optional<JsonNode> given = find_unless_default(field);
  const std::string_view name = given ? given->text() : std::get<std::string_view>(field.default_value);
  const auto exact = std::find(choices.begin(), choices.end(), name);
  if (exact != choices.end()) return exact - choices.begin();
  return given.value().pick(name, Names(std::vector<std::string>(choices.begin(), choices.end())), field.choice_noun);
}

std::optional<double> FieldReader::number_if_given(std::string_view key) const {
  const FieldSpec& field = (*spec_)[key];
  assert(field.type == FieldType::kNumber);
  const std::optional<JsonNode> given = find(field);
  return given ? std::optional(given->number(field.quantity.range)) : std::nullopt;
}

std::string FieldReader::id(Names& taken) const {
  assert((*spec_)["id"].type == FieldType::kId);
  const JsonNode name = node_["id"];
  if (name.text().empty()) name.fail("the id is empty", "give it a name");
  if (!taken.add(name.text())) name.fail("duplicate id " + in_quotes(name.text()), "rename one of the two");
  return name.text();
}

std::optional<FieldReader> FieldReader::object(std::string_view key) const {
  const FieldSpec& field = (*spec_)[key];
  assert(field.object != nullptr && !field.is_list);
  std::optional<JsonNode> given = find(field);
  if (!given) return std::nullopt;
  return FieldReader(std::move(*given), *field.object);
}

std::vector<JsonNode> FieldReader::items(std::string_view key, std::size_t taken) const {
  const FieldSpec& field = (*spec_)[key];
  assert(field.is_list && taken <= field.most_items);
  const std::optional<JsonNode> given = find(field);
  return given ? given->items(field.most_items - taken) : std::vector<JsonNode>{};
}

std::vector<FieldReader> FieldReader::objects(std::string_view key, std::size_t taken) const {
  const ObjectSpec* item_spec = (*spec_)[key].object;
  assert(item_spec != nullptr);
  std::vector<JsonNode> nodes = items(key, taken);
  std::vector<FieldReader> readers;
  readers.reserve(nodes.size());
  for (JsonNode& item : nodes) readers.emplace_back(std::move(item), *item_spec);
  return readers;
}

}  // namespace skulk

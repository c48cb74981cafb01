#include "moves.hpp"

#include <fmt/core.h>

#include <array>

#include "doubts.hpp"
#include "json_builder.hpp"
#include "skulk/base/text.hpp"
#include "skulk/level/field_table.hpp"

namespace skulk::import {
namespace {

constexpr std::array<const char*, 3> kMoveKeys{"crouch", "run", "takedown"};

const std::vector<FieldSpec>& settings_of(const char* move) { return fields::table().player[move].object->fields; }

std::string setting_name(const char* move, const FieldSpec& setting) { return joined(move, "_", setting.key); }

bool has_move(const char* move, const std::string& owner, Properties& properties, std::set<std::string>& warnings) {
  std::optional<bool> flag;
  const auto is_told = [&](const FieldSpec& setting) { return properties.is_told(setting_name(move, setting)); };
  const bool is_meant = std::any_of(settings_of(move).begin(), settings_of(move).end(), is_told);
  // A property that is a class holds settings, and says nothing itself.
  if (const Property* property = properties.find(move);
      property != nullptr && !(property->is_default && std::holds_alternative<Property::Other>(property->value)))
    properties.read_or_warn(move, warnings, [&] { flag = properties.flag(move); });
  if (flag && (*flag || properties.is_chosen(move) || properties.is_told(move))) return *flag;
  for (const FieldSpec& setting : settings_of(move)) {
    const std::string name = setting_name(move, setting);
    if (is_meant || !properties.is_chosen(name)) continue;
    const std::string& theirs = properties.find(name)->name;
    warnings.insert(
        fmt::format("The {} has {}, and no {} that is true, so it has no such move. Add that, or try {}; to keep it, "
                    "give {}",
                    owner, in_quotes(theirs), move, as_option(theirs, name), as_option(theirs, "ignore")));
  }
  return is_meant;
}

class MoveFinder {
 public:
  MoveFinder(const Drawing& drawing, Vocabulary vocabulary, Readings& readings)
      : drawing_(drawing), vocabulary_(std::move(vocabulary)), log_{drawing.file, vocabulary_}, readings_(readings) {}

  Moves run() {
    for (const Layer& layer : drawing_.layers) {
      for (const Thing& thing : layer.things) look_at(layer, thing, label_of(thing));
      for (const std::uint32_t tile : tiles_in(drawing_, layer))
        look_at(layer, drawing_.tiles[tile], joined("layer ", in_quotes(layer.path())));
    }
    if (has_moves_) {
      readings_.admit({Role::kLowWall, Role::kCrawlway, Role::kLowCover, Role::kLoud});
      return {true};
    }
    if (is_heard_) readings_.admit({Role::kLoud});
    std::set<std::string> options;
    for (const auto& [name, role] : idle_) {
      if (role != Role::kLoud || !is_heard_) options.insert(as_option(name, name_of(role)));
    }
    if (options.empty()) return {};
    return {false,
            {"Some names were not read as Skulk's, since the player has no crouch, run or takedown. Give it one, or "
             "try " +
             in_a_row(options)}};
  }

 private:
  template <class Item>
  void look_at(const Layer& layer, const Item& item, const std::string& owner) {
    const auto properties_as = [&](Role role) {
      const Layer* lender = readings_.lender(layer, role);
      return Properties(item.properties, lender, names_for_defaults(item, lender, role, vocabulary_), owner, log_);
    };
    const std::vector<Part> parts = readings_.parts(layer, item);
    if (!parts.empty() && parts.front().reading.role == Role::kPlayer) {
      Properties properties = properties_as(Role::kPlayer);
      std::set<std::string> said_later;
      for (const char* move : kMoveKeys) has_moves_ = has_moves_ || has_move(move, owner, properties, said_later);
    }
    if (!parts.empty() && (parts.front().reading.is_told || !is_ground(parts.front().reading.role))) return;
    std::vector<const std::string*> names{&item.kind};
    for (const std::string& tag : item.tags) names.push_back(&tag);
    if (!readings_.own(item)) {
      names.insert(names.end(), {&layer.kind, &layer.name});
      for (const std::string& group : layer.group_kinds) names.push_back(&group);
      for (const std::string& group : layer.group_names) names.push_back(&group);
    }
    for (const std::string* name : names) {
      const std::optional<Role> role = ground_for_moves(*name);
      if (!role) continue;
      idle_.emplace(*name, *role);
      is_heard_ = is_heard_ || (role == Role::kLoud && properties_as(Role::kLoud).find("heard") != nullptr);
    }
  }

  const Drawing& drawing_;
  Vocabulary vocabulary_;
  PropertyLog log_;
  Readings& readings_;
  std::map<std::string, Role> idle_;  // The names that would give a role.
  bool has_moves_ = false;
  bool is_heard_ = false;  // Something that is called loud says how far.
};

}  // namespace

std::vector<std::string> properties_of_moves() {
  std::vector<std::string> names;
  for (const char* move : kMoveKeys) {
    names.emplace_back(move);
    for (const FieldSpec& setting : settings_of(move)) names.push_back(setting_name(move, setting));
  }
  return names;
}

Moves admit_moves(const Drawing& drawing, Vocabulary vocabulary, Readings& readings) {
  return MoveFinder(drawing, std::move(vocabulary), readings).run();
}

void describe_moves(Properties& properties, JsonValue& player, std::set<std::string>& warnings) {
  for (const char* move : kMoveKeys) {
    if (!has_move(move, properties.owner(), properties, warnings)) continue;
    JsonValue object = json::object();
    for (const FieldSpec& setting : settings_of(move)) {
      const std::string name = setting_name(move, setting);
      if (setting.type == FieldType::kFlag) {
        if (properties.flag(name).value_or(false)) json::add(object, setting.key, json::boolean(true));
        continue;
      }
      // A class must give a default, and 0 is how it leaves one to the reader.
      const std::optional<double> value = properties.number(name);
      if (value && (*value != 0 || !std::holds_alternative<std::monostate>(setting.default_value)))
        json::add(object, setting.key, json::number(*value));
    }
    json::add(player, move, std::move(object));
  }
}

}  // namespace skulk::import

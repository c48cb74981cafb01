#include "conditions.hpp"

#include <fmt/core.h>

#include "json_builder.hpp"
#include "skulk/base/names.hpp"
#include "skulk/base/text.hpp"

namespace skulk::import {

void Terms::write(JsonValue& object) const {
  const auto put = [&](const char* key, const std::vector<std::string>& ids) {
    if (ids.empty()) return;
    JsonValue list = json::list();
    for (const std::string& id : ids) list.children.push_back(json::text(id));
    json::add(object, key, ids.size() == 1 ? list.children.front() : list);
  };
  put("if", all);
  put("unless", none);
}

std::vector<std::string> names_in(const std::string& text) {
  std::vector<std::string> names{plain(text)};
  for (const std::string& part : split_at_commas(text)) names.push_back(plain(part));
  return names;
}

std::vector<std::string> fact_names(const std::string& own_name, Properties& properties) {
  std::vector<std::string> names{plain(own_name)};
  for (const char* key : {"id", "name"}) {
    if (const Property* property = properties.find(key)) names.push_back(plain(words_of(*property)));
  }
  std::erase(names, "");
  return names;
}

void Conditions::add_fact(const Thing& thing, Properties& properties, const std::string& id) {
  if (!are_used_) return;
  by_key_.emplace(thing.key, id);
  for (const std::string& name : fact_names(thing.name, properties)) by_name_[name].insert(id);
  by_class_[plain(thing.kind)].insert(id);
  ids_.push_back(id);
}

const std::set<std::string>* Conditions::called(const std::string& name) const {
  for (const Index* index : {&by_name_, &by_class_}) {
    if (const auto found = index->find(plain(name)); found != index->end()) return &found->second;
  }
  return nullptr;
}

std::vector<std::string> Conditions::ids_in(Properties& properties, std::string_view name) const {
  const Property* property = properties.find(name);
  if (property == nullptr) return {};
  std::vector<std::string> ids;
  if (const auto* links = std::get_if<Property::Links>(&property->value)) {
    for (const std::string& key : links->keys) {
      const auto found = by_key_.find(key);
      if (found == by_key_.end())
        properties.fail(*property, "what this refers to is not a key, a switch, a timer or an objective of the level",
                        "give it one of those classes, or point this at another");
      ids.push_back(found->second);
    }
    return ids;
  }
  const std::string text = words_of(*property);
  if (text.empty())
    properties.fail(*property, "this is neither a name nor a reference", "make it a string, or refer to an object");
  for (const std::string& part : called(text) != nullptr ? std::vector{text} : split_at_commas(text)) {
    const std::set<std::string>* found = called(part);
    if (found == nullptr)
      properties.fail(*property, "there is no key, switch, timer or objective called " + in_quotes(part),
                      Names(ids_).advice(part));
    if (found->size() > 1)
      properties.fail(*property, fmt::format("{} things are called {}", found->size(), in_quotes(part)),
                      "give each a name of its own, or refer to the one that is meant");
    ids.push_back(*found->begin());
  }
  return ids;
}

Terms Conditions::read(Properties& properties) const {
  return are_used_ ? Terms{ids_in(properties, "if"), ids_in(properties, "unless")} : Terms{};
}

}  // namespace skulk::import

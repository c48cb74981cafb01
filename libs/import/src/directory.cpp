#include "directory.hpp"

#include <fmt/core.h>

#include "skulk/base/names.hpp"
#include "skulk/base/text.hpp"

namespace skulk::import {

std::vector<std::string> own_names(const std::string& name, Properties& properties) {
  std::vector<std::string> names{plain(name)};
  for (const char* key : {"id", "name"}) {
    if (const Property* property = properties.find(key)) names.push_back(plain(words_of(*property)));
  }
  std::erase(names, "");
  return names;
}

void Directory::add(const Thing& thing, Properties& properties, const std::string& id) {
  by_key_.emplace(thing.key, id);
  for (const std::string& name : own_names(thing.name, properties)) by_name_[name].insert(id);
  by_class_[plain(thing.kind)].insert(id);
  ids_.push_back(id);
}

const std::set<std::string>* Directory::called(const std::string& name) const {
  for (const Index* index : {&by_name_, &by_class_}) {
    if (const auto found = index->find(plain(name)); found != index->end()) return &found->second;
  }
  return nullptr;
}

std::vector<std::string> Directory::ids_in(Properties& properties, std::string_view name) const {
  const Property* property = properties.find(name);
  if (property == nullptr) return {};
  std::vector<std::string> ids;
  if (const auto* links = std::get_if<Property::Links>(&property->value)) {
    for (const std::string& key : links->keys) {
      const auto found = by_key_.find(key);
      if (found == by_key_.end())
        properties.fail(*property, joined("what this refers to is not ", words_.any, " of the level"), words_.fix);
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
      properties.fail(*property, joined("there is no ", words_.none, " called ", in_quotes(part)),
                      Names(ids_).advice(part));
    if (found->size() > 1)
      properties.fail(*property, fmt::format("{} things are called {}", found->size(), in_quotes(part)),
                      "give each a name of its own, or refer to the one that is meant");
    ids.push_back(*found->begin());
  }
  return ids;
}

}  // namespace skulk::import

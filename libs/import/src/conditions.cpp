#include "conditions.hpp"

#include "json_builder.hpp"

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

void Conditions::add_fact(const Thing& thing, Properties& properties, const std::string& id) {
  if (are_used_) facts_.add(thing, properties, id);
}

Terms Conditions::read(Properties& properties) const {
  return are_used_ ? Terms{facts_.ids_in(properties, "if"), facts_.ids_in(properties, "unless")} : Terms{};
}

}  // namespace skulk::import

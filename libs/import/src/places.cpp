#include "places.hpp"

#include <fmt/core.h>

#include "skulk/base/text.hpp"
#include "skulk/level/limits.hpp"

namespace skulk::import {

References::References(const Drawing& drawing, const Plans& plans, PropertyLog& log) : plans_(plans), log_(log) {
  for (const Layer& layer : drawing.layers) {
    for (const Thing& thing : layer.things) {
      by_key_.emplace(thing.key, &thing);
      by_layer_[plain(layer.name)].push_back(&thing);
      if (!thing.name.empty()) by_name_[plain(thing.name)].push_back(&thing);
      // LDtk's entities have no name but a field.
      for (const Property& property : thing.properties) {
        const auto* name = std::get_if<std::string>(&property.value);
        if (name != nullptr && thing.name.empty() && plain(property.name) == "name")
          by_name_[plain(*name)].push_back(&thing);
      }
    }
  }
}

/// The things of that name, or else those in the layer of that name, or else the one with that id.
References::Things References::named(const std::string& name, const Thing& owner) const {
  for (const std::map<std::string, Things>* index : {&by_name_, &by_layer_}) {
    const auto found = index->find(plain(name));
    Things things = found == index->end() ? Things{} : found->second;
    std::erase(things, &owner);
    if (!things.empty()) return things;
  }
  const auto found = by_key_.find(name);
  return found == by_key_.end() ? Things{} : Things{found->second};
}

References::Things References::nearest(Things things, const Thing& owner) const {
  const auto is_elsewhere = [&](const Thing* thing) { return plans_.of(*thing) != plans_.of(owner); };
  if (!std::all_of(things.begin(), things.end(), is_elsewhere)) std::erase_if(things, is_elsewhere);
  return things;
}

bool References::is_way_out(const Thing* owner, const Property& to) const {
  if (const auto* points = std::get_if<Polygon>(&to.value)) return !points->empty();
  if (const auto* links = std::get_if<Property::Links>(&to.value))
    return !links->keys.empty() && by_key_.contains(links->keys.front());
  if (plans_.find(words_of(to))) return true;
  const auto found = by_name_.find(plain(words_of(to)));
  const auto is_other_end = [&](const Thing* thing) {
    return thing != owner && (thing->kind.empty() || mechanism_of(thing->kind) == Role::kLink);
  };
  return found != by_name_.end() && std::any_of(found->second.begin(), found->second.end(), is_other_end);
}

References::Things References::targets(const Thing& owner, const Property& property, const Properties& properties,
                                       bool leads_away) const {
  Things things;
  if (const auto* links = std::get_if<Property::Links>(&property.value)) {
    for (const std::string& key : links->keys) {
      const auto found = by_key_.find(key);
      if (found == by_key_.end())
        properties.fail(property, "what this refers to is not in the level", "point it at something that is");
      things.push_back(found->second);
    }
    return things;
  }
  const auto* number = std::get_if<double>(&property.value);
  const auto* words = std::get_if<std::string>(&property.value);
  if (number == nullptr && words == nullptr)
    properties.fail(property, "this is not a place", "make it refer to an object or an entity, or give it points");
  const std::string text = words != nullptr ? *words : joined(*number);
  if (text == "0" && !by_name_.contains(text)) return {};
  for (const std::string& name : named(text, owner).empty() ? split_at_commas(text) : std::vector{text}) {
    const Things found = leads_away ? named(name, owner) : nearest(named(name, owner), owner);
    if (found.empty())
      properties.fail(property, "nothing in the level is called " + in_quotes(name),
                      "give the name of a line or a place");
    if (found.size() > 1 && std::any_of(found.begin(), found.end(), [](const Thing* one) { return one->is_path(); }))
      properties.fail(property, fmt::format("{} things are called {}", found.size(), in_quotes(name)),
                      "give the line a name of its own");
    things.insert(things.end(), found.begin(), found.end());
    if (things.size() > limits::kSteps) break;
  }
  return things;
}

bool References::follow_chain(Things& chain) {
  for (std::set<const Thing*> seen{chain.front()};;) {
    Properties properties(chain.back()->properties, nullptr, {}, label_of(*chain.back()), log_);
    const Property* next = properties.find("next");
    if (next == nullptr) return false;
    const Things following = targets(*chain.back(), *next, properties);
    if (following.empty()) return false;
    if (following.size() > 1) properties.fail(*next, "this leads to several places", "keep one");
    if (following.front() == chain.front()) return true;
    if (!seen.insert(following.front()).second)
      properties.fail(*next, "this leads back to the middle of the patrol", "lead it to the first place, or nowhere");
    chain.push_back(following.front());
  }
}

Places References::places(const Thing& target) {
  referred_.insert(&target);
  Places found{.only = &target};
  for (const Vec2 at : target.is_path() ? target.outline : Polygon{target.anchor}) found.stops.push_back({at, &target});
  return found;
}

Places References::places(const Thing& owner, Properties& properties, std::string_view name) {
  const Property* property = properties.find(name);
  if (property == nullptr) return {};
  Places all;
  if (const auto* points = std::get_if<Polygon>(&property->value)) {
    for (const Vec2 at : *points) all.stops.push_back({at});
    return all;
  }
  Things things = targets(owner, *property, properties, name == "to");
  all.is_ring = name == "patrol" && things.size() == 1 && !things.front()->is_path() && follow_chain(things);
  all.only = things.size() == 1 ? things.front() : nullptr;
  for (const Thing* thing : things) {
    const std::vector<Stop> stops = places(*thing).stops;
    all.stops.insert(all.stops.end(), stops.begin(), stops.end());
    if ((points_ += stops.size()) > limits::kSteps)
      properties.fail(*property, fmt::format("the patrols have more than the limit of {} points", limits::kSteps),
                      "shorten them");
  }
  return all;
}

}  // namespace skulk::import

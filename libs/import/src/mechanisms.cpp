#include "mechanisms.hpp"

#include <fmt/core.h>

#include "conditions.hpp"
#include "skulk/base/text.hpp"

namespace skulk::import {
namespace {

class WireTracer {
 public:
  WireTracer(const Drawing& drawing, Vocabulary vocabulary, const References& references, Readings& readings)
      : drawing_(drawing),
        vocabulary_(std::move(vocabulary)),
        log_{drawing.file, vocabulary_},
        references_(references),
        readings_(readings) {}

  Wiring run() {
    for (const Layer& layer : drawing_.layers) {
      for (const Thing& thing : layer.things) look_at(layer, thing, &thing);
      for (const std::uint32_t tile : tiles_in(drawing_, layer)) look_at(layer, drawing_.tiles[tile], nullptr);
    }
    Wiring wiring;
    for (const Fact& fact : facts_) {
      const auto is_named = [&](const std::string& name) { return names_.contains(name); };
      if (!keys_.contains(fact.key) && std::none_of(fact.names.begin(), fact.names.end(), is_named)) continue;
      wiring.has_conditions = true;
      if (fact.claim) readings_.claim(*fact.claim);
    }
    if (wiring.has_conditions) {
      for (const Claim& door : locked_doors_) readings_.claim(door);
    } else if (!first_condition_.empty()) {
      wiring.warnings.push_back(first_condition_);
    }
    return wiring;
  }

 private:
  struct Fact {
    std::string key;
    std::vector<std::string> names;
    std::optional<Claim> claim;  // None if it has its role already.
  };

  /// Notes what its `if` and `unless` speak of, and returns whether it has any.
  bool note_conditions(Properties& properties, const std::string& owner) {
    bool has_any = false;
    for (const char* name : {"if", "unless"}) {
      const Property* property = properties.find(name);
      if (property == nullptr) continue;
      const auto* links = std::get_if<Property::Links>(&property->value);
      const std::string text = words_of(*property);
      if (links != nullptr ? links->keys.empty() : text.empty()) continue;
      has_any = true;
      if (links != nullptr) keys_.insert(links->keys.begin(), links->keys.end());
      for (std::string& one : names_in(text)) names_.insert(std::move(one));
      if (!first_condition_.empty()) continue;
      first_condition_ = fmt::format(
          "No condition was read, since none speaks of a key, a switch, a timer or an objective, such as {} of {}{}. "
          "Check the name and the class of what is meant, or if it means something else, give {}",
          in_quotes(property->name), owner, text.empty() ? "" : joined(", which is ", in_quotes(text)),
          as_option(property->name, "ignore"));
    }
    return has_any;
  }

  [[nodiscard]] bool leads_somewhere(const Thing* thing, Properties& properties) const {
    const Property* to = properties.find("to");
    // Only a link is taken for the line that it is drawn as. A ladder in a side view is drawn so too.
    if (thing != nullptr && thing->form == Thing::Form::kPolyline && plain(thing->kind) == name_of(Role::kLink))
      return true;
    return to != nullptr && references_.is_way_out(thing, *to);
  }

  /// `thing` is null for a tile.
  template <class Item>
  void look_at(const Layer& layer, const Item& item, const Thing* thing) {
    const std::vector<Part> parts = readings_.parts(layer, item);
    const std::optional<Role> has = parts.empty() ? std::nullopt : std::optional(parts.front().reading.role);
    if (has == Role::kIgnored || (thing != nullptr && thing->is_label)) return;
    const std::optional<Role> hinted = offered_role(layer, item.kind, item.tags);
    const bool is_offered = hinted && !readings_.own(item);
    if (!has && !is_offered) return;
    const Role role = (is_offered ? hinted : has).value_or(Role::kIgnored);
    const std::string name = thing != nullptr ? thing->name : "";
    const std::string owner = thing != nullptr ? label_of(*thing) : joined("layer ", in_quotes(layer.path()));
    Properties properties(item.properties, &layer, names_for_defaults(item, &layer, role, vocabulary_), owner, log_);
    const bool has_condition = takes_condition(role) && note_conditions(properties, owner);
    for (const Part& part : parts) {
      if (part.shape == nullptr || part.shape->properties.empty() || !takes_condition(part.reading.role)) continue;
      Properties of_shape(part.shape->properties, &layer, {}, owner, log_);
      note_conditions(of_shape, owner);
    }
    const Claim claim{&layer, &item, role};
    if (is_fact(role)) {
      std::vector<std::string> names = own_names(name, properties);
      if (!item.kind.empty()) names.push_back(plain(item.kind));
      facts_.push_back(
          {thing != nullptr ? thing->key : "", std::move(names), is_offered ? std::optional(claim) : std::nullopt});
    }
    if (is_offered && role == Role::kLink && leads_somewhere(thing, properties)) readings_.claim(claim);
    if (!is_offered || role != Role::kDoor) return;
    if (has_condition) locked_doors_.push_back(claim);
    if (const Property* shut = properties.find("shut"); shut != nullptr && truth_of(*shut) == true)
      readings_.claim(claim);
  }

  const Drawing& drawing_;
  Vocabulary vocabulary_;
  PropertyLog log_;
  const References& references_;
  Readings& readings_;
  std::set<std::string> keys_;  // Of what conditions refer to.
  std::set<std::string> names_;
  std::vector<Fact> facts_;
  std::vector<Claim> locked_doors_;
  std::string first_condition_;  // The warning to give if none is read.
};

}  // namespace

std::optional<Role> offered_role(const Layer& layer, const std::string& kind, const std::vector<std::string>& tags) {
  std::vector<std::string> names = tags;
  names.insert(names.begin(), kind);
  if (kind.empty()) names.insert(names.end(), {layer.kind, layer.name});
  for (const std::string& name : names) {
    if (const std::optional<Role> role = mechanism_of(name)) return role;
  }
  return std::nullopt;
}

Wiring claim_mechanisms(const Drawing& drawing, Vocabulary vocabulary, const References& references,
                        Readings& readings) {
  return WireTracer(drawing, std::move(vocabulary), references, readings).run();
}

}  // namespace skulk::import

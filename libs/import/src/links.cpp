#include "links.hpp"

#include "discs.hpp"
#include "json_builder.hpp"
#include "skulk/level/field_table.hpp"

namespace skulk::import {
namespace {

std::optional<Spot> far_end(const Thing& thing, const Spot& near, Properties& properties, References& references,
                            const Plans& plans, const Frame& frame) {
  const Property* to = properties.find("to");
  if (to == nullptr) return std::nullopt;
  if (const std::optional<std::size_t> storey = plans.find(words_of(*to))) {
    // A whole layer of stairs may lead to one storey, and those on that storey then lead nowhere.
    return *storey == near.storey ? std::nullopt : std::optional(Spot{near.at, *storey});
  }
  const Places places = references.places(thing, properties, "to");
  if (places.only != nullptr) return Spot{disc_within(*places.only, frame).centre, plans.of(*places.only)};
  if (places.stops.size() > 1) properties.fail(*to, "this leads to several places", "keep one");
  if (places.stops.empty()) return std::nullopt;
  return Spot{frame.to_metres(places.stops.front().at), near.storey};
}

void make_one_way(Way& way) { json::member(way.settings, "one_way", json::boolean(true)); }

}  // namespace

std::optional<Way> way_from(const Thing& thing, std::size_t storey, Properties& properties, References& references,
                            const Plans& plans, const Frame& frame) {
  const bool is_line = thing.form == Thing::Form::kPolyline;
  const Disc disc = disc_within(thing, frame);
  const Spot from{is_line ? frame.to_metres(thing.outline.front()) : disc.centre, storey};
  const Spot last{is_line ? frame.to_metres(thing.outline.back()) : disc.centre, storey};
  const std::optional<Spot> to = far_end(thing, last, properties, references, plans, frame);
  if (!to && !is_line) return std::nullopt;
  Way way{.from = from, .to = to.value_or(last), .settings = json::object(), .thing = &thing};
  const ObjectSpec& spec = fields::table().link;
  if (properties.is_chosen("radius") || disc.radius == 0) {
    properties.copy_number("radius", way.settings);
  } else if (disc.radius != spec["radius"].default_number()) {
    json::add(way.settings, "radius", json::number(disc.radius));
  }
  properties.copy_numbers(spec, way.settings, {"radius"});
  for (const char* flag : {"one_way", "guards"}) properties.copy_flag(flag, way.settings);
  way.is_needed = properties.flag("needed").value_or(false);
  return way;
}

std::vector<Way> paired_up(std::vector<Way> ways) {
  std::vector<Way> links;
  for (Way& way : ways) {
    const auto back = std::find_if(links.begin(), links.end(),
                                   [&](const Way& other) { return other.from == way.to && other.to == way.from; });
    if (back != links.end()) {
      const auto is_one_way = [](const JsonValue& setting) { return setting.key == "one_way"; };
      if (json::write(back->settings) == json::write(way.settings) &&
          std::none_of(way.settings.children.begin(), way.settings.children.end(), is_one_way)) {
        back->is_needed = back->is_needed || way.is_needed;
        continue;
      }
      make_one_way(*back);
      make_one_way(way);
    }
    links.push_back(std::move(way));
  }
  return links;
}

JsonValue link_of(const Way& way, const Plans& plans) {
  const auto end_at = [&](const Spot& spot) {
    if (spot.storey == 0) return json::point(spot.at);
    JsonValue end = json::object();
    json::add(end, "at", json::point(spot.at));
    plans.name_storey(end, spot.storey);
    return end;
  };
  JsonValue link = json::object();
  json::add(link, "id", json::text(way.id));
  json::add(link, "from", end_at(way.from));
  json::add(link, "to", end_at(way.to));
  link.children.insert(link.children.end(), way.settings.children.begin(), way.settings.children.end());
  return link;
}

}  // namespace skulk::import

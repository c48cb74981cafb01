#include "replay_page.hpp"

#include <fmt/core.h>

#include <bit>
#include <cassert>

#include "move_shapes.hpp"
#include "route_moves.hpp"
#include "skulk/base/json_writer.hpp"
#include "skulk/world/rules.hpp"
#include "trails.hpp"

namespace skulk {
namespace {

using nlohmann::ordered_json;

/// How far a track may stray from a guard's true pose. More gives a smaller page and a rougher replay.
constexpr double kTrackErrorMetres = 0.004;
constexpr double kTrackErrorDegrees = 0.5;

/// Joins single ticks into glides, where that is right to the eye.
std::vector<Glide> smoothed(std::span<const Glide> glides, std::size_t member) {
  std::vector<Glide> joined;
  for (const Glide& glide : glides) {
    if (glide.member != member) continue;
    Glide* last = !joined.empty() && glide.ticks == 1 && joined.back().first == 0 ? &joined.back() : nullptr;
    const Pose pose = glide.pose(0);
    if (last != nullptr && last->ticks == 1)
      last->step = {pose.at - last->origin.at, turn_between(last->origin.facing, pose.facing)};
    if (last != nullptr && distance(last->pose(last->ticks).at, pose.at) < kTrackErrorMetres &&
        std::abs(turn_between(last->pose(last->ticks).facing, pose.facing).value) < kTrackErrorDegrees) {
      ++last->ticks;
    } else {
      joined.push_back(glide);
    }
  }
  return joined;
}

double to_decimals(double value, int decimals) {
  const double units = std::pow(10, decimals);
  return std::round(value * units) / units;
}

ordered_json styles_json(const Level& level) {
  constexpr std::array kTextures{"", "hatched", "dotted"};
  constexpr std::array kPasses{"ground", "terrain", "on_request", "marks"};
  constexpr std::array kForms{"area", "line", "arrow", "disc"};
  const auto css = [](drawing::Rgba colour) { return colour == 0 ? "" : fmt::format("#{:08x}", colour); };
  ordered_json styles;
  for (const drawing::Style& style : drawing::kStyles) {
    styles[std::string(style.name)] = {
        {"legend", legend_of(level, style)}, {"pass", kPasses[index(style.pass)]},
        {"form", kForms[index(style.form)]}, {"fill", css(style.fill)},
        {"stroke", css(style.stroke)},       {"width", style.stroke_pixels},
        {"dashed", style.is_dashed},         {"radius", style.least_radius_pixels},
        {"text", css(style.text)},           {"texture", kTextures[index(style.texture)]}};
  }
  return styles;
}

/// Each of some facts alone. The page knows a fact by its place among those that conditions name.
std::vector<FactSet> each_fact(FactSet facts) {
  std::vector<FactSet> each;
  for (; facts != 0; facts &= facts - 1) each.push_back(facts & ~(facts - 1));
  return each;
}

ordered_json condition_json(const Condition& condition, FactSet named) {
  if (condition.is_always()) return nullptr;
  const auto numbers = [&](FactSet facts) {
    return json_list(each_fact(facts), [&](FactSet fact) { return std::popcount(named & (fact - 1)); });
  };
  return {{"all", numbers(condition.all)}, {"none", numbers(condition.none)}};
}

/// The ticks from each change of a fact to the next, counted from a start at which it is false.
std::string packed_changes(const FactHistory& history, FactSet fact, Tick last) {
  NumberPacker packer;
  Tick previous = 0;
  bool was_true = false;
  history.any_phase(0, last, fact, [&](Tick first, Tick /*last*/, FactSet facts) {
    const bool is_true = (facts & fact) != 0;
    if (std::exchange(was_true, is_true) != is_true) packer.add(first - std::exchange(previous, first));
    return false;
  });
  return packer.letters();
}

const char* firing_verb(const Level& level, DistractionId id) {
  if (index(id) >= level.distractions.size()) return "was done";
  if (level.distractions[index(id)].throw_range) return "landed";
  return level.distractions[index(id)].kind == Distraction::Kind::kKey ? "was taken" : "fired";
}

}  // namespace

ReplayData::ReplayData(const World& world)
    : played_(world),
      shown_(world.level()),
      rules_(world.rules()),
      terrain_(world.terrain()),
      decimals_(shown_.player.radius < 0.05 ? 4 : 2) {}

/// A track is a flat list of tick, x, y and facing, between which a guard moves evenly.
std::size_t ReplayData::add_track(std::span<const Glide> glides, std::size_t member) {
  std::vector<double> track;
  Tick tick = 0;
  Degrees facing{};
  const auto add = [&](const Pose& pose, Tick at) {
    track.insert(track.end(), {static_cast<double>(at), to_decimals(pose.at.x, decimals_),
                               to_decimals(pose.at.y, decimals_), to_decimals(facing.value, 1)});
  };
  for (const Glide& glide : smoothed(glides, member)) {
    assert(glide.ticks > 0);
    facing = facing + turn_between(facing, glide.pose(0).facing);
    add(glide.pose(0), tick);
    tick += glide.ticks;
    facing = facing + glide.step.facing * (glide.ticks - 1);
    if (glide.ticks > 1) add(glide.pose(glide.ticks - 1), tick - 1);
  }
  return track_numbers_.try_emplace(std::move(track), track_numbers_.size()).first->second;
}

ordered_json ReplayData::finish(Tick ticks, ordered_json own) const {
  own["tick"] = shown_.tick.count();
  own["ticks"] = ticks;
  own["radius"] = shown_.player.radius;
  own["styles"] = styles_json(shown_);
  for (const char* list : {"shapes", "guards", "doors", "tracks", "trips"}) own[list] = ordered_json::array();
  for (const drawing::Shape& shape : drawing::draw_list(shown_, terrain_)) own["shapes"].push_back(shape_json(shape));
  for (const Door& door : shown_.doors) {
    if (door.condition.is_always() && !door.id.empty())
      own["doors"].push_back({{"name", door.id}, {"at", place(lerp(door.span.from, door.span.to, 0.5))}});
  }
  own["faint"] = drawing::kInactiveOpacity;
  own["facts"] =
      json_list(each_fact(rules_.named_facts()), [&](FactSet one) { return shown_.ids_of_facts(one).at(0); });
  own["storeys"] = json_list(drawing::views_of(shown_, terrain_), [&](const drawing::View& view) -> ordered_json {
    return {{"name", view.name},
            {"low", place(view.bounds.low)},
            {"high", place(view.bounds.high)},
            {"offset", view.offset.x}};
  });
  for (std::size_t i = 0; i + 1 < shown_.storeys.size(); ++i) own["storeys"][i]["east"] = shown_.storeys[i].east;
  for (const Guard& guard : shown_.guards) own["guards"].push_back(guard_json(guard));
  own["grace"] = shown_.grace_ticks();
  own["crouches"] = shown_.has(Ability::kCrouch);
  own["bodies"] = shown_.player.takedown && shown_.player.takedown->leaves_bodies;
  for (const auto& [track, number] : track_numbers_) {
    own["tracks"][number] = track;
    own["trips"][number] = trips_json(track);
  }
  return own;
}

/// The ticks before and after each stretch of a track that is in a link.
ordered_json ReplayData::trips_json(const std::vector<double>& track) const {
  ordered_json trips = ordered_json::array();
  bool was_nowhere = false;
  for (std::size_t to = 4; to < track.size(); to += 4) {
    const std::size_t from = to - 4;
    const Segment step{{track[from + 1], track[from + 2]}, {track[to + 1], track[to + 2]}};
    // The places of a track are rounded, so they are not exactly that of a guard who is nowhere.
    const bool is_nowhere = distance(GuardWays(shown_, terrain_).nowhere(step.to), step.to) < std::pow(10, -decimals_);
    if (std::exchange(was_nowhere, is_nowhere)) {
      trips.back()[1] = track[to] + (is_nowhere ? 1 : 0);
    } else if (is_nowhere || (track[to] == track[from] + 1 && is_step_in_link(shown_, terrain_, step))) {
      trips.push_back({track[from], track[to] + (is_nowhere ? 1 : 0)});
    }
  }
  return trips;
}

ordered_json ReplayData::place(Vec2 at) const { return {to_decimals(at.x, decimals_), to_decimals(at.y, decimals_)}; }

ordered_json ReplayData::shape_json(const drawing::Shape& shape) const {
  ordered_json json{{"kind", shape.style().name},
                    {"id", shape.id},
                    {"label", shape.label},
                    {"at", place(shape.disc.centre)},
                    {"radius", to_decimals(shape.disc.radius, decimals_)}};
  const auto line = [&](const Polygon& path) { return json_list(path, [&](Vec2 point) { return place(point); }); };
  json["paths"] = json_list(shape.paths, line);
  if (!shape.remark.empty()) json["remark"] = shape.remark;
  if (!shape.condition.is_always()) json["condition"] = condition_json(shape.condition, rules_.named_facts());
  if (shape.kind == drawing::Kind::kLock) json["leaves"] = json_list(open_leaves(shape), line);
  if (shape.kind == drawing::Kind::kShadow)
    json["sight"] = shape.condition.is_always() ? terrain_.shades()[shape.id].sight : shown_.shadows[shape.id].sight;
  return json;
}

ordered_json ReplayData::guard_json(const Guard& guard) const {
  ordered_json keys = ordered_json::array();
  for (const Distraction& key : shown_.distractions) {
    if (key.carried_by && &shown_.guards[index(*key.carried_by)] == &guard && key.uses > 0)
      keys.push_back({{"id", key.id}, {"radius", key.area.radius}});
  }
  return {{"kind", style_of(drawing::kind_of(guard)).name},
          {"id", guard.id},
          {"fov", guard.eyes.fov.value},
          {"range", guard.eyes.range},
          {"crouchRange", guard.crouch_range.value_or(guard.eyes.range)},
          {"touch", guard.eyes.touch},
          {"remark", drawing::condition_words(shown_, guard.condition)},
          {"condition", condition_json(guard.condition, rules_.named_facts())},
          {"keys", keys}};
}

ordered_json ReplayData::firing_json(const Firing& firing) const {
  if (firing.victim) {
    return {{"tick", firing.tick},
            {"id", shown_.guards[index(*firing.victim)].id},
            {"verb", "was taken down"},
            {"victim", index(*firing.victim)}};
  }
  ordered_json json{{"tick", firing.tick},
                    {"id", shown_.id_of(firing.distraction)},
                    {"verb", firing_verb(shown_, firing.distraction)}};
  if (const std::optional<Disc> heard = aimed_earshot(shown_, firing))
    json["noise"] = {{"at", place(heard->centre)}, {"radius", heard->radius}};
  return json;
}

ordered_json ReplayData::moves_json(const Route& route, std::span<const Tick> meter, Tick last) const {
  const auto paced = [](const PacedStretch& one) -> ordered_json {
    return {{"first", one.ticks.first}, {"last", one.ticks.last}, {"kind", style_of(drawing::kind_of(one.gait)).name}};
  };
  const auto loud = [](const LoudStretch& one) -> ordered_json {
    return {{"first", one.ticks.first}, {"last", one.ticks.last}, {"radius", one.earshot}};
  };
  const auto seen = [](const SeenStretch& one) -> ordered_json {
    return {{"first", one.ticks.first}, {"last", one.ticks.last}};
  };
  ordered_json throws = ordered_json::array();
  for (const LooseUse& use : loose_uses(played_, route)) {
    if (!use.aim) continue;
    throws.push_back({{"id", shown_.id_of(use.id)},
                      {"first", use.tick},
                      {"last", use.tick + shown_.delay_ticks(use.id)},
                      {"arc", json_list(drawing::arc_of({use.at, *use.aim}), [&](Vec2 at) { return place(at); })}});
  }
  NumberPacker packer;
  for (const Tick value : meter) packer.add(value);
  return {
      {"paces", json_list(has_paces(shown_) ? paced_stretches(played_, route) : std::vector<PacedStretch>(), paced)},
      {"steps", json_list(loud_stretches(played_, route, last), loud)},
      {"glimpses", json_list(seen_stretches(route, meter), seen)},
      {"throws", throws},
      {"meter", packer.letters()}};
}

ordered_json ReplayData::note(const std::string& label, Vec2 at) const {
  return shape_json({drawing::Kind::kNote, {}, {at, 0}, label});
}

ordered_json ReplayData::cue_of(std::optional<std::size_t> replay, const Finding& finding) const {
  ordered_json cue = ordered_json::object();
  if (replay) cue["replay"] = *replay;
  if (replay && finding.tick) cue["tick"] = *finding.tick;
  if (finding.at) cue["at"] = place(*finding.at);
  return cue;
}

ordered_json ReplayData::replay_of(const Route& route, const std::vector<Firing>& firings, std::span<const Tick> meter,
                                   Tick last) const {
  ordered_json replay{{"route", ordered_json::array()}, {"trips", ordered_json::array()}};
  for (const Keyframe& frame : route)
    replay["route"].push_back({frame.tick, to_decimals(frame.at.x, decimals_), to_decimals(frame.at.y, decimals_)});
  for (std::size_t i = 1; i < route.size(); ++i) {
    if (!route[i - 1].take.empty()) replay["trips"].push_back({route[i - 1].tick, route[i].tick, route[i - 1].take});
  }
  replay["firings"] = json_list(firings, [&](const Firing& firing) { return firing_json(firing); });
  replay.update(moves_json(route, meter, last));
  FactHistory history = rules_.play(route).facts;
  if (route.empty()) {
    for (const Firing& firing : firings) {
      if (!firing.victim) history.add({firing.tick, Rules::action_of(firing.distraction)});
    }
  }
  replay["facts"] =
      json_list(each_fact(rules_.named_facts()), [&](FactSet one) { return packed_changes(history, one, last); });
  return replay;
}

}  // namespace skulk

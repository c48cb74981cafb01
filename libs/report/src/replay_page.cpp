#include "replay_page.hpp"

#include <fmt/core.h>

#include <cassert>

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

ordered_json styles_json() {
  constexpr std::array kPasses{"ground", "terrain", "on_request", "marks"};
  constexpr std::array kForms{"area", "line", "arrow", "disc"};
  const auto css = [](drawing::Rgba colour) { return colour == 0 ? "" : fmt::format("#{:08x}", colour); };
  ordered_json styles;
  for (const drawing::Style& style : drawing::kStyles) {
    styles[std::string(style.name)] = {
        {"legend", style.legend},    {"pass", kPasses[index(style.pass)]},  {"form", kForms[index(style.form)]},
        {"fill", css(style.fill)},   {"stroke", css(style.stroke)},         {"width", style.stroke_pixels},
        {"dashed", style.is_dashed}, {"radius", style.least_radius_pixels}, {"text", css(style.text)}};
  }
  return styles;
}

}  // namespace

ReplayData::ReplayData(const World& world)
    : shown_(world.level()), terrain_(world.terrain()), decimals_(shown_.player.radius < 0.05 ? 4 : 2) {}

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
  own["styles"] = styles_json();
  for (const char* list : {"shapes", "sights", "guards", "tracks"}) own[list] = ordered_json::array();
  for (const drawing::Shape& shape : drawing::draw_list(shown_, terrain_)) own["shapes"].push_back(shape_json(shape));
  for (const Shade& shade : terrain_.shades()) own["sights"].push_back(shade.sight);
  for (const Guard& guard : shown_.guards) {
    own["guards"].push_back({{"kind", style_of(drawing::kind_of(guard)).name},
                             {"id", guard.id},
                             {"fov", guard.eyes.fov.value},
                             {"range", guard.eyes.range},
                             {"touch", guard.eyes.touch}});
  }
  for (const auto& [track, number] : track_numbers_) own["tracks"][number] = track;
  return own;
}

ordered_json ReplayData::place(Vec2 at) const { return {to_decimals(at.x, decimals_), to_decimals(at.y, decimals_)}; }

ordered_json ReplayData::shape_json(const drawing::Shape& shape) const {
  ordered_json json{{"kind", shape.style().name},
                    {"id", shape.id},
                    {"label", shape.label},
                    {"at", place(shape.disc.centre)},
                    {"radius", to_decimals(shape.disc.radius, decimals_)},
                    {"paths", ordered_json::array()}};
  for (const Polygon& path : shape.paths) {
    ordered_json& points = json["paths"].emplace_back(ordered_json::array());
    for (const Vec2 point : path) points.push_back(place(point));
  }
  return json;
}

ordered_json ReplayData::note(const std::string& label, Vec2 at) const {
  return shape_json({drawing::Kind::kNote, {}, {at, 0}, label});
}

ordered_json ReplayData::replay_of(const std::string& title, const std::string& detail, const Route& route,
                                   const std::vector<Firing>& firings) const {
  ordered_json replay{
      {"title", title}, {"detail", detail}, {"route", ordered_json::array()}, {"firings", ordered_json::array()}};
  for (const Keyframe& frame : route)
    replay["route"].push_back({frame.tick, to_decimals(frame.at.x, decimals_), to_decimals(frame.at.y, decimals_)});
  for (const Firing& firing : firings)
    replay["firings"].push_back({{"tick", firing.tick}, {"id", shown_.distractions[index(firing.distraction)].id}});
  return replay;
}

}  // namespace skulk

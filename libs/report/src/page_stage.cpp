#include "page_stage.hpp"

#include <functional>

namespace skulk {
namespace {

using namespace json;

/// Joins single ticks into glides, where that is right to the eye.
std::vector<Glide> smoothed(std::span<const Glide> glides, std::size_t member) {
  std::vector<Glide> joined;
  for (const Glide& glide : glides) {
    if (glide.member != member) continue;
    Glide* last = !joined.empty() && glide.ticks == 1 && joined.back().first == 0 ? &joined.back() : nullptr;
    const Pose pose = glide.pose(0);
    if (last != nullptr && last->ticks == 1)
      last->step = {pose.at - last->origin.at, turn_between(last->origin.facing, pose.facing)};
    const bool goes_on = last != nullptr && distance(last->pose(last->ticks).at, pose.at) < 0.004 &&
                         std::abs(turn_between(last->pose(last->ticks).facing, pose.facing).value) < 0.5;
    goes_on ? static_cast<void>(++last->ticks) : joined.push_back(glide);
  }
  return joined;
}

}  // namespace

Stage::Stage(const World& world)
    : shown_(world.level()), terrain_(world.terrain()), decimals_(shown_.player.radius < 0.05 ? 4 : 2) {}

/// A track is a flat list of tick, x, y and facing, between which a guard moves evenly.
std::size_t Stage::add_track(std::span<const Glide> glides, std::size_t member) {
  std::string track;
  Tick tick = 0;
  Degrees facing{};
  const auto add = [&](const Pose& pose, Tick at) {
    track += fmt::format("{}{},{},{},{}", track.empty() ? "" : ",", at, number(pose.at.x, decimals_),
                         number(pose.at.y, decimals_), number(facing.value, 1));
  };
  for (const Glide& glide : smoothed(glides, member)) {
    facing = facing + turn_between(facing, glide.pose(0).facing);
    add(glide.pose(0), tick);
    tick += glide.ticks;
    facing = facing + glide.step.facing * (glide.ticks - 1);
    if (glide.ticks > 1) add(glide.pose(glide.ticks - 1), tick - 1);
  }
  const auto [entry, is_new] = known_tracks_.try_emplace(fmt::format("[{}]", track), tracks_.size());
  if (is_new) tracks_.push_back(&entry->first);
  return entry->second;
}

std::string Stage::finish(Tick ticks, Members more) const {
  const auto shade = [&](const Shade& dark) {
    return one_line({{"hides", boolean(dark.hides)}, {"sight", number(dark.sight)}, {"rings", rings(dark.area)}});
  };
  const auto guard = [](const Guard& g) {
    return one_line({{"id", text(g.id)},
                     {"fov", number(g.eyes.fov.value)},
                     {"range", number(g.eyes.range)},
                     {"touch", number(g.eyes.touch)},
                     {"camera", boolean(g.is_camera)}});
  };
  more.insert(more.end(),
              {{"tick", number(shown_.tick.count())},
               {"ticks", std::to_string(ticks)},
               {"radius", number(shown_.player.radius)},
               {"floor", rings(terrain_.walkable())},
               {"open", &terrain_.open_to_sight() == &terrain_.walkable() ? "null" : rings(terrain_.open_to_sight())},
               {"curtains", rings(terrain_.curtains())},
               {"shades", list(terrain_.shades(), shade)},
               {"guards", list(shown_.guards, guard)},
               {"marks", marks()},
               {"tracks", list(tracks_, [](const std::string* track) { return *track; })}});
  return one_line(more);
}

std::string Stage::rings(const Region& region) const {
  return list(region.rings(), [&](const Polygon& ring) { return list(ring, [&](Vec2 at) { return place(at); }); });
}

std::string Stage::mark(const char* kind, const std::string& id, const Disc& disc) const {
  return one_line(
      {{"kind", text(kind)}, {"id", text(id)}, {"at", place(disc.centre)}, {"radius", number(disc.radius, decimals_)}});
}

std::string Stage::marks() const {
  std::vector<std::string> all{mark("start", "start", {shown_.player.start, shown_.player.radius}),
                               mark("goal", "goal", shown_.goal)};
  for (const Objective& objective : shown_.objectives) all.push_back(mark("objective", objective.id, objective.area));
  for (const Distraction& distraction : shown_.distractions) {
    if (distraction.uses == 0) continue;
    all.push_back(mark(distraction.is_alarm ? "alarm" : "distraction", distraction.id, distraction.area));
    if (distraction.noise) all.push_back(mark("earshot", "", distraction.noise->earshot));
  }
  return list(all, std::identity());
}

Members Stage::replay_of(const std::string& title, const std::string& detail, const Route& route,
                         const std::vector<Firing>& firings) const {
  const auto event = [&](const Firing& firing) {
    return one_line(
        {{"tick", std::to_string(firing.tick)}, {"id", text(shown_.distractions[index(firing.distraction)].id)}});
  };
  const auto keyframe_data = [&](const Keyframe& frame) {
    return fmt::format("[{}, {}, {}]", frame.tick, number(frame.at.x, decimals_), number(frame.at.y, decimals_));
  };
  return {{"title", text(title)},
          {"detail", text(detail)},
          {"route", list(route, keyframe_data)},
          {"firings", list(firings, event)}};
}

}  // namespace skulk

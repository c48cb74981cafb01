#include "skulk/planning/timeline.hpp"

#include <utility>

#include "skulk/planning/blockers.hpp"

namespace skulk::planning {
namespace {

constexpr Work kSpanWork = 700;
constexpr Work kWatchWork = 1'500;
constexpr Work kExposureWork = 35;
/// With this few crews nearly every span is looked at, and playing it twice would be a waste.
constexpr std::size_t kFewCrews = 6;

float narrow(double value) { return static_cast<float>(value); }

/// How far any guard of a crew can see, with room for the margin.
double reach_of(const World& world, const Crew& crew) {
  double reach = 0;
  for (const GuardId guard : crew.guards) reach = std::max(reach, world.level().guards[index(guard)].eyes.reach());
  return reach + 1e-3;
}

/// `poses` holds `crew_size` poses for each tick, and this guard's are at `member`.
Watch make_watch(const Terrain& terrain, const Eyes& eyes, std::span<const Pose> poses, std::size_t member,
                 std::size_t crew_size) {
  Box places;
  for (int tick = 0; tick < kSpan; ++tick) places.add(poses[tick * crew_size + member].at);
  Watch watch;
  watch.origin = lerp(places.low, places.high, 0.5);
  watch.wander_x = narrow(places.size().x / 2);
  watch.wander_y = narrow(places.size().y / 2);
  Degrees facing{kInfinity};
  Vec2 way;
  for (int tick = 0; tick < kSpan; ++tick) {
    const Pose& pose = poses[tick * crew_size + member];
    if (pose.facing != facing) way = direction(facing = pose.facing);
    watch.x[tick] = narrow(pose.at.x - watch.origin.x);
    watch.y[tick] = narrow(pose.at.y - watch.origin.y);
    watch.facing_x[tick] = narrow(way.x);
    watch.facing_y[tick] = narrow(way.y);
  }

  const double farthest = std::min(eyes.reach(), length(terrain.walkable().bounds().size()));
  const double margin = 1e-4 + 1e-6 * (farthest + length(places.size()));
  const Vec2 half_fov = direction(eyes.fov * 0.5);
  watch.margin = narrow(margin);
  watch.range_squared = narrow(square(eyes.range + margin));
  watch.touch_squared = narrow(square(eyes.touch + margin));
  watch.half_fov_cos = narrow(half_fov.x);
  watch.half_fov_sin = narrow(half_fov.y);

  for (int tick = 0; tick < kSpan && !terrain.curtains().empty(); ++tick) {
    if (is_curtained(terrain, poses[tick * crew_size + member].at, margin)) watch.blind |= tick_bits(tick, tick);
  }
  thread_local std::vector<Blocker> blockers;
  find_blockers(terrain, places, places.padded(eyes.reach()), blockers);
  watch.edges.reserve(blockers.size());
  for (const Blocker& blocker : blockers) {
    const Vec2 a = blocker.edge.from - watch.origin;
    const Vec2 b = blocker.edge.to - watch.origin;
    const Vec2 normal = left_of(unit(blocker.edge.span()));
    watch.edges.push_back({narrow(a.x), narrow(a.y), narrow(b.x), narrow(b.y), narrow(normal.x), narrow(normal.y)});
  }
  return watch;
}

}  // namespace

Timeline::Timeline(const World& world, Work& meter) : world_(&world), meter_(&meter) {
  for (const Crew& crew : world.guards().crews()) {
    const Playback playback(world.guards(), static_cast<CrewId>(tracks_.size()));
    tracks_.push_back(std::make_shared<Track>(Track{{}, {}, playback}));
    family_->territories.push_back(
        crew.haunt.value_or(world.terrain().open_to_sight().bounds()).padded(reach_of(world, crew)));
  }
}

Timeline Timeline::fork(Firing firing) {
  std::vector<Neighbourhood> own = std::exchange(neighbourhoods_, {});  // Not worth copying.
  Timeline child = *this;
  neighbourhoods_ = std::move(own);
  *meter_ += 10 * std::ssize(tracks_);
  family_->bytes += tracks_.size() * sizeof(tracks_[0]) + std::max(firing.tick, 0) / kSpan * 2 * sizeof(Neighbourhood);
  if (firing.tick >= world_->level().last_tick()) return child;
  const int first_changed = (firing.tick + 1) / kSpan;
  for (std::size_t crew = 0; crew < tracks_.size(); ++crew) {
    if (!world_->guards().crews()[crew].can_hear(firing.distraction)) continue;
    const Playback& start = stretch(crew, first_changed).start;
    const Track& old = *tracks_[crew];
    Track track{old.firings, {old.stretches.begin(), old.stretches.begin() + first_changed}, start};
    track.firings.insert(std::upper_bound(track.firings.begin(), track.firings.end(), firing), firing);
    child.tracks_[crew] = std::make_shared<Track>(std::move(track));
    *meter_ += kSpanWork;
  }
  return child;
}

Timeline::Stretch& Timeline::stretch(std::size_t crew, int span) {
  Track& track = *tracks_[crew];
  const std::vector<GuardId>& guards = world_->guards().crews()[crew].guards;
  thread_local std::vector<Pose> poses;
  while (static_cast<int>(track.stretches.size()) <= span) {
    Stretch& added = *track.stretches.emplace_back(std::make_shared<Stretch>(Stretch{track.next, {}, {}}));
    poses.resize(kSpan * guards.size());
    track.next.play(track.firings, poses);
    Box places;
    for (const Pose& pose : poses) places.add(pose.at);
    added.reach = places.padded(reach_of(*world_, world_->guards().crews()[crew]));
    *meter_ += kSpanWork;
    family_->bytes += 2 * sizeof(Stretch);
    if (tracks_.size() <= kFewCrews) prepare(added, crew, poses);
  }
  return *track.stretches[span];
}

void Timeline::prepare(Stretch& stretch, std::size_t crew, std::span<const Pose> poses) {
  const std::vector<GuardId>& guards = world_->guards().crews()[crew].guards;
  for (std::size_t member = 0; member < guards.size(); ++member) {
    const Eyes& eyes = world_->level().guards[index(guards[member])].eyes;
    stretch.watches.push_back(make_watch(world_->terrain(), eyes, poses, member, guards.size()));
    *meter_ += kWatchWork + 10 * std::ssize(stretch.watches.back().edges);
    family_->bytes += sizeof(Watch) + stretch.watches.back().edges.size() * sizeof(Watch::Edge);
  }
}

const std::vector<Watch>& Timeline::watches(std::size_t crew, Stretch& stretch) {
  if (stretch.watches.empty()) {
    std::vector<Pose> poses(kSpan * world_->guards().crews()[crew].guards.size());
    Playback(stretch.start).play(tracks_[crew]->firings, poses);
    prepare(stretch, crew, poses);
  }
  return stretch.watches;
}

template <class Test>
bool Timeline::any_watch(int span, const Box& box, Test test) {
  if (std::ssize(neighbourhoods_) <= span) neighbourhoods_.resize(span + 1);
  Neighbourhood& near = neighbourhoods_[span];
  if (!near.area.contains(box)) {
    near.area = box.padded(kSpan * world_->level().stride() / 2);
    near.crews.clear();
    for (std::size_t crew = 0; crew < tracks_.size(); ++crew) {
      if (!family_->territories[crew].overlaps(near.area)) continue;
      if (Stretch& then = stretch(crew, span); then.reach.overlaps(near.area)) near.crews.emplace_back(crew, &then);
    }
    *meter_ += 50 + 2 * std::ssize(tracks_);
  }
  for (const auto& [crew, then] : near.crews) {
    if (!then->reach.overlaps(box)) continue;
    for (const Watch& watch : watches(crew, *then)) {
      *meter_ += kExposureWork;
      if (test(watch)) return true;
    }
  }
  return false;
}

TickBits Timeline::safe_ticks(Vec2 at, int span) {
  TickBits safe = ~TickBits{0};
  any_watch(span, {at, at}, [&](const Watch& watch) { return (safe &= ~exposure(watch, at, {}, safe)) == 0; });
  return safe;
}

bool Timeline::unseen(Vec2 from, Tick departure, Vec2 to, Tick arrival) {
  if (arrival <= departure) return true;
  const Vec2 velocity = (to - from) / (arrival - departure);
  for (int span = (departure + 1) / kSpan; span <= arrival / kSpan; ++span) {
    const Tick zero = span * kSpan;
    const int first = std::max(departure + 1 - zero, 0);
    const int last = std::min(arrival - zero, kSpan - 1);
    const Vec2 at = from + velocity * (zero - departure);
    const Box walked = Segment{at + velocity * first, at + velocity * last}.bounds();
    const auto sees = [&](const Watch& watch) { return exposure(watch, at, velocity, tick_bits(first, last)) != 0; };
    if (any_watch(span, walked, sees)) return false;
  }
  return true;
}

}  // namespace skulk::planning

#include "skulk/planning/timeline.hpp"

#include <bit>
#include <utility>

namespace skulk::planning {
namespace {

constexpr Work kSpanWork = 150;
constexpr Work kWatchWork = 350;
constexpr Work kExposureWork = 35;
constexpr Work kSweptWork = 200;
/// With this few crews it is quicker to look at them all than to keep a list of the near ones.
constexpr std::size_t kFewCrews = 8;
/// A track's first block of memory holds a few watches.
constexpr std::size_t kFirstBlock = 4096;
constexpr int kMostLags = 3;

/// Plays one span. The glides last until the thread's next call.
std::span<const Glide> play_span(Playback& playback, std::span<const Firing> firings) {
  thread_local std::vector<Glide> glides;
  glides.clear();
  playback.glide(firings, kSpan, glides);
  return glides;
}

/// Scripted guards have a few glides in a span. Those that run trees have one for each tick, and it takes a thought.
Work thinking_work(std::span<const Glide> glides) { return std::ssize(glides) > kSpan ? 150 * std::ssize(glides) : 0; }

/// How far any guard of a crew can see, with room for the margin.
double reach_of(const World& world, const Crew& crew) {
  double reach = 0;
  for (const GuardId guard : crew.guards) reach = std::max(reach, world.level().guards[index(guard)].eyes.reach());
  return reach + 1e-3;
}

}  // namespace

Timeline::Track::Track(Playback from) : memory(kFirstBlock), next(std::move(from)) {}

Timeline::Timeline(const World& world, Work& meter, Tick lag) : world_(&world), meter_(&meter), tripwires_(world) {
  for (int part = 1, parts = std::min(lag, kMostLags); part <= parts; ++part)
    family_->lags.push_back(lag * part / parts);
  tracks_.reserve(world.guards().crews().size());
  family_->ranges.reserve(tracks_.capacity());
  for (const Crew& crew : world.guards().crews()) {
    tracks_.push_back(std::make_shared<Track>(Playback(world.guards(), static_cast<CrewId>(tracks_.size()))));
    const double reach = reach_of(world, crew);
    family_->ranges.push_back({reach, crew.haunt.value_or(world.terrain().open_to_sight().bounds()).padded(reach)});
  }
}

Timeline Timeline::fork(Firing firing) {
  std::vector<Neighbourhood> own = std::exchange(neighbourhoods_, {});  // Not worth copying.
  Timeline child = *this;
  neighbourhoods_ = std::move(own);
  *meter_ += 10 * std::ssize(tracks_);
  family_->bytes += tracks_.size() * sizeof(tracks_[0]) + std::max(firing.tick, 0) / kSpan * 2 * sizeof(Neighbourhood);
  const Level& level = world_->level();
  if (level.distractions[index(firing.distraction)].is_alarm)
    child.tripwires_.allow({firing.tick - level.delay_ticks(firing.distraction), firing.distraction});
  if (firing.tick >= level.last_tick()) return child;
  const int first_changed = (firing.tick + 1) / kSpan;
  for (std::size_t crew = 0; crew < tracks_.size(); ++crew) {
    if (!world_->guards().crews()[crew].can_hear(firing.distraction)) continue;
    if (first_changed > 0) stretch(crew, first_changed - 1, {});
    const Track& old = *tracks_[crew];
    const auto track = std::make_shared<Track>(
        std::ssize(old.stretches) > first_changed ? old.stretches[first_changed]->start : old.next);
    track->parent = tracks_[crew];
    track->firings.reserve(old.firings.size() + 1);
    track->firings = old.firings;
    track->firings.insert(std::upper_bound(track->firings.begin(), track->firings.end(), firing), firing);
    track->stretches.reserve(first_changed + 8);
    track->stretches.assign(old.stretches.begin(), old.stretches.begin() + first_changed);
    child.tracks_[crew] = track;
    *meter_ += kSpanWork;
    family_->bytes += kFirstBlock;
  }
  return child;
}

void Timeline::extend(std::size_t crew, const Box& wanted) {
  Track& track = *tracks_[crew];
  Stretch& added = track.own.emplace_front(Stretch{track.next, {}, std::pmr::vector<Watch>(&track.memory), {}});
  track.stretches.push_back(&added);
  const std::span<const Glide> glides = play_span(track.next, track.firings);
  for (std::size_t member = 0; member < world_->guards().crews()[crew].guards.size(); ++member) {
    added.reach.add(MemberGlides{glides, member}.bounds());
  }
  if (looking() == Looking::kContinuously) {
    for (const std::vector<Sweep>& tick : sweeps_of(crew, added)) {
      for (const Sweep& sweep : tick) added.reach.add(sweep.from.at);
    }
  }
  added.reach = added.reach.padded(family_->ranges[crew].reach);
  *meter_ += kSpanWork + thinking_work(glides);
  family_->bytes += 2 * sizeof(Stretch) + added.start.extra_bytes();
  if (added.reach.overlaps(wanted)) prepare(added, crew, glides);
}

SpanSweeps Timeline::sweeps_of(std::size_t crew, const Stretch& stretch) const {
  SpanSweeps sweeps;
  Playback playback = stretch.start;
  for (std::vector<Sweep>& tick : sweeps) playback.sweep(tracks_[crew]->firings, tick);
  *meter_ += 40 * kSpanWork;
  return sweeps;
}

void Timeline::prepare(Stretch& stretch, std::size_t crew, std::span<const Glide> glides) {
  const std::vector<GuardId>& guards = world_->guards().crews()[crew].guards;
  const WatchMaker maker{world_->terrain(), *stretch.watches.get_allocator().resource()};
  stretch.watches.resize(guards.size());
  for (std::size_t member = 0; member < guards.size(); ++member) {
    maker.make(stretch.watches[member], world_->level().guards[index(guards[member])].eyes, {glides, member});
    *meter_ += kWatchWork;
    family_->bytes += 3 * sizeof(Watch) / 2;
  }
  if (looking() == Looking::kAtTicks) return;
  const SpanSweeps sweeps = sweeps_of(crew, stretch);
  for (std::size_t member = 0; member < guards.size(); ++member) {
    family_->bytes +=
        stretch.swept.emplace_back(*world_, guards[member], sweeps, MemberGlides{glides, member}, maker).bytes();
  }
}

TickBits Timeline::seen_by(std::size_t crew, Stretch& stretch, Vec2 at, Vec2 velocity, TickBits ticks) {
  if (stretch.watches.empty()) {
    Playback playback = stretch.start;
    prepare(stretch, crew, play_span(playback, tracks_[crew]->firings));
  }
  TickBits seen = 0;
  for (Watch& watch : stretch.watches) {
    *meter_ += kExposureWork;
    const TickBits viewed = in_view(watch, at, velocity, ticks);
    if (viewed == 0) continue;
    if (!watch.edges) {
      WatchMaker{world_->terrain(), *stretch.watches.get_allocator().resource()}.add_edges(watch);
      *meter_ += 10 * std::ssize(*watch.edges);
      family_->bytes += 3 * watch.edges->size_bytes() / 2;
    }
    const TickBits open = in_the_open(watch, at, velocity, viewed);
    const bool is_settled = open == 0 || world_->terrain().shades().empty();
    *meter_ += is_settled ? 0 : kSweptWork;
    seen |= is_settled ? open : despite_shade(world_->terrain(), watch, at, velocity, open);
  }
  for (const SweptWatch& watch : stretch.swept) {
    *meter_ += kSweptWork;
    seen |= watch.glimpses(at, velocity, ticks & ~seen);
  }
  return seen;
}

template <class Test>
bool Timeline::any_crew(int span, Box box, Test test) {
  if (looking() == Looking::kContinuously) box = box.padded(world_->level().stride());
  if (tracks_.size() <= kFewCrews) {
    for (std::size_t crew = 0; crew < tracks_.size(); ++crew) {
      if (!family_->ranges[crew].territory.overlaps(box)) continue;
      Stretch& then = stretch(crew, span, box);
      if (then.reach.overlaps(box) && test(crew, then)) return true;
    }
    return false;
  }
  if (std::ssize(neighbourhoods_) <= span) neighbourhoods_.resize(span + 1);
  Neighbourhood& near = neighbourhoods_[span];
  if (!near.area.contains(box)) {
    near.area = box.padded(kSpan * world_->level().stride() / 2);
    near.crews.clear();
    for (std::size_t crew = 0; crew < tracks_.size(); ++crew) {
      if (!family_->ranges[crew].territory.overlaps(near.area)) continue;
      if (Stretch& then = stretch(crew, span, box); then.reach.overlaps(near.area))
        near.crews.emplace_back(crew, &then);
    }
    *meter_ += 50 + 2 * std::ssize(tracks_);
  }
  for (const auto& [crew, then] : near.crews) {
    if (then->reach.overlaps(box) && test(crew, *then)) return true;
  }
  return false;
}

TickBits Timeline::safe_ticks(Vec2 at, int span) {
  TickBits safe = unwatched_ticks(at, span);
  for (const Tick lag : family_->lags) {
    const int later = span + lag / kSpan;
    const int shift = lag % kSpan;
    safe &= unwatched_ticks(at, later) >> shift | (shift == 0 ? 0 : unwatched_ticks(at, later + 1) << (kSpan - shift));
  }
  return safe;
}

TickBits Timeline::unwatched_ticks(Vec2 at, int span) {
  TickBits safe = ~TickBits{0};
  any_crew(span, {at, at},
           [&](std::size_t crew, Stretch& stretch) { return (safe &= ~seen_by(crew, stretch, at, {}, safe)) == 0; });
  return safe;
}

Tick Timeline::ticks_watched(Vec2 at, const Sighting& sighting) {
  const std::size_t crew = index(sighting.by);
  const int bit = sighting.tick % kSpan;
  return std::countr_one(
      seen_by(crew, stretch(crew, sighting.tick / kSpan, {at, at}), at, {}, tick_bits(bit, kSpan - 1)) >> bit);
}

template <bool kEarliest>
std::optional<Sighting> Timeline::find_sighting(Vec2 from, Tick departure, Vec2 to, Tick arrival) {
  std::optional<Sighting> found;
  if (arrival <= departure) return found;
  const Vec2 velocity = (to - from) / (arrival - departure);
  for (int span = (departure + 1) / kSpan; span <= arrival / kSpan && !found; ++span) {
    const Tick zero = span * kSpan;
    const int first = std::max(departure + 1 - zero, 0);
    int last = std::min(arrival - zero, kSpan - 1);
    if (family_->bytes > family_->most_bytes) return Sighting{zero + first, {}};
    const Vec2 at = from + velocity * (zero - departure);
    const Box walked = Segment{at + velocity * first, at + velocity * last}.bounds();
    any_crew(span, walked, [&](std::size_t crew, Stretch& stretch) {
      const TickBits seen = seen_by(crew, stretch, at, velocity, tick_bits(first, last));
      if (seen == 0) return false;
      last = std::countr_zero(seen) - 1;
      found = {zero + last + 1, static_cast<CrewId>(crew)};
      return !kEarliest || last < first;
    });
  }
  return found;
}

template <bool kEarliest>
std::optional<Sighting> Timeline::find_setback(Vec2 from, Tick departure, Vec2 to, Tick arrival) {
  std::optional<Sighting> found = find_sighting<kEarliest>(from, departure, to, arrival);
  for (const Tick lag : family_->lags) {
    if (found && !kEarliest) return found;
    const std::optional<Sighting> late = find_sighting<kEarliest>(from, departure + lag, to, arrival + lag);
    if (late && (!found || late->tick - lag < found->tick)) found = {late->tick - lag, late->by};
  }
  if (tripwires_.empty()) return found;
  *meter_ += kExposureWork;
  const std::optional<Trip> trip = tripwires_.first_surprise({departure, from}, {arrival, to});
  if (!trip || (found && found->tick <= trip->tick)) return found;
  const std::vector<Crew>& crews = world_->guards().crews();
  const auto hearer = std::find_if(crews.begin(), crews.end(), [&](const Crew& c) { return c.can_hear(trip->alarm); });
  return Sighting{trip->tick, static_cast<CrewId>(hearer - crews.begin())};
}

bool Timeline::unseen(Vec2 from, Tick departure, Vec2 to, Tick arrival) {
  return !find_setback<false>(from, departure, to, arrival);
}

std::optional<Sighting> Timeline::first_sighting(Vec2 from, Tick departure, Vec2 to, Tick arrival) {
  return find_setback<true>(from, departure, to, arrival);
}

}  // namespace skulk::planning

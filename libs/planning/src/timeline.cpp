#include "skulk/planning/timeline.hpp"

#include <bit>
#include <cassert>
#include <utility>

#include "skulk/planning/costs.hpp"
#include "skulk/world/mobility.hpp"

namespace skulk::planning {
namespace {

/// With this few crews it is quicker to look at them all than to keep a list of the near ones.
constexpr std::size_t kFewCrews = 8;
/// A track's first block of memory holds a few sight spans.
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
Work thinking_work(std::span<const Glide> glides) {
  return std::ssize(glides) > kSpan ? cost::kThought * std::ssize(glides) : 0;
}

}  // namespace

Timeline::Track::Track(Playback from) : memory(kFirstBlock), next(std::move(from)) {}

Timeline::Timeline(const World& world, Work& meter, Tick lag) : world_(&world), meter_(&meter), forced_(world) {
  for (int part = 1, parts = std::min(lag, kMostLags); part <= parts; ++part)
    family_->lags.push_back(lag * part / parts);
  tracks_.reserve(world.guards().crews().size());
  family_->ranges.reserve(tracks_.capacity());
  for (const Crew& crew : world.guards().crews()) {
    tracks_.push_back(std::make_shared<Track>(Playback(world.guards(), static_cast<CrewId>(tracks_.size()))));
    const double reach = world.visibility().reach(crew.guards);
    family_->ranges.push_back({reach, crew.haunt.value_or(world.visibility().bounds()).padded(reach)});
  }
}

Timeline Timeline::fork(Firing firing) {
  std::vector<Neighbourhood> own = std::exchange(neighbourhoods_, {});  // Not worth copying.
  Timeline child = *this;
  neighbourhoods_ = std::move(own);
  *meter_ += cost::kListItem * std::ssize(tracks_);
  family_->bytes += tracks_.size() * sizeof(tracks_[0]) + std::max(firing.tick, 0) / kSpan * 2 * sizeof(Neighbourhood);
  const ActionId cause = Rules::action_of(firing.distraction);
  if (const Action& action = world_->rules()[cause]; action.is_forced())
    child.forced_.allow({firing.tick - action.delay, cause});
  if (firing.tick >= world_->level().last_tick()) return child;
  child.firings_.insert(std::upper_bound(child.firings_.begin(), child.firings_.end(), firing), firing);
  const int first_changed = (firing.tick + 1) / kSpan;
  for (std::size_t crew = 0; crew < tracks_.size(); ++crew) {
    if (!tracks_[crew] || !world_->guards().crews()[crew].can_hear(firing.distraction)) continue;
    if (first_changed > 0) stretch(crew, first_changed - 1, {});
    const Track& old = *tracks_[crew];
    const Playback& before = std::ssize(old.stretches) > first_changed ? old.stretches[first_changed]->start : old.next;
    *meter_ += cost::kSpan;
    if (!before.reacts_to(firing, firings_)) continue;
    const auto track = std::make_shared<Track>(before);
    track->parent = tracks_[crew];
    track->firings.assign(child.firings_.begin(), child.firings_.end());
    track->stretches.reserve(first_changed + 8);
    track->stretches.assign(old.stretches.begin(), old.stretches.begin() + first_changed);
    child.tracks_[crew] = track;
    *meter_ += cost::kSpan;
    family_->bytes += kFirstBlock;
  }
  return child;
}

void Timeline::extend(std::size_t crew, const Box& wanted) {
  Track& track = *tracks_[crew];
  Stretch& added = track.own.emplace_front(Stretch{track.next, {}, std::pmr::vector<SightSpan>(&track.memory), {}});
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
  *meter_ += cost::kSpan + thinking_work(glides);
  family_->bytes += 2 * sizeof(Stretch) + added.start.extra_bytes();
  if (added.reach.overlaps(wanted)) prepare(added, crew, glides);
}

SpanSweeps Timeline::sweeps_of(std::size_t crew, const Stretch& stretch) const {
  SpanSweeps sweeps;
  Playback playback = stretch.start;
  for (std::vector<Sweep>& tick : sweeps) playback.sweep(tracks_[crew]->firings, tick);
  *meter_ += 40 * cost::kSpan;
  return sweeps;
}

void Timeline::prepare(Stretch& stretch, std::size_t crew, std::span<const Glide> glides) {
  const std::vector<GuardId>& guards = world_->guards().crews()[crew].guards;
  const SightSpanMaker maker{world_->visibility(), *stretch.sight_spans.get_allocator().resource()};
  stretch.sight_spans.resize(guards.size());
  for (std::size_t member = 0; member < guards.size(); ++member) {
    maker.make(stretch.sight_spans[member], world_->visibility().eyes(guards[member]), {glides, member});
    *meter_ += cost::kSightSpan;
    family_->bytes += 3 * bytes_of(stretch.sight_spans[member]) / 2;
  }
  if (looking() == Looking::kAtTicks) return;
  const SpanSweeps sweeps = sweeps_of(crew, stretch);
  for (std::size_t member = 0; member < guards.size(); ++member) {
    family_->bytes +=
        stretch.swept.emplace_back(*world_, guards[member], sweeps, MemberGlides{glides, member}, maker).bytes();
  }
}

TickBits Timeline::seen_by(std::size_t crew, Stretch& stretch, Vec2 at, Vec2 velocity, TickBits ticks) {
  if (stretch.sight_spans.empty()) {
    Playback playback = stretch.start;
    prepare(stretch, crew, play_span(playback, tracks_[crew]->firings));
  }
  TickBits seen = 0;
  for (SightSpan& sight_span : stretch.sight_spans) {
    *meter_ += cost::kExposure;
    const TickBits viewed = sight_span.near == nullptr ? in_view(sight_span, at, velocity, ticks)
                                                       : near_view(sight_span, at, velocity, ticks & ~seen);
    if (viewed == 0) continue;
    if (!sight_span.edges) {
      SightSpanMaker{world_->visibility(), *stretch.sight_spans.get_allocator().resource()}.add_edges(sight_span);
      *meter_ += cost::kListItem * std::ssize(*sight_span.edges);
      family_->bytes += 3 * sight_span.edges->size_bytes() / 2;
    }
    if (sight_span.near != nullptr) {
      seen |= noticed_near(world_->visibility(), sight_span, at, velocity, viewed, *meter_);
      continue;
    }
    const TickBits open = in_the_open(sight_span, at, velocity, viewed);
    const bool is_settled = open == 0 || world_->visibility().shades().empty();
    *meter_ += is_settled ? 0 : cost::kExactExposure;
    seen |= is_settled ? open : despite_shade(world_->visibility(), sight_span, at, velocity, open);
  }
  for (const SweptSightSpan& sight_span : stretch.swept) {
    *meter_ += cost::kExactExposure;
    seen |= sight_span.glimpses(at, velocity, ticks & ~seen);
  }
  return seen;
}

template <class Test>
bool Timeline::any_crew(int span, Box box, Test test) {
  if (looking() == Looking::kContinuously) box = box.padded(world_->mobility().stride());
  if (tracks_.size() <= kFewCrews) {
    for (std::size_t crew = 0; crew < tracks_.size(); ++crew) {
      if (!tracks_[crew] || !family_->ranges[crew].territory.overlaps(box)) continue;
      Stretch& then = stretch(crew, span, box);
      if (then.reach.overlaps(box) && test(crew, then)) return true;
    }
    return false;
  }
  if (std::ssize(neighbourhoods_) <= span) neighbourhoods_.resize(span + 1);
  Neighbourhood& near = neighbourhoods_[span];
  if (!near.area.contains(box)) {
    near.area = box.padded(kSpan * world_->mobility().stride() / 2);
    near.crews.clear();
    for (std::size_t crew = 0; crew < tracks_.size(); ++crew) {
      if (!tracks_[crew] || !family_->ranges[crew].territory.overlaps(near.area)) continue;
      if (Stretch& then = stretch(crew, span, box); then.reach.overlaps(near.area))
        near.crews.emplace_back(crew, &then);
    }
    *meter_ += cost::kLookUp + 2 * std::ssize(tracks_);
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
  if (forced_.empty()) return found;
  *meter_ += cost::kExposure;
  const std::optional<Occurrence> surprise = forced_.first_surprise({departure, from}, {arrival, to});
  if (!surprise || (found && found->tick <= surprise->tick)) return found;
  const DistractionId heard = world_->rules().firing_of(*surprise).distraction;
  const std::vector<Crew>& crews = world_->guards().crews();
  const auto hearer = std::find_if(crews.begin(), crews.end(), [&](const Crew& crew) { return crew.can_hear(heard); });
  assert(hearer != crews.end());
  return Sighting{surprise->tick, static_cast<CrewId>(hearer - crews.begin())};
}

bool Timeline::unseen(Vec2 from, Tick departure, Vec2 to, Tick arrival) {
  return !find_setback<false>(from, departure, to, arrival);
}

std::optional<Sighting> Timeline::first_sighting(Vec2 from, Tick departure, Vec2 to, Tick arrival) {
  return find_setback<true>(from, departure, to, arrival);
}

}  // namespace skulk::planning

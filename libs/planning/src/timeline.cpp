#include "skulk/planning/timeline.hpp"

#include <bit>
#include <utility>

#include "skulk/planning/costs.hpp"
#include "skulk/world/detection.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/scenes.hpp"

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

Timeline::Timeline(const World& world, Work& meter, Tick lag)
    : world_(&world), meter_(&meter), forced_(world), facts_(world.rules()) {
  for (int part = 1, parts = std::min(lag, kMostLags); part <= parts; ++part)
    family_->lags.push_back(lag * part / parts);
  family_->has_moves = world.rules().has_moves();
  family_->leaves_bodies = world.rules().takedown() != nullptr && world.rules().takedown()->leaves_bodies;
  family_->at_rest = world.mobility().paces().front().gait;
  family_->scenes = {&world, family_->has_moves ? &scene_of(world, 0, Stance::kCrouching) : &world};
  const double earshot = longest_earshot(world, world.mobility().paces().back().gait) + tolerance::kBoundsPadding;
  tracks_.reserve(world.guards().crews().size());
  family_->ranges.reserve(tracks_.capacity());
  for (const Crew& crew : world.guards().crews()) {
    tracks_.push_back(std::make_shared<Track>(Playback(world.guards(), static_cast<CrewId>(tracks_.size()))));
    const double reach = std::max(world.visibility().reach(crew.guards), earshot);
    family_->ranges.push_back(
        {reach, crew.haunt.value_or(world.visibility().bounds()).padded(reach), scene_facts(world)});
    for (const GuardId guard : crew.guards) family_->ranges.back().facts |= world.visibility().condition(guard).facts();
  }
}

Timeline Timeline::copy() {
  std::vector<Neighbourhood> own = std::exchange(neighbourhoods_, {});  // Not worth copying.
  Timeline child = *this;
  neighbourhoods_ = std::move(own);
  *meter_ += cost::kListItem * std::ssize(tracks_);
  family_->bytes += tracks_.size() * sizeof(tracks_[0]);
  return child;
}

Timeline Timeline::presuming(FactSet facts) {
  Timeline child = copy();
  child.facts_.presume(facts);
  return child;
}

Timeline Timeline::after(Occurrence taken) {
  if (world_->rules()[taken.action].stimulus()) return fork(world_->rules().firing_of(taken));
  Timeline child = copy();
  child.forced_.allow(taken);
  child.facts_.add(taken);
  child.search_for_bodies_from(taken.tick + 1);
  return child;
}

Timeline Timeline::after(const Route& route) {
  const Rules& rules = world_->rules();
  const RouteHistory history = rules.play(route);
  Timeline future = copy();
  for (const Firing& firing : rules.firings_of(route, history.taken)) future = future.fork(firing);
  for (std::size_t i = 0; i < history.done.size(); ++i) {
    const ActionId id = rules.action_of(static_cast<ObjectiveId>(i));
    if (const std::optional<Tick> done = history.done[i]; done && !rules[id].stimulus())
      future = future.after({*done, id});
  }
  return future;
}

Timeline Timeline::fork(Firing firing) {
  Timeline child = copy();
  family_->bytes += std::max(firing.tick, 0) / kSpan * 2 * sizeof(Neighbourhood);
  if (firing.victim) {
    child.bodies_.push_back({*firing.victim, firing.tick, pose_of(*firing.victim, firing.tick).at});
  } else {
    const ActionId cause = Rules::action_of(firing.distraction);
    if (const Action& action = world_->rules()[cause]; action.trigger != Trigger::kUse)
      child.forced_.allow({firing.tick - action.delay, cause});
    child.facts_.add({firing.tick, cause});
  }
  child.search_for_bodies_from(firing.tick + 1);
  if (firing.tick >= world_->level().last_tick()) return child;
  child.firings_.insert(std::upper_bound(child.firings_.begin(), child.firings_.end(), firing), firing);
  const int first_changed = (firing.tick + 1) / kSpan;
  for (std::size_t crew = 0; crew < tracks_.size(); ++crew) {
    if (!tracks_[crew] || !firing.can_change(world_->guards().crews()[crew])) continue;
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
  Stretch& added =
      track.own.emplace_front(Stretch{track.next, {}, {nullptr, std::pmr::vector<SightSpan>(&track.memory)}});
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
  if (!added.reach.overlaps(wanted)) return;
  const Stance stance = stance_of(family_->at_rest);
  const Tick first = static_cast<Tick>(track.stretches.size() - 1) * kSpan;
  added.view.scene =
      family_->ranges[crew].facts == 0 ? family_->scenes[index(stance)] : &scene_of(*world_, facts_.at(first), stance);
  prepare(added, added.view, crew, glides);
}

SpanSweeps Timeline::sweeps_of(std::size_t crew, const Stretch& stretch) const {
  SpanSweeps sweeps;
  Playback playback = stretch.start;
  for (std::vector<Sweep>& tick : sweeps) playback.sweep(tracks_[crew]->firings, tick);
  *meter_ += 40 * cost::kSpan;
  return sweeps;
}

void Timeline::prepare(Stretch& stretch, View& view, std::size_t crew, std::span<const Glide> glides) {
  const std::vector<GuardId>& guards = world_->guards().crews()[crew].guards;
  const SightSpanMaker maker{view.scene->visibility(), *view.sight_spans.get_allocator().resource()};
  view.sight_spans.resize(guards.size());
  for (std::size_t member = 0; member < guards.size(); ++member) {
    maker.make(view.sight_spans[member], view.scene->visibility().eyes(guards[member]), {glides, member});
    *meter_ += cost::kSightSpan;
    family_->bytes += 3 * bytes_of(view.sight_spans[member]) / 2;
  }
  if (looking() == Looking::kAtTicks) return;
  const SpanSweeps sweeps = sweeps_of(crew, stretch);
  for (std::size_t member = 0; member < guards.size(); ++member) {
    family_->bytes +=
        view.swept.emplace_back(*view.scene, guards[member], sweeps, MemberGlides{glides, member}, maker).bytes();
  }
}

inline Timeline::View& Timeline::view_of(std::size_t crew, Stretch& stretch, FactSet facts, Stance stance) {
  const World* const scene =
      family_->ranges[crew].facts == 0 ? family_->scenes[index(stance)] : &scene_of(*world_, facts, stance);
  if (stretch.view.scene == scene) return stretch.view;
  for (View& view : stretch.other_views) {
    if (view.scene == scene) return view;
  }
  View& view = stretch.view.scene == nullptr
                   ? stretch.view
                   : stretch.other_views.emplace_front(
                         View{scene, std::pmr::vector<SightSpan>(stretch.view.sight_spans.get_allocator())});
  view.scene = scene;
  Playback playback = stretch.start;
  prepare(stretch, view, crew, play_span(playback, tracks_[crew]->firings));
  return view;
}

TickBits Timeline::seen_by(std::size_t crew, int span, Stretch& stretch, const Walk& walk, TickBits ticks) {
  const FactSet among = family_->ranges[crew].facts;
  if (among == 0) return seen_in(crew, stretch, 0, walk, ticks, ticks);
  TickBits seen = 0;
  const Tick zero = span * kSpan;
  const auto among_ticks = [&](Tick first, Tick last) {
    const int low = std::max(first - zero, 0);
    const int high = std::min(last - zero, kSpan - 1);
    return low > high ? 0 : ticks & ~seen & tick_bits(low, high);
  };
  facts_.any_phase(std::max(zero - 1, 0), zero + kSpan - 1, among, [&](Tick first, Tick last, FactSet facts) {
    const TickBits then = among_ticks(first, last);
    const TickBits ways = looking() == Looking::kAtTicks ? 0 : among_ticks(first + 1, last + 1);
    *meter_ += cost::kLookUp;
    if ((then | ways) != 0) seen |= seen_in(crew, stretch, facts, walk, then, ways);
    return false;
  });
  return seen;
}

TickBits Timeline::seen_in(std::size_t crew, Stretch& stretch, FactSet facts, const Walk& walk, TickBits ticks,
                           TickBits ways) {
  const auto& [at, velocity, gait] = walk;
  View& view = view_of(crew, stretch, facts, stance_of(gait));
  const Visibility& visibility = view.scene->visibility();
  const auto is_watching = [&](std::size_t member) {
    return family_->ranges[crew].facts == 0 ||
           visibility.condition(world_->guards().crews()[crew].guards[member]).holds(facts);
  };
  TickBits seen = 0;
  for (std::size_t member = 0; member < view.sight_spans.size(); ++member) {
    SightSpan& sight_span = view.sight_spans[member];
    if (!is_watching(member)) continue;
    *meter_ += cost::kExposure;
    if (family_->has_moves) seen |= heard_by(world_->guards().crews()[crew].guards[member], sight_span, walk, ticks);
    const TickBits viewed = sight_span.near == nullptr ? in_view(sight_span, at, velocity, ticks)
                                                       : near_view(sight_span, at, velocity, ticks & ~seen);
    if (viewed == 0) continue;
    if (!sight_span.edges) {
      SightSpanMaker{visibility, *view.sight_spans.get_allocator().resource()}.add_edges(sight_span);
      *meter_ += cost::kListItem * std::ssize(*sight_span.edges);
      family_->bytes += 3 * sight_span.edges->size_bytes() / 2;
    }
    if (sight_span.near != nullptr) {
      seen |= noticed_near(visibility, sight_span, at, velocity, viewed, *meter_);
      continue;
    }
    const TickBits open = in_the_open(sight_span, at, velocity, viewed);
    const bool is_settled = open == 0 || visibility.shades().empty();
    *meter_ += is_settled ? 0 : cost::kExactExposure;
    seen |= is_settled ? open : despite_shade(visibility, sight_span, at, velocity, open);
  }
  for (std::size_t member = 0; member < view.swept.size(); ++member) {
    *meter_ += cost::kExactExposure;
    if (is_watching(member)) seen |= view.swept[member].glimpses(at, velocity, ways & ~seen);
  }
  return seen;
}

TickBits Timeline::heard_by(GuardId guard, const SightSpan& sight_span, const Walk& walk, TickBits ticks) {
  const double loudest = longest_earshot(*world_, walk.gait);
  if (loudest == 0) return 0;
  TickBits heard = 0;
  for (TickBits left = within(sight_span, walk.at, walk.velocity, ticks, loudest); left != 0; left &= left - 1) {
    const int tick = std::countr_zero(left);
    const Vec2 player = walk.at + walk.velocity * tick;
    const Vec2 ear = sight_span.origin + Vec2{sight_span.x[tick], sight_span.y[tick]};
    const double range = earshot(*world_, walk.gait, player, -tolerance::kRouteMargin);
    *meter_ += cost::kListItem;
    if (range > 0 && distance(ear, player) <= range + sight_span.margin && can_listen(*world_, guard, ear, player))
      heard |= tick_bits(tick, tick);
  }
  return heard;
}

bool Timeline::may_be_caught(std::size_t crew, const Stretch& stretch, const Walk& walk, TickBits ticks) {
  const std::vector<GuardId>& guards = world_->guards().crews()[crew].guards;
  const double leeway = world_->margin() + (looking() == Looking::kAtTicks ? 0 : world_->mobility().stride());
  for (std::size_t member = 0; member < guards.size(); ++member) {
    // Guards are in the same places in every view.
    const SightSpan& sight_span = stretch.view.sight_spans[member];
    const double touch = world_->visibility().eyes(guards[member]).touch;
    if ((touch > 0 && within(sight_span, walk.at, walk.velocity, ticks, touch + leeway) != 0) ||
        heard_by(guards[member], sight_span, walk, ticks) != 0)
      return true;
  }
  return false;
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
  const Tick zero = span * kSpan;
  for (const Gate& gate : world_->mobility().gates()) {
    if (!world_->mobility().meets(gate, {at, at}, -tolerance::kRouteMargin)) continue;
    facts_.any_phase(zero, zero + kSpan - 1, gate.condition.facts(), [&](Tick first, Tick last, FactSet facts) {
      if (gate.is_closed(facts)) safe &= ~tick_bits(first - zero, last - zero);
      return false;
    });
  }
  if (const std::optional<Sighting>& found = discovery_by(span); found && found->tick < zero + kSpan)
    safe &= ~tick_bits(std::max(found->tick - zero, 0), kSpan - 1);
  if (safe == 0) return 0;
  any_crew(span, {at, at}, [&](std::size_t crew, Stretch& stretch) {
    return (safe &= ~seen_by(crew, span, stretch, standing_at(at), safe)) == 0;
  });
  return safe;
}

void Timeline::add_watchers(Vec2 at, int span, std::vector<CrewId>& crews) {
  any_crew(span, {at, at}, [&](std::size_t crew, Stretch& stretch) {
    const auto id = static_cast<CrewId>(crew);
    if (std::find(crews.begin(), crews.end(), id) == crews.end() &&
        seen_by(crew, span, stretch, {at, {}, Gait::kWalking}, ~TickBits{0}) != 0)
      crews.push_back(id);
    return false;
  });
}

Tick Timeline::ticks_watched(Vec2 at, const Sighting& sighting) {
  const int span = sighting.tick / kSpan;
  const int bit = sighting.tick % kSpan;
  if (sighting.by == Sighting::kNobody) return std::countr_one(~unwatched_ticks(at, span) >> bit);
  const std::size_t crew = index(sighting.by);
  return std::countr_one(
      seen_by(crew, span, stretch(crew, span, {at, at}), standing_at(at), tick_bits(bit, kSpan - 1)) >> bit);
}

template <bool kEarliest>
std::optional<Sighting> Timeline::find_sighting(Vec2 from, Tick departure, Vec2 to, Tick arrival) {
  std::optional<Sighting> found;
  if (arrival <= departure) return found;
  const Vec2 velocity = (to - from) / (arrival - departure);
  const Gait gait = gait_of({from, to}, arrival - departure);
  for (int span = (departure + 1) / kSpan; span <= arrival / kSpan && !found; ++span) {
    const Tick zero = span * kSpan;
    const int first = std::max(departure + 1 - zero, 0);
    int last = std::min(arrival - zero, kSpan - 1);
    if (family_->bytes > family_->most_bytes) return Sighting{zero + first, {}};
    const Vec2 at = from + velocity * (zero - departure);
    const Box walked = Segment{at + velocity * first, at + velocity * last}.bounds();
    any_crew(span, walked, [&](std::size_t crew, Stretch& stretch) {
      const TickBits seen = seen_by(crew, span, stretch, {at, velocity, gait}, tick_bits(first, last));
      if (seen == 0) return false;
      last = std::countr_zero(seen) - 1;
      found = {zero + last + 1, static_cast<CrewId>(crew)};
      return !kEarliest || last < first;
    });
  }
  if (bodies_.empty()) return found;
  const std::optional<Sighting>& discovery = discovery_by(arrival / kSpan);
  if (discovery && discovery->tick <= (found ? found->tick : arrival))
    return Sighting{std::max(discovery->tick, departure + 1), discovery->by};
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
  if ((found && !kEarliest) || !has_obstacles()) return found;
  const std::optional<Sighting> obstacle = find_obstacle({departure, from}, {arrival, to});
  return obstacle && (!found || obstacle->tick < found->tick) ? obstacle : found;
}

std::optional<Sighting> Timeline::find_obstacle(const Keyframe& from, const Keyframe& to) {
  if (to.tick <= from.tick) return std::nullopt;
  *meter_ += cost::kExposure;
  const std::optional<Occurrence> surprise = forced_.first_surprise(from, to, facts_);
  const auto hit = world_->mobility().first_gate_hit(from, to, facts_, -tolerance::kRouteMargin);
  if (hit && (!surprise || hit->tick < surprise->tick)) return Sighting{hit->tick};
  if (!surprise) return std::nullopt;
  const std::vector<Crew>& crews = world_->guards().crews();
  const auto hearer = std::find_if(crews.begin(), crews.end(),
                                   [&](const Crew& crew) { return hears(crew, world_->rules()[surprise->action]); });
  if (hearer == crews.end()) return Sighting{surprise->tick};
  return Sighting{surprise->tick, static_cast<CrewId>(hearer - crews.begin())};
}

bool Timeline::unseen(const Keyframe& from, const Keyframe& to) {
  if (from.take.empty()) return unseen(from.at, from.tick, to.at, to.tick);
  const auto is_open = [&](const Passage& passage) {
    return passage.id == from.take && passage.condition.holds(facts_.at(from.tick));
  };
  return std::ranges::any_of(world_->mobility().passages(), is_open) && !find_obstacle(from, to) &&
         (safe_ticks(to.at, to.tick / kSpan) >> to.tick % kSpan & 1) != 0;
}

bool Timeline::unseen(Vec2 from, Tick departure, Vec2 to, Tick arrival) {
  return !find_setback<false>(from, departure, to, arrival);
}

std::optional<Sighting> Timeline::first_sighting(Vec2 from, Tick departure, Vec2 to, Tick arrival) {
  return find_setback<true>(from, departure, to, arrival);
}

std::optional<Tick> Timeline::meter_after(const Keyframe& from, const Keyframe& to, Tick meter) {
  if (to.tick <= from.tick) return meter;
  const Vec2 velocity = (to.at - from.at) / (to.tick - from.tick);
  const Gait gait = gait_of({from.at, to.at}, to.tick - from.tick);
  const Tick grace = world_->level().grace_ticks();
  for (int span = (from.tick + 1) / kSpan; span <= to.tick / kSpan; ++span) {
    const Tick zero = span * kSpan;
    const int first = std::max(from.tick + 1 - zero, 0);
    const int last = std::min(to.tick - zero, kSpan - 1);
    const Walk walk{from.at + velocity * (zero - from.tick), velocity, gait};
    TickBits seen = 0;
    const auto catches = [&](std::size_t crew, Stretch& stretch) {
      const TickBits some = seen_by(crew, span, stretch, walk, tick_bits(first, last));
      seen |= some;
      return some != 0 && may_be_caught(crew, stretch, walk, some);
    };
    if (any_crew(span, Segment{walk.at + velocity * first, walk.at + velocity * last}.bounds(), catches))
      return std::nullopt;
    for (int tick = first; tick <= last && (meter > 0 || seen >> tick != 0); ++tick) {
      if ((meter = skulk::meter_after(meter, (seen >> tick & 1) != 0)) > grace) return std::nullopt;
    }
  }
  if (const std::optional<Sighting>& found = discovery_by(to.tick / kSpan); found && found->tick <= to.tick)
    return std::nullopt;
  return has_obstacles() && find_obstacle(from, to) ? std::nullopt : std::optional(meter);
}

void Timeline::search_for_bodies_from(Tick tick) {
  if (discovery_ && discovery_->tick < tick) return;
  discovery_.reset();
  spans_searched_ = std::min(spans_searched_ - (spans_searched_ > 0 ? 1 : 0), tick / kSpan);
}

const std::optional<Sighting>& Timeline::discovery_by(int span) {
  if (bodies_.empty() || !family_->leaves_bodies) return discovery_;
  for (; !discovery_ && spans_searched_ <= span; ++spans_searched_) {
    const Tick zero = spans_searched_ * kSpan;
    for (const Body& body : bodies_) {
      if (body.fell + 1 >= zero + kSpan) continue;
      const TickBits lying = tick_bits(std::max(body.fell + 1 - zero, 0), kSpan - 1);
      any_crew(spans_searched_, {body.at, body.at}, [&](std::size_t crew, Stretch& stretch) {
        const TickBits seen = seen_by(crew, spans_searched_, stretch, {body.at, {}, Gait::kCrouching}, lying);
        const Sighting found{zero + std::countr_zero(seen), static_cast<CrewId>(crew)};
        if (seen != 0 && (!discovery_ || found.tick < discovery_->tick)) discovery_ = found;
        return false;
      });
    }
  }
  return discovery_;
}

std::optional<Vec2> Timeline::body_of(GuardId guard, Tick tick) const {
  const auto body = std::ranges::find(bodies_, guard, &Body::guard);
  return body != bodies_.end() && body->fell < tick ? std::optional(body->at) : std::nullopt;
}

Pose Timeline::pose_of(GuardId guard, Tick tick) {
  const CrewId crew = world_->guards().crew_of(guard);
  const std::size_t member = world_->guards().crews()[index(crew)].member(guard);
  const bool is_tracked = !ignores(crew);
  Playback playback = is_tracked ? stretch(index(crew), tick / kSpan, {}).start : Playback(world_->guards(), crew);
  thread_local std::vector<Glide> glides;
  glides.clear();
  playback.glide(firings_, 1 + (is_tracked ? tick % kSpan : tick), glides);
  *meter_ += cost::kSpan + thinking_work(glides);
  const Glide& last =
      *std::find_if(glides.rbegin(), glides.rend(), [&](const Glide& one) { return one.member == member; });
  return last.pose(last.ticks - 1);
}

}  // namespace skulk::planning

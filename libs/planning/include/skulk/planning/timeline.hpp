#pragma once

#include <forward_list>
#include <memory>
#include <vector>

#include "skulk/planning/forced_actions.hpp"
#include "skulk/planning/sight_span.hpp"
#include "skulk/planning/work.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/playback.hpp"
#include "skulk/world/reach.hpp"

namespace skulk::planning {

struct Sighting {
  Tick tick = 0;
  CrewId by = kNobody;

  /// It is a gate, or a forced action that nobody hears, that stops the player.
  static constexpr auto kNobody = CrewId{~0U};
};

/// One future of the guards and the facts, worked out lazily: only for the spans, and the guards, that somebody asks
/// about. It errs toward "seen", by about a tenth of a millimetre. A timeline and its forks belong to one thread. Where
/// guards look continuously, being seen at a tick includes the way to it from the tick before. Setting off a forced
/// action, at any tick but one that this future was forked for, counts as being seen: by one who hears it, if anybody
/// does. So does meeting a gate that is closed, being heard, and being anywhere once a body has been found.
/// Only `meter_after` makes use of grace.
class Timeline {
 public:
  /// The future in which nothing fires. All effort, the forks' too, is added to `meter`.
  /// With a `lag`, a player is unseen only if that also holds for one who is up to so many ticks late.
  Timeline(const World& world, Work& meter, Tick lag = 0);

  /// The same future with one more firing. It shares the past, and every crew that does not react to it.
  [[nodiscard]] Timeline fork(Firing firing);
  /// The same for any action, with what it does to the facts.
  [[nodiscard]] Timeline after(Occurrence taken);
  /// The same for all that a route takes or does.
  [[nodiscard]] Timeline after(const Route& route);
  /// The same future with some facts flipped all along, for a player who is only ever in it once they are.
  [[nodiscard]] Timeline presuming(FactSet facts);
  [[nodiscard]] const FactHistory& facts() const { return facts_; }

  /// From now on a crew sees nothing, in this future and in those that are forked from it.
  void ignore(CrewId crew) {
    tracks_[index(crew)].reset();
    neighbourhoods_.clear();
    search_for_bodies_from(0);
  }
  [[nodiscard]] bool ignores(CrewId crew) const { return !tracks_[index(crew)]; }
  /// Whether a crew, or every crew, is known to do the same in a relative of this future.
  [[nodiscard]] bool shares(CrewId crew, const Timeline& other) const {
    return tracks_[index(crew)] == other.tracks_[index(crew)];
  }
  [[nodiscard]] bool shares_all_crews(const Timeline& other) const { return tracks_ == other.tracks_; }

  /// The ticks of a span at which a player standing at `at` is unseen.
  [[nodiscard]] TickBits safe_ticks(Vec2 at, int span);
  /// Adds to a list the crews that would notice a player who walks past a place at some tick of a span, unless it has
  /// them.
  void add_watchers(Vec2 at, int span, std::vector<CrewId>& crews);
  /// Whether a player who walks a leg is unseen at every tick after its first.
  [[nodiscard]] bool unseen(Vec2 from, Tick departure, Vec2 to, Tick arrival);
  /// The same for any leg of a route. If it is a link, that must be open too.
  [[nodiscard]] bool unseen(const Keyframe& from, const Keyframe& to);
  /// The first such tick at which the player is seen.
  [[nodiscard]] std::optional<Sighting> first_sighting(Vec2 from, Tick departure, Vec2 to, Tick arrival);
  /// For how many ticks from a sighting that crew goes on seeing a place, up to the end of the span.
  [[nodiscard]] Tick ticks_watched(Vec2 at, const Sighting& sighting);
  /// The meter at the end of a leg, or nothing if the player is caught on it.
  [[nodiscard]] std::optional<Tick> meter_after(const Keyframe& from, const Keyframe& to, Tick meter);

  /// It is known even if the guard's crew is ignored.
  [[nodiscard]] Pose pose_of(GuardId guard, Tick tick);
  /// Where a guard lies at a tick, if it is down by then.
  [[nodiscard]] std::optional<Vec2> body_of(GuardId guard, Tick tick) const;
  /// The finding of a body, if that is at a tick that has been asked about.
  [[nodiscard]] const std::optional<Sighting>& discovery() const { return discovery_; }

  [[nodiscard]] Looking looking() const { return world_->looking(); }
  /// Whether a step of one tick is sure to be unseen when a player could stand at its end.
  [[nodiscard]] bool only_ends_count(Vec2 end) const {
    const Mobility& mobility = world_->mobility();
    const auto is_near = [&](const Gate& gate) {
      return gate.is_in_way({end, end}, mobility.stride() + mobility.clearance());
    };
    return looking() == Looking::kAtTicks && !family_->has_moves && !forced_.is_near(end, 2 * mobility.stride()) &&
           std::none_of(mobility.gates().begin(), mobility.gates().end(), is_near);
  }

  /// The memory that this timeline and all its relatives have taken so far.
  [[nodiscard]] std::size_t family_bytes() const { return family_->bytes; }
  /// Once they have taken this much, every further walk counts as seen.
  void limit_family_bytes(std::size_t most) { family_->most_bytes = most; }

 private:
  struct Family {
    struct Range {
      double reach = 0;   // Of the guard that sees furthest.
      Box territory;      // All that they can ever see.
      FactSet facts = 0;  // On which that depends.
    };
    std::vector<Range> ranges;  // By crew.
    std::vector<Tick> lags;     // Those that are tested, besides none.
    bool has_moves = false;
    bool leaves_bodies = false;
    Gait at_rest = Gait::kStill;
    std::array<const World*, 2> scenes{};  // By stance, for where no fact matters.
    std::size_t bytes = 0;
    std::size_t most_bytes = std::numeric_limits<std::size_t>::max();
  };
  /// What one crew sees over one span, in one scene.
  struct View {
    const World* scene = nullptr;
    std::pmr::vector<SightSpan> sight_spans;  // Empty until a player comes within reach.
    std::vector<SweptSightSpan> swept{};
  };
  /// One crew over one span.
  struct Stretch {
    Playback start;
    Box reach;
    View view;  // In the first scene that was asked about.
    std::forward_list<View> other_views{};
  };
  /// One crew in one future.
  struct Track {
    explicit Track(Playback from);

    std::shared_ptr<const Track> parent;  // It owns the stretches before the last firing.
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::vector<Firing> firings{&memory};
    std::pmr::vector<Stretch*> stretches{&memory};
    std::pmr::forward_list<Stretch> own{&memory};
    Playback next;
  };

  /// A player who is at `at + velocity * n` on tick `n` of a span.
  struct Walk {
    Vec2 at;
    Vec2 velocity;
    Gait gait = Gait::kStill;
  };

  /// Questions come in runs about one place, so for each span the crews that can see into the area round it are kept.
  struct Neighbourhood {
    Box area;
    std::vector<std::pair<std::size_t, Stretch*>> crews;
  };

  /// `wanted` is where a player may be about to ask from.
  Stretch& stretch(std::size_t crew, int span, const Box& wanted) {
    const Track& track = *tracks_[crew];
    while (std::ssize(track.stretches) <= span) extend(crew, std::ssize(track.stretches) == span ? wanted : Box{});
    return *track.stretches[span];
  }
  void extend(std::size_t crew, const Box& wanted);
  /// Whether `test(crew, stretch)` holds for a crew that can see into `box` during a span.
  template <class Test>
  bool any_crew(int span, Box box, Test test);
  template <bool kEarliest>
  std::optional<Sighting> find_sighting(Vec2 from, Tick departure, Vec2 to, Tick arrival);
  template <bool kEarliest>
  std::optional<Sighting> find_setback(Vec2 from, Tick departure, Vec2 to, Tick arrival);
  TickBits unwatched_ticks(Vec2 at, int span);
  [[nodiscard]] Timeline copy();
  [[nodiscard]] bool has_obstacles() const {
    return !forced_.empty() || !world_->mobility().gates().empty() || !world_->mobility().crawlways().empty();
  }
  /// The first setback but being seen.
  std::optional<Sighting> find_obstacle(const Keyframe& from, const Keyframe& to);
  TickBits seen_by(std::size_t crew, int span, Stretch& stretch, const Walk& walk, TickBits ticks);
  /// `facts` are those of `ticks`, and of the ticks before `ways`, which are the ones to test between ticks.
  TickBits seen_in(std::size_t crew, Stretch& stretch, FactSet facts, const Walk& walk, TickBits ticks, TickBits ways);
  View& view_of(std::size_t crew, Stretch& stretch, FactSet facts, Stance stance);
  [[nodiscard]] Walk standing_at(Vec2 at) const { return {at, {}, family_->at_rest}; }
  [[nodiscard]] Gait gait_of(const Segment& leg, Tick ticks) const {
    return family_->has_moves ? world_->mobility().gait_of(leg, ticks) : Gait::kWalking;
  }
  /// Those of `ticks` at which a guard may hear the player, if its condition holds.
  TickBits heard_by(GuardId guard, const SightSpan& sight_span, const Walk& walk, TickBits ticks);
  /// Whether a crew that notices the player at some ticks may do so by more than a cone at one of them.
  bool may_be_caught(std::size_t crew, const Stretch& stretch, const Walk& walk, TickBits ticks);
  /// The finding of a body by the end of a span, or perhaps later.
  const std::optional<Sighting>& discovery_by(int span);
  void search_for_bodies_from(Tick tick);
  [[nodiscard]] SpanSweeps sweeps_of(std::size_t crew, const Stretch& stretch) const;
  void prepare(Stretch& stretch, View& view, std::size_t crew, std::span<const Glide> glides);

  const World* world_;
  Work* meter_;
  ForcedActions forced_;
  FactHistory facts_;
  std::vector<Firing> firings_;                 // A track lacks those that came after it was made, and changed nothing.
  std::vector<std::shared_ptr<Track>> tracks_;  // Null for a crew that is ignored.
  std::shared_ptr<Family> family_ = std::make_shared<Family>();
  std::vector<Body> bodies_;
  int spans_searched_ = 0;  // No body is found in these, but for `discovery_`.
  std::optional<Sighting> discovery_;
  std::vector<Neighbourhood> neighbourhoods_;  // By span.
};

}  // namespace skulk::planning

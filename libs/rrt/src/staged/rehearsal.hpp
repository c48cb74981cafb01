#pragma once

#include "site.hpp"

namespace skulk::rrt {

/// One part of an itinerary: a walk to a landmark, and what is done there.
struct Leg {
  const Landmark* landmark = nullptr;
  std::shared_ptr<const Way> way{};  ///< Null in a level that needs no rehearsal.
  Tick pause = 0;                    ///< How long to stay at the landmark for its own sake.
  Tick wait = 0;                     ///< How long gates and conditions are expected to take.
};

/// A place at which earlier attempts were stuck.
struct Setback {
  Vec2 at;
  double weight = 0;
};

/// How far an itinerary has got, with no guards about.
struct Progress {
  Vec2 at;
  Tick tick = 0;
  double cost = 0;  ///< In ticks, with whims and setbacks.
  std::vector<Leg> legs{};
};

/// What one attempt makes of the level.
struct Temper {
  std::uint64_t seed = 0;
  double whim = 0;   ///< The walk to each landmark seems up to this share longer.
  double haste = 1;  ///< A way is longer than the best, so the player is taken to be this many times as fast.
  Tick horizon = 0;
  std::span<const Setback> setbacks;
};

/// Where a player with no guards about can get to next, and when, through gates and links.
class Rehearsal {
 public:
  /// All that it is given must outlive it.
  Rehearsal(const Site& site, const Temper& temper, const Progress& from, const FactHistory& facts);

  /// Goes on until the player is done with a landmark.
  [[nodiscard]] std::optional<Progress> visit(const Landmark& landmark, Tick pause) const;

 private:
  /// The start, or the way out of a link.
  struct Stop {
    Progress progress;
    Gates closed;  // For good.
  };

  [[nodiscard]] Stop stop_at(Progress progress) const;
  /// With the one leg that it adds.
  [[nodiscard]] std::optional<Progress> walk(const Stop& from, const Landmark& landmark, Tick pause) const;
  /// The tick of arriving, or else the gate that does not let the player through.
  [[nodiscard]] std::variant<Tick, const Gate*> follow(const Way& way, Tick departure) const;
  [[nodiscard]] Tick ticks_for(double metres) const;
  [[nodiscard]] double dread_of(const Way& way) const;

  const Site& site_;
  const Temper& temper_;
  const FactHistory& facts_;
  std::vector<Stop> stops_;
};

}  // namespace skulk::rrt

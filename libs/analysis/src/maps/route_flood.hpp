#pragma once

#include <functional>
#include <map>

#include "maps/flood.hpp"

namespace skulk::analysis {

/// Floods a level for a player who does what a legal route does, at the same ticks. Places all along the route become
/// nodes. A player can be at each at its tick and win from there, so a wave that is too coarse for a tight spot carries
/// on beyond it. Ask each one thing only. All that it does may throw Abandoned.
class RouteFlood {
 public:
  /// The route must outlive it.
  RouteFlood(const World& world, Lattice lattice, const Route& route, Allowance& allowance);

  /// Of a route that is legal as far as it goes but does not win, it gives no `winning`.
  Spread spread(bool route_wins = true);

  using Node = Lattice::Node;
  /// For each node that `wants`, at which a player can be at the tick of one of the route's uses and still win, calls
  /// `visit` with a route that goes that way. It does all that `rest` does, which is the route without that use, and
  /// has a keyframe at that tick. It has not been verified.
  void each_detour(Tick tick, const Route& rest, const std::function<bool(const Node&)>& wants,
                   const std::function<void(const Node&, Route)>& visit);

 private:
  using Front = Flood::Front;
  using IntervalId = Flood::IntervalId;
  using Seeds = std::vector<Flood::Seed>;

  /// The part of a route between two things that it does.
  struct Chapter {
    TickRange time;  // When a player may be in it: from one use to the next.
    TickRange own;   // When the route is.
    std::optional<ActionId> ends_with{};
    bool is_fixed =
        false;  // It is part of a hold that must end when the route's does, so there is no leaving the route.
    Front reached{};
    Front winning{};
    Flood::Trail way_in{};
    Flood::Trail way_on{};
  };

  static std::vector<Chapter> chapters_of(const World& world, const Route& route);
  std::map<Tick, NodeId> lay_footsteps();
  /// The chapters from `first` to before `end`. It goes on from `seeds`, and from the route.
  void flood_forward(std::size_t first, std::size_t end, Seeds seeds);
  void flood_backward(std::size_t first, std::size_t end);
  void record_route(TickRange ticks, Spread& spread) const;

  [[nodiscard]] const Node& node_of(IntervalId id) const { return lattice_.nodes()[flood_[id].node]; }
  [[nodiscard]] Tick last_in(const Chapter& chapter, IntervalId id) const {
    return std::min(flood_[id].ticks.last, chapter.time.last);
  }
  void sow_footsteps(const Chapter& chapter, Seeds& seeds);
  [[nodiscard]] bool is_footstep(const Chapter& chapter, IntervalId id, Tick tick) const;
  /// Seeds at `tick_for(interval)` in the intervals of an area, where the chapter has reached them by then.
  template <class TickFor>
  [[nodiscard]] Seeds seeds_in(const Area& area, const Chapter& chapter, TickFor tick_for) const;
  [[nodiscard]] Seeds after_holding(const Chapter& chapter) const;
  [[nodiscard]] Seeds before_holding(const Chapter& chapter, const Front& later) const;
  [[nodiscard]] Seeds at_goal(const Chapter& chapter);

  [[nodiscard]] Route way_in(const Route& rest, std::size_t chapter, IntervalId id) const;
  void add_way_on(const Route& rest, std::size_t chapter, IntervalId id, Route& way) const;

  const World& world_;
  const Rules& rules_;
  const Route& route_;
  Lattice lattice_;
  Future future_;
  std::vector<Chapter> chapters_;
  std::map<Tick, NodeId> footsteps_;
  Flood flood_;
  bool keeps_trails_ = false;
};

}  // namespace skulk::analysis

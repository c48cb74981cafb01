#pragma once

#include "skulk/world/rules.hpp"
#include "support/random_level.hpp"

namespace skulk::test {

inline constexpr double kHair = 1e-4;
inline constexpr double kRoomPitch = 40;

/// A level while it is built.
class Site {
 public:
  Site(std::uint64_t seed, Looking looking, double margin) : random(seed, 15), looking(looking), margin(margin) {}

  [[nodiscard]] Tick end() const { return route.back().tick; }
  [[nodiscard]] Vec2 at(Tick tick) const { return position_at(route, tick); }
  [[nodiscard]] const Box& room_of(Vec2 place) const { return rooms[static_cast<std::size_t>(place.x / kRoomPitch)]; }
  std::string new_id() { return std::to_string(ids_++); }
  /// The bits below these are for objectives.
  FactSet new_fact() { return FactSet{1} << (16 + facts_++ % 48); }
  Vec2 any_direction() { return direction({random.chance(0.5) ? 90.0 * random.below(4) : random.between(0, 360)}); }

  /// Gives something an area that only just holds a point: a disc, a box or an L.
  template <class Thing>
  Thing placed(Thing thing, Vec2 point) {
    const Vec2 turn = any_direction();
    const double size = random.between(0.05, 0.8);
    thing.area = {point + turn * (size - kHair), size};
    if (random.chance(0.6)) return thing;
    thing.area.radius = 4 * size;
    thing.shape = random.chance(0.5) ? Box{{-1, -1}, {1, 1}}.corners()
                                     : Polygon{{-1, -1}, {1, -1}, {1, 2}, {0.5, 2}, {0.5, 0.2}, {-1, 0.2}};
    for (Vec2& corner : thing.shape) corner = thing.area.centre + rotate(corner * size, turn);
    return thing;
  }

  /// For how many ticks before `tick` the route has been in an area without a break.
  [[nodiscard]] Tick held(const Area& area, Tick tick) const {
    Tick first = tick;
    while (first > 0 && !is_leaving_by_link(route, first - 1) && area.contains(at(first - 1))) --first;
    return tick - first;
  }

  /// One at which the player is not in a link.
  Tick any_tick();
  /// Adds a timer that is on for just those ticks, or for others too if it repeats.
  FactSet add_timer(Tick first, Tick last);
  /// Changes the level or the route, and undoes that unless the route is still legal.
  void attempt(const std::function<void()>& change);
  /// Makes a length of the level the greatest, up to `most`, with which the route is legal, and returns it.
  /// `set` must change no terrain unless `moves_terrain`.
  double stretch(const std::function<void(double)>& set, double most, bool moves_terrain = false) const;

  Random random;
  Looking looking;
  double margin;
  bool has_moves = false;
  Level level;
  Route route;
  std::vector<Box> rooms;

 private:
  int ids_ = 0;
  int facts_ = 0;
};

}  // namespace skulk::test

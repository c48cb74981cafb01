#include "verify_moves.hpp"

#include <fmt/core.h>

#include <set>

#include "skulk/base/names.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/level/storeys.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/reach.hpp"

namespace skulk {
namespace {

using Fault = std::optional<std::string>;

class MoveChecker {
 public:
  MoveChecker(const World& world, const Route& route, const FactHistory& facts, std::span<const Firing> firings,
              double slack)
      : world_(world), level_(world.level()), route_(route), facts_(facts), firings_(firings), slack_(slack) {}

  /// It is given the keyframes in order.
  Fault check(const Keyframe& keyframe) {
    const int before = throws_;
    for (const std::string& name : keyframe.use) {
      const std::optional<ActionId> id = world_.rules().find(name);
      if (Fault fault = id ? check_use(keyframe, world_.rules()[*id]) : std::nullopt) return fault;
    }
    if (keyframe.aim && throws_ == before) return R"(this keyframe has an "aim", and uses nothing that is thrown)";
    return keyframe.takedown.empty() ? std::nullopt : check_takedown(keyframe);
  }

 private:
  Fault check_use(const Keyframe& keyframe, const Action& action) {
    if (action.pocket) return check_theft(keyframe, in_quotes(action.id), *action.pocket);
    if (!action.throw_range) return std::nullopt;
    const std::string name = in_quotes(action.id);
    if (++throws_ > level_.most_throws) return "the player has no throws left";
    if (!keyframe.aim) return fmt::format(R"({} is thrown, so this keyframe needs an "aim")", name);
    const Segment flight{keyframe.at, *keyframe.aim};
    if (!Disc{flight.from, *action.throw_range}.contains(flight.to, flight.from == flight.to ? 0 : slack_)) {
      return fmt::format("the aim is {:.7g} m away, and {} can be thrown {:g} m", length(flight.span()), name,
                         *action.throw_range);
    }
    if (is_clear_throw(world_, facts_.at(keyframe.tick), flight, slack_)) return std::nullopt;
    return fmt::format("{} cannot be thrown at {}, which is off the floor or out of sight", name,
                       show_place(level_, flight.to));
  }

  [[nodiscard]] Fault check_theft(const Keyframe& keyframe, const std::string& name,
                                  const Action::Pocket& pocket) const {
    const TickRange ticks{std::max(keyframe.tick - pocket.hold, 0), keyframe.tick};
    const std::vector<std::optional<Vec2>> places = places_of(world_, firings_, pocket.guard, ticks);
    const auto is_beside = [&](Tick tick) {
      const std::optional<Vec2> carrier = places[tick - ticks.first];
      return carrier && is_at_pocket(level_, pocket, position_at(route_, tick), *carrier, slack_);
    };
    const std::string near =
        fmt::format("within {:g} m of {}", pocket.radius, in_quotes(level_.guards[index(pocket.guard)].id));
    if (!is_beside(ticks.last)) return fmt::format("{} can be taken only {}, who carries it", name, near);
    bool has_held = keyframe.tick >= pocket.hold;
    for (Tick tick = ticks.first; tick < ticks.last && has_held; ++tick)
      has_held = is_beside(tick) && !is_leaving_by_link(route_, tick);
    if (has_held) return std::nullopt;
    return fmt::format("the player has not been {} for {:g} s", near, level_.time_of(pocket.hold).count());
  }

  Fault check_takedown(const Keyframe& keyframe) {
    const std::string name = in_quotes(keyframe.takedown);
    const std::optional<Player::Takedown>& takedown = level_.player.takedown;
    if (!takedown) return fmt::format(R"(the player has no "takedown", so {} cannot be taken down)", name);
    const std::optional<std::size_t> number = find_id(level_.guards, keyframe.takedown);
    if (!number) return fmt::format("there is no guard {}; {}", name, ids_of(level_.guards).advice(keyframe.takedown));
    const Guard& guard = level_.guards[*number];
    if (!guard.can_be_taken_down()) return fmt::format("{} is {}", name, guard.is_camera ? "a camera" : "immune");
    if (!down_.insert(*number).second) return fmt::format("{} is down already", name);
    if (std::ssize(down_) > takedown->uses) return "the player has no takedowns left";
    const std::optional<Vec2> at =
        places_of(world_, firings_, static_cast<GuardId>(*number), {keyframe.tick, keyframe.tick}).front();
    if (!at) return fmt::format("{} is in a link", name);
    if (!Disc{keyframe.at, takedown->reach}.contains(*at, slack_))
      return fmt::format("{} is {:.7g} m away, and the reach is {:g} m", name, distance(keyframe.at, *at),
                         takedown->reach);
    const Stance stance = stance_of(gait_at(world_.mobility(), route_, keyframe.tick, slack_));
    if (!is_clear_grab(world_, facts_.at(keyframe.tick), {keyframe.at, *at}, stance, slack_))
      return fmt::format("a wall is between the player and {}", name);
    if (stands_still(keyframe, level_.nearest_ticks(takedown->time))) return std::nullopt;
    return fmt::format("the player must stand still for {:g} s after taking {} down", takedown->time.count(), name);
  }

  /// A route that ends sooner has not moved on.
  [[nodiscard]] bool stands_still(const Keyframe& from, Tick ticks) const {
    for (const Keyframe* one = &from; one != &route_.back() && one->tick < from.tick + ticks; ++one) {
      if (!one->take.empty() || distance((one + 1)->at, from.at) > std::max(slack_, 0.0)) return false;
    }
    return true;
  }

  const World& world_;
  const Level& level_;
  const Route& route_;
  const FactHistory& facts_;
  std::span<const Firing> firings_;
  double slack_;
  int throws_ = 0;
  std::set<std::size_t> down_;
};

}  // namespace

std::optional<Violation> first_bad_move(const World& world, const Route& route, const FactHistory& facts,
                                        std::span<const Firing> firings, double slack) {
  MoveChecker checker(world, route, facts, firings, slack);
  for (const Keyframe& keyframe : route) {
    if (keyframe.tick > world.level().last_tick()) break;
    if (Fault fault = checker.check(keyframe)) return Violation{Rule::kUse, keyframe.tick, {}, std::move(*fault)};
  }
  return std::nullopt;
}

}  // namespace skulk

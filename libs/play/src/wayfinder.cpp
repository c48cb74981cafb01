#include "wayfinder.hpp"

#include <queue>

#include "skulk/world/mobility.hpp"
#include "skulk/world/rules.hpp"
#include "skulk/world/visibility.hpp"

namespace skulk::play {

Wayfinder::Wayfinder(const World& world)
    : floor_(world.level().has(Ability::kCrouch) ? world.mobility().floor() : world.terrain().walkable()),
      spacing_(std::max(0.7, std::sqrt(floor_.bounds().size().x * floor_.bounds().size().y / 5e5))),
      columns_(static_cast<int>(floor_.bounds().size().x / spacing_) + 1),
      rows_(static_cast<int>(floor_.bounds().size().y / spacing_) + 1),
      spots_(columns_ * rows_) {
  const Level& level = world.level();
  const double radius = world.mobility().radius();
  for (int row = 0; row < rows_; ++row) {
    for (int column = 0; column < columns_; ++column) {
      Vec2 at = floor_.bounds().low + Vec2{column + 0.5, row + 0.5} * spacing_;
      // A spot beside a wall moves out from it, so that narrow doors have spots too.
      if (const std::optional<Vec2> wall = floor_.nearest_on_outline(at, 1.4 * radius);
          wall && *wall != at && floor_.encloses(at))
        at = *wall + unit(at - *wall) * (1.4 * radius);
      if (!floor_.encloses(at) || !floor_.keeps_clear(at, radius)) continue;
      spots_[row * columns_ + column] = static_cast<Spot>(places_.size());
      places_.push_back(at);
      const Shade* shade = world.visibility().shade_over({at, at}, 0);
      light_.push_back(shade != nullptr ? static_cast<float>(shade->sight) : 1);
    }
  }
  links_.resize(size());
  for (int cell = 0; cell < columns_ * rows_; ++cell) {
    for (const auto& [across, up] : {std::pair{1, 0}, {1, 1}, {0, 1}, {-1, 1}}) {
      const std::optional<Spot> from = spots_[cell];
      const std::optional<Spot> to = spot_in(cell % columns_ + across, cell / columns_ + up);
      if (!from || !to || !floor_.keeps_clear(Segment{place(*from), place(*to)}, 0.8 * radius)) continue;
      const auto length = static_cast<float>(distance(place(*from), place(*to)));
      links_[*from].push_back({*to, length});
      links_[*to].push_back({*from, length});
    }
  }
  for (const ActionId id : world.rules().required()) targets_.push_back({world.rules()[id].area.disc()});
  targets_.push_back({level.goal});
  constexpr std::size_t kMostTargets = 64;
  for (const Action& action : world.rules().actions()) {
    if (action.trigger == Trigger::kUse && action.hold == 0 && !action.area.is_everywhere() &&
        targets_.size() < kMostTargets)
      targets_.push_back({action.area.disc(), action.stimulus()});
  }
  for (Target& target : targets_) target.way_left = ways_to(target.area);
}

std::optional<Wayfinder::Spot> Wayfinder::spot_in(int column, int row) const {
  return column >= 0 && row >= 0 && column < columns_ && row < rows_ ? spots_[row * columns_ + column] : std::nullopt;
}

std::optional<Wayfinder::Spot> Wayfinder::spot_near(Vec2 at) const {
  const Vec2 cell = (at - floor_.bounds().low) / spacing_;
  std::optional<Spot> nearest;
  for (int near = 0; near < 25; ++near) {
    const std::optional<Spot> spot =
        spot_in(static_cast<int>(cell.x) + near % 5 - 2, static_cast<int>(cell.y) + near / 5 - 2);
    if (!spot || links_[*spot].empty() ||
        (nearest && distance_squared(place(*spot), at) >= distance_squared(place(*nearest), at)))
      continue;
    if (floor_.covers(Segment{place(*spot), at}) || !floor_.covers(at)) nearest = spot;
  }
  return nearest;
}

std::vector<float> Wayfinder::ways_to(const Disc& area) const {
  std::vector<float> ways(size(), 1e6F);
  using Entry = std::pair<float, Spot>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  if (const std::optional<Spot> nearest = spot_near(area.centre)) open.emplace(ways[*nearest] = 0, *nearest);
  while (!open.empty()) {
    const auto [way, spot] = open.top();
    open.pop();
    if (way > ways[spot]) continue;
    for (const Link& link : links_[spot]) {
      if (way + link.length < ways[link.to]) open.emplace(ways[link.to] = way + link.length, link.to);
    }
  }
  return ways;
}

}  // namespace skulk::play

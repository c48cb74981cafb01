// Crouching, running, throwing and takedowns, as the level's rules have them. They act at ticks, as in a route.

#include "skulk/play/game.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/reach.hpp"
#include "tuning.hpp"

namespace skulk::play {

void Game::duck(const Input& input) {
  constexpr double kDuckingSpeed = 3.5;
  if (!mission_->can_crouch()) return;
  const auto is_overhead = [&](const Gate& crawlway) {
    return crawlway.is_closed(facts()) && crawlway.is_in_way({player_.at, player_.at}, 0.9 * level().player.radius);
  };
  player_.is_ducking = (input.has(Button::kSneak) && !input.has(Button::kSprint)) ||
                       std::ranges::any_of(mission_->world().mobility().crawlways(), is_overhead);
  const double wanted = player_.is_ducking ? kCrouchedEyeHeight : kEyeHeight;
  const double most = kDuckingSpeed * mission_->frame().count();
  player_.eye_height += std::clamp(wanted - player_.eye_height, -most, most);
}

double Game::top_speed(bool sneaks, bool sprints) const {
  const double walk = level().player.speed;
  const std::span<const Pace> paces = mission_->world().mobility().paces();
  if (player_.is_ducking) return paces.front().stride / level().tick.count();
  if (sprints) return level().player.run ? paces.back().stride / level().tick.count() : walk * kSprintPace;
  return walk * (sneaks || mission_->has_paces() ? 1 : kWalkPace);
}

void Game::press_moves(const Input& input) {
  if (player_.transit) return;
  const std::vector<DistractionId>& carried = mission_->carried();
  for (std::size_t i = 0; i < carried.size(); ++i) {
    if ((input.carried >> i & 1) != 0) pressed_.push_back({level().id_of(carried[i]), carried[i]});
  }
  if (input.victim && index(*input.victim) < foes_.size()) victim_ = input.victim;
}

Vec2 Game::aim_for(DistractionId distraction, Degrees facing, Degrees elevation) const {
  constexpr int kTries = 100;
  // Guards can walk up to what lands this far from a wall.
  constexpr double kRoom = 0.05;
  const double range = level().distractions[index(distraction)].throw_range.value_or(0);
  const double far = std::min(range, length(mission_->ground().bounds().size()));
  const Vec2 tilt = direction(elevation);
  const double metres = tilt.y < 0 ? std::clamp(player_.eye_height * tilt.x / -tilt.y, 0.0, far) : far;
  for (int left = kTries; left > 0 && metres > 0; --left) {
    const Vec2 aim = player_.at + direction(facing) * (metres * left / kTries);
    if (is_clear_throw(mission_->world(), facts(), {player_.at, aim}, -kRoom) && is_in_view(player_.at, aim))
      return aim;
  }
  return player_.at;
}

bool Game::toss(ActionId id, const Input& input) {
  const Action& action = rules()[id];
  if (!action.throw_range && !action.is_aimed) return true;
  const DistractionId thing = action.stimulus().value();
  Vec2 to = input.aim ? *input.aim : aim_for(thing, input.facing(), input.elevation());
  const bool is_allowed = Disc{player_.at, action.throw_range.value_or(0)}.contains(to, kSlack) &&
                          is_clear_throw(mission_->world(), facts(), {player_.at, to}, kSlack);
  if (!is_allowed && action.throw_range) return false;
  if (!is_allowed) to = player_.at;
  tosses_.push_back({thing, player_.at, to, tick()});
  return true;
}

int Game::takedowns_left() const {
  const Player::Takedown* takedown = rules().takedown();
  return takedown == nullptr ? 0 : takedown->uses - static_cast<int>(std::ranges::count_if(foes_, &Foe::is_down));
}

bool Game::is_at_arms_length(const Foe& foe) const {
  const Player::Takedown* takedown = rules().takedown();
  return takedown != nullptr && foe.force != nullptr && !foe.is_down && !foe.is_in_link && !player_.transit &&
         Disc{player_.at, takedown->reach}.contains(foe.pose.at, kSlack) &&
         is_clear_grab(mission_->world(), facts(), {player_.at, foe.pose.at}, stance(), kSlack);
}

bool Game::can_take_down(GuardId guard) const {
  const Foe& foe = foes_[index(guard)];
  // By the rules such a player has lost already. Otherwise every chase would end with one key.
  const bool is_on_guard = foe.sees_player && foe.suspicion.mood == ai::Mood::kAlert;
  return level().guards[index(guard)].can_be_taken_down() && !is_on_guard && is_at_arms_length(foe) &&
         takedowns_left() > 0;
}

std::optional<GuardId> Game::guard_in_reach() const {
  std::optional<GuardId> best;
  std::pair<bool, double> least{true, kInfinity};
  for (std::size_t i = 0; i < foes_.size(); ++i) {
    if (!is_at_arms_length(foes_[i])) continue;
    const auto guard = static_cast<GuardId>(i);
    const std::pair rank(!can_take_down(guard), distance(player_.at, foes_[i].pose.at));
    if (rank < least) std::tie(least, best) = std::pair(rank, guard);
  }
  return best;
}

void Game::take_down() {
  const std::optional<GuardId> victim = std::exchange(victim_, std::nullopt);
  if (!victim || !can_take_down(*victim)) return;
  Foe& foe = foes_[index(*victim)];
  foe.force->take_down(state_of(foe), foe.member);
  foe.is_down = foe.is_off = true;
  foe.glimpses_player = false;
  foe.before = foe.pose;
  foe.since_swing = Seconds{0};
  player_.frames_pinned = level().nearest_ticks(rules().takedown()->time) * mission_->frames_in_tick();
  happenings_.push_back({Happening::Kind::kTakedown, foe.pose.at});
}

}  // namespace skulk::play

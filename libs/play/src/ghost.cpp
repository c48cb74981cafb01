#include "skulk/play/ghost.hpp"

namespace skulk::play {
namespace {

void press_fixtures(const Game& game, const Keyframe& keyframe, Input& input) {
  const std::vector<Fixture> fixtures = game.fixtures_in_reach();
  for (std::size_t i = 0; i < std::min(fixtures.size(), kUseButtons.size()); ++i) {
    const Fixture& fixture = fixtures[i];
    input.press(kUseButtons[i],
                fixture.distraction ? std::ranges::count(keyframe.use, fixture.id) > 0 : keyframe.take == fixture.id);
  }
}

}  // namespace

bool Ghost::is_finished(const Game& game) const {
  return game.outcome() != Outcome::kPlaying ||
         game.frame() > (route_.back().tick + 1) * game.mission().frames_in_tick();
}

Vec2 Ghost::place_at(const Game& game, int frame) const {
  const int frames = game.mission().frames_in_tick();
  return lerp(position_at(route_, frame / frames), position_at(route_, frame / frames + 1),
              static_cast<double>(frame % frames) / frames);
}

Input Ghost::act(const Game& game) {
  const Mission& mission = game.mission();
  const Avatar& player = game.player();
  const std::optional<ObjectiveId> objective = game.objective_in_reach();
  Input input;

  // Where it looks is only for the watcher: at what it hacks, or else a second ahead.
  const Vec2 sight =
      objective ? mission.level().objectives[index(*objective)].area.centre : place_at(game, game.frame() + 50);
  const Degrees turn =
      distance(sight, player.at) > 0.2 ? turn_between(player.facing, heading(sight - player.at)) : Degrees{};
  input.look(player.facing + turn * 0.08);
  input.steer((place_at(game, game.frame() + 1) - player.at) /
              (mission.level().player.speed * mission.frame().count()));
  input.press(Button::kSneak);
  input.press(Button::kHack, objective.has_value());

  const std::optional<DoorId> door = game.door_in_reach();
  input.press(Button::kDoor, door && game.doors()[index(*door)].is_ajar && !last_.has(Button::kDoor));
  const auto keyframe = std::partition_point(route_.begin(), route_.end(), [&](const Keyframe& k) {
    return k.tick * mission.frames_in_tick() < game.frame();
  });
  if (keyframe != route_.end() && keyframe->tick * mission.frames_in_tick() == game.frame())
    press_fixtures(game, *keyframe, input);
  return last_ = input;
}

}  // namespace skulk::play

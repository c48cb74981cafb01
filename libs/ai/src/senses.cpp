#include "skulk/ai/senses.hpp"

namespace skulk::ai {

double loudness(const Terrain& terrain, const Sound& sound, Vec2 ear, double hearing) {
  const double gap = distance(ear, sound.at);
  double range = sound.range * hearing;
  if (gap >= range) return 0;
  if (sound.through_walls < 1 && !terrain.open_to_sight().covers(Segment{ear, sound.at})) range *= sound.through_walls;
  return gap < range ? sound.volume * (1 - gap / range) : 0;
}

double plainness(const Terrain& terrain, const Eyes& eyes, const Pose& pose, Vec2 point) {
  if (!sees(terrain, eyes, pose, point)) return 0;
  const double gap = distance(pose.at, point);
  if (gap <= eyes.touch) return 1;
  const Shade* shade = terrain.shade_over({point, point}, 0);
  const double light = shade != nullptr ? shade->sight : 1;
  constexpr double kFaintest = 0.15;
  return (kFaintest + (1 - kFaintest) * square(std::max(0.0, 1 - gap / (eyes.range * light)))) * (1 + light) / 2;
}

std::string_view name_of(Mood mood) {
  constexpr std::array<std::string_view, 4> kNames{"calm", "suspicious", "searching", "alert"};
  return kNames[index(mood)];
}

void Suspicion::update(double seen, Seconds step) {
  // Each is by mood.
  constexpr std::array kBegins{0.0F, 0.1F, 0.5F, 1.0F};
  constexpr std::array kSecondsHeld{0.0F, 1.0F, 12.0F, 20.0F};
  constexpr double kFillsIn = 0.3;
  constexpr double kDrainsIn = 6;
  unseen = seen > 0 ? 0 : unseen + static_cast<float>(step.count());
  const double drain = unseen > kSecondsHeld[index(mood)] ? 1 / kDrainsIn : 0;
  meter = static_cast<float>(std::clamp(meter + (seen / kFillsIn - drain) * step.count(), 0.0, 1.0));
  if (meter == 0) unseen = 0;
  mood = static_cast<Mood>(std::upper_bound(kBegins.begin(), kBegins.end(), meter) - kBegins.begin() - 1);
}

}  // namespace skulk::ai

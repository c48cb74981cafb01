#include "skulk/ai/senses.hpp"

#include "tuning.hpp"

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
  return (tuning::kFaintestSight +
          (1 - tuning::kFaintestSight) * square(std::max(0.0, 1 - gap / (eyes.range * light)))) *
         (1 + light) / 2;
}

std::string_view name_of(Mood mood) {
  constexpr std::array<std::string_view, 4> kNames{"calm", "suspicious", "searching", "alert"};
  return kNames[index(mood)];
}

void Suspicion::update(double seen, Seconds step) {
  unseen = seen > 0 ? 0 : unseen + static_cast<float>(step.count());
  const double drain = unseen > tuning::kMoodHoldSeconds[index(mood)] ? 1 / tuning::kMeterDrainSeconds : 0;
  meter = static_cast<float>(std::clamp(meter + (seen / tuning::kMeterFillSeconds - drain) * step.count(), 0.0, 1.0));
  if (meter == 0) unseen = 0;
  mood = static_cast<Mood>(std::upper_bound(tuning::kMoodThresholds.begin(), tuning::kMoodThresholds.end(), meter) -
                           tuning::kMoodThresholds.begin() - 1);
}

}  // namespace skulk::ai

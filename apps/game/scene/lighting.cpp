// All light but the torches' is worked out once, as a picture of the floor. Walls and things take theirs from the
// floor in front of them, so a pixel costs two looks at a picture however many lamps there are.

#include <glm/common.hpp>

#include "scene/set.hpp"

namespace noesc {
namespace {

constexpr double kFinestPixel = 0.125;
constexpr double kMostPixels = 1.2e6;
constexpr float kAmbient = 0.44F;
/// A picture holds light up to this many times full brightness.
constexpr float kBrightest = 1.5F;

glm::vec3 colour_of(std::uint32_t colour) {
  return glm::vec3(colour >> 16 & 255, colour >> 8 & 255, colour & 255) / 255.0F;
}

class Baker {
 public:
  Baker(const play::Mission& mission, const Terrain& scene)
      : terrain_(scene), ground_(mission.ground()), open_(terrain_.open_to_sight()) {
    const Vec2 extent = open_.bounds().padded(1).size();
    pixel_ =
        std::max({kFinestPixel, std::sqrt(extent.x * extent.y / kMostPixels), std::max(extent.x, extent.y) / 4000});
    plans_.size = {extent.x / pixel_ + 1, extent.y / pixel_ + 1};
    plans_.bounds.low = open_.bounds().padded(1).low;
    plans_.bounds.high = plans_.bounds.low + Vec2{plans_.size.x * pixel_, plans_.size.y * pixel_};
    const std::size_t count = plans_.size.x * plans_.size.y;
    plans_.light.resize(count);
    plans_.sight.resize(count, 255);
    plans_.map.resize(count);
    dimming_.resize(count);
    light_.resize(count);
    for (int i = 0; i < static_cast<int>(count); ++i) survey(i);
  }

  void shine(const Lamp& lamp) {
    const glm::ivec2 low = pixel_at(lamp.at - Vec2{lamp.range, lamp.range});
    const glm::ivec2 high = pixel_at(lamp.at + Vec2{lamp.range, lamp.range});
    for (int y = low.y; y <= high.y; ++y) {
      for (int i = y * plans_.size.x + low.x; i <= y * plans_.size.x + high.x; ++i) {
        const double near = 1 - distance_squared(centre(i), lamp.at) / square(lamp.range);
        if (near <= 0 || dimming_[i] == 0 || !open_.covers(Segment{centre(i), lamp.at})) continue;
        light_[i] += colour_of(lamp.colour) * static_cast<float>(lamp.strength * near * near * near) *
                     (lamp.is_overhead ? dimming_[i] : 1);
      }
    }
  }

  /// Softens the shadows, and spreads light into the walls so that their feet have no black seam.
  Plans finish() {
    const int row = plans_.size.x;
    for (int i = 2 * row + 2; i < std::ssize(light_) - 2 * row - 2; ++i) {
      glm::vec4 sum(0);
      const int reach = dimming_[i] == 0 ? 2 : 1;
      for (int y = -reach; y <= reach; ++y) {
        for (int near = i + y * row - reach; near <= i + y * row + reach; ++near)
          sum += glm::vec4(light_[near], dimming_[near] > 0 ? 1 : 0);
      }
      plans_.light[i] = glm::u8vec4(
          glm::min(sum.w > 0 ? glm::vec3(sum) / sum.w : glm::vec3(kAmbient), kBrightest) * (255 / kBrightest), 0);
    }
    return std::move(plans_);
  }

 private:
  [[nodiscard]] Vec2 centre(int i) const {
    const int row = i / plans_.size.x;
    return plans_.bounds.low + Vec2{i % plans_.size.x + 0.5, row + 0.5} * pixel_;
  }
  [[nodiscard]] glm::ivec2 pixel_at(Vec2 at) const {
    const Vec2 place = (at - plans_.bounds.low) / pixel_;
    return glm::clamp(glm::ivec2(place.x, place.y), glm::ivec2(0), plans_.size - 1);
  }

  void survey(int i) {
    const Vec2 at = centre(i);
    if (!open_.encloses(at)) return;
    const Shade* shade = terrain_.shade_over({at, at}, 0);
    const double sight = shade != nullptr ? shade->sight : 1;
    const std::optional<Vec2> wall = open_.nearest_on_outline(at, 0.5);
    const double nook = wall ? 0.85 + 0.3 * distance(*wall, at) : 1;
    plans_.sight[i] = static_cast<std::uint8_t>(255 * sight);
    dimming_[i] = static_cast<float>((0.27 + 0.73 * sight * sight) * nook);
    light_[i] = glm::vec3(0.95F, 1, shade != nullptr ? 1.3F : 1) * (kAmbient * dimming_[i]);
    plans_.map[i] = !ground_.encloses(at) ? glm::u8vec4(52, 66, 78, 255)
                    : shade != nullptr    ? glm::u8vec4(74, 92, 112, 255)
                                          : glm::u8vec4(128, 146, 158, 255);
  }

  const Terrain& terrain_;
  const Region& ground_;
  const Region& open_;
  double pixel_ = kFinestPixel;
  Plans plans_;
  std::vector<float> dimming_;  // 0 in a wall.
  std::vector<glm::vec3> light_;
};

}  // namespace

Plans draw_plans(const play::Mission& mission, const Terrain& scene, const std::vector<Lamp>& lamps) {
  Baker baker(mission, scene);
  for (const Lamp& lamp : lamps) baker.shine(lamp);
  return baker.finish();
}

}  // namespace noesc

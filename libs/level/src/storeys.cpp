#include "skulk/level/storeys.hpp"

#include "skulk/base/names.hpp"
#include "skulk/base/text.hpp"
#include "skulk/level/problem.hpp"

namespace skulk {
namespace {

/// Taking an offset away again leaves a rounding error, which nobody wants to read. This is far below any tolerance.
constexpr double kPartsOfAMetre = 1e10;

Vec2 within(const Level& level, StoreyId storey, Vec2 point) {
  if (index(storey) == 0) return point;
  const double x = point.x - level.storeys[index(storey)].offset.x;
  return {std::rint(x * kPartsOfAMetre) / kPartsOfAMetre + 0.0, point.y};
}

}  // namespace

StoreyId storey_at(const Level& level, Vec2 point) {
  std::size_t number = 0;
  while (number + 1 < level.storeys.size() && point.x > level.storeys[number].east) ++number;
  return static_cast<StoreyId>(number);
}

Vec2 within_storey(const Level& level, Vec2 point) { return within(level, storey_at(level, point), point); }

std::string show_place(const Level& level, Vec2 point) {
  if (level.storeys.size() < 2) return show_point(point);
  return joined(show_point(within_storey(level, point)), " on ",
                in_quotes(level.storeys[index(storey_at(level, point))].name));
}

Route laid_out(const Level& level, Route route) {
  Names names;
  for (const Storey& storey : level.storeys) names.add(storey.name);
  Vec2 offset;
  for (Keyframe& keyframe : route) {
    if (const std::optional<std::size_t> storey =
            keyframe.storey.empty() ? std::nullopt : names.find(keyframe.storey)) {
      offset = level.storeys[*storey].offset;
      keyframe.storey.clear();
    }
    keyframe.at = keyframe.at + offset;
    if (keyframe.aim) keyframe.aim = *keyframe.aim + offset;
  }
  return route;
}

Route by_storey(const Level& level, Route route) {
  if (level.storeys.empty()) return route;
  route = laid_out(level, std::move(route));
  for (Keyframe& keyframe : route) {
    if (!keyframe.storey.empty()) continue;
    const StoreyId storey = storey_at(level, keyframe.at);
    keyframe.storey = level.storeys[index(storey)].name;
    if (keyframe.aim) keyframe.aim = within(level, storey, *keyframe.aim);
    keyframe.at = within(level, storey, keyframe.at);
  }
  return route;
}

}  // namespace skulk

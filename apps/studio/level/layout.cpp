#include "level/layout.hpp"

#include "level/items.hpp"
#include "skulk/base/names.hpp"
#include "skulk/level/limits.hpp"

namespace studio {
namespace {

/// In metres. Every step that the map snaps to goes into it evenly.
constexpr double kGapBetweenStoreys = 4;

/// Of all storeys, one on top of another.
Box extent_of(const Json& level) {
  Box extent{{}, {}};
  for (const Item& item : Items(level).all) extent.add(item.bounds());
  const auto columns = static_cast<double>(level["map"]["rows"]["0"].text.size());
  extent.add(Vec2{columns * level["map"]["tile"].number_or(1), 0});
  return extent;
}

}  // namespace

std::size_t Layout::storey_of(const Json& object, std::size_t usual) const {
  const std::string& name = object["storey"].text;
  if (name.empty()) return usual;
  Names names;
  for (const Storey& storey : storeys) names.add(storey.name);
  return names.find(name).value_or(usual);
}

std::size_t Layout::storey_at(Vec2 place) const {
  std::size_t storey = 0;
  while (storey + 1 < storeys.size() && place.x > storeys[storey].east) ++storey;
  return storey;
}

bool Layout::matches(const Level& level) const {
  if (storeys.empty()) return level.storeys.size() < 2;
  return std::ranges::equal(storeys, level.storeys, {}, &Storey::offset, &Storey::offset);
}

Layout layout_of(const Json& level, const Level* last) {
  const std::vector<Json>& names = level["storeys"].children;
  if (names.size() < 2) return {};
  Layout layout;
  if (last != nullptr && last->storeys.size() == names.size()) {
    layout.storeys = last->storeys;
  } else {
    const Box extent = extent_of(level);
    const double width = std::min(extent.size().x, limits::kFloorSide);
    const double pitch = (std::ceil(width / kGapBetweenStoreys) + 1) * kGapBetweenStoreys;
    for (std::size_t i = 0; i < names.size(); ++i) {
      const double offset = pitch * static_cast<double>(i);
      layout.storeys.push_back({"", {offset, 0}, offset + extent.low.x + (width + pitch) / 2});
    }
  }
  for (std::size_t i = 0; i < names.size(); ++i) layout.storeys[i].name = names[i].text;
  return layout;
}

}  // namespace studio

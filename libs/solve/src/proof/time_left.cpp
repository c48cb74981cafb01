#include "proof/time_left.hpp"

#include "tuning.hpp"
#include "wave/front.hpp"

namespace skulk::solver::proof {
namespace {

std::vector<Tick> distances_to(const RasterLevel& raster, const Stamp& target, Work& meter) {
  const Tick too_far = raster.world.level().last_tick() + 1;
  const std::size_t tiles = raster.grid.tile_count();
  std::vector<Tick> ticks(tiles + raster.areas.size(), too_far);
  Front flood(raster);
  flood.plane.add(raster.floor, target);
  const std::vector<Passage>& passages = raster.world.mobility().passages();
  std::vector<std::optional<Tick>> entry_at(passages.size());
  Front entering(raster);
  // What is first reached by the end of a period may have been reached at its first tick.
  for (int periods = 0, least = 0; least < too_far; least = periods++ * raster.period + 1) {
    if (periods > 0) flood.grow(raster, periods - 1);
    bool is_in_link = false;
    for (std::size_t i = 0; i < passages.size(); ++i) {
      is_in_link = is_in_link || entry_at[i] > least;
      if (entry_at[i] != least) continue;
      entering.plane.add(raster.floor, raster.entries[i]);
      flood.absorb(entering);
      entering.clear();
    }
    for (std::size_t i = 0; i < passages.size(); ++i) {
      if (entry_at[i] || !flood.plane.meets(raster.exits[i])) continue;
      entry_at[i] = least + passages[i].ticks;
      is_in_link = true;
    }
    flood.plane.occupied().each([&](TileId tile) { ticks[tile] = std::min(ticks[tile], least); });
    for (std::size_t i = 0; i < raster.areas.size(); ++i) {
      if (ticks[tiles + i] == too_far && flood.plane.meets(raster.areas[i])) ticks[tiles + i] = least;
    }
    if (!flood.plane.restless() && !is_in_link) break;
  }
  meter += flood.take_work(raster) + cost::kNewTile * static_cast<Work>(tiles);
  return ticks;
}

}  // namespace

TimeLeft::TimeLeft(const RasterLevel& raster, Work& meter)
    : tiles_(raster.grid.tile_count()), to_goal_(distances_to(raster, raster.goal, meter)) {
  const Rules& rules = raster.world.rules();
  for (const ActionId id : rules.required().first(std::min(rules.required().size(), tuning::kMostDetours))) {
    Detour& detour =
        detours_.emplace_back(Detour{rules[id].facts(), distances_to(raster, raster.areas[index(id)], meter)});
    // A player who is already there may be about to finish the hold.
    for (Tick& ticks : detour.ticks) ticks += (ticks > 0 ? rules[id].hold : 0) + to_goal_[tiles_ + index(id)];
  }
}

Tick TimeLeft::from_place(std::size_t place, FactSet done) const {
  Tick ticks = to_goal_[place];
  for (const Detour& detour : detours_) {
    if ((detour.facts & ~done) != 0) ticks = std::max(ticks, detour.ticks[place]);
  }
  return ticks;
}

}  // namespace skulk::solver::proof

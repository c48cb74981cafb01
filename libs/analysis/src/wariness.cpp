#include "wariness.hpp"

#include "inquirer.hpp"
#include "skulk/level/limits.hpp"
#include "tuning.hpp"

namespace skulk::analysis {
namespace {

/// To be seen and forgiven is not to keep clear.
Level without_grace(Level level) {
  level.grace = {};
  return level;
}

}  // namespace

Wariness::Wariness(const World& world) : rungs_{world} {
  add_rungs(World(without_grace(world.level()), Looking::kContinuously, world.margin()));
}

Wariness::Wariness(const World& variant, const Wariness& same_terrain) : rungs_{variant} {
  add_rungs(World(without_grace(variant.level()), same_terrain.rungs_[1]));
}

void Wariness::add_rungs(const World& continuous) {
  static_assert(tuning::kCostsOfDiscomfort.size() == tuning::kWaryMargins.size() + 3);
  rungs_.push_back(continuous);
  for (const double margin : tuning::kWaryMargins)
    rungs_.push_back(with_margin(continuous, std::min(continuous.margin() + margin, limits::kMargin)));
}

Comfort Wariness::comfort_of(const Route& route) const {
  const auto is_unseen_on = [&](const World& rung) { return wins(rung, route); };
  return static_cast<Comfort>(std::partition_point(rungs_.begin() + 1, rungs_.end(), is_unseen_on) - rungs_.begin());
}

std::optional<double> Wariness::margin_of(const Route& route) const {
  const Comfort comfort = comfort_of(route);
  return comfort == 1 ? std::nullopt : std::optional(rungs_[comfort - 1].margin());
}

World Wariness::stand_in_for(Comfort comfort) const {
  const World& rung = rungs_[comfort - 1];
  return with_margin(World(rung.level(), rungs_.front()),
                     std::min(rung.margin() + tuning::kMarginForTicks, limits::kMargin));
}

}  // namespace skulk::analysis

#pragma once

#include "skulk/planning/costs.hpp"
#include "skulk/solve/solve.hpp"
#include "skulk/world/detection.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/rules.hpp"
#include "skulk/world/visibility.hpp"

namespace skulk::solver {

using namespace planning;

inline std::vector<CrewId> every_crew(const World& world) {
  std::vector<CrewId> crews(world.guards().crews().size());
  for (std::size_t i = 0; i < crews.size(); ++i) crews[i] = static_cast<CrewId>(i);
  return crews;
}

/// Whether nothing in a level changes but its guards, and the player only walks and uses what is at hand. The scout,
/// the inner waves and the coarsest outer waves know no more than that.
inline bool is_fixed(const World& world) {
  const Rules& rules = world.rules();
  return rules.named_facts() == 0 && !rules.has_moves() && world.mobility().passages().empty() &&
         rules.opening().empty() &&
         std::ranges::none_of(rules.holds(), [&](ActionId id) { return rules.has_consequences(id); });
}

/// The paces that are worth trying where the fastest is noticed, fastest first.
inline std::vector<Pace> slower_paces(const World& world) {
  if (!world.rules().has_moves()) return {};
  std::vector<Pace> paces = distinct_paces(world);
  paces.pop_back();
  std::erase_if(paces, [](const Pace& pace) { return pace.stride == 0; });
  std::reverse(paces.begin(), paces.end());
  return paces;
}

/// Where and when the player sets out.
inline Keyframe outset(const World& world) {
  const Route& opening = world.rules().opening();
  return opening.empty() ? Keyframe{0, world.level().player.start} : Keyframe{opening.back().tick, opening.back().at};
}

/// One way to look for a route or a proof, which can be paused.
class Job {
 public:
  Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  virtual ~Job() = default;

  /// Does about `budget` of work, and adds what it did to the meter that it was made with.
  virtual void run(Work budget) = 0;
  [[nodiscard]] virtual bool finished() const = 0;
};

}  // namespace skulk::solver

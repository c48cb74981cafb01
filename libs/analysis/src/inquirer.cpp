#include "inquirer.hpp"

#include "skulk/planning/random.hpp"
#include "skulk/rrt/sample.hpp"
#include "skulk/world/verify.hpp"
#include "tuning.hpp"

namespace skulk::analysis {

Solution Inquirer::solve_first(Work budget) {
  solver::Answer answer = inquire(world_, inquiry(budget));
  scale_ = std::clamp(static_cast<double>(answer.spent) / tuning::kUsualWork, 1.0, tuning::kMostScale);
  return std::move(answer.solution);
}

solver::Inquiry Inquirer::inquiry(Work usual) const {
  return {.budget = budget(usual), .keep_going = [this] { return has_time(); }};
}

std::vector<Route> Inquirer::sample(const World& variant, std::size_t count, std::uint64_t stream) const {
  if (!has_time()) return {};
  return sample_routes(variant, {.count = count,
                                 .nodes = static_cast<int>(std::clamp(1000 * options_.effort, 100.0, 1e6)),
                                 .attempts = 2,
                                 .seed = planning::Random(options_.seed, stream).bits(),
                                 .threads = 1,
                                 .keep_going = [this](std::size_t /*found*/) { return has_time(); },
                                 .most_failures = count / 2 + 4});
}

World Inquirer::without(DistractionId distraction) const {
  return with([&](Level& level) { level.distractions[index(distraction)].uses = 0; });
}

World Inquirer::without(LinkId link) const {
  return with([&](Level& level) { level.links[index(link)].takes_player = false; });
}

World Inquirer::without(GuardId guard) const {
  std::vector<GuardId> others;
  for (std::size_t i = 0; i < level().guards.size(); ++i) {
    if (i != index(guard)) others.push_back(static_cast<GuardId>(i));
  }
  return with([&](Level& level) { keep_only(others, level); });
}

World Inquirer::slower_by(double share) const {
  return with([&](Level& level) { scale_paces(1 - share, level); });
}

World Inquirer::keener_by(double share) const {
  // Nothing is further off than this, and longer sight would only cost memory.
  const double across = length(world_.visibility().bounds().size()) + 1;
  double least_sight = 1;
  for (const Shadow& shadow : level().shadows)
    least_sight = shadow.sight > 0 ? std::min(least_sight, shadow.sight) : least_sight;
  const auto longer = [&](double range) { return range > 0 ? std::min(range * (1 + share), across / least_sight) : 0; };
  return with([&](Level& level) {
    for (Guard& guard : level.guards) {
      guard.eyes.range = longer(guard.eyes.range);
      if (guard.crouch_range) guard.crouch_range = longer(*guard.crouch_range);
    }
  });
}

bool wins(const World& world, const Route& route) { return !verify(world, route, CloseCalls::kAgainstRoute); }

}  // namespace skulk::analysis

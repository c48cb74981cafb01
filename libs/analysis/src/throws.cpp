#include "throws.hpp"

#include "route_edits.hpp"
#include "skulk/world/verify.hpp"
#include "tuning.hpp"

namespace skulk::analysis {
namespace {

void take_other_lures(Level& level) {
  for (Distraction& one : level.distractions) {
    if (one.kind == Distraction::Kind::kPlain && !one.is_alarm && !one.throw_range) one.uses = 0;
  }
}

}  // namespace

Route without_throw(const Rules& rules, Route route, const Throw& one) {
  Keyframe& frame = *std::ranges::find(route, one.tick, &Keyframe::tick);
  const auto use = std::ranges::find(frame.use, rules[Rules::action_of(one.distraction)].id) - frame.use.begin();
  frame = without_use(rules, frame, use);
  return route;
}

std::vector<Throw> needed_throws(const World& world, const Route& route) {
  const Rules& rules = world.rules();
  std::vector<Throw> throws;
  for (const Keyframe& frame : route) {
    for (const std::string& name : frame.use) {
      const std::optional<ActionId> id = rules.find(name);
      if (!id || !rules[*id].throw_range || !frame.aim) continue;
      const Throw one{static_cast<DistractionId>(*id), frame.tick, {frame.at, *frame.aim}};
      if (verify(world, without_throw(rules, route, one))) throws.push_back(one);
    }
  }
  return throws;
}

std::optional<NeedForThrow> find_need_for_throw(const Inquirer& inquirer, const Route& known, Work work) {
  NeedForThrow best{inquirer.level(), known};
  const auto is_found = [&] { return !needed_throws(inquirer.world(), best.route).empty(); };
  const auto harden = [&](const std::function<void(Level&)>& change) {
    if (is_found()) return false;
    Level harder = best.level;
    change(harder);
    const World world(harder, inquirer.world());
    Route route = wins(world, best.route) ? best.route : inquirer.ask(world, work).route;
    if (route.empty()) return false;
    best = {std::move(harder), std::move(route)};
    return true;
  };
  harden(take_other_lures);
  for (const Ability ability : {Ability::kTakedown, Ability::kRun, Ability::kCrouch})
    harden([&](Level& level) { level.take_away(ability); });
  harden([](Level& level) { level.grace = Seconds{0}; });
  const auto hurry = [&](Level& level) {
    level.time_limit = level.time_of(std::max(1, static_cast<Tick>(tuning::kHurry * best.route.back().tick)));
  };
  for (int i = 0; i < tuning::kMostHurries && harden(hurry);) ++i;
  return is_found() ? std::optional(std::move(best)) : std::nullopt;
}

Solution solve_throwing_from(const Inquirer& inquirer, Level level, DistractionId id, const Polygon& shape, int others,
                             Work work) {
  const Action& action = inquirer.world().rules()[Rules::action_of(id)];
  if (!action.area.bounds().padded(tolerance::kBoundsPadding).overlaps(bounds_of(shape)))
    return {Verdict::kImpossible, {}, {}};
  if (!inquirer.has_time()) return {};
  const std::string twin = confine_throw(id, shape, others, level);
  Solution solution = inquirer.ask(World(std::move(level), inquirer.world()), work);
  for (Keyframe& frame : solution.route) std::ranges::replace(frame.use, twin, std::string(action.id));
  return solution.route.empty() || wins(inquirer.world(), solution.route) ? solution : Solution{};
}

}  // namespace skulk::analysis

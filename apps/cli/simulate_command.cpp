#include <fmt/core.h>

#include "commands.hpp"
#include "skulk/level/limits.hpp"
#include "skulk/level/storeys.hpp"
#include "skulk/report/simulation.hpp"
#include "skulk/world/verify.hpp"

namespace skulk::cli {
namespace {

/// Poses that a replay may hold.
constexpr double kMostRecorded = 5e6;

std::optional<Tick> ticks_in(const Level& level, std::optional<double> seconds) {
  if (!seconds) return std::nullopt;
  const double ticks = std::round(Seconds{*seconds} / level.tick);
  if (!(ticks >= 1 && ticks <= limits::kTicks))
    refuse("--seconds", fmt::format("{} is out of range", *seconds),
           fmt::format("give from {:g} to {:g}", level.tick.count(), level.time_of(limits::kTicks).count()));
  return static_cast<Tick>(ticks);
}

}  // namespace

Exit run(const SimulateArguments& arguments) {
  if (arguments.output) {
    check_room_for_json(*arguments.output, arguments.json);
    check_output(*arguments.output, {".html", ".htm"}, {arguments.level});
  }
  Level parsed = level_argument(arguments.level, arguments.map).level;
  if (parsed.name.empty()) parsed.name = std::filesystem::path(arguments.level).stem().string();
  const RouteFile file = arguments.route ? route_argument(*arguments.route) : RouteFile{{Route{}}, {}};
  const World world(seeded(std::move(parsed), arguments.seed ? arguments.seed : file.seed));
  const Level& level = world.level();
  const SimulateOptions options{laid_out(level, file.routes.front()), ticks_in(level, arguments.seconds),
                                arguments.output.has_value()};
  if (const std::optional<Violation> violation = arguments.route ? verify(world, options.route) : std::nullopt;
      violation && violation->rule == Rule::kKeyframes)
    throw InputError(Problem{*arguments.route, 0, "route", violation->message,
                             "give keyframes whose ticks rise from 0, at the start"});
  if (options.records &&
      static_cast<double>(level.guards.size()) * options.ticks.value_or(level.last_tick()) > kMostRecorded)
    refuse("--output", fmt::format("the replay would be over the limit of {:.0f} poses", kMostRecorded),
           "give fewer --seconds");

  const Simulation simulation = simulate(world, options);
  if (arguments.output) write_output(*arguments.output, simulation_html(world, simulation, options.route));
  fmt::print("{}", arguments.json ? simulation_json(level, simulation) : describe(level, simulation, options.route));
  if (arguments.output && !arguments.json) fmt::print("\n{}", wrote(*arguments.output));
  return simulation.stuck.empty() && simulation.in_wall.empty() ? Exit::kYes : Exit::kNo;
}

}  // namespace skulk::cli

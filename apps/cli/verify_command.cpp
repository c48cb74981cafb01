#include <fmt/core.h>

#include "commands.hpp"
#include "skulk/report/json.hpp"
#include "skulk/report/words.hpp"

namespace skulk::cli {

Exit run(const VerifyArguments& arguments) {
  check_margin(arguments.margin);
  Level parsed = level_argument(arguments.level, arguments.map).level;
  const auto [routes, seed] = route_argument(arguments.route);
  const World world(seeded(std::move(parsed), arguments.seed ? arguments.seed : seed), looking_of(arguments.continuous),
                    arguments.margin);
  const Level& level = world.level();
  std::optional<Violation> violation;
  std::size_t checked = 0;
  while (checked < routes.size() && !violation) violation = verify(world, routes[checked++]);
  const bool is_one = routes.size() == 1;
  if (arguments.json) {
    fmt::print("{}", is_one ? verdict_json(level, routes.front(), violation, world.margin())
                            : verdict_json(level, checked, violation, world.margin()));
  } else if (violation) {
    fmt::print("not legal: {}{}", is_one ? "" : fmt::format("route {} of {}: ", checked, routes.size()),
               describe(level, *violation));
  } else if (is_one) {
    fmt::print("legal: the player reaches the goal unseen at {}\n", show_time(level, routes.front().back().tick));
  } else {
    fmt::print("legal: all {} routes reach the goal unseen\n", routes.size());
  }
  if (!arguments.json) print_caveats(level, caveats_of(world, is_one && !violation ? routes.front() : Route{}));
  return violation ? Exit::kNo : Exit::kYes;
}

}  // namespace skulk::cli

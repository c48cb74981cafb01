#include <fmt/core.h>

#include "commands.hpp"
#include "skulk/report/json.hpp"
#include "skulk/report/words.hpp"

namespace skulk::cli {

Exit run(const VerifyArguments& arguments) {
  const World world(read_level(arguments.level), looking_of(arguments.continuous));
  const Route route = route_argument(arguments.route);
  const std::optional<Violation> violation = verify(world, route);
  if (arguments.json) {
    fmt::print("{}", verdict_json(world.level(), route, violation));
  } else if (violation) {
    fmt::print("not legal: {}", describe(world.level(), *violation));
  } else {
    fmt::print("legal: the player reaches the goal unseen at {}\n", show_time(world.level(), route.back().tick));
  }
  return violation ? Exit::kNo : Exit::kYes;
}

}  // namespace skulk::cli

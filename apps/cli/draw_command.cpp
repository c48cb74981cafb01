#include <fmt/core.h>

#include "commands.hpp"
#include "skulk/level/files.hpp"
#include "skulk/level/names.hpp"
#include "skulk/report/draw.hpp"

namespace skulk::cli {

Exit run(const DrawArguments& arguments) {
  // This also keeps a slip of the hand from writing the picture over a level.
  const std::string extension = std::filesystem::path(arguments.output).extension().string();
  std::error_code ignored;
  const auto is_output = [&](const std::string& input) {
    return std::filesystem::equivalent(input, arguments.output, ignored);
  };
  if (!extension.empty() && !equal_ignoring_case(extension, ".svg")) {
    refuse("--output", "the picture is SVG, but " + in_quotes(arguments.output) + " is named as something else",
           "end the name with .svg");
  }
  if (is_output(arguments.level) || is_output(arguments.route.value_or(""))) {
    refuse("--output", "the picture would replace one of the files that it is drawn from", "give it a name of its own");
  }
  const World world(read_level(arguments.level));
  const Level& level = world.level();
  const Route route = arguments.route ? route_argument(*arguments.route) : Route{};
  if (!(arguments.at >= 0 && Seconds{arguments.at} <= level.time_limit)) {
    refuse("--at", fmt::format("{} s is outside the level's time", arguments.at),
           fmt::format("give a time from 0 to {:g}", level.time_limit.count()));
  }
  const Tick at = std::min(static_cast<Tick>(std::lround(Seconds{arguments.at} / level.tick)), level.last_tick());
  write_file(arguments.output, draw_svg(world, route, at));
  return Exit::kYes;
}

}  // namespace skulk::cli

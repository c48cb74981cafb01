#include <fmt/core.h>

#include "commands.hpp"
#include "skulk/level/limits.hpp"
#include "skulk/report/playtest.hpp"

namespace skulk::cli {

Exit run(const PlaytestArguments& arguments) {
  constexpr int kMostRuns = 100'000;
  if (arguments.runs < 1 || arguments.runs > kMostRuns)
    refuse("--runs", fmt::format("{} is out of range", arguments.runs), fmt::format("give from 1 to {}", kMostRuns));
  if (arguments.seed > limits::kSeed)
    refuse("--seed", fmt::format("it is over the limit of {}", limits::kSeed), "give a smaller one");
  check_limits({.level = "", .planner = {""}, .threads = arguments.threads});
  if (arguments.output) {
    check_room_for_json(*arguments.output, arguments.json);
    check_output(*arguments.output, {".svg"}, {arguments.level});
  }
  const std::string converted = converted_argument(arguments.level, arguments.map);
  const play::Script script{converted.empty() ? read_file(arguments.level) : converted, arguments.level};
  const play::Difficulty difficulty =
      pick_difficulty(play::read_difficulties(arguments.difficulties), arguments.difficulty);

  const play::Mission mission(script, difficulty, arguments.seed);
  const std::vector<play::Trial> trials =
      playtest(script, difficulty, {arguments.runs, arguments.seed, arguments.threads});
  if (arguments.output) write_output(*arguments.output, playtest_svg(mission, trials));
  fmt::print("{}", arguments.json ? playtest_json(mission, trials) : describe(mission, trials));
  if (arguments.output && !arguments.json) fmt::print("{}", wrote(*arguments.output));
  return Exit::kYes;
}

}  // namespace skulk::cli

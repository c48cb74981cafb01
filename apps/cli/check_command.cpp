#include <fmt/core.h>
#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <sstream>

#include "commands.hpp"
#include "level_finder.hpp"
#include "skulk/base/failure.hpp"
#include "skulk/base/overwriting.hpp"
#include "supervisor.hpp"

namespace skulk::cli {
namespace {

struct Shard {
  std::size_t number = 0;
  std::size_t count = 1;
};

Shard shard_of(const std::string& text) {
  std::istringstream parts(text);
  int number = 0;
  int count = 0;
  char slash = 0;
  if (!(parts >> number >> slash >> count) || slash != '/' || parts >> slash || number < 1 || number > count)
    refuse("--shard", in_quotes(text) + " is not one of some number of shards",
           "give I/N with I from 1 to N, such as 2/4");
  return {static_cast<std::size_t>(number - 1), static_cast<std::size_t>(count)};
}

/// A level that is damaged or in another shard does not get as far as reading its tree or its map, so noting what is
/// read is not enough to keep the report from replacing them.
void check_what_junit_replaces(const std::string& junit, const std::vector<CheckedLevel>& levels,
                               ImportOptions options) {
  std::error_code ignored;
  if (is_standard_output(junit) || !std::filesystem::is_regular_file(junit, ignored) ||
      std::filesystem::file_size(junit, ignored) > limits::kFileBytes)
    return;
  const std::string old = [&] {
    const ReadWatch not_an_input([](const std::filesystem::path&) {});
    return decode_text(read_file(junit));
  }();
  const auto has = [&](const char* tag) { return old.find(tag) != std::string::npos; };
  if (has("<testsuite")) return;
  for (const CheckedLevel& level : levels) {
    try {
      options.level = level.name;
      if (std::filesystem::is_regular_file(level.file, ignored))
        const World world(open_level(level.file, options).level);
    } catch (const std::exception&) {
      check_output_is_unread();  // Any other error is told in the level's turn.
    }
  }
  check_output_is_unread();
  constexpr std::array kTags{"<root", "<BehaviorTree", "<TreeNodesModel", "<map", "<tileset", "<template"};
  if (std::any_of(kTags.begin(), kTags.end(), has))
    refuse("--junit", "it would replace " + junit + ", which is a behaviour tree or a part of a map",
           "give it a name of its own");
}

void add_route_warnings(const World& world, CheckedLevel& checked) {
  std::vector<std::string>& warnings = checked.level.warnings;
  for (const Outcome& outcome : checked.outcomes) {
    for (std::string& warning : caveats_of(world, outcome.witness).warnings) {
      if (std::find(warnings.begin(), warnings.end(), warning) == warnings.end())
        warnings.push_back(std::move(warning));
    }
  }
}

/// A level, and what is to be printed of it.
struct Checked {
  const CheckedLevel* level = nullptr;
  std::string words;
};

/// Whatever goes wrong is this level's error, and the others are still checked.
Checked check(CheckedLevel& checked, ImportOptions options, const SearchArguments& arguments) {
  if (Supervisor::interrupted() && checked.error.empty())
    checked.outcomes = {{.key = "solvable", .intent = "is checked", .finding = "the check was interrupted first"}};
  if (!checked.error.empty() || !checked.outcomes.empty()) return {&checked, describe(checked)};
  const auto start = std::chrono::steady_clock::now();
  const auto elapsed = [&] { return Seconds{std::chrono::steady_clock::now() - start}; };
  const Seconds timeout{arguments.timeout.value_or(kAnalysisTimeout.count())};
  std::string words;
  try {
    const ReadWatch inputs(note_input);
    options.level = checked.name;
    checked.level = open_with_notes(checked.file, options).level;
    const World world(checked.level, looking_of(arguments.continuous), arguments.margin);
    checked.outcomes =
        check_intent(world, {.keep_going = [&] { return !Supervisor::interrupted() && elapsed() < timeout; },
                             .certify = arguments.certify});
    add_route_warnings(world, checked);
    words = describe(checked);
  } catch (const std::exception& error) {
    checked.outcomes.clear();
    checked.error = failure_in(checked.file, error).what();
    words = describe(checked);
  }
  checked.level.map.reset();
  checked.time = elapsed();
  return {&checked, std::move(words)};
}

std::vector<CheckedLevel> levels_to_check(const CheckArguments& arguments, const ImportOptions& options) {
  const Shard shard = shard_of(arguments.shard);
  if (arguments.junit) {
    check_room_for_json(*arguments.junit, arguments.search.json, "--junit");
    check_output(*arguments.junit, {".xml"}, arguments.paths, "--junit");
  }
  std::vector<CheckedLevel> all = find_levels(arguments.paths, options);
  if (arguments.junit) check_what_junit_replaces(*arguments.junit, all, options);
  std::vector<CheckedLevel> levels;
  for (std::size_t i = shard.number; i < all.size(); i += shard.count) levels.push_back(std::move(all[i]));
  return levels;
}

}  // namespace

Exit run(const CheckArguments& arguments) {
  const SearchArguments& search = arguments.search;
  check_limits(search);
  const ImportOptions options = import_options(search.map);
  std::vector<CheckedLevel> levels = levels_to_check(arguments, options);
  const Looking looking = looking_of(search.continuous);
  if (!search.json) fmt::print("{}", checks_heading(looking, search.margin));

  const Supervisor supervisor(Seconds{kInfinity});
  std::array<std::size_t, 4> counts{};
  auto next = levels.begin();
  const auto take = [&](tbb::flow_control& control) -> CheckedLevel* {
    if (next != levels.end()) return &*next++;
    control.stop();
    return nullptr;
  };
  const auto work = [&](CheckedLevel* level) { return check(*level, options, search); };
  const auto tell = [&](const Checked& checked) {
    ++counts[index(checked.level->status())];
    if (!search.json) fmt::print("{}", checked.words);
    static_cast<void>(std::fflush(stdout));
    if (!checked.level->error.empty()) fmt::print(stderr, "skulk: {}\n", checked.level->error);
  };
  const int cores = tbb::info::default_concurrency();
  tbb::task_arena(search.threads > 0 ? std::min(search.threads, cores) : cores).execute([&] {
    tbb::parallel_pipeline(levels.size() + 1,
                           tbb::make_filter<void, CheckedLevel*>(tbb::filter_mode::serial_in_order, take) &
                               tbb::make_filter<CheckedLevel*, Checked>(tbb::filter_mode::parallel, work) &
                               tbb::make_filter<Checked, void>(tbb::filter_mode::serial_in_order, tell));
  });

  const auto count = [&](CheckedLevel::Status status) { return counts[index(status)]; };
  if (arguments.junit) write_output(*arguments.junit, checks_junit(levels, looking, search.margin));
  if (search.json) {
    fmt::print("{}", checks_json(levels, looking, search.margin));
  } else {
    fmt::print("\n{} level{}: {} passed, {} failed, {} undecided, {} unreadable\n", levels.size(),
               levels.size() == 1 ? "" : "s", count(CheckedLevel::Status::kPassed),
               count(CheckedLevel::Status::kFailed), count(CheckedLevel::Status::kUndecided),
               count(CheckedLevel::Status::kUnreadable));
  }
  if (count(CheckedLevel::Status::kUnreadable) > 0) return Exit::kBadInput;
  return count(CheckedLevel::Status::kFailed) > 0      ? Exit::kNo
         : count(CheckedLevel::Status::kUndecided) > 0 ? Exit::kUndecided
                                                       : Exit::kYes;
}

}  // namespace skulk::cli

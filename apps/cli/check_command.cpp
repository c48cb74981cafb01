#include <fmt/core.h>
#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <set>
#include <sstream>

#include "commands.hpp"
#include "skulk/base/files.hpp"
#include "skulk/report/checks.hpp"
#include "supervisor.hpp"

namespace skulk::cli {
namespace {

namespace fs = std::filesystem;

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

/// In order of name, and without hidden files and folders.
std::set<fs::path> files_under(const fs::path& folder) {
  std::set<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end && !error; entry.increment(error)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (std::error_code ignored;
               entry->is_regular_file(ignored) || (entry->is_symlink(ignored) && !entry->exists(ignored))) {
      files.insert(entry->path());
    }
  }
  if (error)
    throw InputError(
        Problem{folder.string(), 0, "", "this folder cannot be read: " + error.message(), "check its permissions"});
  return files;
}

class Finder {
 public:
  explicit Finder(const ImportOptions& options) : options_(options) {}

  void add_path(const std::string& path) {
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) return add_file(path, true);
    const std::size_t before = files_with_levels_;
    for (const fs::path& file : files_under(path)) add_file(file, false);
    if (files_with_levels_ == before)
      throw InputError(Problem{path, 0, "", "there is no level in this folder",
                               "give one with Skulk's levels, or with maps that have a goal or a guard"});
  }

  std::vector<CheckedLevel> levels;
  std::vector<std::string> skipped;

 private:
  void add_file(const fs::path& file, bool is_named) {
    std::vector<std::optional<std::string>> names;
    try {
      std::error_code ignored;
      if (!is_named || (!options_.level && fs::is_regular_file(file, ignored))) names = levels_in(file);
    } catch (const InputError&) {
      is_named = true;  // Reading it in its turn gives the same error.
    }
    if (names.empty() && is_named) names.push_back(options_.level);
    const std::string extension = file.extension().string();
    if (names.empty() && (extension == ".tmx" || extension == ".tmj" || extension == ".ldtk"))
      skipped.push_back(file.string());
    files_with_levels_ += names.empty() ? 0 : 1;
    std::error_code ignored;
    if (!seen_.insert(fs::absolute(file, ignored).lexically_normal()).second) return;
    for (std::optional<std::string>& name : names) levels.push_back({file.string(), std::move(name)});
  }

  const ImportOptions& options_;
  std::set<fs::path> seen_;
  std::size_t files_with_levels_ = 0;
};

void check(CheckedLevel& checked, ImportOptions options, const SearchArguments& arguments) {
  const auto start = std::chrono::steady_clock::now();
  const auto elapsed = [&] { return Seconds{std::chrono::steady_clock::now() - start}; };
  const Seconds timeout{arguments.timeout.value_or(kAnalysisTimeout.count())};
  try {
    options.level = checked.name;
    checked.level = open_with_notes(checked.file, options).level;
    checked.outcomes = check_intent(World(checked.level, looking_of(arguments.continuous)),
                                    {.keep_going = [&] { return !Supervisor::interrupted() && elapsed() < timeout; }});
    checked.level.map.reset();
  } catch (const InputError& error) {
    checked.error = error.what();
  }
  checked.time = elapsed();
}

}  // namespace

Exit run(const CheckArguments& arguments) {
  const SearchArguments& search = arguments.search;
  check_limits(search);
  const Shard shard = shard_of(arguments.shard);
  if (arguments.junit) check_output(*arguments.junit, {".xml"}, arguments.paths, "--junit");
  const ImportOptions options = import_options(search.map);
  Finder finder(options);
  for (const std::string& path : arguments.paths) finder.add_path(path);
  for (const std::string& file : finder.skipped)
    fmt::print(stderr, "skulk: {}: note: skipped, since it has no goal and no guard\n", printable(file));
  std::vector<CheckedLevel> levels;
  for (std::size_t i = shard.number; i < finder.levels.size(); i += shard.count)
    levels.push_back(std::move(finder.levels[i]));

  const Supervisor supervisor(Seconds{kInfinity});
  std::array<std::size_t, 4> counts{};
  auto next = levels.begin();
  const auto take = [&](tbb::flow_control& control) -> CheckedLevel* {
    if (next != levels.end()) return &*next++;
    control.stop();
    return nullptr;
  };
  const auto work = [&](CheckedLevel* level) {
    check(*level, options, search);
    return level;
  };
  const auto tell = [&](const CheckedLevel* level) {
    ++counts[index(level->status())];
    if (!search.json) fmt::print("{}", describe(*level));
    static_cast<void>(std::fflush(stdout));
    if (!level->error.empty()) fmt::print(stderr, "skulk: {}\n", level->error);
  };
  const int cores = tbb::info::default_concurrency();
  tbb::task_arena(search.threads > 0 ? std::min(search.threads, cores) : cores).execute([&] {
    tbb::parallel_pipeline(levels.size() + 1,
                           tbb::make_filter<void, CheckedLevel*>(tbb::filter_mode::serial_in_order, take) &
                               tbb::make_filter<CheckedLevel*, CheckedLevel*>(tbb::filter_mode::parallel, work) &
                               tbb::make_filter<CheckedLevel*, void>(tbb::filter_mode::serial_in_order, tell));
  });

  const auto count = [&](CheckedLevel::Status status) { return counts[index(status)]; };
  if (arguments.junit) write_file(*arguments.junit, checks_junit(levels));
  if (search.json) {
    fmt::print("{}", checks_json(levels));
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

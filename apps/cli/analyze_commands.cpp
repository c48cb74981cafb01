// analyze, report and diff: three views of one analysis.

#include <fmt/core.h>

#include "commands.hpp"
#include "quick_fix.hpp"
#include "skulk/base/files.hpp"
#include "skulk/report/findings.hpp"
#include "skulk/report/fixes.hpp"
#include "supervisor.hpp"

namespace skulk::cli {
namespace {

struct Study {
  Analysis analysis;
  Seconds time;
};

Seconds timeout_of(const StudyArguments& arguments) {
  return Seconds{arguments.search.timeout.value_or(kAnalysisTimeout.count())};
}

Study study(const World& world, const StudyArguments& arguments, Seconds timeout) {
  if (arguments.routes < 1 || arguments.routes > kMostRoutes)
    refuse("--routes", fmt::format("{} is out of range", arguments.routes),
           fmt::format("give from 1 to {}", kMostRoutes));
  if (!(arguments.effort >= 0.01 && arguments.effort <= 1e4))
    refuse("--effort", fmt::format("{} is out of range", arguments.effort), "give from 0.01 to 10000");
  Supervisor supervisor(timeout);
  Analysis analysis =
      analyze(world, {static_cast<std::size_t>(arguments.routes), arguments.effort,
                      arguments.search.planner.seed.value_or(0), arguments.search.threads,
                      [&] { return supervisor.keep_going([] { return "analysing. Ctrl-C keeps what is found."; }); }});
  return {std::move(analysis), supervisor.elapsed()};
}

World world_of(Level level, const SearchArguments& arguments) {
  if (level.name.empty()) level.name = std::filesystem::path(arguments.level).stem().string();
  return {std::move(level), looking_of(arguments.continuous), arguments.margin};
}

World world_of(const SearchArguments& arguments) { return world_of(level_to_search(arguments), arguments); }

}  // namespace

Exit run(const AnalyzeArguments& arguments) {
  const LevelFile file = file_to_search(arguments.study.search);
  const World world = world_of(file.level, arguments.study.search);
  const auto [analysis, time] = study(world, arguments.study, timeout_of(arguments.study));
  const Caveats caveats = caveats_of(world, analysis.fastest, arguments.study.search);
  if (arguments.study.search.json) {
    fmt::print("{}", analysis_json(world.level(), analysis, time, caveats));
  } else {
    fmt::print("{} (analysed in {})\n\n{}{}", printable(world.level().name), show_search_time(time),
               describe(findings_of(world.level(), analysis, caveats)), describe(world.level(), analysis.dead_ends));
    if (analysis.verdict == Verdict::kImpossible && !analysis.is_cut_short) {
      Supervisor supervisor(timeout_of(arguments.study) - time);
      if (const std::optional<Fix> fix = quick_fix(file, file.level, arguments.study.search, supervisor))
        fmt::print("\n{}", describe_as_hint(*fix));
    }
  }
  return analysis.verdict == Verdict::kSolved       ? Exit::kYes
         : analysis.verdict == Verdict::kImpossible ? Exit::kNo
                                                    : Exit::kUndecided;
}

Exit run(const ReportArguments& arguments) {
  check_output(arguments.output, {".html", ".htm"}, {arguments.study.search.level});
  const World world = world_of(arguments.study.search);
  const Analysis analysis = study(world, arguments.study, timeout_of(arguments.study)).analysis;
  const Caveats caveats = caveats_of(world, analysis.fastest, arguments.study.search);
  write_output(arguments.output, report_html(world, analysis, caveats));
  const std::vector<Finding> findings = findings_of(world.level(), analysis, caveats);
  fmt::print("{}\n", findings.front().words);
  for (const Finding& finding : findings) {
    if (finding.is_warning) fmt::print("warning: {}\n", finding.words);
  }
  fmt::print("{}", wrote(arguments.output));
  return Exit::kYes;
}

Exit run(const DiffArguments& arguments) {
  const SearchArguments& search = arguments.study.search;
  check_limits(search);
  // One may be a map, and the other what it was converted to.
  const ImportOptions options = import_options(search.map);
  const auto open = [&](const std::string& path) {
    return World(seeded(open_with_notes(path, options).level, search.planner.seed), looking_of(search.continuous),
                 search.margin);
  };
  const World before = open(search.level);
  const World after = open(arguments.newer);
  const Seconds timeout = timeout_of(arguments.study);
  const auto [was, took] = study(before, arguments.study, timeout / 2);
  const Analysis is = study(after, arguments.study, timeout - took).analysis;
  const std::vector<Finding> changes = changes_between(before, was, after, is);
  const bool is_open =
      was.verdict == Verdict::kUndecided || is.verdict == Verdict::kUndecided || was.is_cut_short || is.is_cut_short;
  if (search.json) {
    fmt::print("{}", changes_json(was, is, changes));
  } else {
    fmt::print("{}{}", changes.empty() ? "No finding changed.\n" : describe(changes),
               is_open ? "An analysis was undecided or cut short, so this may not be all. A longer --timeout or more "
                         "--effort may help.\n"
                       : "");
    print_caveats(after.level(), caveats_of(after, is.fastest));
  }
  return is_open ? Exit::kUndecided : changes.empty() ? Exit::kYes : Exit::kNo;
}

}  // namespace skulk::cli

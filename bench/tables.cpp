#include "tables.hpp"

#include <fmt/format.h>

namespace skulk::bench {
namespace {

constexpr int kRepetitions = 15;
constexpr double kSecondsEach = 0.03;

std::string name_of(const std::string& title, const std::string& row, const std::string& column) {
  return fmt::format("{}/{}/{}", title, row, column);
}

}  // namespace

void Tables::begin(std::string title, std::vector<std::string> columns, std::string ratio) {
  tables_.push_back({std::move(title), std::move(columns), std::move(ratio), {}});
}

void Tables::add_row(const std::string& name, const std::vector<Trial>& trials) {
  Table& table = tables_.back();
  table.rows.push_back(name);
  for (std::size_t column = 0; column < trials.size(); ++column) {
    if (!trials[column]) continue;
    const auto run = [trial = trials[column]](benchmark::State& state) {
      while (state.KeepRunning()) state.SetIterationTime(trial());
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps what it allocates.
    benchmark::RegisterBenchmark(name_of(table.title, name, table.columns[column]).c_str(), run)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond)
        ->MinTime(kSecondsEach)
        ->Repetitions(kRepetitions);
  }
}

bool Tables::ReportContext(const Context& context) {
  PrintBasicContext(&GetErrorStream(), context);
  return true;
}

void Tables::ReportRuns(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    if (run.aggregate_name == "median") medians_[run.run_name.function_name] = run.GetAdjustedRealTime();
  }
}

void Tables::Finalize() {
  for (const Table& table : tables_) {
    std::string body;
    for (const std::string& row : table.rows) {
      std::vector<double> times;
      std::string cells;
      for (const std::string& column : table.columns) {
        const auto found = medians_.find(name_of(table.title, row, column));
        if (found != medians_.end()) times.push_back(found->second);
        cells += found == medians_.end() ? " |"
                                         : fmt::format(" {:.{}f} ms |", times.back(),
                                                       times.back() < 10    ? 2
                                                       : times.back() < 100 ? 1
                                                                            : 0);
      }
      if (times.empty()) continue;
      body += fmt::format("| {} |{}{}\n", row, cells,
                          table.ratio.empty() ? "" : fmt::format(" {:.2f} |", times.front() / times.back()));
    }
    if (body.empty()) continue;
    std::vector<std::string> heads = table.columns;
    if (!table.ratio.empty()) heads.push_back(table.ratio);
    fmt::print("\n| {} | {} |\n|---|{}|\n{}", table.title, fmt::join(heads, " | "),
               fmt::join(std::vector<std::string>(heads.size(), "--:"), "|"), body);
  }
}

}  // namespace skulk::bench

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
    const auto run = [trial = trials[column]](benchmark::State& state) {
      while (state.KeepRunning()) state.SetIterationTime(trial());
    };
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

std::string Tables::format_row(const Table& table, const std::string& row) const {
  std::vector<double> times;
  std::string cells;
  for (const std::string& column : table.columns) {
    if (const auto found = medians_.find(name_of(table.title, row, column)); found != medians_.end()) {
      const double time = times.emplace_back(found->second);
      cells += fmt::format(" {:.{}f} ms", time, time < 10 ? 2 : time < 100 ? 1 : 0);
    }
    cells += " |";
  }
  if (times.empty()) return "";
  if (!table.ratio.empty()) cells += fmt::format(" {:.2f} |", times.front() / times.back());
  return fmt::format("| {} |{}\n", row, cells);
}

void Tables::Finalize() {
  for (const Table& table : tables_) {
    std::string body;
    for (const std::string& row : table.rows) body += format_row(table, row);
    if (body.empty()) continue;
    std::vector<std::string> heads = table.columns;
    if (!table.ratio.empty()) heads.push_back(table.ratio);
    fmt::print("\n| {} | {} |\n|---|{}|\n{}", table.title, fmt::join(heads, " | "),
               fmt::join(std::vector<std::string>(heads.size(), "--:"), "|"), body);
  }
}

}  // namespace skulk::bench

#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace skulk::bench {

template <class Action>
double seconds_for(Action action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Registers benchmarks by their place in a table, and prints the tables of medians as Markdown.
class Tables : public benchmark::BenchmarkReporter {
 public:
  /// Does the thing once, and returns how long it took.
  using Trial = std::function<double()>;

  /// With `ratio`, each row ends with its first time divided by its last.
  void begin(std::string title, std::vector<std::string> columns, std::string ratio = "");
  /// One trial for each column.
  void add_row(const std::string& name, const std::vector<Trial>& trials);

  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

 private:
  struct Table {
    std::string title;
    std::vector<std::string> columns;
    std::string ratio;
    std::vector<std::string> rows;
  };

  [[nodiscard]] std::string format_row(const Table& table, const std::string& row) const;

  std::vector<Table> tables_;
  std::map<std::string, double> medians_;
};

}  // namespace skulk::bench

#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "skulk/level/units.hpp"

namespace skulk::bench {

class Stopwatch {
 public:
  [[nodiscard]] Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// The least value that at least `share` of them do not exceed.
double percentile(std::vector<double> values, double share);

/// A rate with Wilson's 95% interval, such as "87% (79–92)".
std::string show_rate(std::size_t successes, std::size_t trials);
/// A mean with half of its 95% interval, such as "2.17 ± 0.12".
std::string show_mean(const std::vector<double>& values, int decimals);
/// Seconds as milliseconds, to three figures.
std::string show_milliseconds(double seconds);

}  // namespace skulk::bench

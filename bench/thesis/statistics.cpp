#include "statistics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "skulk/geometry/vec2.hpp"

namespace skulk::bench {
namespace {

constexpr double kZ = 1.96;

}  // namespace

double percentile(std::vector<double> values, double share) {
  std::sort(values.begin(), values.end());
  return values[static_cast<std::size_t>(std::max(std::ceil(share * static_cast<double>(values.size())) - 1, 0.0))];
}

std::string show_rate(std::size_t successes, std::size_t trials) {
  const auto n = static_cast<double>(trials);
  const double rate = static_cast<double>(successes) / n;
  const double shrink = 1 + square(kZ) / n;
  const double middle = (rate + square(kZ) / (2 * n)) / shrink;
  const double half = kZ * std::sqrt(rate * (1 - rate) / n + square(kZ / (2 * n))) / shrink;
  // Only a clean sheet reads as 100%.
  const double shown = successes == trials ? 100 : std::min(std::round(100 * rate), 99.0);
  return fmt::format("{:.0f}% ({:.0f}–{:.0f})", shown, 100 * std::max(middle - half, 0.0), 100 * (middle + half));
}

std::string show_mean(const std::vector<double>& values, int decimals) {
  if (values.size() < 2) return "";
  const auto n = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / n;
  double squares = 0;
  for (const double value : values) squares += square(value - mean);
  return fmt::format("{:.{}f} ± {:.{}f}", mean, decimals, kZ * std::sqrt(squares / (n - 1) / n), decimals);
}

std::string show_milliseconds(double seconds) {
  if (std::isinf(seconds)) return "–";
  return seconds >= 0.1 ? fmt::format("{:.0f}", seconds * 1e3) : fmt::format("{:#.3g}", seconds * 1e3);
}

}  // namespace skulk::bench

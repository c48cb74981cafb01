#include "maps/timetables.hpp"

namespace skulk::analysis {
namespace {

bool begins_sooner(TickRange a, TickRange b) { return a.first < b.first; }

/// Joins those of some sorted times that touch.
void join(std::vector<TickRange>& stays) {
  std::size_t kept = 0;
  for (const TickRange ticks : stays) {
    if (kept == 0 || ticks.first > stays[kept - 1].last + 1) stays[kept++] = ticks;
    stays[kept - 1].last = std::max(stays[kept - 1].last, ticks.last);
  }
  stays.resize(kept);
}

}  // namespace

void tidy(Flood& flood, Timetable& timetable) {
  for (std::vector<TickRange>& stays : timetable) {
    flood.spend(30 * std::ssize(stays));
    std::sort(stays.begin(), stays.end(), begins_sooner);
    join(stays);
  }
}

Timetable united(const Timetable& a, const Timetable& b) {
  Timetable both(a.size());
  for (std::size_t cell = 0; cell < both.size(); ++cell) {
    both[cell].resize(a[cell].size() + b[cell].size());
    std::merge(a[cell].begin(), a[cell].end(), b[cell].begin(), b[cell].end(), both[cell].begin(), begins_sooner);
    join(both[cell]);
  }
  return both;
}

}  // namespace skulk::analysis

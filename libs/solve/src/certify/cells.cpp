#include "certify/cells.hpp"

#include <algorithm>
#include <cmath>

namespace skulk::solver::certify {
namespace {

Run moved(Run run, int rows, int columns) {
  return {run.begin + rows * kRow - columns, run.end + rows * kRow + columns};
}

auto first_to_end_after(const std::vector<Run>& runs, CellId cell) {
  return std::partition_point(runs.begin(), runs.end(), [&](Run run) { return run.end <= cell; });
}

}  // namespace

Cells::Cells(std::vector<Run> runs) {
  std::sort(runs.begin(), runs.end(), [](Run a, Run b) { return a.begin < b.begin; });
  for (const Run run : runs) append(run);
}

inline void Cells::append(Run run) {
  if (runs_.empty() || runs_.back().end < run.begin) {
    runs_.push_back(run);
  } else {
    runs_.back().end = std::max(runs_.back().end, run.end);
  }
}

bool Cells::meets(const Cells& other) const {
  if (empty() || other.empty()) return false;
  auto a = first_to_end_after(runs_, other.runs_.front().begin);
  auto b = first_to_end_after(other.runs_, runs_.front().begin);
  for (; a != runs_.end() && b != other.runs_.end(); ++(a->end < b->end ? a : b)) {
    if (a->begin < b->end && b->begin < a->end) return true;
  }
  return false;
}

bool Cells::any_between(CellId low, CellId high) const {
  const CellId width = (high - low) % kRow + 1;
  for (auto run = first_to_end_after(runs_, low); run != runs_.end() && run->begin <= high; ++run) {
    // The last row of the rectangle that begins before this run ends.
    const CellId left = low + (run->end - 1 - low) / kRow * kRow;
    if (run->begin < left + width) return true;
  }
  return false;
}

Cells Cells::with(const Cells& other, int rows, int columns) const {
  Cells both;
  both.runs_.reserve(std::max(runs(), other.runs()) + 4);
  auto mine = runs_.begin();
  for (const Run run : other.runs_) {
    const Run added = moved(run, rows, columns);
    while (mine != runs_.end() && mine->begin < added.begin) both.append(*mine++);
    both.append(added);
  }
  while (mine != runs_.end()) both.append(*mine++);
  return both;
}

Cells Cells::without(const Cells& other, int rows, int columns) const {
  if (empty()) return {};
  Cells rest;
  rest.runs_.reserve(runs());
  auto next = first_to_end_after(other.runs_, runs_.front().begin - rows * kRow - columns);
  for (Run run : runs_) {
    for (; next != other.runs_.end(); ++next) {
      const Run cut = moved(*next, rows, columns);
      if (cut.begin >= run.end) break;
      if (cut.begin > run.begin) rest.runs_.push_back({run.begin, cut.begin});
      run.begin = std::max(run.begin, cut.end);
      if (cut.end >= run.end) break;
    }
    if (run.begin < run.end) rest.runs_.push_back(run);
  }
  return rest;
}

Cells Cells::within(const Cells& other) const {
  if (empty() || other.empty()) return {};
  Cells common;
  common.runs_.reserve(std::min(runs(), other.runs()));
  auto a = first_to_end_after(runs_, other.runs_.front().begin);
  auto b = first_to_end_after(other.runs_, runs_.front().begin);
  while (a != runs_.end() && b != other.runs_.end()) {
    const Run shared{std::max(a->begin, b->begin), std::min(a->end, b->end)};
    if (shared.begin < shared.end) common.runs_.push_back(shared);
    ++(a->end < b->end ? a : b);
  }
  return common;
}

Cells Cells::near(const Cells& others, int widths) const {
  // Places in cells that are n apart are n - 1 apart.
  Cells too_far = *this;
  for (int rows = 0; rows <= widths && !too_far.empty(); ++rows) {
    const int between = std::max(rows - 1, 0);
    const auto columns = static_cast<int>(std::ceil(std::sqrt(widths * widths - between * between)));
    too_far = too_far.without(others, rows, columns).without(others, -rows, columns);
  }
  return without(too_far);
}

}  // namespace skulk::solver::certify

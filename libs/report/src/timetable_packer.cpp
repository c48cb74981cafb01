#include "timetable_packer.hpp"

#include <utility>

#include "replay_page.hpp"

namespace skulk {
namespace {

/// So many earlier tables are tried as the base of each. More may give a smaller page, and take longer.
constexpr std::size_t kMostBases = 16;

/// Small numbers of either sign, many of which are 0. A run of so many noughts is packed as an odd number.
class DifferencePacker {
 public:
  void add(std::int64_t difference) {
    if (difference == 0) {
      ++noughts_;
      return;
    }
    end_run();
    packer_.add(difference > 0 ? 4 * difference : -4 * difference - 2);
  }
  const std::string& finish() {
    end_run();
    return packer_.letters();
  }

 private:
  void end_run() {
    if (noughts_ > 0) packer_.add(2 * std::exchange(noughts_, 0) - 1);
  }

  NumberPacker packer_;
  std::uint64_t noughts_ = 0;
};

/// Each cell's count and frames, as differences from the same cell of a base, or with none from the cell before.
/// A frame that has no counterpart there follows on from the last.
std::string packed_against(const std::vector<std::vector<int>>& cells, const std::vector<std::vector<int>>* base) {
  const std::vector<int> none;
  DifferencePacker packer;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const std::vector<int>& own = cells[cell];
    const std::vector<int>& like = base != nullptr ? (*base)[cell] : cell > 0 ? cells[cell - 1] : none;
    packer.add(std::ssize(own) - std::ssize(like));
    for (std::size_t i = 0; i < own.size(); ++i)
      packer.add(own[i] - (i < like.size() ? like[i] : i > 0 ? own[i - 1] : 0));
  }
  return packer.finish();
}

}  // namespace

TimetablePacker::Changes TimetablePacker::changes_of(const Timetable& table) const {
  Changes cells;
  for (std::size_t cell = 0; cell < table.size(); ++cell) {
    if (!is_floor_[cell]) continue;
    std::vector<int>& changes = cells.emplace_back();
    for (const Stay stay : table[cell]) {
      const int first = (stay.first + frame_ - 1) / frame_;
      const int end = std::min(stay.last, last_) / frame_ + 1;
      if (first < end) changes.insert(changes.end(), {first, end});
    }
  }
  return cells;
}

OrderedJson TimetablePacker::add(const Timetable& table) {
  if (table.empty()) return nullptr;
  Changes cells = changes_of(table);
  std::string shortest = packed_against(cells, nullptr);
  OrderedJson base;
  for (std::size_t i = added_.size() - std::min(added_.size(), kMostBases); i < added_.size(); ++i) {
    std::string packed = packed_against(cells, &added_[i]);
    if (packed.size() >= shortest.size()) continue;
    shortest = std::move(packed);
    base = i;
  }
  list_.push_back({{"base", base}, {"packed", shortest}});
  added_.push_back(std::move(cells));
  return added_.size() - 1;
}

}  // namespace skulk

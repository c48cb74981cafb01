#pragma once

#include "skulk/analysis/maps.hpp"
#include "skulk/base/json_writer.hpp"

namespace skulk {

/// Packs the timetables of a page's waves, which are most of its size, as `page/waves.js` reads them.
class TimetablePacker {
 public:
  /// It keeps one tick in each `frame`, up to `last`. `is_floor` must outlive it.
  TimetablePacker(const std::vector<bool>& is_floor, Tick frame, Tick last)
      : is_floor_(is_floor), frame_(frame), last_(last) {}

  /// Its place in the list, or null for a table that says nothing.
  OrderedJson add(const Timetable& table);
  [[nodiscard]] const OrderedJson& list() const { return list_; }

 private:
  /// By cell of the floor, the frames at which it begins and ceases to be marked.
  using Changes = std::vector<std::vector<int>>;

  [[nodiscard]] Changes changes_of(const Timetable& table) const;

  const std::vector<bool>& is_floor_;
  Tick frame_;
  Tick last_;
  std::vector<Changes> added_;
  OrderedJson list_ = OrderedJson::array();
};

}  // namespace skulk

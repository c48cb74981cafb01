#pragma once

#include "maps/flood.hpp"

namespace skulk::analysis {

/// Adds the times from a front's tick in each interval up to `last(interval)`.
template <class Last>
void record(Flood& flood, const Lattice& lattice, const Flood::Front& front, Timetable& timetable, Last last) {
  for (Flood::IntervalId id = 0; id < front.size(); ++id) {
    flood.spend(10);
    if (front[id] != Flood::kUnreached && last(id) >= front[id])
      timetable[lattice.nodes()[flood[id].node].cell].push_back({front[id], last(id)});
  }
}

/// Sorts each cell's times, and joins those that touch.
void tidy(Flood& flood, Timetable& timetable);
/// The times of both. It takes as long as copying them.
Timetable united(const Timetable& a, const Timetable& b);

}  // namespace skulk::analysis

#include "certify/wave.hpp"

#include <algorithm>

namespace skulk::solver::certify {

void Wave::absorb(Wave other) {
  if (cells.empty()) {
    *this = std::move(other);
    return;
  }
  if (growths + other.growths > 0)
    anchor = (growths > 0 ? anchor : cells).with(other.growths > 0 ? other.anchor : other.cells);
  if (leashes.size() < other.leashes.size()) leashes.assign(other.leashes.size(), {cells, cells});
  for (std::size_t i = 0; i < leashes.size(); ++i) {
    if (other.leashes.empty()) {
      leashes[i].add(other.cells);
    } else {
      leashes[i] = {leashes[i].anchor.with(other.leashes[i].anchor), leashes[i].reach.with(other.leashes[i].reach)};
    }
  }
  cells = cells.with(other.cells);
  growths = std::max(growths, other.growths);
}

std::size_t Wave::bytes() const {
  std::size_t sum = cells.bytes() + anchor.bytes();
  for (const Leash& leash : leashes) sum += leash.anchor.bytes() + leash.reach.bytes();
  return sum;
}

}  // namespace skulk::solver::certify

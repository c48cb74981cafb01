#include "proof/slow_wave.hpp"

namespace skulk::solver::proof {

void SlowWave::begin_window(const Plane& sheet) {
  clear();
  reach_.add(sheet);
  origins_.add(sheet);
}

void SlowWave::grow(const Window& window) {
  for (int left = window.cells() - window.cells(-1); left > 0; --left) reach_.spread(raster_->floor);
}

void SlowWave::admit(Plane& players, const Window& window) {
  origins_.add(players);
  if (window.cells_per_tick > 0) players.spread(raster_->floor);
  reach_.add(players);
}

void SlowWave::absorb(const SlowWave& other) {
  reach_.add(other.reach_);
  origins_.add(other.origins_);
}

void SlowWave::end_window(Plane& sheet, const Window& window) const {
  // A circle of one or two cells is their square.
  const int cells = window.cells();
  if (cells > 2 && cells <= raster_->tether) sheet.keep_near(origins_, tether_brush(cells));
}

void SlowWave::clear() {
  reach_.clear();
  origins_.clear();
}

}  // namespace skulk::solver::proof

#include "wave/backtrack.hpp"

namespace skulk::solver {
namespace {

const Snapshot::Sheet* find_sheet(const Snapshot& frame, FactSet done) {
  const auto found =
      std::find_if(frame.sheets.begin(), frame.sheets.end(), [&](const auto& l) { return l.facts == done; });
  return found == frame.sheets.end() ? nullptr : &*found;
}

}  // namespace

Backtrack::Backtrack(const RasterLevel& raster, Plan plan, std::vector<Snapshot> checkpoints)
    : raster_(raster),
      plan_(std::move(plan)),
      checkpoints_(std::move(checkpoints)),
      tick_(checkpoints_.back().tick),
      done_(raster.world.rules().goal_needs()) {
  const int height = static_cast<int>(raster.brush.size()) - 1;
  for (int row = -height; row <= height; ++row) {
    const int width = raster.brush[std::abs(row)];
    for (int column = -width; column <= width; ++column) moves_.push_back({column, row});
  }
  const TileRect& goal = raster.goal.rect;
  for (int row = 0; row < goal.bands * kTileRows && cells_.empty(); ++row) {
    for (int column = 0; column < goal.strips * kWordCells && cells_.empty(); ++column) {
      const Cell at{goal.first_strip * kWordCells + column, goal.first_band * kTileRows + row};
      if (raster.goal.has(at) && could_be(checkpoints_.back(), at, 0)) cells_.push_back(at);
    }
  }
  checkpoints_.pop_back();
}

Work Backtrack::step() {
  const Vec2 here{1.0 * cells_.back().column, 1.0 * cells_.back().row};
  const double reach = (tick_ - checkpoints_.back().tick) * static_cast<double>(raster_.brush.size());
  InnerWave wave(raster_, plan_, checkpoints_.back(), raster_.grid.tiles_under(Box{here, here}.padded(reach)));
  std::vector<Snapshot> frames;
  frames.push_back(std::move(checkpoints_.back()));
  checkpoints_.pop_back();
  Work work = 0;
  while (wave.tick() < tick_ && wave.status() == InnerWave::Status::kRunning) {
    work += 2 * wave.run(wave.tick() + 1, kMillisecond);
    frames.push_back(wave.snapshot());
  }
  for (std::span left(frames); left.size() > 1; left = left.first(left.size() - 1)) {
    if (left.back().tick != tick_ || !step_back(left)) break;
    work += cost::kLookUp * std::ssize(moves_);
  }
  if (tick_ != frames.front().tick) checkpoints_.clear();
  return work;
}

bool Backtrack::could_be(const Snapshot& frame, Cell at, Tick held) const {
  const Snapshot::Sheet* sheet = find_sheet(frame, done_);
  return sheet != nullptr && sheet->plane.has(raster_.grid, at) &&
         (held <= 0 || sheet->clocks[holding_].ticks_at(at) >= held);
}

/// Of the moves that lead back from the last frame, the one that can be kept up for longest: it makes the fewest legs.
std::optional<Cell> Backtrack::best_move(std::span<const Snapshot> frames) const {
  const auto run_of = [&](Cell move) {
    Tick run = 0;
    for (Cell at = cells_.back(); run + 1 < std::ssize(frames); at = at + move, ++run) {
      const Tick held = held_ - run - 1;
      const bool too_fast_to_hold = held > 0 && std::max(std::abs(move.column), std::abs(move.row)) > 1;
      if (too_fast_to_hold || !could_be(frames[frames.size() - 2 - run], at + move, held) ||
          !raster_.allows(at + move, at))
        break;
    }
    return run;
  };
  if (cells_.size() > 1) {
    const Cell later = cells_[cells_.size() - 2];
    const Cell same{cells_.back().column - later.column, cells_.back().row - later.row};
    if (run_of(same) > 0) return same;
  }
  std::optional<Cell> best;
  Tick longest = 0;
  for (const Cell move : moves_) {
    const Tick run = run_of(move);
    if (run > longest || (run == longest && run > 0 && move == Cell{})) {
      longest = run;
      best = move;
    }
  }
  return best;
}

bool Backtrack::step_back(std::span<const Snapshot> frames) {
  if (const std::optional<Cell> move = best_move(frames)) {
    cells_.push_back(cells_.back() + *move);
    held_ = std::max(held_ - 1, 0);
    --tick_;
    return true;
  }
  // Nothing leads here with these facts, so one of their holds was finished at this very tick.
  const Rules& rules = raster_.world.rules();
  const FactSet done = done_;
  for (std::size_t i = 0; i < rules.required().size(); ++i) {
    const Action& action = rules[rules.required()[i]];
    if ((done & action.facts()) == 0) continue;
    holding_ = i;
    done_ = done & ~action.facts();
    held_ = action.hold + 1;
    if (could_be(frames.back(), cells_.back(), held_) && step_back(frames)) return true;
  }
  return false;
}

std::optional<Route> Backtrack::route() const {
  if (tick_ != 0 || cells_.empty()) return std::nullopt;
  const std::vector<Cell> cells(cells_.rbegin(), cells_.rend());
  Route route;
  for (Tick tick = 0; tick < std::ssize(cells); ++tick) {
    Keyframe keyframe{tick, raster_.grid.centre(cells[tick])};
    for (const Occurrence planned : plan_) {
      if (planned.tick == tick) raster_.world.rules().record(planned.action, keyframe);
    }
    const bool goes_straight_on =
        tick > 0 && tick + 1 < std::ssize(cells) && cells[tick - 1] + cells[tick + 1] == cells[tick] + cells[tick];
    if (!goes_straight_on || !keyframe.use.empty()) route.push_back(std::move(keyframe));
  }
  return route;
}

}  // namespace skulk::solver

#include "wave/lookout.hpp"

#include <tbb/parallel_for.h>

namespace skulk::solver {
namespace {

constexpr std::size_t kMostLooks = 16;
constexpr std::size_t kBatchBytes = std::size_t{16} << 20;
/// A crew's stamps should still be in the cache when the wave comes to them.
constexpr std::size_t kSheetBytes = std::size_t{512} << 10;

int looks_per_batch(const Medium& medium, std::span<const CrewId> crews) {
  std::size_t looks = std::min(kMostLooks, kBatchBytes / Lookout::bytes_per_look(medium, crews));
  for (const CrewId& crew : crews) looks = std::min(looks, kSheetBytes / Lookout::bytes_per_look(medium, {&crew, 1}));
  return std::max(1, static_cast<int>(looks));
}

}  // namespace

std::size_t Lookout::bytes_per_look(const Medium& medium, std::span<const CrewId> crews) {
  double bytes = 1;
  for (const CrewId crew : crews) {
    for (const GuardId guard : medium.world.guards().crews()[index(crew)].guards) {
      const double across =
          2 * medium.world.level().guards[index(guard)].eyes.reach() / medium.grid.cell() + kWordCells;
      bytes += std::min<double>(across, medium.grid.columns()) * std::min<double>(across, medium.grid.rows()) / 8;
    }
  }
  return static_cast<std::size_t>(bytes);
}

Lookout::Lookout(const Medium& medium, std::span<const CrewId> crews, std::vector<Firing> firings, Tick now)
    : medium_(medium),
      firings_(std::move(firings)),
      bytes_per_look_(bytes_per_look(medium, crews)),
      looks_(looks_per_batch(medium, crews)) {
  std::vector<Pose> past;
  for (const CrewId crew : crews) {
    past.resize((now + 1) * medium.world.guards().crews()[index(crew)].guards.size());
    watchers_.push_back({crew, Playback(medium.world.guards(), crew)});
    watchers_.back().playback.play(firings_, past);
  }
  for (Batch& batch : batches_) batch = {now, now, std::vector<Sheet>(crews.size()), {}};
}

Work Lookout::prepare_next(const TileSet& occupied, Tick now, std::span<const Tick> blind_from) {
  Batch& batch = batches_[1 - current_];
  batch.first = last_ready() + 1;
  batch.last = last_ready() + looks_ * medium_.period;
  const double travel = (batch.last - now) * medium_.world.level().stride() / medium_.grid.cell() + 3;
  tbb::parallel_for(std::size_t{0}, watchers_.size(), [&](std::size_t i) {
    batch.sheets[i].used = 0;
    batch.sheets[i].work = 0;
    if (batch.first < blind_from[index(watchers_[i].crew)])
      fill(watchers_[i], batch.sheets[i], batch, occupied, travel);
  });
  Work work = 0;
  batch.active.clear();
  for (std::size_t i = 0; i < watchers_.size(); ++i) {
    work += batch.sheets[i].work;
    if (batch.sheets[i].used > 0) batch.active.push_back(i);
  }
  return work;
}

void Lookout::fill(Watcher& watcher, Sheet& sheet, const Batch& batch, const TileSet& occupied, double travel) const {
  const Grid& grid = medium_.grid;
  const std::vector<GuardId>& guards = medium_.world.guards().crews()[index(watcher.crew)].guards;
  thread_local std::vector<Pose> poses;
  thread_local std::vector<Blocker> blockers;
  poses.resize((batch.last + 1 - batch.first) * guards.size());
  watcher.playback.play(firings_, poses);
  sheet.stamp_at.assign(looks_ * guards.size(), -1);
  sheet.work = 150 + 10 * std::ssize(poses);

  const auto is_near = [&](const Box& box) { return occupied.any_in(grid, grid.tiles_under(box.padded(travel))); };
  for (std::size_t member = 0; member < guards.size(); ++member) {
    const auto pose_at = [&](int look) { return poses[((look + 1) * medium_.period - 1) * guards.size() + member]; };
    const Eyes& eyes = medium_.world.level().guards[index(guards[member])].eyes;
    Box places;
    for (int look = 0; look < looks_; ++look) places.add(pose_at(look).at);
    if (!is_near(Box{grid.to_cells(places.low), grid.to_cells(places.high)}.padded(eyes.reach() / grid.cell())))
      continue;

    medium_.rasteriser.blockers_for(eyes, places, blockers);
    const Vec2 half_fov = direction(eyes.fov * 0.5);
    for (int look = 0; look < looks_; ++look) {
      int& at = sheet.stamp_at[look * guards.size() + member];
      if (look > 0 && pose_at(look) == pose_at(look - 1)) {
        at = sheet.stamp_at[(look - 1) * guards.size() + member];
        continue;
      }
      const Rasteriser::Gaze gaze = medium_.rasteriser.gaze(eyes, half_fov, pose_at(look));
      if (!is_near(gaze.bounds)) continue;
      at = sheet.used++;
      if (at == std::ssize(sheet.stamps)) sheet.stamps.emplace_back();
      sheet.work += medium_.rasteriser.stamp_sight(eyes, gaze, blockers, sheet.stamps[at]);
    }
  }
}

}  // namespace skulk::solver

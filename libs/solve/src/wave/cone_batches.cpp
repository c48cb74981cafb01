#include "wave/cone_batches.hpp"

#include <tbb/parallel_for.h>
#include "tuning.hpp"

namespace skulk::solver {
namespace {

int looks_per_batch(const RasterLevel& raster, std::span<const CrewId> crews) {
  std::size_t looks = std::min(tuning::kMostLooks, tuning::kBatchBytes / ConeBatches::bytes_per_look(raster, crews));
  for (const CrewId& crew : crews)
    looks = std::min(looks, tuning::kCrewBatchBytes / ConeBatches::bytes_per_look(raster, {&crew, 1}));
  return std::max(1, static_cast<int>(looks));
}

}  // namespace

std::size_t ConeBatches::bytes_per_look(const RasterLevel& raster, std::span<const CrewId> crews) {
  double bytes = 1;
  for (const CrewId crew : crews) {
    for (const GuardId guard : raster.world.guards().crews()[index(crew)].guards) {
      const double reach = raster.world.visibility().eyes(guard).reach() + raster.world.margin();
      const double across = 2 * reach / raster.grid.cell() + kWordCells;
      bytes += std::min<double>(across, raster.grid.columns()) * std::min<double>(across, raster.grid.rows()) / 8;
    }
  }
  return static_cast<std::size_t>(bytes);
}

ConeBatches::ConeBatches(const RasterLevel& raster, std::span<const CrewId> crews, std::vector<Firing> firings,
                         Tick now)
    : raster_(raster),
      firings_(std::move(firings)),
      bytes_per_look_(bytes_per_look(raster, crews)),
      looks_(looks_per_batch(raster, crews)) {
  std::vector<Pose> past;
  for (const CrewId crew : crews) {
    past.resize((now + 1) * raster.world.guards().crews()[index(crew)].guards.size());
    watchers_.push_back({crew, Playback(raster.world.guards(), crew)});
    watchers_.back().playback.play(firings_, past);
  }
  for (Batch& batch : batches_) batch = {now, now, std::vector<CrewCones>(crews.size()), {}};
}

Work ConeBatches::prepare_next(const TileSet& occupied, Tick now) {
  Batch& batch = batches_[1 - current_];
  batch.first = last_ready() + 1;
  batch.last = last_ready() + looks_ * raster_.period;
  const double travel = (batch.last - now) * raster_.world.mobility().stride() / raster_.grid.cell() + 3;
  tbb::parallel_for(std::size_t{0}, watchers_.size(), [&](std::size_t i) {
    batch.crews[i].used = 0;
    batch.crews[i].work = 0;
    fill(watchers_[i], batch.crews[i], batch, occupied, travel);
  });
  Work work = 0;
  batch.active.clear();
  for (std::size_t i = 0; i < watchers_.size(); ++i) {
    work += batch.crews[i].work;
    if (batch.crews[i].used > 0) batch.active.push_back(i);
  }
  return work;
}

void ConeBatches::fill(Watcher& watcher, CrewCones& drawn, const Batch& batch, const TileSet& occupied,
                       double travel) const {
  const Grid& grid = raster_.grid;
  const std::vector<GuardId>& guards = raster_.world.guards().crews()[index(watcher.crew)].guards;
  thread_local std::vector<Pose> poses;
  thread_local std::vector<Blocker> blockers;
  poses.resize((batch.last + 1 - batch.first) * guards.size());
  watcher.playback.play(firings_, poses);
  drawn.stamp_at.assign(looks_ * guards.size(), -1);
  drawn.work = cost::kSpan + cost::kListItem * std::ssize(poses);

  const auto is_near = [&](const Box& box) { return occupied.any_in(grid, grid.tiles_under(box.padded(travel))); };
  for (std::size_t member = 0; member < guards.size(); ++member) {
    const auto pose_at = [&](int look) { return poses[((look + 1) * raster_.period - 1) * guards.size() + member]; };
    const Eyes& eyes = raster_.world.visibility().eyes(guards[member]);
    Box places;
    for (int look = 0; look < looks_; ++look) places.add(pose_at(look).at);
    const double reach = eyes.reach() + raster_.world.margin();
    if (!is_near(Box{grid.to_cells(places.low), grid.to_cells(places.high)}.padded(reach / grid.cell()))) continue;

    raster_.rasteriser.blockers_for(eyes, places, blockers);
    const Vec2 half_fov = direction(eyes.fov * 0.5);
    for (int look = 0; look < looks_; ++look) {
      int& at = drawn.stamp_at[look * guards.size() + member];
      if (look > 0 && pose_at(look) == pose_at(look - 1)) {
        at = drawn.stamp_at[(look - 1) * guards.size() + member];
        continue;
      }
      const Rasteriser::Cone cone = raster_.rasteriser.cone(eyes, half_fov, pose_at(look));
      if (!is_near(cone.bounds)) continue;
      at = drawn.used++;
      if (at == std::ssize(drawn.stamps)) drawn.stamps.emplace_back();
      drawn.work += raster_.rasteriser.stamp_sight(eyes, cone, blockers, drawn.stamps[at]);
    }
  }
}

}  // namespace skulk::solver

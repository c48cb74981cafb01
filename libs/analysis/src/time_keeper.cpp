#include "time_keeper.hpp"

#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <condition_variable>
#include <mutex>

namespace skulk::analysis {

void TimeKeeper::ask() const {
  if (keep_going_ && !is_cut_short_ && std::this_thread::get_id() == caller_ && !keep_going_()) is_cut_short_ = true;
}

bool TimeKeeper::has_time() const {
  ask();
  return !is_cut_short_;
}

void TimeKeeper::run_all(const Jobs& jobs) const {
  constexpr std::chrono::milliseconds kBetweenAsks{2};
  std::atomic<std::size_t> next = 1;
  std::mutex mutex;  // Guards the next two.
  std::size_t unfinished = jobs.size();
  std::exception_ptr failure;
  std::condition_variable all_finished;
  const auto attempt = [&](const auto& task) {
    try {
      task();
    } catch (...) {
      is_cut_short_ = true;
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  const auto work_from = [&](std::size_t first) {
    for (std::size_t job = first; job < jobs.size(); job = next++) {
      attempt(jobs[job]);
      const std::scoped_lock lock(mutex);
      if (--unfinished == 0) all_finished.notify_one();
    }
  };
  const auto finish_soon = [&] {
    std::unique_lock lock(mutex);
    return all_finished.wait_for(lock, kBetweenAsks, [&] { return unfinished == 0; });
  };

  tbb::task_group helpers;
  attempt([&] {
    for (int i = 1; i < tbb::this_task_arena::max_concurrency(); ++i) helpers.run([&] { work_from(next++); });
  });
  work_from(0);
  // A thread that waits inside oneTBB cannot ask, and no other thread may.
  while (!finish_soon()) attempt([&] { ask(); });
  helpers.wait();
  if (failure) std::rethrow_exception(failure);
}

Work work_to_verify(const World& world, const Route& route) {
  const Level& level = world.level();
  // A guard who runs a tree thinks in every tick. Others are followed by whole legs, unless they look between ticks.
  const Work per_guard = world.force() != nullptr ? kMicrosecond : world.looking() == Looking::kContinuously ? 200 : 8;
  const Work per_tick = per_guard * std::ssize(level.guards) + 5 * std::ssize(level.objectives);
  return per_tick * route.back().tick + (200 + 20 * std::ssize(level.distractions)) * std::ssize(route);
}

}  // namespace skulk::analysis

#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <thread>
#include <vector>

#include "skulk/level/route.hpp"
#include "skulk/planning/work.hpp"
#include "skulk/world/world.hpp"

namespace skulk::analysis {

using planning::kMicrosecond;
using planning::kMillisecond;
using planning::Work;
using Jobs = std::vector<std::function<void()>>;

/// Asks the caller's `keep_going`, on the thread that made it and on no other, and tells every thread the answer.
class TimeKeeper {
 public:
  /// `keep_going` must outlive it, and may be empty. It is not asked again once it has said no.
  explicit TimeKeeper(const std::function<bool()>& keep_going) : keep_going_(keep_going) {}

  [[nodiscard]] bool has_time() const;
  [[nodiscard]] bool is_cut_short() const { return is_cut_short_; }

  /// Runs the jobs on the threads of the current arena, taking them up in order. The first is run on this thread.
  /// If one throws, the time is up for the others, and the exception comes out of here once they have ended.
  void run_all(const Jobs& jobs) const;

 private:
  void ask() const;

  const std::function<bool()>& keep_going_;
  std::thread::id caller_ = std::this_thread::get_id();
  mutable std::atomic<bool> is_cut_short_ = false;
};

/// Leaves a piece of work that will not be finished.
struct Abandoned : std::exception {};

/// Does a piece of work, and says whether it got to its end.
template <class Task>
bool finishes(const Task& task) {
  try {
    task();
  } catch (const Abandoned&) {
    return false;
  }
  return true;
}

/// Searches stop as soon as the time is up, but what they found is of no use until it is summed up. So each part of
/// that may do a little more work, which on most levels is enough. Threads may share one.
class Allowance {
 public:
  explicit Allowance(const TimeKeeper& keeper, Work work = 50 * kMillisecond) : keeper_(keeper), left_(work) {}

  /// Call it before each step of a long stretch. Throws Abandoned if the time is up and the allowance is spent.
  void spend(Work work) {
    if (!keeper_.has_time() && (left_ -= work) < 0) throw Abandoned();
  }

 private:
  const TimeKeeper& keeper_;
  std::atomic<Work> left_;
};

/// About what it takes to check a route.
Work work_to_verify(const World& world, const Route& route);

}  // namespace skulk::analysis

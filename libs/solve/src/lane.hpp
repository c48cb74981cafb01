#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "job.hpp"

namespace skulk::solver {

/// Jobs that take turns on one thread. Turns follow from counted work alone, so a lane always does the same things in
/// the same order, however it is paused and whatever runs beside it.
class Lane {
 public:
  /// Whether a job hands work to other threads.
  enum class Tasks { kNone, kSome };

  /// `meter` is where its jobs add up their work.
  explicit Lane(Work& meter) : meter_(meter) {}

  /// Adds a job, which is made when its first turn comes: once every other has had `head_start` of work or is done.
  /// From then on its work is charged `cost` times over.
  void add(Work head_start, double cost, std::function<std::unique_ptr<Job>()> make, Tasks tasks = Tasks::kSome);

  /// Gives one short turn to the job that has been charged least.
  void take_turn();
  [[nodiscard]] bool finished() const { return entries_.empty(); }
  /// Whether there is a next turn, and it goes to a job that starts no tasks.
  [[nodiscard]] bool next_is_serial() const { return !finished() && entries_[next()].tasks == Tasks::kNone; }
  [[nodiscard]] Work spent() const { return meter_; }

 private:
  struct Entry {
    double charged = 0;
    double cost = 1;
    std::function<std::unique_ptr<Job>()> make;
    std::unique_ptr<Job> job;
    Tasks tasks = Tasks::kSome;
  };

  [[nodiscard]] std::size_t next() const;

  Work& meter_;
  std::vector<Entry> entries_;
};

}  // namespace skulk::solver

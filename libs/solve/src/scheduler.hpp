#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "job.hpp"

namespace skulk::solver {

/// Jobs that take turns on one thread. Turns follow from counted work alone, so a scheduler always does the same things
/// in the same order, however it is paused and whatever runs beside it.
class Scheduler {
 public:
  struct Terms {
    /// The job's first turn comes once every other has been charged this much, or is done.
    Work head_start = 0;
    /// Its work is charged this many times over.
    double weight = 1;
    /// Whether it hands work to other threads.
    bool starts_tasks = true;
  };

  /// `meter` is where its jobs add up their work.
  explicit Scheduler(Work& meter) : meter_(meter) {}

  /// Adds a job, which is made when its first turn comes.
  void add(const Terms& terms, std::function<std::unique_ptr<Job>()> make);

  /// Gives one short turn to the job that has been charged least.
  void take_turn();
  [[nodiscard]] bool finished() const { return entries_.empty(); }
  /// Whether there is a next turn, and it goes to a job that starts no tasks.
  [[nodiscard]] bool next_is_serial() const { return !finished() && !entries_[next()].terms.starts_tasks; }
  [[nodiscard]] Work spent() const { return meter_; }

 private:
  struct Entry {
    Terms terms;
    std::function<std::unique_ptr<Job>()> make;
    double charged = 0;
    std::unique_ptr<Job> job{};
  };

  [[nodiscard]] std::size_t next() const;

  Work& meter_;
  std::vector<Entry> entries_;
};

}  // namespace skulk::solver

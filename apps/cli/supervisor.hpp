#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "skulk/level/units.hpp"

namespace skulk::cli {

/// Watches over a long search: the time limit, Ctrl-C, and a line of progress on a terminal. One at a time.
class Supervisor {
 public:
  explicit Supervisor(Seconds timeout);
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor();

  /// Whether the search may go on. `status` is called only when the line of progress is due.
  bool keep_going(const std::function<std::string()>& status);
  /// Takes the line of progress away, so that something else can be printed.
  void clear_progress();

  [[nodiscard]] Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }
  [[nodiscard]] bool timed_out() const { return elapsed() >= timeout_; }
  [[nodiscard]] static bool interrupted();

 private:
  std::chrono::steady_clock::time_point start_;
  Seconds timeout_;
  Seconds next_progress_{1};
  bool is_terminal_;
  bool progress_is_shown_ = false;
};

}  // namespace skulk::cli

#pragma once

#include <pybind11/pybind11.h>

// Running beside the interpreter, which may shut down while a daemon thread is in here.
namespace skulk::python {

/// Call it when the module is imported.
void watch_for_exit();

/// Releases the GIL for as long as it lasts. A thread that would take it back after the interpreter has begun to shut
/// down sleeps until the process ends.
class WithoutGil {
 public:
  WithoutGil();
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil();

  /// Runs Python's signal handlers, if this is the thread for them. If one raises, the exception is left set.
  [[nodiscard]] bool is_interrupted();
  /// The process is ending, and waits for this thread to stop its work.
  [[nodiscard]] static bool is_exiting();

 private:
  PyThreadState* state_;
};

}  // namespace skulk::python

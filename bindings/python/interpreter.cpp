#include "interpreter.hpp"

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <thread>

namespace skulk::python {
namespace {

std::atomic<int> threads_at_work = 0;
std::atomic<bool> has_shut_down = false;
std::atomic<unsigned long> main_thread = 0;

/// The libraries' statics are destroyed next, so no daemon thread should be using them. One that is reading a pipe may
/// never stop, so the wait has an end.
void stop_daemons() {
  has_shut_down = true;
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds{5};
  while (threads_at_work > 0 && std::chrono::steady_clock::now() < end)
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
}

void forget_other_threads() {
  threads_at_work = 0;
  main_thread = PyThread_get_thread_ident();
}

}  // namespace

void watch_for_exit() {
  has_shut_down = false;
  main_thread = pybind11::module_::import("threading").attr("main_thread")().attr("ident").cast<unsigned long>();
  Py_AtExit(stop_daemons);
  pthread_atfork(nullptr, nullptr, forget_other_threads);
}

WithoutGil::WithoutGil() {
  ++threads_at_work;
  state_ = PyEval_SaveThread();
}

WithoutGil::~WithoutGil() {
  --threads_at_work;
  try {
    PyEval_RestoreThread(state_);
  } catch (...) {
    // Python ends a late thread by unwinding its stack, which aborts the process on reaching any destructor.
    for (;;) std::this_thread::sleep_for(std::chrono::hours{1});
  }
}

bool WithoutGil::is_interrupted() {
  if (PyThread_get_thread_ident() != main_thread) return false;
  PyEval_RestoreThread(state_);
  const bool has_raised = PyErr_CheckSignals() != 0;
  state_ = PyEval_SaveThread();
  return has_raised;
}

bool WithoutGil::is_exiting() { return has_shut_down; }

}  // namespace skulk::python

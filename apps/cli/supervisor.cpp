#include "supervisor.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace skulk::cli {
namespace {

std::atomic<bool> was_interrupted = false;

/// The first Ctrl-C ends the search with what it has. A second ends the program as usual.
void interrupt(int signal) {
  was_interrupted = true;
  static_cast<void>(std::signal(signal, SIG_DFL));
}

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Supervisor::Supervisor(Seconds timeout) : timeout_(timeout), is_terminal_(isatty(STDERR_FILENO) != 0) {
  static_cast<void>(std::signal(SIGINT, interrupt));
  start_ = std::chrono::steady_clock::now();
}

Supervisor::~Supervisor() {
  clear_progress();
  static_cast<void>(std::signal(SIGINT, SIG_DFL));
}

bool Supervisor::interrupted() { return was_interrupted; }

bool Supervisor::keep_going(const std::function<std::string()>& status) {
  if (is_terminal_ && elapsed() >= next_progress_) {
    next_progress_ = elapsed() + Seconds{0.1};
    progress_is_shown_ = true;
    // A line that wraps could not be taken back.
    const std::string line = fmt::format("{:.1f} of {:g} s: {}", elapsed().count(), timeout_.count(), status());
    fmt::print(stderr, "\r{}\x1b[K", line.substr(0, terminal_width() - 1));
  }
  return !interrupted() && !timed_out();
}

void Supervisor::clear_progress() {
  if (progress_is_shown_) static_cast<void>(std::fputs("\r\x1b[K", stderr));
  progress_is_shown_ = false;
}

}  // namespace skulk::cli

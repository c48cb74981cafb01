#pragma once

#include <QObject>
#include <atomic>
#include <condition_variable>
#include <filesystem>
#include <thread>

#include "files/disk_watch.hpp"
#include "skulk/analysis/check.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/rrt/sketch.hpp"

namespace studio {

using namespace skulk;

/// What is known of one text. It comes in parts, each with all of the last.
struct Answer {
  enum class Extent { kVerdict, kIntents, kWhole };

  Extent extent = Extent::kVerdict;
  std::vector<Problem> problems;       ///< A mistake in the text itself names no file.
  bool has_failed = false;             ///< The problem is no mistake of the user's.
  FileStamps inputs;                   ///< The other files that were read.
  std::shared_ptr<const World> world;  ///< Null if there are problems.
  Verdict verdict = Verdict::kUndecided;
  Route route;
  Seconds took{};
  std::string assurance;              ///< What was proved of a level that is undecided.
  std::vector<std::string> warnings;  ///< The level's and the route's.
  std::vector<Outcome> intents;
  std::shared_ptr<const Sketch> sketch;
  std::shared_ptr<const Analysis> analysis;
};

struct Question {
  std::string text;
  std::filesystem::path file;
  std::optional<Planner> planner{};     ///< To draw the workings of.
  std::vector<std::string> warnings{};  ///< About the map that the text was imported from.
};

/// Answers on a thread of its own. Each question cancels the one before.
class LiveSolver {
 public:
  /// `deliver` is called on the thread that made this, and only with answers to the last question.
  explicit LiveSolver(std::function<void(const Answer&)> deliver);
  LiveSolver(const LiveSolver&) = delete;
  LiveSolver& operator=(const LiveSolver&) = delete;
  ~LiveSolver();

  void ask(Question question);

 private:
  void serve();
  void answer(const Question& question, std::uint64_t number);

  std::function<void(const Answer&)> deliver_;
  QObject mailbox_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::optional<Question> waiting_;
  std::atomic<std::uint64_t> asked_ = 0;
  bool is_closing_ = false;
  std::thread thread_{[this] { serve(); }};
};

}  // namespace studio

#include "level/live_solver.hpp"

#include <utility>

#include "skulk/base/failure.hpp"
#include "skulk/level/read.hpp"
#include "skulk/report/caveats.hpp"
#include "skulk/report/words.hpp"

namespace studio {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Seconds kPatience{20};
/// The slow parts wait for a pause in the editing.
constexpr std::chrono::milliseconds kPause{150};

}  // namespace

LiveSolver::LiveSolver(std::function<void(const Answer&)> deliver) : deliver_(std::move(deliver)) {}

LiveSolver::~LiveSolver() {
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
    ++asked_;
  }
  wake_.notify_one();
  thread_.join();
}

void LiveSolver::ask(Question question) {
  {
    const std::scoped_lock lock(mutex_);
    waiting_ = std::move(question);
    ++asked_;
  }
  wake_.notify_one();
}

void LiveSolver::serve() {
  while (true) {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [&] { return waiting_ || is_closing_; });
    if (is_closing_) return;
    const Question question = *std::exchange(waiting_, std::nullopt);
    const std::uint64_t number = asked_;
    lock.unlock();
    answer(question, number);
  }
}

void LiveSolver::answer(const Question& question, std::uint64_t number) {
  Answer answer;
  Clock::time_point start = Clock::now();
  const auto keep_going = [&] { return asked_ == number && Clock::now() - start < kPatience; };
  const auto post = [&](Answer::Extent extent) {
    answer.extent = extent;
    QMetaObject::invokeMethod(
        &mailbox_,
        [this, answer, number] {
          if (asked_ == number) deliver_(answer);
        },
        Qt::QueuedConnection);
    start = Clock::now();
    return asked_ == number;
  };
  // One core is left for drawing.
  const int threads = std::max(1, static_cast<int>(std::thread::hardware_concurrency()) - 1);
  const std::filesystem::path file = std::filesystem::path(question.file).replace_extension(".json");
  try {
    const ReadWatch reads = answer.inputs.add_reads();
    Level level = parse_level(question.text, file);
    level.warnings.insert(level.warnings.begin(), question.warnings.begin(), question.warnings.end());
    answer.world = std::make_shared<World>(std::move(level));
    const World& world = *answer.world;
    Solution solution = solve(world, {.threads = threads, .keep_going = [&](const Progress&) { return keep_going(); }});
    answer.verdict = solution.verdict;
    answer.assurance = assurance(world.level(), solution);
    answer.route = std::move(solution.route);
    answer.took = Clock::now() - start;
    answer.warnings = warnings_of(world.level(), caveats_of(world, answer.route));
    post(Answer::Extent::kVerdict);
    if (std::unique_lock lock(mutex_); wake_.wait_for(lock, kPause, [&] { return asked_ != number; })) return;

    if (question.planner)
      answer.sketch =
          std::make_shared<Sketch>(sketch_rrt(world, {.planner = *question.planner, .keep_going = keep_going}));
    answer.intents = check_intent(world, {.keep_going = keep_going});
    if (!post(Answer::Extent::kIntents)) return;
    answer.analysis = std::make_shared<Analysis>(analyze(world, {.threads = threads, .keep_going = keep_going}));
  } catch (const InputError& error) {
    answer.problems = error.problems();
    for (Problem& problem : answer.problems) {
      if (problem.file == file.string()) problem.file.clear();
    }
  } catch (const std::exception& error) {
    answer.problems = failure_in(question.file.filename().string(), error).problems();
    answer.has_failed = true;
  }
  post(Answer::Extent::kWhole);
}

}  // namespace studio

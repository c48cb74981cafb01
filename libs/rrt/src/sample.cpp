#include "skulk/rrt/sample.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <mutex>
#include <set>

#include "trial.hpp"

namespace skulk {
namespace {

constexpr std::size_t kMostBarrenTries = 1000;

/// Routes are alike if they use the same distractions, and after every second are in the same square, two bodies wide.
std::size_t likeness_of(const Level& level, const Route& route) {
  std::string marks;
  const Tick second = std::max(1, static_cast<Tick>(std::min(Seconds{1} / level.tick, 1e6)));
  for (Tick tick = second; tick < route.back().tick + second; tick += second) {
    const Vec2 square = (position_at(route, tick) - level.player.start) / (4 * level.player.radius);
    marks.append(std::to_string(std::llround(square.x)))
        .append(",")
        .append(std::to_string(std::llround(square.y)))
        .append(";");
  }
  for (const Keyframe& keyframe : route) {
    for (const std::string& use : keyframe.use) marks.append(use).append(";");
  }
  return std::hash<std::string>{}(marks);
}

/// Tries are numbered, each has random numbers of its own, and their routes are taken in order of number.
/// So it does not matter which thread makes which.
class Sampler {
 public:
  Sampler(const World& world, const SampleOptions& options)
      : options_(options), site_(world, rrt::needs_mesh(options.planner)) {}

  std::vector<Route> run() {
    const int cores = tbb::info::default_concurrency();
    const int threads = options_.threads > 0 ? std::min(options_.threads, cores) : cores;
    is_over_ = options_.count == 0 || !site_.is_open();
    tbb::task_arena(threads).execute([&] { tbb::parallel_for(0, threads, [&](int) { work(); }); });
    return std::move(routes_);
  }

 private:
  void work() {
    const RrtOptions options{options_.planner, options_.nodes, options_.attempts, 0, [&] { return keep_going(); }};
    while (keep_going()) {
      const std::size_t number = next_to_try_++;
      Route route = rrt::Trial(site_, options, {options_.seed, number}).run();
      const std::size_t likeness = route.empty() ? 0 : likeness_of(site_.level, route);
      const std::scoped_lock lock(mutex_);
      waiting_[number] = {std::move(route), likeness};
      take_finished();
    }
  }

  bool keep_going() {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (lock && !is_over_ && options_.keep_going) is_over_ = !options_.keep_going(routes_.size());
    return !is_over_;
  }

  /// Once it is over nothing more is taken, since a try may have been cut short.
  void take_finished() {
    for (; !is_over_ && waiting_.contains(next_to_take_); ++next_to_take_) {
      auto [route, likeness] = std::move(waiting_.extract(next_to_take_).mapped());
      const bool is_new = !route.empty() && likenesses_.insert(likeness).second;
      if (is_new) routes_.push_back(std::move(route));
      barren_tries_ = is_new ? 0 : barren_tries_ + 1;
      is_over_ = routes_.size() == options_.count || barren_tries_ == kMostBarrenTries ||
                 next_to_take_ + 1 - routes_.size() == options_.most_failures;
    }
  }

  const SampleOptions& options_;
  const rrt::Site site_;
  std::atomic<std::size_t> next_to_try_ = 0;
  std::atomic<bool> is_over_ = false;
  std::mutex mutex_;  // Guards the rest.
  std::map<std::size_t, std::pair<Route, std::size_t>> waiting_;
  std::size_t next_to_take_ = 0;
  std::size_t barren_tries_ = 0;
  std::set<std::size_t> likenesses_;
  std::vector<Route> routes_;
};

}  // namespace

std::vector<Route> sample_routes(const World& world, const SampleOptions& options) {
  return Sampler(world, options).run();
}

}  // namespace skulk

#include "time_keeper.hpp"

#include <gtest/gtest.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

namespace skulk::analysis {
namespace {

/// The caller's job ends as soon as another thread has taken up `other`.
void run_beside_an_idle_caller(const TimeKeeper& keeper, const std::function<void()>& other) {
  const tbb::global_control even_on_one_core(tbb::global_control::max_allowed_parallelism, 2);
  std::atomic<bool> has_begun = false;
  const auto wait = [&] { has_begun.wait(false); };
  const auto work = [&] {
    has_begun = true;
    has_begun.notify_one();
    other();
  };
  tbb::task_arena(2).execute([&] { keeper.run_all({wait, work}); });
}

TEST(TimeKeeper, GoesOnAskingWhileOnlyOtherThreadsAreBusy) {
  int asked = 0;
  const std::function<bool()> keep_going = [&, caller = std::this_thread::get_id()] {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    return ++asked < 5;
  };
  const TimeKeeper keeper(keep_going);
  run_beside_an_idle_caller(keeper, [&] {
    while (keeper.has_time()) std::this_thread::yield();
  });
  EXPECT_EQ(asked, 5);
}

TEST(TimeKeeper, HandsAWorkersFailureToTheCaller) {
  const std::function<bool()> no_limit;
  const TimeKeeper keeper(no_limit);
  EXPECT_THROW(run_beside_an_idle_caller(keeper, [] { throw std::bad_alloc(); }), std::bad_alloc);
  EXPECT_FALSE(keeper.has_time());
}

}  // namespace
}  // namespace skulk::analysis

#include <gmock/gmock.h>
#include <skulk.h>

#include <atomic>
#include <cstdlib>
#include <cstring>

// The sanitizers' builds are Clang's, and have an operator new of their own.
#ifndef __clang__

namespace {

/// The allocation that takes this to 0 fails, on whichever thread it is.
std::atomic<std::int64_t> allocations_left = 0;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
  void* memory = --allocations_left == 0 ? nullptr : std::malloc(size);
  return memory != nullptr ? memory : throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace {

constexpr const char* kGatehouse = R"({"skulk": 1, "time_limit": 25, "player": {"start": [1, 1]},
    "floor": [{"rect": [0, 0, 16, 2]}, {"rect": [8, 0, 10, 10]}], "goal": {"at": [15, 1]},
    "distractions": [{"id": "bell", "at": [2, 1], "noise": {"at": [9, 9], "range": 12}}],
    "guards": [{"id": "g", "at": [9, 1], "facing": 180, "fov": 120}]})";

TEST(CApi, RunningOutOfMemoryOnAnyThreadIsAStatus) {
  skulk_level* solved = nullptr;
  skulk_level* impossible = nullptr;
  ASSERT_EQ(skulk_level_parse(kGatehouse, std::strlen(kGatehouse), nullptr, &solved, nullptr), SKULK_OK);
  skulk_level_without(solved, "bell", &impossible, nullptr);
  for (const auto& [ask, level] : {std::pair{&skulk_solve, solved},
                                   {skulk_solve, impossible},
                                   {skulk_analyze, solved},
                                   {skulk_analyze, impossible}}) {
    int failures = 0;
    bool has_got_through = false;
    for (std::int64_t fatal = 1; !has_got_through; fatal += 1 + fatal / 3) {
      skulk_result* result = nullptr;
      allocations_left = fatal;
      const skulk_status status = ask(level, nullptr, &result, nullptr);
      has_got_through = allocations_left.exchange(0) > 0;
      // The standard library's sorts do without the memory that they cannot get.
      EXPECT_THAT(status, ::testing::AnyOf(SKULK_OK, SKULK_OUT_OF_MEMORY)) << fatal;
      const std::int32_t right = level == solved ? SKULK_SOLVED : SKULK_IMPOSSIBLE;
      EXPECT_EQ(skulk_result_verdict(result), status == SKULK_OK ? right : SKULK_UNDECIDED) << fatal;
      failures += status == SKULK_OK ? 0 : 1;
      skulk_result_free(result);
    }
    EXPECT_GT(failures, 5);
  }
  skulk_level_free(solved);
  skulk_level_free(impossible);
}

}  // namespace

#endif

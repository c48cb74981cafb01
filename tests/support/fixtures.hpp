#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <ostream>
#include <string>
#include <string_view>

#include "skulk/level/read.hpp"
#include "skulk/solve/solve.hpp"

namespace skulk {

inline std::ostream& operator<<(std::ostream& out, Vec2 point) {
  return out << '(' << point.x << ", " << point.y << ')';
}
inline std::ostream& operator<<(std::ostream& out, const Keyframe& frame) {
  return out << frame.at << '@' << frame.tick;
}
inline std::ostream& operator<<(std::ostream& out, Verdict verdict) {
  return out << (verdict == Verdict::kSolved ? "solved" : verdict == Verdict::kImpossible ? "impossible" : "undecided");
}

namespace test {

MATCHER_P(IsAt, point, "is at " + ::testing::PrintToString(point)) { return distance(arg, point) < 1e-7; }
inline auto is_at(double x, double y) { return IsAt(Vec2{x, y}); }

/// The text of a level: an empty room 20 by 10 m, from (1, 5) to (19, 5), with `members` laid over it key by key.
std::string room_json(std::string_view members = "");
Level room(std::string_view members = "");
/// A corridor 30 by 2 m, from (1, 1) to (29, 1), with `members` laid over it.
Level corridor(std::string_view members = "");

template <class Read>
Problem problem_from(Read read) {
  try {
    read();
  } catch (const InputError& error) {
    return error.problems().front();
  }
  ADD_FAILURE() << "it was accepted";
  return {};
}

/// Solves with a limit on the solver's rounds in place of the clock, so that a slow machine gets the same result.
Solution solve_for(const World& world, int rounds = 2000, SolveOptions options = {.threads = 1});

/// Long runs of random cases are cut short under the sanitizers, which look for other faults than they do.
#ifdef _GLIBCXX_ASSERTIONS
inline constexpr bool kIsSanitized = true;
#else
inline constexpr bool kIsSanitized = false;
#endif

inline const std::filesystem::path kRoot = SKULK_ROOT;
/// Levels with known answers, and a referee. They are not part of the project, and tests skip without them.
inline const std::filesystem::path kShared = kRoot.parent_path() / "shared";
#define SKIP_WITHOUT_SHARED() \
  if (!exists(::skulk::test::kShared / "levels")) GTEST_SKIP() << "there is no ../shared"

/// A folder that lasts as long as one test.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] std::string path(std::string_view name) const { return path_ / name; }
  /// Returns the file's path.
  std::string write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace test
}  // namespace skulk

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "skulk/level/read.hpp"
#include "skulk/world/world.hpp"

namespace skulk::cli {

enum class Exit { kYes = 0, kNo = 1, kBadInput = 2, kUndecided = 3 };

struct SolveArguments {
  std::string level;
  std::string solver = "complete";
  std::vector<std::string> without;
  std::uint64_t seed = 0;
  int threads = 0;
  double timeout = 10;
  bool fastest = false;
  bool explain = false;
  bool continuous = false;
  bool json = false;
};

struct VerifyArguments {
  std::string level;
  std::string route;
  bool continuous = false;
  bool json = false;
};

struct DrawArguments {
  std::string level;
  std::optional<std::string> route;
  std::string output;
  double at = 0;
};

Exit run(const SolveArguments& arguments);
Exit run(const VerifyArguments& arguments);
Exit run(const DrawArguments& arguments);

/// A ROUTE of `-` is standard input.
inline Route route_argument(const std::string& path) { return read_route(path == "-" ? "/dev/stdin" : path); }

inline Looking looking_of(bool continuous) { return continuous ? Looking::kContinuously : Looking::kAtTicks; }

/// Throws the InputError for a wrong value of an option.
[[noreturn]] inline void refuse(std::string option, std::string cause, std::string fix) {
  throw InputError(Problem{"", 0, std::move(option), std::move(cause), std::move(fix)});
}

}  // namespace skulk::cli

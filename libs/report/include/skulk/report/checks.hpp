#pragma once

#include "skulk/analysis/check.hpp"

// What `check_intent` found in many levels, for a terminal and for CI. Each text ends with a line break.
namespace skulk {

struct CheckedLevel {
  /// From best to worst.
  enum class Status { kPassed, kUndecided, kFailed, kUnreadable };

  std::string file;
  std::optional<std::string> name{};  ///< Of one level among several in the file.
  Level level{};
  std::vector<Outcome> outcomes{};
  std::string error{};  ///< Why it could not be read or checked.
  Seconds time{0};

  [[nodiscard]] Status status() const;
};

/// What comes before the first level: nothing, unless the rules were not the usual ones.
std::string checks_heading(Looking looking, double margin = 0);
std::string describe(const CheckedLevel& checked);
std::string checks_json(const std::vector<CheckedLevel>& levels, Looking looking = Looking::kAtTicks,
                        double margin = 0);
/// A suite for each level, and a case for each intent. One that is undecided is a failure.
std::string checks_junit(const std::vector<CheckedLevel>& levels, Looking looking = Looking::kAtTicks,
                         double margin = 0);

}  // namespace skulk

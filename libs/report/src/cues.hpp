#pragma once

#include "skulk/report/findings.hpp"

namespace skulk {

/// What a click on a finding shows.
struct Cue {
  /// A button under a finding, for one of the guards that it names.
  struct Part {
    std::string name;
    std::size_t cue = 0;
  };

  Finding finding;
  std::string_view map{};         ///< The page's name for the map that it is about, if it is about one.
  std::vector<GuardId> guards{};  ///< If it is about several.
  std::vector<Part> parts{};

  [[nodiscard]] bool shows_anything() const {
    return finding.at || finding.tick || !finding.route.empty() || !map.empty() || !guards.empty();
  }
};

/// One for each finding, in order, and then those of their parts.
std::vector<Cue> cues_of(const Level& level, const Analysis& analysis, std::span<const Finding> findings);

}  // namespace skulk

#pragma once

#include <array>

#include "skulk/report/findings.hpp"

// What the words, the JSON and the page all say of an analysis.
namespace skulk {

inline const char* name_of(std::optional<Certainty> certainty) {
  return certainty ? std::array{"proved", "bounded", "sampled"}[index(*certainty)] : "undecided";
}

inline const char* label_of(const Finding& finding) {
  return finding.is_warning ? "warning" : name_of(finding.certainty);
}

inline const char* name_of(Verdict verdict) { return std::array{"solved", "impossible", "undecided"}[index(verdict)]; }

struct Ruling {
  const char* name;
  std::optional<Certainty> certainty;
};

inline Ruling ruling_on(const DistractionFinding& finding) {
  constexpr std::array<Ruling, 6> kRulings{{{"needed", Certainty::kProved},
                                            {"optional", Certainty::kProved},
                                            {"useless", Certainty::kProved},
                                            {"useless", Certainty::kProved},
                                            {"useless", Certainty::kSampled},
                                            {"undecided", {}}}};
  return kRulings[index(finding.kind)];
}

inline Ruling ruling_on(const GuardFinding& finding) {
  constexpr std::array<Ruling, 4> kRulings{{{"matters", Certainty::kProved},
                                            {"never", Certainty::kProved},
                                            {"never", Certainty::kSampled},
                                            {"undecided", {}}}};
  return kRulings[index(finding.kind)];
}

inline Certainty certainty_of_fastest(const Analysis& analysis) {
  return analysis.lower_bound >= analysis.fastest.back().tick ? Certainty::kProved : Certainty::kBounded;
}

inline Certainty certainty_of(const Slack& slack) {
  return std::isinf(slack.at_least) ? Certainty::kProved : Certainty::kBounded;
}

/// Shares of the floor.
struct Coverage {
  double watched = 0;  ///< At an average moment.
  double safe = 0;
  double winning = 0;
  double reachable = 0;
  double throwing = 0;
};

Coverage coverage_of(const Maps& maps);
/// Such as "uses bell; goes by way of the north door of the vault".
std::string describe(const Level& level, const Strategy& strategy);
/// The same for each. No two are alike.
std::vector<std::string> describe(const Level& level, const std::vector<Strategy>& strategies);
/// Only what it uses, and whom it takes down.
std::string describe_deeds(const Level& level, const Strategy& strategy);
std::string describe_windows(const Level& level, const std::vector<Stay>& windows);
/// The cells at which each guard keeps the player out, for those who do, most first.
std::vector<std::pair<GuardId, std::vector<std::size_t>>> stops_by_guard(const Maps& maps);
/// Of some cells, the centre of the one nearest to their middle.
Vec2 middle_cell(const MapGrid& grid, const std::vector<std::size_t>& cells);

}  // namespace skulk

#pragma once

#include "skulk/analysis/analyze.hpp"
#include "skulk/report/caveats.hpp"

// An analysis in words, as JSON, and as a page. `docs/analysis.md` lists the keys. Each text ends with a line break.
namespace skulk {

/// One sentence about a level.
struct Finding {
  std::string topic;
  std::string words;
  std::optional<Certainty> certainty;  ///< With none, the question is undecided.
  bool is_warning = false;             ///< It is a reason to doubt the verdict, and has no certainty.
  /// How much it should matter to the designer. A page leads with the three highest, and with none that is 0.
  int weight = 0;
  // What shows it, as far as anything does. Places are those of the level's plane.
  std::optional<Vec2> at{};
  std::optional<Tick> tick{};  ///< On `route`, if there is one.
  Route route{};
  std::vector<std::string> unlisted{};  ///< What "and 17 more" in its words stands for.
};

/// Those of one topic are together, and the verdict is first.
std::vector<Finding> findings_of(const Level& level, const Analysis& analysis, const Caveats& caveats = {});
/// What differs between two versions of a level, by more than sampling would explain.
std::vector<Finding> changes_between(const World& before, const Analysis& was, const World& after, const Analysis& is);

/// For a terminal, under their topics.
std::string describe(const std::vector<Finding>& findings);
/// The route into each, under a heading. It is empty if there are none.
std::string describe(const Level& level, const DeadEnds& dead_ends);
std::string analysis_json(const Level& level, const Analysis& analysis, Seconds search_time,
                          const Caveats& caveats = {});
std::string changes_json(const Analysis& was, const Analysis& is, const std::vector<Finding>& changes);
/// One HTML file that needs no other, with the findings, the maps and a replay.
std::string report_html(const World& world, const Analysis& analysis);
std::string report_html(const World& world, const Analysis& analysis, const Caveats& caveats);

}  // namespace skulk

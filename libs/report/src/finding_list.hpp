#pragma once

#include "skulk/base/names.hpp"
#include "skulk/report/findings.hpp"

// What the writers of findings share.
namespace skulk {

/// How much each kind of finding should matter to a designer. What is probably wrong comes before what is so by design.
enum class Weight {
  kNone = 0,
  kDetail = 10,
  kChokePoint = 20,
  kShortcut = 25,  ///< Something that saves time, and can be done without.
  kBestTime = 30,
  kMainStrategy = 35,
  kTightSpot = 40,
  kNeed = 50,
  kIdle = 60,  ///< Something was put in the level, and plays no part.
  kWarning = 70,
  kMistake = 80,
  kOnlyAtTicks = 85,
  kDeadEnd = 90,
  kBrokenIntent = 95,
  kCause = 100,  ///< Of a level with no route.
};

/// A sentence names so many guards, and counts the rest.
inline constexpr std::size_t kMostNamed = 12;

/// Gives the finding that was said last what shows it.
class Evidence {
 public:
  explicit Evidence(Finding& finding) : finding_(finding) {}

  // NOLINTBEGIN(modernize-use-nodiscard): the result is only for chaining.
  const Evidence& at(std::optional<Vec2> place, std::optional<Tick> tick = {}) const {
    if (place) finding_.at = place;
    if (tick) finding_.tick = tick;
    return *this;
  }
  /// With a tick, the place is where the player is then. An empty route shows nothing.
  const Evidence& on(Route route, std::optional<Tick> tick = {}) const {
    if (route.empty()) return *this;
    finding_.route = std::move(route);
    return tick ? at(position_at(finding_.route, *tick), tick) : *this;
  }
  /// Its words name only the first `most` of these.
  const Evidence& listing(const std::vector<std::string>& items, std::size_t most) const {
    finding_.unlisted.assign(items.begin() + static_cast<std::ptrdiff_t>(std::min(most, items.size())), items.end());
    return *this;
  }
  // NOLINTEND(modernize-use-nodiscard)

 private:
  Finding& finding_;
};

struct FindingList {
  std::string topic;  ///< Of those that are said next.
  std::vector<Finding> findings;

  Evidence say(std::optional<Certainty> certainty, std::string words, Weight weight = Weight::kNone) {
    findings.push_back({topic, std::move(words), certainty, false, static_cast<int>(weight)});
    return Evidence(findings.back());
  }
};

/// The route that shows what holds of every route. It is empty if there is none.
inline const Route& usual_route(const Analysis& analysis) {
  const auto unseen = std::ranges::find(analysis.strategies, false, &Strategy::is_glimpsed);
  if (unseen != analysis.strategies.end() && unseen->margin) return unseen->example;
  return analysis.strategies.empty() ? analysis.fastest : analysis.strategies.front().example;
}

/// Where something with an id is, or starts out.
inline std::optional<Vec2> place_of(const Level& level, const std::string& id) {
  if (const auto found = find_id(level.distractions, id)) {
    const Distraction& one = level.distractions[*found];
    if (one.carried_by) return level.guards[index(*one.carried_by)].at;
    return one.has_place() ? std::optional(one.area.centre) : std::nullopt;
  }
  if (const auto found = find_id(level.objectives, id)) return level.objectives[*found].area.centre;
  if (const auto found = find_id(level.links, id)) return level.links[*found].from;
  if (const auto found = find_id(level.guards, id)) return level.guards[*found].at;
  return std::nullopt;
}

}  // namespace skulk

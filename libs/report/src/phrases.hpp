#pragma once

#include "numbers.hpp"
#include "skulk/base/names.hpp"
#include "skulk/base/problem.hpp"
#include "skulk/level/storeys.hpp"

namespace skulk {

inline constexpr std::size_t kMostStrategiesShown = 8;

/// It is empty in a level that names no storeys.
inline std::string storey_name(const Level& level, Vec2 point) {
  return level.storeys.empty() ? "" : level.storeys[index(storey_at(level, point))].name;
}

inline std::string show_within_storey(const Level& level, Vec2 point, int decimals = 2) {
  if (level.player.radius < 0.05) decimals += 2;
  const Vec2 own = within_storey(level, point);
  return fmt::format("({}, {})", trimmed(own.x, decimals), trimmed(own.y, decimals));
}

/// A point of the level's plane, as in `(2.5, 6) on "upstairs"`.
inline std::string show(const Level& level, Vec2 point, int decimals = 2) {
  const std::string place = show_within_storey(level, point, decimals);
  return level.storeys.size() < 2 ? place : place + " on " + in_quotes(storey_name(level, point));
}

inline std::string with_article(const std::string& id) {
  return (equal_ignoring_case(id.substr(0, 4), "the ") ? "" : "the ") + printable(id);
}

/// "a, b and c", with a count in place of all but the first few.
inline std::string listed(const std::vector<std::string>& items, std::size_t most = 20) {
  std::string list;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i == most) return fmt::format("{} and {} more", list, items.size() - i);
    list.append(i == 0 ? "" : i + 1 == items.size() ? " and " : ", ").append(items[i]);
  }
  return list;
}

/// The ids of what `--without` has taken away, and the words for the abilities.
inline std::vector<std::string> taken_away(const Level& level, const std::vector<Ability>& abilities) {
  std::vector<std::string> ids;
  for (const Distraction& distraction : level.distractions) {
    if (distraction.uses == 0) ids.push_back(distraction.id);
  }
  for (const Link& link : level.links) {
    if (!link.takes_player) ids.push_back(link.id);
  }
  for (const Ability ability : abilities) ids.emplace_back(kAbilityWords[index(ability)]);
  return ids;
}

/// Whether it is an alarm, which the player sets off by walking into it and cannot choose to use.
inline bool goes_off_on_entry(const Distraction& distraction) { return distraction.is_alarm; }

/// The words that differ between a distraction and an alarm.
struct Wording {
  const char* use;       ///< As in "3 of 5 use bell".
  const char* uses;      ///< As in "Strategy 1 uses bell".
  const char* by_using;  ///< As in "Using bell still wins".
  const char* has_no_effect;
};

inline constexpr Wording kDistractionWording{"use", "uses", "Using", "is useless"};
inline constexpr Wording kAlarmWording{"set off", "sets off", "Setting off", "does nothing"};

inline const Wording& wording_of(const Distraction& distraction) {
  return goes_off_on_entry(distraction) ? kAlarmWording : kDistractionWording;
}

inline std::string percent(double share) {
  if (share > 0.99 && share < 1 - 1e-9) return "over 99%";
  return share > 0 && share < 0.01 - 1e-9 ? "under 1%" : fmt::format("{:.0f}%", 100 * share);
}

/// How full the meter is. The level must have grace.
inline std::string meter_share(const Level& level, Tick meter) { return percent(1.0 * meter / level.grace_ticks()); }

/// For a figure that is a lower bound.
inline std::string percent_at_least(double share) { return fmt::format("{:.0f}%", std::floor(100 * share + 1e-6)); }

}  // namespace skulk

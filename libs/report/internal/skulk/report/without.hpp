#pragma once

// What `--without`, and its like in each language, does to a level.

#include "skulk/base/names.hpp"
#include "skulk/base/problem.hpp"
#include "skulk/base/text.hpp"
#include "skulk/level/level.hpp"

namespace skulk {

/// The ids of a level's distractions, alarms, keys and switches, and then of its links.
inline Names ids_to_take_away(const Level& level) {
  Names ids = ids_of(level.distractions);
  for (const Link& link : level.links) ids.add(link.id);
  return ids;
}

/// Returns false if it is neither an id nor the word for an ability. Guards still take a link that is taken from the
/// player.
[[nodiscard]] inline bool take_away(Level& level, std::string_view id) {
  const std::optional<std::size_t> number = ids_to_take_away(level).find(id);
  if (!number) {
    const std::optional<std::size_t> word = Names({kAbilityWords.begin(), kAbilityWords.end()}).find(id);
    if (word) level.take_away(static_cast<Ability>(*word));
    return word.has_value();
  }
  if (*number < level.distractions.size()) {
    level.distractions[*number].uses = 0;
  } else {
    level.links[*number - level.distractions.size()].takes_player = false;
  }
  return true;
}

/// Why `take_away` refused an id.
inline std::string nothing_called(const Level& level, std::string_view id) {
  const auto is_plain = [](const Distraction& one) { return one.kind == Distraction::Kind::kPlain; };
  const bool has_more = !level.links.empty() || !std::ranges::all_of(level.distractions, is_plain);
  return joined("there is no distraction", has_more ? ", key, switch or link" : "", " called ", in_quotes(id));
}

}  // namespace skulk

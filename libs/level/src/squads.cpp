#include "skulk/level/squads.hpp"

#include "skulk/base/text.hpp"

namespace skulk {

std::vector<int> squad_sizes(int guards, int most) {
  most = std::max(most, 2);
  std::vector<int> sizes(static_cast<std::size_t>(std::max(guards, 0) / most), most);
  const int left = guards % most;
  if (left > 1 || (left == 1 && sizes.empty())) {
    sizes.push_back(left);
  } else if (left == 1 && most == 2) {
    ++sizes.back();
  } else if (left == 1) {
    sizes.back() = most / 2 + 1;
    sizes.push_back((most + 1) / 2);
  }
  return sizes;
}

void muster(Level& level, Squads squads) {
  level.guards.resize(level.guards.size() - std::min<std::size_t>(level.squads.guards, level.guards.size()));
  if (squads.spawns.empty()) squads.guards = 0;
  const std::vector<int> sizes = squad_sizes(squads.guards, squads.size);
  for (std::size_t squad = 0; squad < sizes.size(); ++squad) {
    const std::string name =
        joined(std::string(1, static_cast<char>('A' + squad % 26)), squad < 26 ? "" : joined(squad / 26, "-"));
    for (int member = 1; member <= sizes[squad]; ++member) {
      Guard& guard = level.guards.emplace_back(squads.pattern);
      guard.id = joined(name, member);
      guard.squad = joined("squads.", name);
      guard.at = squads.spawns[squad % squads.spawns.size()];
    }
  }
  level.squads = std::move(squads);
}

}  // namespace skulk

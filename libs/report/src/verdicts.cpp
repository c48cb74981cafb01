#include "verdicts.hpp"

#include <map>
#include <set>

#include "phrases.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/report/words.hpp"

namespace skulk {

Coverage coverage_of(const Maps& maps) {
  Coverage coverage;
  const double each = 1.0 / static_cast<double>(std::max<std::ptrdiff_t>(
                                std::count(maps.is_floor.begin(), maps.is_floor.end(), true), 1));
  for (std::size_t cell = 0; cell < maps.is_floor.size(); ++cell) {
    if (!maps.is_floor[cell]) continue;
    const auto reaches = [&](const Spread& spread) { return !spread.reachable[cell].empty(); };
    coverage.watched += each * maps.watched[cell];
    coverage.safe += maps.is_safe[cell] ? each : 0;
    coverage.winning += maps.winning[cell].empty() ? 0 : each;
    coverage.throwing += !maps.throws.empty() && maps.throws[cell] ? each : 0;
    coverage.reachable += std::any_of(maps.spreads.begin(), maps.spreads.end(), reaches) ? each : 0;
  }
  return coverage;
}

namespace {

std::string describe_deeds(const Level& level, const std::vector<DistractionId>& uses,
                           const std::vector<GuardId>& takedowns, bool is_in_order) {
  std::vector<std::string> parts;
  for (const Wording* wording : {&kDistractionWording, &kAlarmWording}) {
    std::vector<std::string> names;
    for (const DistractionId id : uses) {
      const Distraction& distraction = level.distractions[index(id)];
      if (&wording_of(distraction) == wording) names.push_back(printable(distraction.id));
    }
    if (is_in_order && names.size() > 1) names.back().insert(0, "then ");
    if (!names.empty()) parts.push_back(fmt::format("{} {}", wording->uses, listed(names, names.size())));
  }
  std::vector<std::string> victims;
  for (const GuardId guard : takedowns) victims.push_back(printable(level.guards[index(guard)].id));
  const std::string used = parts.empty() ? "uses no distraction" : listed(parts);
  return victims.empty() ? used : fmt::format("{}; takes down {}", used, listed(victims, victims.size()));
}

/// As the example first does them.
std::vector<DistractionId> uses_in_order(const Level& level, const Strategy& strategy) {
  std::vector<Firing> firings = firings_of(level, strategy.example);
  std::erase_if(firings,
                [&](const Firing& firing) { return std::ranges::count(strategy.uses, firing.distraction) == 0; });
  std::ranges::stable_sort(firings, {},
                           [&](const Firing& one) { return one.tick - level.delay_ticks(one.distraction); });
  std::vector<DistractionId> uses = strategy.uses;
  std::ranges::stable_sort(uses, {},
                           [&](DistractionId id) { return std::ranges::find(firings, id, &Firing::distraction); });
  return uses;
}

std::vector<std::string> links_taken(const Level& level, const std::vector<LinkId>& links) {
  std::vector<std::string> names;
  for (auto link = links.begin(); link != links.end();) {
    const auto next = std::find_if(link, links.end(), [&](LinkId other) { return other != *link; });
    const std::string id = printable(level.links[index(*link)].id);
    names.push_back(next - link == 1 ? id : fmt::format("{} {} times", id, next - link));
    link = next;
  }
  return names;
}

}  // namespace

std::string describe_deeds(const Level& level, const Strategy& strategy) {
  return describe_deeds(level, strategy.uses, strategy.takedowns, false);
}

std::string describe(const Level& level, const Strategy& strategy) {
  const std::vector<std::string> links = links_taken(level, strategy.links);
  std::string words;
  const auto add = [&](const std::string& part) { words += (words.empty() ? "" : "; ") + part; };
  if (!level.distractions.empty() || !strategy.takedowns.empty())
    add(describe_deeds(level, uses_in_order(level, strategy), strategy.takedowns, true));
  if (!links.empty()) add("takes " + listed(links, links.size()));
  if (!strategy.way.empty()) add("goes by way of " + listed(strategy.way, strategy.way.size()));
  return words.empty() ? "uses no distraction" : words;
}

std::vector<std::string> describe(const Level& level, const std::vector<Strategy>& strategies) {
  std::vector<std::string> descriptions;
  std::set<std::string> taken;
  for (const Strategy& strategy : strategies) {
    const std::string plain = describe(level, strategy);
    std::string words = plain;
    for (int variant = 2; !taken.insert(words).second; ++variant)
      words = fmt::format("{} (variant {})", plain, variant);
    descriptions.push_back(std::move(words));
  }
  return descriptions;
}

std::string describe_windows(const Level& level, const std::vector<Stay>& windows) {
  constexpr std::size_t kMostListed = 3;
  const auto when = [&](Stay window) {
    const std::string first = show_time(level, window.first);
    return window.first == window.last
               ? "at " + first
               : fmt::format("from {} to {}", first.substr(0, first.size() - 2), show_time(level, window.last));
  };
  if (windows.size() > kMostListed) {
    const Stay longest = std::ranges::max(windows, {}, [](Stay window) { return window.last - window.first; });
    return fmt::format("on and off {}{}", when({windows.front().first, windows.back().last}),
                       longest.first == longest.last ? "" : ", and for longest " + when(longest));
  }
  std::vector<std::string> parts;
  std::ranges::transform(windows, std::back_inserter(parts), when);
  return listed(parts);
}

std::vector<std::pair<GuardId, std::vector<std::size_t>>> stops_by_guard(const Maps& maps) {
  std::map<GuardId, std::vector<std::size_t>> cells;
  for (std::size_t cell = 0; cell < maps.stopped_by.size(); ++cell) {
    if (const std::optional<GuardId> guard = maps.stopped_by[cell]) cells[*guard].push_back(cell);
  }
  std::vector<std::pair<GuardId, std::vector<std::size_t>>> stops(cells.begin(), cells.end());
  std::stable_sort(stops.begin(), stops.end(),
                   [](const auto& a, const auto& b) { return a.second.size() > b.second.size(); });
  return stops;
}

Vec2 middle_cell(const MapGrid& grid, const std::vector<std::size_t>& cells) {
  Vec2 middle;
  for (const std::size_t cell : cells) middle = middle + grid.centre(cell) / static_cast<double>(cells.size());
  const auto is_nearer = [&](std::size_t a, std::size_t b) {
    return distance(grid.centre(a), middle) < distance(grid.centre(b), middle);
  };
  return grid.centre(*std::min_element(cells.begin(), cells.end(), is_nearer));
}

}  // namespace skulk

#include "skulk/report/playtest.hpp"

#include <map>

#include "json_values.hpp"
#include "phrases.hpp"
#include "skulk/base/problem.hpp"
#include "skulk/report/draw.hpp"

namespace skulk {
namespace {

using play::Outcome;

struct Summary {
  Summary(const play::Mission& mission, const std::vector<play::Trial>& trials) : runs(trials.size()) {
    const ai::Floorplan plan(mission.level(), mission.world().terrain());
    std::map<std::string, int> by_room;
    for (const play::Trial& trial : trials) {
      if (trial.outcome == Outcome::kWon) times.push_back(trial.time.count());
      unseen += trial.outcome == Outcome::kWon && trial.alerts == 0 ? 1 : 0;
      if (trial.outcome != Outcome::kCaught) continue;
      catches.push_back(trial.at);
      const std::optional<ai::AreaId> area = plan.area_at(trial.at);
      ++by_room[area ? plan[*area].name : "elsewhere"];
    }
    std::sort(times.begin(), times.end());
    rooms.assign(by_room.begin(), by_room.end());
    std::stable_sort(rooms.begin(), rooms.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
  }

  [[nodiscard]] double rate() const { return static_cast<double>(times.size()) / static_cast<double>(runs); }
  /// An end of Wilson's 95% interval.
  [[nodiscard]] double bound(double side) const {
    const double spread = square(1.96) / static_cast<double>(runs);
    return std::clamp(
        (rate() + spread / 2 + side * std::sqrt(spread * (rate() * (1 - rate()) + spread / 4))) / (1 + spread), 0.0,
        1.0);
  }
  [[nodiscard]] double time(double share) const {
    return times.empty() ? kInfinity : times[static_cast<std::size_t>(share * static_cast<double>(times.size()))];
  }
  [[nodiscard]] std::size_t out_of_time() const { return runs - times.size() - catches.size(); }

  std::size_t runs;
  std::vector<double> times;  // Of the wins.
  int unseen = 0;
  std::vector<Vec2> catches;
  std::vector<std::pair<std::string, int>> rooms;
};

}  // namespace

std::string describe(const play::Mission& mission, const std::vector<play::Trial>& trials) {
  const Summary all(mission, trials);
  std::string words = fmt::format("{} on {}: {} of {} bots won, {:.0f}% (95% sure: {:.0f} to {:.0f}%).\n",
                                  printable(mission.level().name), printable(mission.difficulty().id), all.times.size(),
                                  all.runs, 100 * all.rate(), 100 * all.bound(-1), 100 * all.bound(1));
  if (!all.times.empty()) {
    words += fmt::format(
        "A win took {:.0f} s at the median, and eight in ten took from {:.0f} to {:.0f} s. {} raised no alert.\n",
        all.time(0.5), all.time(0.1), all.time(0.9), all.unseen);
  }
  words += fmt::format("Out of time: {}. Caught: {}.\n", all.out_of_time(), all.catches.size());
  constexpr std::size_t kMostRooms = 12;
  for (std::size_t i = 0; i < std::min(all.rooms.size(), kMostRooms); ++i)
    words += fmt::format("{:6}  {}\n", all.rooms[i].second, printable(all.rooms[i].first));
  return words;
}

std::string playtest_json(const play::Mission& mission, const std::vector<play::Trial>& trials) {
  const Summary all(mission, trials);
  const auto room = [](const auto& one) -> OrderedJson { return {{"id", one.first}, {"caught", one.second}}; };
  return json_file({{"skulk", kFormatVersion},
                    {"difficulty", mission.difficulty().id},
                    {"runs", all.runs},
                    {"won", all.times.size()},
                    {"caught", all.catches.size()},
                    {"out_of_time", all.out_of_time()},
                    {"win_rate", json_number(all.rate(), 4)},
                    {"win_rate_between", {json_number(all.bound(-1), 4), json_number(all.bound(1), 4)}},
                    {"median_seconds", json_number(all.time(0.5), 2)},
                    {"rooms", json_list(all.rooms, room)},
                    {"caught_at", json_list(all.catches, [](Vec2 at) { return json_point(at, 2); })}});
}

std::string playtest_svg(const play::Mission& mission, const std::vector<play::Trial>& trials) {
  const Summary all(mission, trials);
  Level level = mission.level();
  level.name =
      fmt::format("{} on {}: {} of {} bots won", level.name, mission.difficulty().id, all.times.size(), all.runs);
  // Where squads stand at the start says nothing about the rest of a run.
  std::erase_if(level.guards, [](const Guard& guard) { return !guard.squad.empty(); });
  Underlay underlay;
  underlay.catches = all.catches;
  return draw_svg(World(level, mission.world()), {}, 0, underlay);
}

}  // namespace skulk

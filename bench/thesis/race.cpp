#include "race.hpp"

#include <fmt/core.h>

#include <set>

#include "markdown.hpp"
#include "scenes.hpp"
#include "skulk/level/read.hpp"
#include "tuner.hpp"

namespace skulk::bench {
namespace {

constexpr Seconds kLimit{1};
/// Contestants take turns of this many seeds, so that a slow spell of the machine falls on all of them.
constexpr int kSeedsPerTurn = 10;
/// The lead there is so large that it would flatter the mean.
constexpr const char* kOutlier = "tailing, no alarm";

std::vector<Course> courses() {
  const std::filesystem::path shared = std::filesystem::path(SKULK_ROOT).parent_path() / "shared";
  std::vector<Course> all;
  const auto add = [&](std::string name, const Level& level, const std::filesystem::path& route) {
    all.push_back({std::move(name), level, exists(route) ? read_route(route) : solve(World(level)).route});
  };
  for (const char* name :
       {"simple", "state-of-decay", "thief", "multi-alarm", "two-part-choice", "two-part", "tailing"}) {
    add(name, thesis_scene(name, "", Verdict::kSolved).level, shared / "levels/routes" / fmt::format("{}.json", name));
  }
  add(kOutlier, thesis_scene("tailing", "all", Verdict::kSolved).level, shared / "levels/routes/tailing.json");
  if (!exists(shared / "public/mcgill")) return all;
  const std::filesystem::directory_iterator folder(shared / "public/mcgill");
  for (const std::filesystem::path& file : std::set<std::filesystem::path>(begin(folder), end(folder))) {
    if (file.extension() == ".json") add("mcgill " + file.stem().string(), read_level(file), {});
  }
  return all;
}

/// Runs one level's race and prints its row. Returns how many times as fast as the best sampler the default is.
double race_on(const Course& course, const std::vector<Contestant>& field, std::vector<Tuner>& tuners, int seeds,
               Standings& standings) {
  std::vector<Settings> settings;
  settings.reserve(field.size());
  for (Tuner& tuner : tuners) settings.push_back(tuner.tune(course));
  standings = {course.name, std::vector<std::vector<double>>(field.size())};
  for (int first = 0; first < seeds; first += kSeedsPerTurn) {
    for (std::size_t who = 0; who < field.size(); ++who) {
      for (int seed = first; seed < std::min(first + kSeedsPerTurn, seeds); ++seed) {
        standings.times[who].push_back(time_heat(field[who], course, settings[who], seed, kLimit));
      }
    }
  }
  std::vector<std::string> cells{course.name};
  double best_sampler = kLimit.count();
  for (std::size_t who = 0; who < field.size(); ++who) {
    const double median = percentile(standings.times[who], 0.5);
    cells.push_back(
        fmt::format("{} / {}", show_milliseconds(median), show_milliseconds(percentile(standings.times[who], 0.95))));
    if (field[who].describe) cells.push_back(field[who].describe(course, settings[who]));
    if (who >= kFirstSampler) best_sampler = std::min(best_sampler, median);
  }
  const double lead = best_sampler / percentile(standings.times.front(), 0.5);
  cells.push_back(fmt::format("{}{:.1f}", best_sampler == kLimit.count() ? "over " : "", lead));
  print_row(cells);
  return lead;
}

}  // namespace

Race run_race(int seeds, const std::string& filter) {
  const std::vector<Contestant> field = contestants();
  std::vector<Tuner> tuners(field.begin(), field.end());
  Race race;
  for (const Contestant& contestant : field) race.contestants.push_back(contestant.name);
  print_heading(fmt::format("The race: median / 95th percentile of {} seeds, in ms", seeds), race_columns(field));
  double log_leads = 0;
  int counted = 0;
  for (const Course& course : courses()) {
    if (course.name.find(filter) == std::string::npos) continue;
    const double lead = race_on(course, field, tuners, seeds, race.standings.emplace_back());
    if (course.name == kOutlier) continue;
    log_leads += std::log(lead);
    ++counted;
  }
  if (race.standings.empty()) throw std::runtime_error("no level's name contains " + filter);
  if (counted > 0)
    fmt::print("\nThe geometric mean of the leads is {:.1f}, leaving out `{}`.\n", std::exp(log_leads / counted),
               kOutlier);
  print_caveats(field);
  return race;
}

}  // namespace skulk::bench

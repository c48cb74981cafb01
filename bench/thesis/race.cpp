#include "race.hpp"

#include <fmt/core.h>

#include <set>

#include "contestants.hpp"
#include "markdown.hpp"
#include "scenes.hpp"
#include "skulk/level/read.hpp"

namespace skulk::bench {
namespace {

constexpr Seconds kLimit{1};
constexpr Seconds kTuningLimit{0.4};
/// Tuning has seeds of its own, so that the race is not run on those that it happened to suit.
constexpr std::uint64_t kFirstTuningSeed = 1'000'000;
/// Contestants take turns of this many seeds, so that a slow spell of the machine falls on all of them.
constexpr int kSeedsPerTurn = 10;
/// The default solver and `rrt` come before the baselines.
constexpr std::size_t kFirstBaseline = 2;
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

/// From the parsed level to the verified route.
double time_heat(const Contestant& contestant, const Course& course, const Settings& settings, std::uint64_t seed,
                 Seconds limit) {
  Level level = course.level;
  const Heat heat{course, settings, seed, limit};
  const World world(std::move(level));
  const Route route = contestant.run(world, heat);
  return route.empty() || !heat.has_time() ? kInfinity : heat.clock.elapsed().count();
}

/// The median time of some settings, or infinity if it is not below `to_beat`. Quick levels get more seeds.
double median_time(const Contestant& contestant, const Course& course, const Settings& settings, double to_beat,
                   Seconds budget) {
  const Seconds limit = std::min(Seconds{to_beat}, kTuningLimit);
  const int seeds = static_cast<int>(std::clamp(budget / limit, 100 * budget.count(), 1000 * budget.count()));
  std::vector<double> times;
  while (std::ssize(times) < seeds && 2 * std::count(times.begin(), times.end(), kInfinity) <= seeds) {
    times.push_back(time_heat(contestant, course, settings, kFirstTuningSeed + times.size(), limit));
    if (times.size() == 5 && percentile(times, 0) == kInfinity) break;
  }
  return percentile(times, 0.5);
}

/// Finds one contestant's best settings for each level.
class Tuner {
 public:
  explicit Tuner(const Contestant& contestant) : contestant_(&contestant) {}

  /// Tries what has won on other levels, and then turns one knob at a time to its best value, twice round.
  Settings tune(const Course& course) {
    best_.clear();
    for (const std::vector<double>& knob : contestant_->knobs) best_.push_back(knob.front());
    if (best_.empty()) return best_;
    tried_ = {best_};
    least_ = median_time(*contestant_, course, best_, kInfinity, kTrial);
    for (const Settings& winner : winners_) challenge(course, winner);
    for (std::size_t turn = 0; turn < 2 * best_.size(); ++turn) {
      for (const double value : contestant_->knobs[turn % best_.size()]) {
        Settings settings = best_;
        settings[turn % best_.size()] = value;
        challenge(course, settings);
      }
    }
    return *winners_.insert(winners_.begin(), best_);
  }

 private:
  static constexpr Seconds kTrial{0.1};
  static constexpr Seconds kPlayOff{0.3};

  /// A few seeds can flatter a setting, so one that looks good must also beat the best in a longer play-off.
  void challenge(const Course& course, const Settings& settings) {
    if (!tried_.insert(settings).second) return;
    const double promise = median_time(*contestant_, course, settings, 1.2 * least_, kTrial);
    if (promise == kInfinity) return;
    const double limit = 2 * std::min(least_, 2 * promise);
    const double holder = least_ == kInfinity ? kInfinity : median_time(*contestant_, course, best_, limit, kPlayOff);
    const double challenger = median_time(*contestant_, course, settings, limit, kPlayOff);
    if (challenger < holder || least_ == kInfinity) best_ = settings;
    least_ = std::min({holder, challenger, limit});
  }

  const Contestant* contestant_;
  std::vector<Settings> winners_;
  std::set<Settings> tried_;
  Settings best_;
  double least_ = kInfinity;
};

/// Runs one level's race and prints its row. Returns how many times as fast as the better baseline the default is.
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
  double baseline = kLimit.count();
  for (std::size_t who = 0; who < field.size(); ++who) {
    const double median = percentile(standings.times[who], 0.5);
    cells.push_back(
        fmt::format("{} / {}", show_milliseconds(median), show_milliseconds(percentile(standings.times[who], 0.95))));
    if (field[who].describe) cells.push_back(field[who].describe(settings[who]));
    if (who >= kFirstBaseline) baseline = std::min(baseline, median);
  }
  const double lead = baseline / percentile(standings.times.front(), 0.5);
  cells.push_back(fmt::format("{}{:.1f}", baseline == kLimit.count() ? "over " : "", lead));
  print_row(cells);
  return lead;
}

}  // namespace

Race run_race(int seeds, const std::string& filter) {
  const std::vector<Contestant> field = contestants();
  std::vector<Tuner> tuners(field.begin(), field.end());
  Race race;
  std::vector<std::string> columns{"level"};
  for (const Contestant& contestant : field) {
    race.contestants.push_back(contestant.name);
    columns.push_back(contestant.name);
    if (contestant.describe) columns.emplace_back(contestant.name == "thesis" ? "planner, nodes" : "step");
  }
  columns.emplace_back("lead");
  print_heading(fmt::format("The race: median / 95th percentile of {} seeds, in ms", seeds), columns);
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
  if (field.size() == kFirstBaseline + 1) fmt::print("ST-RRT* did not race: this was built without OMPL.\n");
  return race;
}

}  // namespace skulk::bench

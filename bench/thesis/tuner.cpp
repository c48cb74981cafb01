#include "tuner.hpp"

namespace skulk::bench {
namespace {

constexpr Seconds kTuningLimit{0.4};
constexpr Seconds kTrial{0.1};
constexpr Seconds kPlayOff{0.3};
/// Tuning has seeds of its own, so that the race is not run on those that it happened to suit.
constexpr std::uint64_t kFirstTuningSeed = 1'000'000;
constexpr int kShortlistSeeds = 3;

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

}  // namespace

Settings Tuner::tune(const Course& course) {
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

/// A few seeds can flatter a setting, so one that looks good must also beat the best in a longer play-off.
void Tuner::challenge(const Course& course, const Settings& settings) {
  if (!tried_.insert(settings).second) return;
  const double promise = median_time(*contestant_, course, settings, 1.2 * least_, kTrial);
  if (promise == kInfinity) return;
  const double limit = 2 * std::min(least_, 2 * promise);
  const double holder = least_ == kInfinity ? kInfinity : median_time(*contestant_, course, best_, limit, kPlayOff);
  const double challenger = median_time(*contestant_, course, settings, limit, kPlayOff);
  if (challenger < holder || least_ == kInfinity) best_ = settings;
  least_ = std::min({holder, challenger, limit});
}

Settings pick_from_shortlist(const Contestant& contestant, const Course& course, Seconds limit) {
  if (contestant.shortlist.empty()) return {};
  Settings best = contestant.shortlist.front();
  for (const Settings& settings : contestant.shortlist) {
    const double median = median_of_heats(contestant, course, settings, kFirstTuningSeed, kShortlistSeeds, limit);
    if (median == kInfinity) continue;
    best = settings;
    limit = Seconds{median};
  }
  return best;
}

}  // namespace skulk::bench

#pragma once

#include <set>

#include "contestants.hpp"

namespace skulk::bench {

/// Finds one contestant's best settings for each level.
class Tuner {
 public:
  explicit Tuner(const Contestant& contestant) : contestant_(&contestant) {}

  /// Tries what has won on other levels, and then turns one knob at a time to its best value, twice round.
  Settings tune(const Course& course);

 private:
  void challenge(const Course& course, const Settings& settings);

  const Contestant* contestant_;
  std::vector<Settings> winners_;
  std::set<Settings> tried_;
  Settings best_;
  double least_ = kInfinity;
};

/// The quickest of a contestant's shortlist on one level. It takes a small part of the time that tuning does.
Settings pick_from_shortlist(const Contestant& contestant, const Course& course, Seconds limit);

}  // namespace skulk::bench

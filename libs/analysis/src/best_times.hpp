#pragma once

#include "inquirer.hpp"
#include "wariness.hpp"

namespace skulk::analysis {

/// Keeps an analysis's best times fit to be compared: that of the level, and that without each distraction, key,
/// switch, link and move. The first findings of all those must be there, and must stay where they are.
class BestTimes {
 public:
  BestTimes(const Inquirer& inquirer, Analysis& analysis) : inquirer_(inquirer), analysis_(analysis) {}

  /// Lets routes that win, and have no needless use, improve each time for which they are legal.
  void learn(std::vector<const Route*> routes);
  /// The same for any routes. Returns those that win, without their needless uses.
  std::vector<Route> learn_from_winners(std::vector<Route> routes);
  /// Searches for the fastest way to do without each thing that seems to save time, as was done for the level itself.
  /// Returns those of the new routes that win the level as it is, which it has learnt from.
  std::vector<Route> race();
  /// Makes the route behind each time as wary as it can be without arriving later. Returns them as `race` does.
  std::vector<Route> make_wary(const Wariness& wariness);

 private:
  /// The best that is known of the level without one thing.
  struct Rival {
    std::function<World()> world;
    Route* route = nullptr;
    Tick* lower_bound = nullptr;
    bool may_be_faster = false;  ///< Than the level itself, as one without an alarm may.
  };

  /// Those for which a route is known.
  std::vector<Rival> rivals();
  /// The routes of the other findings about moves. Nothing is proved of their times.
  void add_other_moves(std::vector<Rival>& rivals);

  const Inquirer& inquirer_;
  Analysis& analysis_;
  std::vector<const Route*> raced_;
};

}  // namespace skulk::analysis

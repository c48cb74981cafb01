#include "slack.hpp"

#include <set>

#include "tuning.hpp"

namespace skulk::analysis {
namespace {

int halfway(int low, int high) { return (low + high) / 2; }

/// In percent, how much worse a level may get before a route fails, if that is more than `enough`.
template <class Worsen, class Between>
int most_borne(const Inquirer& inquirer, const Route& route, int enough, int too_much, Worsen worsen, Between between) {
  while (too_much - enough > 1 && !route.empty() && inquirer.has_time()) {
    const int middle = between(enough, too_much);
    (wins(worsen(middle / 100.0), route) ? enough : too_much) = middle;
  }
  return enough;
}

template <class Worsen>
void raise_slack(const Inquirer& inquirer, const std::vector<const Route*>& routes, double limit, Worsen worsen,
                 Slack& slack) {
  if (std::isinf(slack.at_least)) return;
  const auto too_much = static_cast<int>(std::lround(100 * slack.less_than.value_or(limit)));
  auto enough = static_cast<int>(std::lround(100 * slack.at_least));
  std::optional<World> harder;
  for (const Route* route : routes) {
    if (too_much - enough <= 1 || !inquirer.has_time()) break;
    if (!harder) harder.emplace(worsen((enough + 1) / 100.0));
    if (!wins(*harder, *route)) continue;
    enough = most_borne(inquirer, *route, enough + 1, too_much, worsen, halfway);
    harder.reset();
  }
  slack.at_least = enough / 100.0;
}

/// Narrows down, in percent, how much worse a level may get and still have a route.
template <class Worsen, class Between>
Slack bisect(const Inquirer& inquirer, const Route& best, int too_much, Worsen worsen, Between between,
             std::vector<Route>& found) {
  int enough = 0;
  // A route often has more room than it was asked for, and checking it costs far less than a search.
  const auto stretch = [&](const Route& route) {
    enough = most_borne(inquirer, route, enough, too_much, worsen, between);
  };
  stretch(best);
  Slack slack;
  // A close call lies between two answers, so the gaps on both sides of those that stayed undecided are narrowed.
  std::set<int> doubtful;
  for (int probe = 0; probe < tuning::kSlackProbes && inquirer.has_time(); ++probe) {
    std::erase_if(doubtful, [&](int share) { return share <= enough || share >= too_much; });
    const int below = doubtful.empty() ? too_much : *doubtful.begin();
    const int above = doubtful.empty() ? too_much : *doubtful.rbegin();
    const bool looks_above = too_much - above > below - enough;
    const auto [low, high] = looks_above ? std::pair(above, too_much) : std::pair(enough, below);
    if (high - low <= 1) break;
    const int middle = between(low, high);
    Solution solution = inquirer.ask(worsen(middle / 100.0), tuning::kSlackProbeWork);
    if (solution.verdict == Verdict::kSolved) enough = middle;
    if (solution.verdict == Verdict::kUndecided) doubtful.insert(middle);
    if (solution.verdict == Verdict::kImpossible) slack.less_than = (too_much = middle) / 100.0;
    stretch(solution.route);
    if (!solution.route.empty()) found.push_back(std::move(solution.route));
  }
  slack.at_least = enough / 100.0;
  return slack;
}

}  // namespace

Slack speed_slack(const Inquirer& inquirer, std::vector<Route>& found) {
  return bisect(
      inquirer, {}, 100, [&](double share) { return inquirer.slower_by(share); }, halfway, found);
}

Slack sight_slack(const Inquirer& inquirer, const Route& known, std::vector<Route>& found) {
  const World all_seeing = inquirer.keener_by(kInfinity);
  if (wins(all_seeing, known)) return {kInfinity};
  Solution solution = inquirer.ask(all_seeing, 2 * tuning::kSlackProbeWork);
  if (solution.verdict == Verdict::kSolved) {
    found.push_back(std::move(solution.route));
    return {kInfinity};
  }
  double most = 0;
  for (std::size_t i = 0; i < all_seeing.level().guards.size(); ++i) {
    const Guard& guard = inquirer.level().guards[i];
    const Guard& keen = all_seeing.level().guards[i];
    if (guard.eyes.range > 0) most = std::max(most, keen.eyes.range / guard.eyes.range - 1);
    if (const double low = guard.crouch_range.value_or(0); low > 0)
      most = std::max(most, keen.crouch_range.value_or(0) / low - 1);
  }
  const int unlimited = static_cast<int>(std::clamp(std::ceil(100 * most), 1.0, 1e6));
  const auto geometric_middle = [](int low, int high) {
    return std::clamp(static_cast<int>(std::sqrt((100.0 + low) * (100.0 + high))) - 100, low + 1, high - 1);
  };
  Slack slack = bisect(
      inquirer, known, unlimited, [&](double share) { return inquirer.keener_by(share); }, geometric_middle, found);
  if (!slack.less_than && solution.verdict == Verdict::kImpossible && 100 * most <= unlimited)
    slack.less_than = unlimited / 100.0;
  return slack;
}

void learn_slack(const Inquirer& inquirer, const std::vector<const Route*>& routes, Slack& speed, Slack& sight) {
  raise_slack(
      inquirer, routes, 1, [&](double share) { return inquirer.slower_by(share); }, speed);
  raise_slack(
      inquirer, routes, 2 * sight.at_least + 1, [&](double share) { return inquirer.keener_by(share); }, sight);
}

}  // namespace skulk::analysis

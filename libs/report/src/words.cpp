#include "skulk/report/words.hpp"

#include <array>
#include <set>

#include "phrases.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/world/alarms.hpp"
#include "skulk/world/playback.hpp"

namespace skulk {
namespace {

struct Event {
  Tick tick = 0;
  std::string words;
};

std::string describe_leg(const Level& level, const Keyframe& from, const Keyframe& to) {
  const Tick ticks = to.tick - from.tick;
  if (from.at == to.at) return fmt::format("wait {} at {}", show_time(level, ticks), show(level, to.at));
  const double way = distance(from.at, to.at);
  if (way >= 0.85 * level.stride() * (ticks - 1)) return "run to " + show(level, to.at);
  return fmt::format("walk to {} at {:.2g} m/s", show(level, to.at), way / level.time_of(ticks).count());
}

std::string describe_proof(const Level& level, const ProofSummary& proof) {
  std::vector<std::string> guards;
  for (const GuardId guard : proof.guards) guards.push_back(printable(level.guards[index(guard)].id));
  std::string words = " The proof needs " + (guards.empty() ? "no guard" : listed(guards));
  words += proof.cell > 0 ? fmt::format(", on cells of {:.3g} m.", proof.cell) : ", and no cells.";
  std::vector<std::string> uses;
  for (const UseWindow& window : proof.uses) {
    uses.push_back(fmt::format("{} from {} to {}", printable(level.distractions[index(window.distraction)].id),
                               show_time(level, window.first), show_time(level, window.last)));
  }
  return uses.empty() ? words : words + " It plays " + listed(uses) + ".";
}

}  // namespace

std::string proviso(const Level& level, Looking looking, double margin) {
  std::vector<std::string> conditions;
  std::vector<std::string> absent;
  for (const std::string& id : taken_away(level)) absent.push_back(printable(id));
  if (!absent.empty()) conditions.push_back("for the level without " + listed(absent));
  if (looking == Looking::kContinuously)
    conditions.emplace_back("with guards who also look between ticks (--continuous)");
  if (margin > 0)
    conditions.push_back(fmt::format("for a player who keeps {:g} m clear of the guards' sight (--margin)", margin));
  if (level.has_tree_guards()) conditions.push_back(fmt::format("for seed {} and a silent player", level.ai.seed));
  std::string sentence;
  for (const std::string& condition : conditions) sentence += (sentence.empty() ? "This holds " : ", and ") + condition;
  return sentence.empty() ? "" : sentence + ".";
}

std::string assurance(const Level& level, const Solution& solution) {
  if (solution.verdict == Verdict::kImpossible && solution.certified)
    return "A second, independent prover has confirmed this." +
           (solution.proof ? describe_proof(level, *solution.proof) : "");
  if (solution.verdict != Verdict::kUndecided || !solution.close_call) return "";
  return fmt::format("It is proved that no route keeps {:g} m clear of the guards' sight. The tight place is near {}.",
                     solution.close_call->margin, show(level, solution.close_call->at, 1));
}

std::string show_time(const Level& level, Tick ticks) {
  return trimmed(level.time_of(ticks).count(), level.tick < Seconds{0.01} ? 4 : 2) + " s";
}

std::string narrate(const Level& level, const Route& route) { return narrate(level, route, "reach the goal"); }

std::string narrate(const Level& level, const Route& route, const std::string& ending) {
  // Events of one tick are listed in the order in which they are added here.
  std::vector<Event> events;
  for (const Keyframe& keyframe : route) {
    for (const std::string& use : keyframe.use) events.push_back({keyframe.tick, "use " + printable(use)});
  }
  for (const Trip& trip : trips_of(level, route))
    events.push_back({trip.tick, "set off " + printable(level.distractions[index(trip.alarm)].id)});
  for (std::size_t i = 0; i < level.objectives.size(); ++i) {
    const auto id = static_cast<ObjectiveId>(i);
    const Tick hold = level.hold_ticks(id);
    if (const std::optional<Tick> begun = find_hold(level, route, id, 0)) {
      const std::string name = printable(level.objectives[i].id);
      events.push_back({*begun + hold, hold == 0
                                           ? "visit " + name
                                           : fmt::format("finish {}, held for {}", name, show_time(level, hold))});
    }
  }
  for (std::size_t i = 1; i < route.size(); ++i)
    events.push_back({route[i - 1].tick, describe_leg(level, route[i - 1], route[i])});
  events.push_back({route.back().tick, ending});
  std::stable_sort(events.begin(), events.end(), [](const Event& a, const Event& b) { return a.tick < b.tick; });

  std::size_t width = 0;
  for (const Event& event : events) width = std::max(width, show_time(level, event.tick).size());
  std::string text;
  for (const Event& event : events)
    text += fmt::format("{:>{}} {}\n", "at " + show_time(level, event.tick), width + 5, event.words);
  return text;
}

std::string summarise(const Level& level, const std::vector<Route>& routes) {
  std::vector<Tick> arrivals;
  std::vector<std::size_t> users(level.distractions.size());
  for (const Route& route : routes) {
    arrivals.push_back(route.back().tick);
    std::set<DistractionId> used;
    for (const Firing& firing : firings_of(level, route)) used.insert(firing.distraction);
    for (const DistractionId distraction : used) ++users[index(distraction)];
  }
  std::sort(arrivals.begin(), arrivals.end());
  std::string text = fmt::format("  Arrival: {} at the earliest, {} at the median, {} at the latest.\n",
                                 show_time(level, arrivals.front()), show_time(level, arrivals[arrivals.size() / 2]),
                                 show_time(level, arrivals.back()));
  for (std::size_t i = 0; i < users.size(); ++i) {
    if (level.distractions[i].uses == 0) continue;
    text += fmt::format("  {} of {} {} {}.\n", users[i], routes.size(), wording_of(level.distractions[i]).use,
                        printable(level.distractions[i].id));
  }
  return text;
}

std::string describe(const Level& level, const Violation& violation) {
  constexpr std::array kRules{"keyframes",          "rule 1, speed",      "rule 2, walls", "rule 3, uses",
                              "rule 4, being seen", "rule 5, objectives", "rule 6, goal"};
  return fmt::format("at tick {} ({}), {} ({})\n", violation.tick, show_time(level, violation.tick), violation.message,
                     kRules[index(violation.rule)]);
}

}  // namespace skulk

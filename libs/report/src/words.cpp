#include "skulk/report/words.hpp"

#include <array>
#include <set>

#include "phrases.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/world/playback.hpp"
#include "skulk/world/rules.hpp"

namespace skulk {
namespace {

std::string describe_uses_tried(const Level& level, const std::vector<UseWindow>& windows) {
  std::vector<std::string> uses;
  for (const UseWindow& window : windows) {
    const std::string first = show_time(level, window.first);
    uses.push_back(fmt::format("{} {}", with_article(level.id_of(window.distraction)),
                               window.first == window.last
                                   ? "at " + first
                                   : fmt::format("from {} to {}", first, show_time(level, window.last))));
  }
  return fmt::format(" It tries {}; no other time could do better.", listed(uses));
}

std::string describe_proof(const Level& level, const ProofSummary& proof) {
  std::vector<std::string> guards;
  for (const GuardId guard : proof.guards) guards.push_back(printable(level.guards[index(guard)].id));
  std::string words = " The proof needs " + (guards.empty() ? "no guard" : listed(guards));
  words += proof.cell > 0 ? fmt::format(", on cells of {:.3g} m.", proof.cell) : ", and no cells.";
  if (!proof.uses.empty() && Rules(level).has_moves()) return words + describe_uses_tried(level, proof.uses);
  std::vector<std::string> uses;
  for (const UseWindow& window : proof.uses) {
    uses.push_back(fmt::format("{} from {} to {}", printable(level.id_of(window.distraction)),
                               show_time(level, window.first), show_time(level, window.last)));
  }
  return uses.empty() ? words : words + " It plays " + listed(uses) + ".";
}

std::string describe_lure(const Level& level, const OpenLure& lure) {
  const bool is_thrown = level.distractions[index(lure.distraction)].throw_range.has_value();
  return fmt::format(
      "What may have kept it open: to cover every {} {}, a proof takes a guard whom its noise can reach to be out of "
      "the way. That holds of {}, near where the search for a route is stuck.",
      is_thrown ? "aim of" : "place for", with_article(level.id_of(lure.distraction)),
      printable(level.guards[index(lure.guard)].id));
}

}  // namespace

std::string proviso(const Level& level, Looking looking, double margin) {
  return proviso(level, Caveats{.looking = looking, .margin = margin});
}

std::string proviso(const Level& level, const Caveats& caveats) {
  const double margin = caveats.margin;
  std::vector<std::string> conditions;
  std::vector<std::string> absent;
  for (const std::string& id : taken_away(level, caveats.without)) absent.push_back(printable(id));
  if (!absent.empty()) conditions.push_back("for the level without " + listed(absent));
  if (caveats.looking == Looking::kContinuously)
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
  if (solution.verdict != Verdict::kUndecided) return "";
  std::string words;
  if (solution.close_call) {
    words =
        fmt::format("It is proved that no route keeps {:g} m clear of the guards' sight. The tight place is near {}.",
                    solution.close_call->margin, show(level, solution.close_call->at, 1));
  }
  if (solution.open_lure) words += (words.empty() ? "" : " ") + describe_lure(level, *solution.open_lure);
  return words;
}

std::string show_time(const Level& level, Tick ticks) {
  return trimmed(level.time_of(ticks).count(), level.tick < Seconds{0.01} ? 4 : 2) + " s";
}

std::string summarise(const Level& level, const std::vector<Route>& routes) {
  std::vector<Tick> arrivals;
  std::vector<std::size_t> users(level.distractions.size() + level.objectives.size());
  for (const Route& route : routes) {
    arrivals.push_back(route.back().tick);
    std::set<DistractionId> used;
    for (const Firing& firing : firings_of(level, route)) {
      if (!firing.victim) used.insert(firing.distraction);
    }
    for (const DistractionId distraction : used) ++users[index(distraction)];
  }
  std::sort(arrivals.begin(), arrivals.end());
  std::string text = fmt::format("  Arrival: {} at the earliest, {} at the median, {} at the latest.\n",
                                 show_time(level, arrivals.front()), show_time(level, arrivals[arrivals.size() / 2]),
                                 show_time(level, arrivals.back()));
  const auto count = [&](auto some, const char* verb, const std::string& id) {
    text += fmt::format("  {} of {} {} {}.\n", some, routes.size(), verb, printable(id));
  };
  for (std::size_t i = 0; i < level.distractions.size(); ++i) {
    const Distraction& one = level.distractions[i];
    const char* verb = one.kind == Distraction::Kind::kKey ? "take" : one.throw_range ? "throw" : wording_of(one).use;
    if (one.uses > 0) count(users[i], verb, one.id);
  }
  for (const Guard& guard : level.guards) {
    const auto fells = [&](const Route& route) { return std::ranges::count(route, guard.id, &Keyframe::takedown) > 0; };
    if (const auto some = std::ranges::count_if(routes, fells); some > 0) count(some, "take down", guard.id);
  }
  for (const Link& link : level.links) {
    const auto takes = [&](const Route& route) { return std::ranges::count(route, link.id, &Keyframe::take) > 0; };
    if (link.takes_player) count(std::ranges::count_if(routes, takes), "take", link.id);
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

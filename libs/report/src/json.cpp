#include "skulk/report/json.hpp"

#include "json_values.hpp"
#include "phrases.hpp"
#include "skulk/report/fixes.hpp"
#include "verdicts.hpp"

namespace skulk {
namespace {

OrderedJson json_keyframe(const Keyframe& frame) {
  OrderedJson members{{"tick", frame.tick}, {"at", json_point(frame.at)}};
  if (!frame.storey.empty()) members["storey"] = frame.storey;
  if (!frame.use.empty()) members["use"] = frame.use;
  if (!frame.take.empty()) members["take"] = frame.take;
  if (frame.aim) members["aim"] = json_point(*frame.aim);
  if (!frame.takedown.empty()) members["takedown"] = frame.takedown;
  return members;
}

OrderedJson json_answer(const Level& level, Verdict verdict, const Route& route, const Caveats& caveats) {
  return json_merged(json_heading(level, verdict, caveats),
                     {{"route", json_route(by_storey(level, route))},
                      {"arrival", route.empty() ? nullptr : json_seconds(level, route.back().tick)}});
}

std::string timed(OrderedJson members, Seconds search_time) {
  return json_file(json_merged(std::move(members), {{"search_seconds", json_number(search_time.count(), 6)}}));
}

OrderedJson json_violation(const Level& level, const Violation& violation) {
  constexpr std::array kRules{"keyframes", "speed", "wall", "use", "seen", "objective", "goal"};
  return {{"legal", false},
          {"rule", kRules[index(violation.rule)]},
          {"tick", violation.tick},
          {"guard", json_guard(level, violation.guard)},
          {"message", violation.message}};
}

OrderedJson json_proof(const Level& level, const ProofSummary& proof) {
  OrderedJson guards = OrderedJson::array();
  for (const GuardId guard : proof.guards) guards.push_back(json_guard(level, guard));
  OrderedJson uses = OrderedJson::array();
  for (const UseWindow& window : proof.uses) {
    uses.push_back({{"id", level.id_of(window.distraction)}, {"first_tick", window.first}, {"last_tick", window.last}});
  }
  return {{"guards", guards}, {"cell", proof.cell > 0 ? json_number(proof.cell) : OrderedJson()}, {"uses", uses}};
}

std::string verdict_file(OrderedJson members, double margin) {
  if (margin > 0) members["margin"] = margin;
  return json_file(members);
}

}  // namespace

OrderedJson json_guard(const Level& level, std::optional<GuardId> guard) {
  return guard ? OrderedJson(level.guards[index(*guard)].id) : nullptr;
}

OrderedJson json_place(const Level& level, Vec2 at, int decimals, const char* key, const char* storey_key) {
  OrderedJson members;
  members[key] = json_point(within_storey(level, at), decimals);
  if (!level.storeys.empty()) members[storey_key] = storey_name(level, at);
  return members;
}

OrderedJson json_route(const Route& route) { return json_list(route, json_keyframe); }

OrderedJson json_heading(const Level& level, Verdict verdict, const Caveats& caveats) {
  OrderedJson members{{"skulk", kFormatVersion}, {"status", name_of(verdict)}};
  if (level.has_tree_guards()) {
    members["seed"] = level.ai.seed;
    members["holds_for"] = "this seed and a silent player";
  }
  if (const std::vector<std::string> ids = taken_away(level, caveats.without); !ids.empty()) members["without"] = ids;
  if (caveats.looking == Looking::kContinuously) members["continuous"] = true;
  if (caveats.margin > 0) members["margin"] = caveats.margin;
  members["warnings"] = warnings_of(level, caveats);
  return members;
}

std::string solution_json(const Level& level, const Solution& solution, Seconds search_time,
                          const Explanation* explanation, const Caveats& caveats) {
  return solution_json(level, solution, search_time, explanation, caveats, nullptr);
}

std::string solution_json(const Level& level, const Solution& solution, Seconds search_time,
                          const Explanation* explanation, const Caveats& caveats, const Fix* fix) {
  OrderedJson members = json_answer(level, solution.verdict, solution.route, caveats);
  if (solution.lower_bound) members["lower_bound"] = json_seconds(level, *solution.lower_bound);
  if (solution.verdict == Verdict::kImpossible && solution.certified) members["certified"] = true;
  if (solution.proof) members["proof"] = json_proof(level, *solution.proof);
  if (solution.verdict == Verdict::kUndecided && solution.close_call) {
    members["no_route_with_margin"] = solution.close_call->margin;
    members.update(json_place(level, solution.close_call->at, 3, "tight_at", "tight_storey"));
  }
  if (solution.verdict == Verdict::kUndecided && solution.open_lure) {
    members["open_lure"] = {{"guard", json_guard(level, solution.open_lure->guard)},
                            {"distraction", level.id_of(solution.open_lure->distraction)}};
  }
  if (explanation != nullptr) members["explanation"] = json_explanation(level, *explanation);
  if (fix != nullptr) members["edit"] = json_fix(*fix);
  return timed(std::move(members), search_time);
}

std::string rrt_json(const Level& level, const RrtResult& result, Seconds search_time, const Caveats& caveats) {
  const Verdict verdict = result.route.empty() ? Verdict::kUndecided : Verdict::kSolved;
  return timed(json_merged(json_answer(level, verdict, result.route, caveats),
                           {{"attempts", result.effort.attempts}, {"nodes", result.effort.nodes}}),
               search_time);
}

std::string samples_json(const Level& level, Verdict verdict, const std::vector<Route>& routes, Seconds search_time,
                         const Caveats& caveats) {
  const auto sample = [&](const Route& route) -> OrderedJson {
    return {{"arrival", json_seconds(level, route.back().tick)}, {"route", json_route(by_storey(level, route))}};
  };
  return timed(json_merged(json_heading(level, verdict, caveats), {{"routes", json_list(routes, sample)}}),
               search_time);
}

std::string verdict_json(const Level& level, const Route& route, const std::optional<Violation>& violation,
                         double margin) {
  if (!violation) return verdict_file({{"legal", true}, {"arrival", json_seconds(level, route.back().tick)}}, margin);
  return verdict_file(json_violation(level, *violation), margin);
}

std::string verdict_json(const Level& level, std::size_t checked, const std::optional<Violation>& violation,
                         double margin) {
  OrderedJson members = violation ? json_violation(level, *violation) : OrderedJson{{"legal", true}};
  members["checked"] = checked;
  return verdict_file(std::move(members), margin);
}

}  // namespace skulk

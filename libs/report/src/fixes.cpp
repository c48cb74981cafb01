#include "skulk/report/fixes.hpp"

#include "json_values.hpp"
#include "outcomes.hpp"
#include "phrases.hpp"
#include "skulk/report/words.hpp"

namespace skulk {
namespace {

std::string describe_route(const Fix& fix) {
  std::vector<std::string> room;
  if (fix.leeway.margin > 0) room.push_back(fmt::format("keeps {:g} m from all that guards see", fix.leeway.margin));
  if (fix.leeway.late > Seconds{0})
    room.push_back(fmt::format("lets the player be {:g} s late", fix.leeway.late.count()));
  const std::string arrives = fmt::format("A route arrives at {} of {:g} s",
                                          show_time(fix.level, fix.route.back().tick), fix.level.time_limit.count());
  const char* warning = fix.leeway.late > Seconds{0} ? "" : " It may be too tight for a person.";
  return room.empty() ? fmt::format("{}.{}", arrives, warning)
                      : fmt::format("{}. It {}.{}", arrives, listed(room), warning);
}

OrderedJson json_change(const Change& change) {
  constexpr std::array kKinds{"range", "angle", "facing", "speed",     "waypoint", "wait",
                              "timer", "clock", "noise",  "new_cover", "new_guard"};
  const auto value = [](const std::string& text) { return text.empty() ? OrderedJson() : OrderedJson::parse(text); };
  return {{"kind", kKinds[index(change.kind)]},
          {"id", change.id.empty() ? OrderedJson() : OrderedJson(change.id)},
          {"key", change.key},
          {"from", value(change.from)},
          {"to", value(change.to)}};
}

}  // namespace

OrderedJson json_fix(const Fix& fix) {
  return {{"words", fix.words},
          {"changes", json_list(fix.changes, json_change)},
          {"arrival", fix.route.empty() ? nullptr : json_seconds(fix.level, fix.route.back().tick)},
          {"margin", fix.leeway.margin},
          {"late", json_number(fix.leeway.late.count())},
          {"intents", json_list(fix.outcomes, json_intent)},
          {"route", json_route_or_null(by_storey(fix.level, fix.route))}};
}

std::string describe_faults(const FixSearch& search) {
  if (search.needs_no_edit()) {
    return search.outcomes.size() == 1 && !search.outcomes.front().witness.empty()
               ? "The level can be beaten unseen, and expects nothing more, so it needs no edit.\n"
               : "The level is as it expects, so it needs no edit.\n";
  }
  std::string text;
  for (const Outcome& outcome : search.outcomes) {
    if (outcome.status == Outcome::Status::kHolds) continue;
    // The route that a finding may speak of is not shown here.
    text += fmt::format("{}: {}: {}\n", kOutcomes[index(outcome.status)], outcome.intent,
                        outcome.finding.substr(0, outcome.finding.find("; this is one")));
    // With no route, the other intents say only that.
    if (outcome.key == "solvable" && outcome.witness.empty()) break;
  }
  return text;
}

std::string describe(const Fix& fix, std::size_t number) {
  std::string text = fmt::format("{}. {}\n", number, fix.words);
  for (const Change& change : fix.changes)
    text += fmt::format("     {} = {}\n", printable(change.key), printable(change.to));
  if (!fix.route.empty()) text += fmt::format("   {}\n", describe_route(fix));
  std::vector<std::string> intents;
  for (const Outcome& outcome : fix.outcomes) {
    if (outcome.key != "solvable" || fix.route.empty()) intents.push_back(outcome.intent);
  }
  if (!intents.empty()) text += fmt::format("   Checked: it {}.\n", listed(intents));
  return text;
}

std::string describe_as_hint(const Fix& fix) {
  return fmt::format("This edit would do, and skulk fix looks for others: {}\n", fix.words);
}

std::string describe_lack(const FixSearch& search, const std::vector<std::string>& kept) {
  if (search.is_beyond_edits)
    return "No such edit would do: there is no route even with no guards, no timers and no time limit. skulk solve "
           "says why.\n";
  if (search.is_cut_short) return "No edit was found in time. A longer --timeout may find one.\n";
  if (!kept.empty())
    return fmt::format("No edit was found with {} kept. There may be one with less kept.\n", printable(listed(kept)));
  return "No edit was found. It may take two changes to one guard, or a change to the walls, the player or the "
         "intent.\n";
}

std::string fixes_json(const Level& level, const FixSearch& search, const std::vector<Seconds>& found_after,
                       Seconds search_time, const Caveats& caveats) {
  OrderedJson members = json_heading(level, Verdict::kUndecided, caveats);
  members["status"] = search.needs_no_edit()   ? "passed"
                      : !search.fixes.empty()  ? "fixable"
                      : search.is_beyond_edits ? "unfixable"
                                               : "undecided";
  members["intents"] = json_list(search.outcomes, json_intent);
  members["edits"] = OrderedJson::array();
  for (std::size_t i = 0; i < search.fixes.size(); ++i) {
    members["edits"].push_back(json_merged({{"number", i + 1}, {"found_after", json_number(found_after[i].count(), 6)}},
                                           json_fix(search.fixes[i])));
  }
  members["cut_short"] = search.is_cut_short;
  members["search_seconds"] = json_number(search_time.count(), 6);
  return json_file(members);
}

}  // namespace skulk

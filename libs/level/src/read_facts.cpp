#include "read_facts.hpp"

#include <fmt/core.h>

#include <bit>

#include "skulk/level/timers.hpp"

namespace skulk {

static_assert(limits::kFacts <= std::numeric_limits<FactSet>::digits);

FactReader::FactReader(const FieldReader& root) {
  std::size_t count = 0;
  const auto add = [&](std::string_view list, Names& names) {
    for (const FieldReader& object : root.objects(list)) {
      all_.add(object.id(names));
      if (++count <= limits::kFacts) continue;
      object.fail(
          fmt::format("the level has more than the limit of {} keys, switches, timers and objectives", limits::kFacts),
          "let several things depend on one of them");
    }
  };
  add("objectives", objectives_);
  first_other_ = count;
  for (const char* list : {"keys", "switches", "timers"}) add(list, others_);
  for (const char* list : {"distractions", "alarms", "links"}) {
    for (const FieldReader& object : root.objects(list)) not_facts_.add(object["id"].text());
  }
}

FactSet FactReader::fact_of(const std::string& id) const {
  return FactSet{1} << (first_other_ + others_.find(id).value());
}

FactSet FactReader::fact_named(const JsonNode& name) const {
  const std::string& id = name.text();
  const std::optional<std::size_t> objective = objectives_.find(id);
  const std::optional<std::size_t> other = others_.find(id);
  if (objective && other)
    name.fail(in_quotes(id) + " is an objective, and also a key, a switch or a timer", "rename one of the two");
  if (objective || other) return FactSet{1} << (objective ? *objective : first_other_ + other.value_or(0));
  if (id.starts_with('!') && all_.find(id.substr(1))) {
    name.fail(R"(a condition cannot say "not" with "!")",
              fmt::format(R"(write {} under the other of "if" and "unless")", in_quotes(id.substr(1))));
  }
  if (not_facts_.find(id)) {
    name.fail(in_quotes(id) + " is not a key, a switch, a timer or an objective, so it is never true or false",
              R"(make it one of "switches", which can have a "noise" too)");
  }
  name.fail("there is no key, switch, timer or objective called " + in_quotes(id),
            all_.empty() ? R"(add it under "keys", "switches" or "timers")" : all_.advice(id));
}

FactSet FactReader::facts_in(const std::optional<JsonNode>& names) const {
  if (!names) return 0;
  if (!names->is_list()) return fact_named(*names);
  FactSet facts = 0;
  for (const JsonNode& name : names->items(limits::kJsonValues)) facts |= fact_named(name);
  return facts;
}

Condition FactReader::condition(const FieldReader& object) {
  const Condition condition{facts_in(object.find("if")), facts_in(object.find("unless"))};
  if ((condition.all & condition.none) != 0) {
    object["unless"].fail(R"(this condition can never hold, since "if" and "unless" name the same fact)",
                          "take it out of one of the two");
  }
  if (condition.all != 0) conditions_.emplace_back(condition, object["if"]);
  return condition;
}

std::vector<Timer> FactReader::timers(const FieldReader& root, const Level& level, Names& ids) const {
  std::vector<Timer> timers;
  for (const FieldReader& object : root.objects("timers")) {
    Timer& timer = timers.emplace_back(Timer{object.id(ids)});
    timer.fact = fact_of(timer.id);
    const Range range = fields::kDuration.range;
    const std::vector<JsonNode> ends = object["on"].items(limits::kJsonValues);
    if (ends.size() != 2) object["on"].fail("this needs two times", "write it like [0, 3], with null for an open end");
    timer.from = Seconds{ends[0].is_null() ? range.least : ends[0].number(range)};
    timer.to = Seconds{ends[1].is_null() ? range.most : ends[1].number(range)};
    if (timer.from > timer.to)
      object["on"].fail("the first time is after the second",
                        R"(swap them, and use "unless" for the rest of the time)");
    if (!object.find("period")) continue;
    timer.period = object.seconds("period");
    if (level.nearest_ticks(*timer.period) == 0)
      object["period"].fail("the period is shorter than a tick",
                            "lengthen it, or remove it for a timer that runs once");
  }
  return timers;
}

std::vector<std::string> FactReader::doubts(const Level& level) const {
  FactSet possible = 0;
  for (const Timer& timer : level.timers) possible |= TickTimer(level, timer).is_ever_on() ? timer.fact : 0;
  for (FactSet before = ~possible; before != possible;) {
    before = possible;
    const auto gain = [&](const Condition& needs, FactSet fact) {
      possible |= (needs.all & ~possible) == 0 ? fact : 0;
    };
    for (std::size_t i = 0; i < level.objectives.size(); ++i) gain(level.objectives[i].condition, FactSet{1} << i);
    for (const Distraction& distraction : level.distractions) gain(distraction.condition, distraction.fact);
  }
  std::vector<std::string> doubts;
  for (const auto& [condition, node] : conditions_) {
    const FactSet missing = condition.all & ~possible;
    if (missing == 0 || doubts.size() >= kMostProblems) continue;
    const FactSet fact = FactSet{1} << std::countr_zero(missing);
    const auto is_it = [&](const Timer& timer) { return timer.fact == fact; };
    const bool is_timer = std::any_of(level.timers.begin(), level.timers.end(), is_it);
    const Problem where = node.problem("", "");
    doubts.push_back(fmt::format("The condition at {}:{} ({}) can never hold, since {} {}", where.file, where.line,
                                 where.key, in_quotes(level.ids_of_facts(fact).front()),
                                 is_timer ? R"(is never on. Give it an "on" that lasts a tick, within its period.)"
                                          : R"(waits for a fact that never comes first. Take out one of the "if"s.)"));
  }
  return doubts;
}

}  // namespace skulk

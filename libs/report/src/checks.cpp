#include "skulk/report/checks.hpp"

#include <fmt/core.h>

#include <map>
#include <sstream>

#include "dead_end_words.hpp"
#include "json_values.hpp"
#include "markup.hpp"
#include "outcomes.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/level/storeys.hpp"
#include "skulk/report/words.hpp"

namespace skulk {
namespace {

using Status = Outcome::Status;

constexpr std::array kStatuses{"passed", "undecided", "failed", "unreadable"};

std::string title_of(const CheckedLevel& checked) {
  return printable(checked.name ? fmt::format("{} ({})", checked.file, *checked.name) : checked.file);
}

std::string story_of(const Level& level, const Outcome& outcome) {
  std::string dead_ends;
  for (const DeadEnd& dead_end : outcome.dead_ends)
    dead_ends += fmt::format("{}\n{}", describe_dead_end(level, dead_end), narrate_dead_end(level, dead_end));
  if (outcome.route.empty() || !dead_ends.empty()) return dead_ends;
  return narrate(level, outcome.route,
                 outcome.key == "never_reaches"      ? "be in the area"
                 : outcome.key == "never_taken_down" ? ""
                                                     : "reach the goal");
}

template <class Show>
std::string each_line(const std::string& text, Show show) {
  std::istringstream lines(text);
  std::string result;
  for (std::string line; std::getline(lines, line);) result.append(show(line)).push_back('\n');
  return result;
}

std::string warning_lines(const CheckedLevel& checked, std::string_view indent) {
  std::string lines;
  for (const std::string& warning : checked.level.warnings)
    lines += fmt::format("{}warning: {}\n", indent, printable(warning));
  return lines;
}

/// GitLab drops a case whose class and name it has seen before.
class DistinctNames {
 public:
  std::string take(const std::string& wanted) {
    const int count = ++counts_[wanted];
    return count == 1 ? wanted : take(fmt::format("{} ({})", wanted, count));
  }

 private:
  std::map<std::string, int> counts_;
};

/// Jenkins takes all before the last dot for a package, so that a file's name would be cut down to its extension.
std::string junit_class(const CheckedLevel& checked) {
  std::string name = title_of(checked);
  if (name.starts_with("./")) name.erase(0, 2);
  std::replace(name.begin(), name.end(), '.', '_');
  return "skulk." + name;
}

struct JunitCounts {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
  Seconds time{0};

  void add(const CheckedLevel& checked) {
    const std::size_t error = checked.error.empty() ? 0 : 1;
    tests += checked.outcomes.size() + error;
    failures += std::count_if(checked.outcomes.begin(), checked.outcomes.end(),
                              [](const Outcome& outcome) { return outcome.status != Status::kHolds; });
    errors += error;
    time += checked.time;
  }

  [[nodiscard]] std::string attributes() const {
    return fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")", tests, failures, errors, time.count());
  }
};

std::string junit_failure(const Level& level, const Outcome& outcome) {
  if (outcome.status == Status::kHolds) return "";
  const std::string file =
      outcome.route.empty() ? "" : json_line({{"route", json_route(by_storey(level, outcome.route))}});
  return fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", kOutcomes[index(outcome.status)],
                     escaped(outcome.finding), each_line(story_of(level, outcome) + file, escaped));
}

std::string junit_suite(const CheckedLevel& checked, const std::string& class_name, const std::string& heading) {
  JunitCounts counts;
  counts.add(checked);
  // GitLab shows what a case printed, and not what a suite did.
  const std::string said = each_line(heading + warning_lines(checked, ""), escaped);
  DistinctNames names;
  std::string cases;
  const auto add_case = [&](const std::string& name, const std::string& result) {
    std::string body = result.empty() ? "" : fmt::format("      {}\n", result);
    if (!said.empty()) body += fmt::format("      <system-out>{}</system-out>\n", said);
    // The intents share their searches, so they share the time too.
    cases += fmt::format("    <testcase classname=\"{}\" name=\"{}\" file=\"{}\" time=\"{:.3f}\"{}\n", class_name,
                         names.take(escaped(name)), escaped(checked.file),
                         checked.time.count() / static_cast<double>(counts.tests),
                         body.empty() ? "/>" : fmt::format(">\n{}    </testcase>", body));
  };
  for (const Outcome& outcome : checked.outcomes) add_case(outcome.intent, junit_failure(checked.level, outcome));
  if (!checked.error.empty()) {
    add_case("can be read", fmt::format(R"(<error type="unreadable" message="{}">{}</error>)",
                                        escaped(checked.error.substr(0, checked.error.find('\n'))),
                                        each_line(checked.error, escaped)));
  }
  return fmt::format("  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n", escaped(title_of(checked)),
                     counts.attributes(), cases);
}

}  // namespace

CheckedLevel::Status CheckedLevel::status() const {
  const auto any = [&](Outcome::Status wanted) {
    return std::any_of(outcomes.begin(), outcomes.end(),
                       [&](const Outcome& outcome) { return outcome.status == wanted; });
  };
  if (!error.empty()) return Status::kUnreadable;
  return any(Outcome::Status::kBroken)      ? Status::kFailed
         : any(Outcome::Status::kUndecided) ? Status::kUndecided
                                            : Status::kPassed;
}

std::string checks_heading(Looking looking, double margin) {
  std::string heading;
  if (looking == Looking::kContinuously) heading += "Checked with --continuous: guards also look between ticks.\n";
  if (margin > 0)
    heading += fmt::format("Checked with --margin: routes keep at least {:g} m clear of the guards' sight.\n", margin);
  return heading;
}

std::string describe(const CheckedLevel& checked) {
  std::string text =
      fmt::format("{:<10} {}\n{}", kStatuses[index(checked.status())], title_of(checked), warning_lines(checked, "  "));
  const auto indent = [](const std::string& line) { return "    " + line; };
  for (const Outcome& outcome : checked.outcomes) {
    if (outcome.status == Status::kHolds) {
      if (outcome.certified)
        text += fmt::format("  A second prover has confirmed that the level {}.\n", outcome.intent);
      if (outcome.key == "dead_ends") text += fmt::format("  Dead ends: {}. {}\n", outcome.finding, kDeadEndsNotSought);
      continue;
    }
    text += fmt::format("  It is expected that the level {}, but {}.\n", outcome.intent,
                        outcome.status == Status::kBroken ? outcome.finding : "that is undecided: " + outcome.finding);
    if (outcome.certified) text += "    A second prover has confirmed this.\n";
    text += each_line(story_of(checked.level, outcome), indent);
  }
  return text;
}

std::string checks_json(const std::vector<CheckedLevel>& levels, Looking looking, double margin) {
  const auto json_outcome = [](const Level& level, const Outcome& outcome) {
    OrderedJson members = json_intent(outcome);
    members["route"] = json_route_or_null(by_storey(level, outcome.route));
    if (outcome.certified) members["certified"] = true;
    for (const DeadEnd& dead_end : outcome.dead_ends) members["dead_ends"].push_back(json_dead_end(level, dead_end));
    return members;
  };
  const auto json_level = [&](const CheckedLevel& checked) {
    OrderedJson members{
        {"file", checked.file},
        {"level", checked.name ? OrderedJson(*checked.name) : nullptr},
        {"status", kStatuses[index(checked.status())]},
        {"error", checked.error.empty() ? nullptr : OrderedJson(checked.error)},
        {"intents", json_list(checked.outcomes, [&](const Outcome& one) { return json_outcome(checked.level, one); })},
        {"warnings", checked.level.warnings}};
    if (const double kept = std::max(margin, checked.level.expect.margin); kept > 0) members["margin"] = kept;
    return members;
  };
  auto worst = CheckedLevel::Status::kPassed;
  for (const CheckedLevel& checked : levels) worst = std::max(worst, checked.status());
  OrderedJson members{{"skulk", kFormatVersion},
                      {"status", kStatuses[index(worst)]},
                      {"levels", json_list(levels, json_level)},
                      {"continuous", looking == Looking::kContinuously}};
  if (margin > 0) members["margin"] = margin;
  return json_file(members);
}

std::string checks_junit(const std::vector<CheckedLevel>& levels, Looking looking, double margin) {
  std::string suites;
  JunitCounts totals;
  DistinctNames classes;
  for (const CheckedLevel& checked : levels) {
    suites += junit_suite(checked, classes.take(escaped(junit_class(checked))), checks_heading(looking, margin));
    totals.add(checked);
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"skulk check\" {}>\n{}</testsuites>\n",
      totals.attributes(), suites);
}

}  // namespace skulk

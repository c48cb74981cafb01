#include "skulk/report/checks.hpp"

#include <sstream>

#include "json_text.hpp"
#include "markup.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/report/words.hpp"

namespace skulk {
namespace {

using Status = Outcome::Status;

constexpr std::array kOutcomes{"holds", "broken", "undecided"};
constexpr std::array kStatuses{"passed", "undecided", "failed", "unreadable"};

std::string title_of(const CheckedLevel& checked) {
  return printable(checked.name ? fmt::format("{} ({})", checked.file, *checked.name) : checked.file);
}

std::string story_of(const Level& level, const Outcome& outcome) {
  if (outcome.route.empty()) return "";
  return narrate(level, outcome.route, outcome.key == "never_reaches" ? "be in the area" : "reach the goal");
}

template <class Show>
std::string each_line(const std::string& text, Show show) {
  std::istringstream lines(text);
  std::string result;
  for (std::string line; std::getline(lines, line);) result.append(show(line)).push_back('\n');
  return result;
}

std::string junit_case(const CheckedLevel& checked, const std::string& name, const std::string& body) {
  return fmt::format("    <testcase classname=\"{}\" name=\"{}\"{}\n", escaped(title_of(checked)), escaped(name),
                     body.empty() ? "/>" : fmt::format(">\n      {}\n    </testcase>", body));
}

std::string junit_failure(const Level& level, const Outcome& outcome) {
  if (outcome.status == Status::kHolds) return "";
  const std::string file = outcome.route.empty() ? "" : json::one_line({{"route", json::route(outcome.route)}});
  return fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", kOutcomes[index(outcome.status)],
                     escaped(outcome.finding), each_line(story_of(level, outcome) + file, escaped));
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

std::string describe(const CheckedLevel& checked) {
  std::string text = fmt::format("{:<10} {}\n", kStatuses[index(checked.status())], title_of(checked));
  const auto indent = [](const std::string& line) { return "    " + line; };
  for (const Outcome& outcome : checked.outcomes) {
    if (outcome.status == Status::kHolds) continue;
    text += fmt::format("  It is expected that the level {}, but {}.\n", outcome.intent,
                        outcome.status == Status::kBroken ? outcome.finding : "that is undecided: " + outcome.finding);
    text += each_line(story_of(checked.level, outcome), indent);
  }
  return text;
}

std::string checks_json(const std::vector<CheckedLevel>& levels) {
  using namespace json;
  const auto outcome_json = [](const Outcome& outcome) {
    return one_line({{"key", text(outcome.key)},
                     {"intent", text(outcome.intent)},
                     {"status", text(kOutcomes[index(outcome.status)])},
                     {"finding", text(outcome.finding)},
                     {"route", outcome.route.empty() ? "null" : route(outcome.route)}});
  };
  auto worst = CheckedLevel::Status::kPassed;
  const auto level_json = [&](const CheckedLevel& checked) {
    worst = std::max(worst, checked.status());
    return one_line({{"file", text(checked.file)},
                     {"level", checked.name ? text(*checked.name) : "null"},
                     {"status", text(kStatuses[index(checked.status())])},
                     {"error", checked.error.empty() ? "null" : text(checked.error)},
                     {"intents", list(checked.outcomes, outcome_json)}});
  };
  const std::string each = line_each(levels, level_json);
  return document(
      {{"skulk", std::to_string(kFormatVersion)}, {"status", text(kStatuses[index(worst)])}, {"levels", each}});
}

std::string checks_junit(const std::vector<CheckedLevel>& levels) {
  std::string suites;
  std::array<std::size_t, 3> totals{};
  const auto counts = [](const std::array<std::size_t, 3>& n) {
    return fmt::format(R"(tests="{}" failures="{}" errors="{}")", n[0], n[1], n[2]);
  };
  for (const CheckedLevel& checked : levels) {
    std::string cases;
    std::array<std::size_t, 3> own{};
    for (const Outcome& outcome : checked.outcomes) {
      cases += junit_case(checked, outcome.intent, junit_failure(checked.level, outcome));
      own = {own[0] + 1, own[1] + (outcome.status == Status::kHolds ? 0 : 1), 0};
    }
    if (!checked.error.empty()) {
      cases += junit_case(
          checked, "can be read",
          fmt::format(R"(<error type="unreadable" message="{}">{}</error>)",
                      escaped(checked.error.substr(0, checked.error.find('\n'))), each_line(checked.error, escaped)));
      own = {1, 0, 1};
    }
    suites += fmt::format("  <testsuite name=\"{}\" {} time=\"{:.3f}\">\n{}  </testsuite>\n",
                          escaped(title_of(checked)), counts(own), checked.time.count(), cases);
    for (std::size_t i = 0; i < own.size(); ++i) totals[i] += own[i];
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"skulk check\" {}>\n{}</testsuites>\n",
      counts(totals), suites);
}

}  // namespace skulk

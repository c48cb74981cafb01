#include <fmt/core.h>

#include "cues.hpp"
#include "markup.hpp"
#include "page_data.hpp"
#include "replay_page.hpp"
#include "skulk/report/findings.hpp"
#include "skulk/report/words.hpp"
#include "verdicts.hpp"

namespace skulk {
namespace {

constexpr std::string_view kStyle =
#include "page_style.inc"
    ;
constexpr std::string_view kViewer =
#include "page_body.inc"
    ;
constexpr std::string_view kScript =
#include "page_script.inc"
    ;

/// With no `<` in it, nothing in JSON can end the element that holds it.
std::string for_script(std::string_view json) {
  std::string safe;
  safe.reserve(json.size());
  for (std::size_t next = json.find('<'); next != std::string_view::npos; next = json.find('<')) {
    safe.append(json.substr(0, next)).append("\\u003c");
    json.remove_prefix(next + 1);
  }
  safe.append(json);
  return safe;
}

std::string item_for(std::span<const Cue> cues, std::size_t number) {
  return finding_html(cues[number], number, label_of(cues[number].finding));
}

std::string sections(const std::vector<Finding>& findings, std::span<const Cue> cues) {
  std::string html;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const Finding& finding = findings[i];
    if (i == 0 || finding.topic != findings[i - 1].topic)
      html += fmt::format("<section><h2>{}</h2><ul>\n", escaped(finding.topic));
    html += item_for(cues, i);
    if (i + 1 == findings.size() || finding.topic != findings[i + 1].topic) html += "</ul></section>\n";
  }
  return html;
}

/// The weightiest findings after the verdict, which is the first.
std::vector<std::size_t> leading(const std::vector<Finding>& findings) {
  constexpr std::size_t kLeading = 3;
  std::vector<std::size_t> numbers;
  for (std::size_t i = 1; i < findings.size(); ++i) {
    if (findings[i].weight > 0) numbers.push_back(i);
  }
  std::ranges::stable_sort(numbers, std::greater(), [&](std::size_t i) { return findings[i].weight; });
  numbers.resize(std::min(numbers.size(), kLeading));
  return numbers;
}

/// Nobody is to read the verdict and miss a reason to doubt it, so a warning that does not lead is still counted there.
std::string lead_of(const std::vector<Finding>& findings, std::span<const Cue> cues) {
  std::string items;
  auto warnings = std::ranges::count(findings, true, &Finding::is_warning);
  for (const std::size_t i : leading(findings)) {
    items += item_for(cues, i);
    warnings -= findings[i].is_warning ? 1 : 0;
  }
  const std::string doubt = warnings == 0 ? ""
                                          : fmt::format("<p class=\"doubt\">See also {} warning{} under Verdict.</p>\n",
                                                        warnings, warnings == 1 ? "" : "s");
  return items.empty() ? doubt : fmt::format("<h2>What matters most</h2><ul>\n{}</ul>\n{}", items, doubt);
}

std::string unlisted_html(const std::vector<std::string>& unlisted) {
  if (unlisted.empty()) return "";
  std::string names;
  for (const std::string& name : unlisted) names += (names.empty() ? "" : " · ") + escaped(name);
  return fmt::format("<details><summary>Show the {} more</summary>{}</details>", unlisted.size(), names);
}

std::string parts_html(const std::vector<Cue::Part>& parts) {
  std::string buttons;
  for (const Cue::Part& part : parts)
    buttons += fmt::format(R"( <button type="button" data-cue="{}">{}</button>)", part.cue, escaped(part.name));
  return parts.empty() ? "" : fmt::format(R"(<p class="parts">Show the route for{}</p>)", buttons);
}

}  // namespace

std::string finding_html(const Cue& cue, std::size_t number, std::string_view label) {
  const Finding& finding = cue.finding;
  const std::string sure = label.empty() ? "" : fmt::format(R"( <span class="sure {0}">{0}</span>)", label);
  const std::string words = fmt::format(R"(<span class="words">{}</span>{})", escaped(finding.words), sure);
  return fmt::format(
      "<li>{}{}{}</li>\n",
      cue.shows_anything()
          ? fmt::format(R"(<button type="button" class="finding" data-cue="{}">{}</button>)", number, words)
          : fmt::format(R"(<div class="finding">{}</div>)", words),
      parts_html(cue.parts), unlisted_html(finding.unlisted));
}

std::string page_html(const Level& level, const PageWords& words, std::string_view data) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>{0} · Skulk report</title>
<style>
{1}</style>
</head>
<body class="{2}">
<header><div><h1>{0}</h1></div>
<p><span class="verdict">{2}</span> {3}</p></header>
<section id="lead">{4}</section>
{5}<div id="findings">
{6}</div>
<script type="application/json" id="data">{7}</script>
<script>
{8}</script>
</body>
</html>
)",
                     escaped(level.name.empty() ? "Level" : level.name), kStyle, words.badge, escaped(words.verdict),
                     words.lead, kViewer, words.rest, for_script(data), kScript);
}

std::string report_html(const World& world, const Analysis& analysis) {
  return report_html(world, analysis, caveats_of(world, analysis.fastest));
}

std::string report_html(const World& world, const Analysis& analysis, const Caveats& caveats) {
  const std::vector<Finding> findings = findings_of(world.level(), analysis, caveats);
  const std::vector<Cue> cues = cues_of(world.level(), analysis, findings);
  const std::string rest = sections(findings, cues) + R"(<footer><b>Proved:</b> shown by a route or a proof.
<b>Bounded:</b> the true figure lies within what is said. <b>Sampled:</b> what a limited search found.</footer>
)";
  return page_html(world.level(), {name_of(analysis.verdict), findings.front().words, lead_of(findings, cues), rest},
                   page_data(world, analysis, cues));
}

}  // namespace skulk

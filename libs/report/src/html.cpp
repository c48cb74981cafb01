#include <fmt/core.h>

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

std::string sections(const std::vector<Finding>& findings) {
  std::string html;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const Finding& finding = findings[i];
    if (i == 0 || finding.topic != findings[i - 1].topic)
      html += fmt::format("<section><h2>{}</h2><ul>\n", escaped(finding.topic));
    html += fmt::format("<li><span class=\"sure {0}\">{0}</span><span>{1}</span></li>\n", label_of(finding),
                        escaped(finding.words));
    if (i + 1 == findings.size() || finding.topic != findings[i + 1].topic) html += "</ul></section>\n";
  }
  return html;
}

}  // namespace

std::string page_html(const Level& level, std::string_view badge, std::string_view words, std::string_view data,
                      std::string_view holds) {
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
<body>
<header><h1>{0}</h1><span class="verdict {2}">{2}</span><span>{7}</span><a href="#viewer">Go to the replay</a></header>
{3}{4}<script type="application/json" id="data">{5}</script>
<script>
{6}</script>
</body>
</html>
)",
                     escaped(level.name.empty() ? "Level" : level.name), kStyle, badge, words, kViewer,
                     for_script(data), kScript, escaped(holds));
}

std::string report_html(const World& world, const Analysis& analysis) {
  return report_html(world, analysis, caveats_of(world, analysis.fastest));
}

std::string report_html(const World& world, const Analysis& analysis, const Caveats& caveats) {
  const std::string words = fmt::format(R"(<div id="findings">
{}</div>
<p class="key"><b>Proved:</b> shown by a route or a proof. <b>Bounded:</b> the true figure lies within what is said.
<b>Sampled:</b> what a limited search found.</p>
)",
                                        sections(findings_of(world.level(), analysis, caveats)));
  return page_html(world.level(), name_of(analysis.verdict), words, page_data(world, analysis),
                   proviso(world.level(), caveats));
}

}  // namespace skulk

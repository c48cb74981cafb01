#include "skulk/report/simulation.hpp"

#include <functional>
#include <utility>

#include "markup.hpp"
#include "page_stage.hpp"
#include "phrases.hpp"
#include "skulk/base/problem.hpp"
#include "skulk/report/words.hpp"

namespace skulk {
namespace {

using namespace json;
using Incident = Simulation::Incident;
using Row = std::array<std::string, 7>;

std::vector<std::string> sentences(const Level& level, const Simulation& run, const Route& route) {
  const auto tell = [&](const Incident& incident, std::string_view what) {
    return fmt::format("{} {} at {}, at {}.", printable(level.guards[index(incident.guard)].id), what,
                       show_time(level, incident.tick), show(level, incident.at, 1));
  };
  std::vector<std::string> lines{fmt::format(
      "{} guard{} for {}{}.", level.guards.size(), level.guards.size() == 1 ? "" : "s", show_time(level, run.ticks),
      level.has_tree_guards() ? fmt::format(", with seed {}", level.ai.seed) : "")};
  if (run.stuck.empty() && run.in_wall.empty()) lines.emplace_back("No guard was stuck or in a wall.");
  for (const Incident& incident : run.stuck) lines.push_back(tell(incident, "was stuck"));
  for (const Incident& incident : run.in_wall) lines.push_back(tell(incident, "was in a wall"));
  int missed = 0;
  for (std::size_t i = 0; i < run.areas.size(); ++i)
    missed += !run.floorplan.areas()[i].is_hallway && run.areas[i].searches == 0 ? 1 : 0;
  lines.push_back(missed == 0
                      ? "Every room was searched."
                      : fmt::format("{} room{} never searched in full.", missed, missed == 1 ? " was" : "s were"));
  if (!route.empty() && !run.seen) lines.emplace_back("The player was never seen.");
  if (run.seen) lines.push_back(tell(*run.seen, "saw the player"));
  if (run.chased) lines.push_back(tell(*run.chased, "gave chase to the player"));
  if (run.struck) lines.push_back(tell(*run.struck, "struck the player"));
  return lines;
}

/// The heading comes first.
std::vector<Row> rows(const Level& level, const Simulation& run) {
  std::vector<Row> all{{"room", "searches", "visits", "mean wait", "longest wait", "guards' time", "most guards"}};
  const auto wait = [&](Tick ticks) { return fmt::format("{:.0f} s", level.time_of(ticks).count()); };
  for (std::size_t i = 0; i < run.areas.size(); ++i) {
    const Simulation::Coverage& area = run.areas[i];
    if (run.floorplan.areas()[i].is_hallway) continue;
    all.push_back({printable(run.floorplan.areas()[i].name), std::to_string(area.searches), std::to_string(area.visits),
                   wait(area.mean_wait), wait(area.longest_wait), percent(area.share),
                   std::to_string(area.most_guards)});
  }
  return all;
}

/// The grid, and the area of each of its cells that is floor.
std::pair<std::string, std::string> area_grid(const Box& bounds, const ai::Floorplan& plan) {
  const double cell = std::max(0.5, std::sqrt(bounds.size().x * bounds.size().y / 1e5));
  const auto columns = static_cast<int>(bounds.size().x / cell) + 1;
  const auto rows = static_cast<int>(bounds.size().y / cell) + 1;
  Packer floor;
  Packer areas;
  for (int number = 0, previous = 0; number < columns * rows; ++number) {
    const int row = number / columns;
    const std::optional<ai::AreaId> area = plan.area_at(bounds.low + Vec2{number % columns + 0.5, row + 0.5} * cell);
    if (!area) continue;
    floor.add(number - std::exchange(previous, number));
    areas.add(index(*area));
  }
  return {one_line({{"corner", point(bounds.low)},
                    {"cell", number(cell)},
                    {"columns", std::to_string(columns)},
                    {"rows", std::to_string(rows)},
                    {"floor", floor.finish()}}),
          areas.finish()};
}

std::string page_data(const World& world, const Simulation& run, const Route& route) {
  const Level& level = world.level();
  Stage stage(world);
  std::vector<std::string> activities;
  const auto change = [&](const std::pair<Tick, std::string>& activity) {
    const auto number = std::find(activities.begin(), activities.end(), activity.second) - activities.begin();
    if (number == std::ssize(activities)) activities.push_back(activity.second);
    return fmt::format("{},{}", activity.first, number);
  };
  const auto sound = [&](const std::pair<Tick, ai::Sound>& heard) {
    return one_line({{"tick", std::to_string(heard.first)},
                     {"kind", text(std::string(name_of(heard.second.kind)))},
                     {"at", stage.place(heard.second.at)},
                     {"loudness", number(heard.second.volume, 2)}});
  };
  const auto area = [&](const ai::Area& one) {
    return one_line({{"name", text(one.name)},
                     {"wait", seconds(level, run.areas[&one - run.floorplan.areas().data()].longest_wait)}});
  };
  const auto track = [&](const Simulation::Record& record) {
    std::vector<Glide> glides(record.poses.size());
    for (std::size_t tick = 0; tick < glides.size(); ++tick) glides[tick].origin = record.poses[tick];
    return std::to_string(stage.add_track(glides, 0));
  };
  Members replay = stage.replay_of("", "", route, firings_of(level, route));
  replay.insert(replay.end(),
                {{"tracks", list(run.records, track)}, {"note", "null"}, {"reachable", "null"}, {"winning", "null"}});
  const auto [grid, cells] = area_grid(world.terrain().walkable().bounds(), run.floorplan);
  const std::string minds =
      one_line({{"areas", list(run.floorplan.areas(), area)},
                {"cells", cells},
                {"doing", list(run.records, [&](const auto& record) { return list(record.activities, change); })},
                {"activities", list(activities, text)},
                {"heard", list(run.records, [&](const auto& record) { return list(record.heard, sound); })}});
  return stage.finish(run.ticks, {{"frame", "1"},
                                  {"gates", "[]"},
                                  {"stops", "[]"},
                                  {"grid", grid},
                                  {"replays", fmt::format("[{}]", one_line(replay))},
                                  {"simulation", minds}});
}

}  // namespace

std::string describe(const Level& level, const Simulation& simulation, const Route& route) {
  std::string words = join(sentences(level, simulation, route), "\n", std::identity()) + "\n\n";
  const std::vector<Row> table = rows(level, simulation);
  std::size_t widest = 0;
  for (const Row& row : table) widest = std::max(widest, row[0].size());
  for (const Row& row : table) {
    words += fmt::format("{:{}}", row[0], widest);
    for (std::size_t column = 1; column < row.size(); ++column)
      words += fmt::format("  {:>{}}", row[column], table[0][column].size());
    words += '\n';
  }
  return words;
}

std::string simulation_json(const Level& level, const Simulation& simulation) {
  const auto incident = [&](const Incident& one) {
    return one_line({{"guard", text(level.guards[index(one.guard)].id)},
                     {"time", seconds(level, one.tick)},
                     {"at", point(one.at, 3)}});
  };
  const auto first = [&](const std::optional<Incident>& one) { return one ? incident(*one) : "null"; };
  const std::vector<ai::Area>& areas = simulation.floorplan.areas();
  const auto room = [&](const ai::Area& area) {
    const Simulation::Coverage& coverage = simulation.areas[&area - areas.data()];
    return one_line({{"id", text(area.name)},
                     {"hallway", boolean(area.is_hallway)},
                     {"at", point(area.centre, 2)},
                     {"searches", std::to_string(coverage.searches)},
                     {"visits", std::to_string(coverage.visits)},
                     {"mean_wait", seconds(level, coverage.mean_wait)},
                     {"longest_wait", seconds(level, coverage.longest_wait)},
                     {"share", number(coverage.share, 4)},
                     {"most_guards", std::to_string(coverage.most_guards)}});
  };
  return document({{"skulk", std::to_string(kFormatVersion)},
                   {"seed", std::to_string(level.ai.seed)},
                   {"seconds", seconds(level, simulation.ticks)},
                   {"rooms", line_each(areas, room)},
                   {"stuck", line_each(simulation.stuck, incident)},
                   {"in_wall", line_each(simulation.in_wall, incident)},
                   {"seen", first(simulation.seen)},
                   {"chased", first(simulation.chased)},
                   {"struck", first(simulation.struck)},
                   {"hash", text(fmt::format("{:016x}", simulation.hash))}});
}

std::string simulation_html(const World& world, const Simulation& simulation, const Route& route) {
  std::string html = "<div id=\"findings\"><section><h2>The run</h2><ul>\n";
  for (const std::string& line : sentences(world.level(), simulation, route))
    html += fmt::format("<li>{}</li>\n", escaped(line));
  html += "</ul></section><section><h2>Coverage</h2><table>\n";
  const char* tag = "th";
  for (const Row& row : rows(world.level(), simulation)) {
    html += fmt::format("<tr>{}</tr>\n", join(row, "", [&](const std::string& cell) {
                          return fmt::format("<{0}>{1}</{0}>", tag, escaped(cell));
                        }));
    tag = "td";
  }
  return page_html(world.level(), "simulated", html + "</table></section></div>\n",
                   page_data(world, simulation, route));
}

}  // namespace skulk

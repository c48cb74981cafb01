#include "skulk/report/simulation.hpp"

#include <utility>

#include "json_values.hpp"
#include "markup.hpp"
#include "phrases.hpp"
#include "replay_page.hpp"
#include "skulk/base/problem.hpp"
#include "skulk/report/words.hpp"
#include "skulk/world/detection.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/scenes.hpp"

namespace skulk {
namespace {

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
std::pair<OrderedJson, OrderedJson> area_grid(const Box& bounds, const ai::Floorplan& plan) {
  const double cell = std::max(0.5, std::sqrt(bounds.size().x * bounds.size().y / 1e5));
  const auto columns = static_cast<int>(bounds.size().x / cell) + 1;
  const auto rows = static_cast<int>(bounds.size().y / cell) + 1;
  NumberPacker floor;
  NumberPacker areas;
  for (int number = 0, previous = 0; number < columns * rows; ++number) {
    const int row = number / columns;
    const std::optional<ai::AreaId> area = plan.area_at(bounds.low + Vec2{number % columns + 0.5, row + 0.5} * cell);
    if (!area) continue;
    floor.add(number - std::exchange(previous, number));
    areas.add(index(*area));
  }
  OrderedJson grid{{"corner", json_point(bounds.low)},
                   {"cell", json_number(cell)},
                   {"columns", columns},
                   {"rows", rows},
                   {"floor", floor.letters()}};
  return {std::move(grid), areas.letters()};
}

/// By tick. It is worked out from the run's own poses, since there guards who run trees give chase.
std::vector<Tick> meter_in(const World& world, const Simulation& run, const Route& route) {
  std::vector<Tick> meter;
  if (route.empty() || world.level().grace_ticks() == 0) return meter;
  const FactHistory facts = world.rules().play(route).facts;
  for (Tick tick = 0; tick <= std::min(run.ticks, route.back().tick); ++tick) {
    const Stance stance = stance_of(gait_at(world.mobility(), route, tick));
    bool is_seen = false;
    for (std::size_t i = 0; i < run.records.size() && !is_seen && !is_in_link(route, tick); ++i) {
      is_seen = notices(world, facts.at(tick), static_cast<GuardId>(i), run.records[i].poses[tick],
                        position_at(route, tick), tolerance::kLenient, stance);
    }
    meter.push_back(meter_after(meter.empty() ? 0 : meter.back(), is_seen));
  }
  return meter;
}

std::string page_data(const World& world, const Simulation& run, const Route& route) {
  const Level& level = world.level();
  ReplayData data(world);
  std::vector<std::string> activities;
  // A flat list of ticks, each followed by the number of the activity that begins then.
  const auto doing = [&](const Simulation::Record& record) {
    OrderedJson changes = OrderedJson::array();
    for (const auto& [tick, activity] : record.activities) {
      const auto number = std::find(activities.begin(), activities.end(), activity) - activities.begin();
      if (number == std::ssize(activities)) activities.push_back(activity);
      changes.push_back(tick);
      changes.push_back(number);
    }
    return changes;
  };
  const auto sound = [&](const std::pair<Tick, ai::Sound>& heard) -> OrderedJson {
    return {{"tick", heard.first},
            {"kind", name_of(heard.second.kind)},
            {"at", data.place(heard.second.at)},
            {"loudness", json_number(heard.second.volume, 2)}};
  };
  const auto area = [&](const ai::Area& one) -> OrderedJson {
    return {{"name", one.name},
            {"wait", json_seconds(level, run.areas[&one - run.floorplan.areas().data()].longest_wait)}};
  };
  const auto track = [&](const Simulation::Record& record) {
    std::vector<Glide> glides(record.poses.size());
    for (std::size_t tick = 0; tick < glides.size(); ++tick) glides[tick].origin = record.poses[tick];
    return data.add_track(glides, 0);
  };
  const Route in_plane = laid_out(level, route);
  const OrderedJson replay = json_merged(
      data.replay_of("", "", in_plane, firings_of(level, route), meter_in(world, run, in_plane), run.ticks),
      {{"tracks", json_list(run.records, track)}, {"note", nullptr}, {"reachable", nullptr}, {"winning", nullptr}});
  const auto [grid, cells] = area_grid(world.terrain().walkable().bounds(), run.floorplan);
  OrderedJson minds{
      {"areas", json_list(run.floorplan.areas(), area)}, {"cells", cells}, {"doing", json_list(run.records, doing)}};
  minds["activities"] = activities;
  minds["heard"] = json_list(run.records, [&](const auto& record) { return json_list(record.heard, sound); });
  return json_compact(data.finish(run.ticks, {{"frame", 1},
                                              {"gates", OrderedJson::array()},
                                              {"stops", OrderedJson::array()},
                                              {"grid", grid},
                                              {"replays", OrderedJson::array({replay})},
                                              {"simulation", std::move(minds)}}));
}

}  // namespace

std::string describe(const Level& level, const Simulation& simulation, const Route& route) {
  std::string words;
  for (const std::string& line : sentences(level, simulation, route)) words.append(line).push_back('\n');
  words += '\n';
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
  const auto incident = [&](const Incident& one) -> OrderedJson {
    return json_merged({{"guard", json_guard(level, one.guard)}, {"time", json_seconds(level, one.tick)}},
                       json_place(level, one.at, 3));
  };
  const auto first = [&](const std::optional<Incident>& one) { return one ? incident(*one) : nullptr; };
  const std::vector<ai::Area>& areas = simulation.floorplan.areas();
  const auto room = [&](const ai::Area& area) -> OrderedJson {
    const Simulation::Coverage& coverage = simulation.areas[&area - areas.data()];
    return json_merged(
        json_merged({{"id", area.name}, {"hallway", area.is_hallway}}, json_place(level, area.centre, 2)),
        {{"searches", coverage.searches},
         {"visits", coverage.visits},
         {"mean_wait", json_seconds(level, coverage.mean_wait)},
         {"longest_wait", json_seconds(level, coverage.longest_wait)},
         {"share", json_number(coverage.share, 4)},
         {"most_guards", coverage.most_guards}});
  };
  return json_file({{"skulk", kFormatVersion},
                    {"seed", level.ai.seed},
                    {"seconds", json_seconds(level, simulation.ticks)},
                    {"rooms", json_list(areas, room)},
                    {"stuck", json_list(simulation.stuck, incident)},
                    {"in_wall", json_list(simulation.in_wall, incident)},
                    {"seen", first(simulation.seen)},
                    {"chased", first(simulation.chased)},
                    {"struck", first(simulation.struck)},
                    {"hash", fmt::format("{:016x}", simulation.hash)}});
}

std::string simulation_html(const World& world, const Simulation& simulation, const Route& route) {
  std::string html = "<div id=\"findings\"><section><h2>The run</h2><ul>\n";
  for (const std::string& line : sentences(world.level(), simulation, route))
    html += fmt::format("<li>{}</li>\n", escaped(line));
  html += "</ul></section><section><h2>Coverage</h2><table>\n";
  const char* tag = "th";
  for (const Row& row : rows(world.level(), simulation)) {
    html += "<tr>";
    for (const std::string& cell : row) html += fmt::format("<{0}>{1}</{0}>", tag, escaped(cell));
    html += "</tr>\n";
    tag = "td";
  }
  return page_html(world.level(), "simulated", html + "</table></section></div>\n",
                   page_data(world, simulation, route));
}

}  // namespace skulk

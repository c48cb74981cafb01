#include <fmt/core.h>

#include <set>

#include "checks.hpp"
#include "doubts.hpp"
#include "skulk/geometry/overlay.hpp"
#include "skulk/level/terrain.hpp"

namespace skulk {
namespace {

class PlaceChecker {
 public:
  PlaceChecker(const Level& level, const Sources& sources) : level_(level), sources_(sources), terrain_(level) {}

  PlaceFindings check() {
    check_start();
    if (!walkable().covers(level_.goal.centre)) in_wall(sources_.root["goal"]["at"], "the goal", level_.goal.centre);
    for (std::size_t i = 0; i < level_.objectives.size(); ++i)
      check_disc(level_.objectives[i].area, sources_.root["objectives"].item(i));
    for (std::size_t i = 0; i < level_.distractions.size(); ++i) {
      check_disc(level_.distractions[i].area, sources_.distractions[i]);
      const std::optional<Noise>& noise = level_.distractions[i].noise;
      if (noise && !walkable().covers(noise->earshot.centre))
        in_wall(sources_.distractions[i]["noise"], "the place that guards walk to,", noise->earshot.centre);
    }
    for (std::size_t i = 0; i < level_.steps.size(); ++i) {
      const auto* move = std::get_if<Step::Move>(&level_.steps[i].action);
      if (move != nullptr && !walkable().covers(move->to)) in_wall(waypoint(i), "the waypoint", move->to);
    }
    const bool waypoints_are_sound = problems_.empty();
    for (std::size_t i = 0; i < level_.guards.size(); ++i) check_guard(i, waypoints_are_sound);
    for (std::string& doubt : doubts_about(level_, terrain_)) warnings_.push_back(std::move(doubt));
    return {std::move(problems_), std::move(warnings_)};
  }

 private:
  [[nodiscard]] const Region& walkable() const { return terrain_.walkable(); }
  [[nodiscard]] JsonNode waypoint(std::size_t step) const {
    return sources_.steps[step].is_list() ? sources_.steps[step] : sources_.steps[step]["move"];
  }

  void report(const JsonNode& node, std::string cause, std::string fix) {
    if (problems_.size() < kMostProblems) problems_.push_back(node.problem(std::move(cause), std::move(fix)));
  }

  void in_wall(const JsonNode& node, std::string_view what, Vec2 at) {
    if (problems_.size() >= kMostProblems) return;
    std::string where = level_.map ? "in a wall of the map" : "off the floor, where all is solid wall";
    for (std::size_t i = 0; i < level_.walls.size(); ++i) {
      if (level_.walls[i].blocks != Blocks::kSight && Region(outline_of(level_.walls[i].shape)).covers(at)) {
        where =
            i + level_.traps.size() < level_.walls.size() ? fmt::format("inside a wall, walls[{}]", i) : "in a trap";
      }
    }
    const std::optional<Vec2> edge = walkable().nearest_on_outline(at, 1e6);
    report(node, fmt::format("{} {} is {}", what, show_point(at), where),
           edge ? "move it onto open floor; the nearest begins at " + show_point(*edge)
                : "the walls leave no floor at all");
  }

  void check_start() {
    const Player& player = level_.player;
    const JsonNode node = sources_.root["player"]["start"];
    if (!walkable().covers(player.start)) return in_wall(node, "the start", player.start);
    if (const std::optional<Vec2> wall = walkable().nearest_on_outline(player.start, player.radius - 1e-7)) {
      report(node,
             fmt::format("the start {} is {:.3g} m from a wall, so a player of radius {:g} begins in it",
                         show_point(player.start), distance(*wall, player.start), player.radius),
             "move the start away from " + show_point(*wall) + ", or make the player smaller");
    }
  }

  /// A switch may sit in a wall, as long as its disc reaches the floor.
  void check_disc(const Disc& area, const JsonNode& item) {
    if (walkable().covers(area.centre) || !walkable().keeps_clear(area.centre, area.radius)) return;
    in_wall(item["at"], "the whole disc round", area.centre);
  }

  void check_way(const Guard& guard, const Segment& way, StepId step) {
    if (!terrain_.pathfinder().path(way.from, way.to)) {
      return report(waypoint(index(step)),
                    fmt::format("walls cut the waypoint {} off from guard {}", show_point(way.to), in_quotes(guard.id)),
                    "open a way, or move the waypoint to the guard's side");
    }
    const std::optional<Vec2> pinch = terrain_.pathfinder().pinch_on_path(way.from, way.to);
    if (!pinch || warnings_.size() >= kMostProblems || !pinches_.insert({pinch->x, pinch->y}).second) return;
    warnings_.push_back(
        fmt::format("Guard {} walks through the point where two walls touch, at {}, since it has no other way to {}. "
                    "Open a way, or move that waypoint.",
                    in_quotes(guard.id), show_point(*pinch), show_point(way.to)));
  }

  void check_guard(std::size_t number, bool check_ways) {
    const Guard& guard = level_.guards[number];
    const bool on_floor = walkable().covers(guard.at);
    // A guard that never walks may stand on a fence or on water, as in a tower or a boat.
    bool placed = on_floor || (guard.tree.empty() && terrain_.open_to_sight().covers(guard.at));
    Vec2 previous = guard.at;
    for (const StepId id : level_.steps_of(guard)) {
      const auto* move = std::get_if<Step::Move>(&level_.steps[index(id)].action);
      if (move == nullptr) continue;
      placed = on_floor;
      if (!on_floor || !check_ways || !problems_.empty()) break;
      if (ways_.insert({previous.x, previous.y, move->to.x, move->to.y}).second)
        check_way(guard, {previous, move->to}, id);
      previous = move->to;
    }
    // With no place of its own, a guard starts on a waypoint, which has been checked.
    const JsonNode& source = sources_.guards[number];
    const std::optional<JsonNode> at = source.is_list() ? source : source.find("at");
    const bool is_told = number > 0 && &source.value() == &sources_.guards[number - 1].value();  // Of one spawn point.
    if (!placed && at && !is_told) in_wall(*at, guard.is_camera ? "the camera at" : "the guard at", guard.at);
  }

  const Level& level_;
  const Sources& sources_;
  Terrain terrain_;
  std::set<std::array<double, 4>> ways_;
  std::vector<Problem> problems_;
  std::set<std::array<double, 2>> pinches_;
  std::vector<std::string> warnings_;
};

}  // namespace

PlaceFindings check_places(const Level& level, const Sources& sources) { return PlaceChecker(level, sources).check(); }

}  // namespace skulk

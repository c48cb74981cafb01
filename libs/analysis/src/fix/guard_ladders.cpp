// The edits that change a guard.

#include <fmt/core.h>

#include <set>
#include <utility>

#include "fix/ladders.hpp"
#include "fix/tuning.hpp"
#include "skulk/base/names.hpp"
#include "skulk/level/field_table.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/level/storeys.hpp"

namespace skulk::fixing {
namespace {

using Kind = Change::Kind;

/// The names of the file's routines that a guard can come to.
std::set<std::string> routines_of(const Draft& draft, const Json& guard) {
  std::set<std::string> names;
  std::vector<const Json*> open{&guard};
  const auto follow = [&](const Json& reference) {
    const Json& routine = draft.json()["routines"][reference.text.substr(0, reference.text.find('.'))];
    if (reference.kind != Json::Kind::kText || !routine.exists() || !names.insert(routine.key).second) return;
    for (const Json& step : routine.children) open.push_back(&step);
  };
  while (!open.empty()) {
    const Json& owner = *open.back();
    open.pop_back();
    follow(owner["patrol"]);
    follow(owner["next"]);
    for (const Json& reaction : owner["on"].children) follow(reaction);
  }
  return names;
}

/// The range and the angle of one guard's sight, or of several alike.
void add_sight(const Guard& guard, const std::vector<Setting>& owners, const std::string& name, Aim aim,
               bool can_crouch, Ladders& ladders) {
  const auto dial = [&](Kind kind, const char* key, double now, const char* noun, const char* unit) {
    Dial made{kind, owners, now, round_step(now / 6), now, fmt::format("give {} {} of ", name, noun), unit};
    for (Setting& place : made.places) place.path.emplace_back(key);
    return made;
  };
  const bool is_easier = aim == Aim::kEasier;
  // A guard who is all but blind has been removed.
  const double factor = is_easier ? 0.25 : 3;
  const double range = guard.eyes.range;
  if (range < 0.01) return;
  dial(Kind::kRange, "range", range, "a range", " m").turn_to(factor * range, ladders);
  if (can_crouch && !guard.crouch_range && !is_easier) {
    // Only a player who stands is seen from further off.
    Ladder& standing = ladders.emplace_back(Ladder(ladders.back()));
    for (Edit& edit : standing.rungs) {
      for (const Setting& owner : owners)
        edit.settings.push_back({owner.id, owner.path / "crouch_range", editing::to_json(range)});
      edit.words += fmt::format(" with a crouch range of {:g} m", range);
      edit.size += tuning::kPerEdit;
    }
  }
  if (const double low = guard.crouch_range.value_or(is_easier ? range : 0); can_crouch && low > 0) {
    dial(Kind::kRange, "crouch_range", low, "a crouch range", " m")
        .turn_to(std::min(factor * low, std::max(low, range)), ladders);
  }
  if (const double fov = guard.eyes.fov.value; fov > 0)
    dial(Kind::kAngle, "fov", fov, "an angle of view", "°")
        .turn_to(std::min(factor * fov, std::max(fov, 240.0)), ladders);
}

class GuardEditor {
 public:
  GuardEditor(const Draft& draft, const Guard& guard, Path path, Aim aim, Vec2 spot, Ladders& ladders)
      : draft_(draft),
        guard_(guard),
        path_(std::move(path)),
        name_(printable(guard.id)),
        aim_(aim),
        offset_(guard.at - within_storey(draft.level(), guard.at)),
        spot_(spot - offset_),
        ladders_(ladders) {}

  void add_all() {
    add_sight(guard_, {{guard_.id, path_, ""}}, name_, aim_, draft_.level().has(Ability::kCrouch), ladders_);
    if (guard_.is_camera) return add_camera();
    find_stops();
    if (!walks_a_round()) {
      add_facing(path_ / "facing", guard_.facing.value, guard_.at, "");
      add_post();
    }
    if (stops_.empty() && guard_.tree.empty()) return;
    Dial speed = dial(Kind::kSpeed, path_ / "speed", guard_.speed, fmt::format("give {} a speed of ", name_), " m/s");
    speed.is_monotone = false;
    for (const double factor : {0.4, 2.0}) speed.turn_to(factor * guard_.speed, ladders_);
    add_nearest_stops();
  }

 private:
  /// A point of a patrol, or a step of a routine.
  struct Stop {
    Path path;
    std::string where;  // As in "at waypoint 2".
    Vec2 at;
    Vec2 came_from;
    bool is_step = false;
  };

  [[nodiscard]] bool walks_a_round() const {
    const std::vector<Step>& steps = draft_.level().steps;
    std::set<StepId> seen;
    for (std::optional<StepId> id = guard_.patrol; id && seen.insert(*id).second; id = steps[index(*id)].next) {
      if (std::holds_alternative<Step::Move>(steps[index(*id)].action)) return true;
    }
    return !own()["at"].is_point();
  }

  [[nodiscard]] const Json& own() const { return draft_.json().at(path_); }
  [[nodiscard]] Dial dial(Kind kind, Path path, double now, std::string before, std::string unit) const {
    return {kind,           {{guard_.id, std::move(path), ""}}, now, round_step(now / 6), now, std::move(before),
            std::move(unit)};
  }

  /// About how much floor it sees from a place, in no unit.
  [[nodiscard]] double view_from(Vec2 at, Degrees facing) const {
    constexpr int kParts = 8;
    const Region& open = draft_.world().terrain().open_to_sight();
    double view = 0;
    for (int ray = 0; ray < kParts; ++ray) {
      const Vec2 way =
          direction(facing + guard_.eyes.fov * ((ray + 0.5) / kParts - 0.5)) * (guard_.eyes.range / kParts);
      for (int part = 1; part <= kParts && open.covers(Segment{at, at + way * static_cast<double>(part)}); ++part)
        view += part;
    }
    return view;
  }

  void add_facing(Path path, double now, Vec2 at, const std::string& where) {
    Dial facing = dial(Kind::kFacing, std::move(path), now, fmt::format("turn {} to face ", name_), "°");
    facing.step = 15;
    facing.whole = tuning::kWholeTurn.value;
    facing.after = where;
    facing.is_monotone = false;
    Ladders turns;
    for (const double turn : {180, -165}) facing.turn_to(now + turn, turns);
    // A guard who stares at a wall has been removed.
    const double least = tuning::kLeastView * view_from(at, {now});
    for (Ladder& ladder : turns) {
      std::erase_if(ladder.rungs, [&](const Edit& edit) {
        return view_from(at, {JsonText(edit.settings.front().value).root().number}) < least;
      });
      if (!ladder.rungs.empty()) ladders_.push_back(std::move(ladder));
    }
  }

  void add_wait(Path path, double now, const std::string& verb, const std::string& where, std::string form = "#") {
    Dial wait = dial(Kind::kWait, std::move(path), now, fmt::format("have {} {} ", name_, verb), " s");
    wait.step = round_step(std::max(now / 6, 1.0));
    wait.whole = std::max(tuning::kWholeWait.count(), now);
    wait.after = where;
    wait.form = std::move(form);
    wait.is_monotone = false;
    for (const double limit : {now + wait.whole, 0.0}) wait.turn_to(limit, ladders_);
  }

  void add_camera() {
    add_facing(path_ / "facing", guard_.facing.value, guard_.at, "");
    const ObjectSpec& spec = fields::table().camera;
    const double sweep = own()["sweep"].number_or(spec["sweep"].default_number());
    if (sweep <= 0) return;
    Dial arc = dial(Kind::kAngle, path_ / "sweep", sweep, fmt::format("give {} a sweep of ", name_), "°");
    arc.is_monotone = false;
    for (const double limit : {sweep / 4, std::min(2 * sweep, 360.0)}) arc.turn_to(limit, ladders_);
    Dial rate =
        dial(Kind::kSpeed, path_ / "turn_rate", guard_.turn_rate, fmt::format("have {} turn at ", name_), "° a second");
    rate.is_monotone = false;
    for (const double factor : {0.3, 3.0}) rate.turn_to(factor * guard_.turn_rate, ladders_);
    add_wait(path_ / "pause", own()["pause"].number_or(spec["pause"].default_number()), "pause for", " at each end");
  }

  /// Moves a place in a straight line over the floor, for as far as there is room.
  void add_move(const Path& path, Vec2 from, Vec2 way, double most, const std::string& what) {
    const Region& floor = draft_.world().terrain().walkable();
    const double step = place_step(draft_.level());
    Ladder ladder;
    Vec2 last = from;
    for (int rung = 1; rung * step <= most; ++rung) {
      const Vec2 exact = from + way * (rung * step);
      const Vec2 to{way.x == 0 ? from.x : to_step(exact.x, step), way.y == 0 ? from.y : to_step(exact.y, step)};
      if (!floor.covers(Segment{from + offset_, exact + offset_}) || !floor.encloses(to + offset_) ||
          !floor.keeps_clear(to + offset_, step / 2))
        break;
      if (std::exchange(last, to) == to) continue;
      ladder.rungs.push_back({Kind::kWaypoint,
                              {{guard_.id, path, editing::to_json(to)}},
                              fmt::format("move {} to {} (now {})", what, show_point(to), show_point(from)),
                              distance(from, to) / tuning::kWholeMove});
    }
    if (!ladder.rungs.empty()) ladders_.push_back(std::move(ladder));
  }

  [[nodiscard]] double longest_move() const { return 8 * place_step(draft_.level()); }

  void add_post() {
    for (const Vec2 way : {Vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}})
      add_move(path_ / "at", own()["at"].point(), way, longest_move() / length(way), name_);
  }

  void find_stops() {
    const Path list = own()["patrol"].kind == Json::Kind::kList ? path_ / "patrol" : path_ / "patrol" / "points";
    const std::vector<Json>& points = draft_.json().at(list).children;
    const auto place_of = [](const Json& point) { return (point.is_point() ? point : point["at"]).point(); };
    for (std::size_t i = 0; i < points.size(); ++i) {
      stops_.push_back(
          {list / i, fmt::format("waypoint {}", i + 1), place_of(points[i]), place_of(points[i > 0 ? i - 1 : 1])});
    }
    for (const std::string& routine : routines_of(draft_, own())) {
      Vec2 at = guard_.at - offset_;
      for (std::size_t i = 0; const Json& step : draft_.json()["routines"][routine].children) {
        const Vec2 before = std::exchange(at, step["move"].exists() ? step["move"].point() : at);
        stops_.push_back(
            {{"routines", routine, step.key}, fmt::format("step {} of {}", ++i, printable(routine)), at, before, true});
      }
    }
  }

  void add_nearest_stops() {
    std::ranges::stable_sort(stops_, {}, [&](const Stop& stop) { return distance(stop.at, spot_); });
    // The guard should often be kept longer at the far end of its round.
    if (stops_.size() > 2 * tuning::kNearestChanged)
      stops_.erase(stops_.begin() + 2 * tuning::kNearestChanged - 1, stops_.end() - 1);
    std::size_t moves_left = tuning::kNearestChanged;
    for (const Stop& stop : stops_) {
      const Json& value = draft_.json().at(stop.path);
      const std::string where = " at " + stop.where;
      if (value["face"].exists()) add_facing(stop.path / "face", value["face"].number, stop.at + offset_, where);
      const double usual_wait = own()["patrol"]["wait"].number_or(0);
      if (value.is_point()) {
        add_wait(stop.path, usual_wait, "wait", where,
                 fmt::format(R"({{"at": {}, "wait": #}})", draft_.source_of(value)));
      } else if (!stop.is_step || value["wait"].exists()) {
        add_wait(stop.path / "wait", value["wait"].number_or(usual_wait), "wait", where);
      }
      if ((stop.is_step && !value["move"].exists()) || moves_left == 0) continue;
      --moves_left;
      add_moves_of(stop, value.is_point() ? stop.path : stop.path / (stop.is_step ? "move" : "at"));
    }
  }

  void add_moves_of(const Stop& stop, const Path& path) {
    const std::string what = stop.is_step ? stop.where : fmt::format("{} of {}", stop.where, name_);
    for (const Vec2 way : {Vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) add_move(path, stop.at, way, longest_move(), what);
    // To shorten the leg that leads here.
    const Vec2 back = stop.came_from - stop.at;
    if (back.x != 0 && back.y != 0) add_move(path, stop.at, unit(back), length(back) / 2, what);
  }

  const Draft& draft_;
  const Guard& guard_;
  Path path_;
  std::string name_;
  Aim aim_;
  Vec2 offset_;  // Of its storey.
  Vec2 spot_;    // This and the stops are as the file gives places.
  Ladders& ladders_;
  std::vector<Stop> stops_;
};

/// The ids of all the guards whose round has the value at a path.
std::vector<std::string> walkers_of(const Draft& draft, const Path& path) {
  std::vector<std::string> ids;
  if (path.front() != "routines") return ids;
  for (const char* list : {"guards", "cameras"}) {
    for (const Json& guard : draft.json()[list].children) {
      if (routines_of(draft, guard).contains(path[1])) ids.push_back(guard["id"].text);
    }
  }
  return ids;
}

}  // namespace

void add_guard_ladders(const Draft& draft, GuardId guard, Aim aim, Vec2 spot, Ladders& ladders) {
  const Guard& edited = draft.level().guards[index(guard)];
  if (const std::optional<Path> path = draft.path_of(edited.id, {"guards", "cameras"}))
    return GuardEditor(draft, edited, *path, aim, spot, ladders).add_all();
  add_sight(edited, {{"squads", {"squads"}, ""}}, "the squads", aim, draft.level().has(Ability::kCrouch), ladders);
}

void add_team_ladders(const Draft& draft, GuardId guard, Aim aim, Ladders& ladders) {
  const Guard& model = draft.level().guards[index(guard)];
  const std::optional<Path> own = draft.path_of(model.id, {"guards"});
  if (!own) return;
  const std::set<std::string> round = routines_of(draft, draft.json().at(*own));
  std::vector<Setting> team;
  for (const Guard& other : draft.level().guards) {
    const std::optional<Path> path = draft.path_of(other.id, {"guards"});
    if (path && other.eyes.range == model.eyes.range && other.eyes.fov == model.eyes.fov &&
        other.crouch_range == model.crouch_range && routines_of(draft, draft.json().at(*path)) == round)
      team.push_back({other.id, *path, ""});
  }
  if (round.empty() || team.size() < 2 || team.front().id != model.id) return;
  std::string names;
  for (const Setting& member : team)
    names += (names.empty() ? "" : &member == &team.back() ? " and " : ", ") + printable(member.id);
  add_sight(model, team, names, aim, draft.level().has(Ability::kCrouch), ladders);
}

void drop_forbidden(const Draft& draft, const std::vector<std::string>& keep, Ladders& ladders) {
  const auto is_kept = [&](std::string_view name) {
    return std::ranges::any_of(keep, [&](const std::string& kept) { return equal_ignoring_case(kept, name); });
  };
  const bool are_squads_kept = std::ranges::any_of(draft.level().guards, [&](const Guard& guard) {
    return is_kept(guard.id) && !draft.path_of(guard.id, {"guards", "cameras"});
  });
  const auto changes_what_is_kept = [&](const Setting& setting) {
    return is_kept(setting.id) || (setting.path.front() == "squads" && are_squads_kept) ||
           (!keep.empty() && std::ranges::any_of(walkers_of(draft, setting.path), is_kept));
  };
  std::erase_if(ladders, [&](const Ladder& ladder) {
    const Edit& edit = ladder.rungs.front();
    const auto [clock, cover, guards] = kKeepWords;
    return !draft.admits(edit) || std::ranges::any_of(edit.settings, changes_what_is_kept) ||
           (edit.kind == Kind::kClock && is_kept(clock)) || (edit.kind == Kind::kNewCover && is_kept(cover)) ||
           (edit.kind == Kind::kNewGuard && is_kept(guards));
  });
}

}  // namespace skulk::fixing

// A route in words.

#include "phrases.hpp"
#include "route_moves.hpp"
#include "skulk/base/names.hpp"
#include "skulk/level/gates.hpp"
#include "skulk/report/words.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/rules.hpp"
#include "skulk/world/scenes.hpp"

namespace skulk {
namespace {

/// A leg that is slower than this share of its gait's speed has its own speed told.
constexpr double kFullPace = 0.85;

/// Says what a wait is for, by trying what follows it that much sooner.
class WaitReasons {
 public:
  WaitReasons(const Level& level, const Rules& rules, const Route& route)
      : level_(level), rules_(rules), route_(route), facts_(rules.play(route).facts), gates_(gates_of(level)) {}

  /// For a wait of some `ticks` that ends at a keyframe. It is empty if only guards can be the reason.
  [[nodiscard]] std::string of(std::size_t end, Tick ticks) const {
    for (std::size_t i = end; rules_.named_facts() != 0; ++i) {
      const Keyframe& from = route_[i];
      if (!from.use.empty()) {
        const std::optional<ActionId> id = rules_.find(from.use.front());
        return id ? for_condition(rules_[*id].condition, from.tick, ticks) : "";
      }
      if (i + 1 == route_.size()) return for_condition(rules_.goal_condition(), from.tick, ticks);
      if (!from.take.empty()) return for_link(from, ticks);
      if (from.at == route_[i + 1].at) break;
      if (std::string reason = for_gate(from, route_[i + 1], ticks); !reason.empty()) return reason;
    }
    return "";
  }

 private:
  /// Objectives on the way would have been done sooner too.
  [[nodiscard]] FactSet facts_sooner(Tick tick, Tick by) const {
    return (facts_.at(tick - by) & ~rules_.goal_needs()) | (facts_.at(tick) & rules_.goal_needs());
  }

  [[nodiscard]] std::string for_change(const Condition& condition, Tick tick, Tick by) const {
    const FactSet changed = (facts_sooner(tick, by) ^ facts_.at(tick)) & condition.facts();
    const FactSet first = changed & ~(changed - 1);
    if (first == 0) return "";
    return fmt::format(" for {} to be {}", with_article(level_.ids_of_facts(first).front()),
                       (facts_.at(tick) & first) != 0 ? "on" : "off");
  }

  [[nodiscard]] std::string for_condition(const Condition& condition, Tick tick, Tick by) const {
    return condition.holds(facts_sooner(tick, by)) ? "" : for_change(condition, tick, by);
  }

  [[nodiscard]] std::string for_link(const Keyframe& from, Tick by) const {
    const std::optional<std::size_t> link = find_id(level_.links, from.take);
    if (!link || level_.links[*link].condition.holds(facts_sooner(from.tick, by))) return "";
    return " for " + with_article(level_.links[*link].id);
  }

  [[nodiscard]] std::string for_gate(const Keyframe& from, const Keyframe& to, Tick by) const {
    const double gap = level_.player.radius - tolerance::kLenient;
    for (const Gate& gate : gates_) {
      if (!gate.is_in_way({from.at, to.at}, gap)) continue;
      for (Tick tick = from.tick; tick < to.tick; ++tick) {
        const Tick closed = gate.is_closed(facts_sooner(tick, by)) ? tick : tick + 1;
        const Segment step{position_between(from, to, tick), position_between(from, to, tick + 1)};
        if (!gate.is_closed(facts_sooner(closed, by)) || !gate.is_in_way(step, gap)) continue;
        return gate.is_door ? fmt::format(" for {} to open", with_article(level_.doors[gate.number].id))
                            : for_change(gate.condition, closed, by);
      }
    }
    return "";
  }

  const Level& level_;
  const Rules& rules_;
  const Route& route_;
  FactHistory facts_;
  std::vector<Gate> gates_;
};

class Narrator {
 public:
  Narrator(const Level& level, const Route& route) : level_(level), route_(laid_out(level, route)), rules_(level) {
    if (rules_.has_moves()) world_.emplace(level);
  }

  std::string tell(const std::string& ending) {
    // Events of one tick are listed in the order in which they are added here.
    for (const Keyframe& keyframe : route_) {
      for (const std::string& id : keyframe.use) add_use(keyframe, id);
      if (!keyframe.takedown.empty()) add_takedown(keyframe);
    }
    for (const Trip& trip : trips_of(level_, route_))
      lines_.push_back({trip.tick, "set off " + printable(level_.id_of(trip.alarm))});
    add_objectives();
    add_legs();
    if (world_) add_glimpses(*world_);
    if (!ending.empty()) lines_.push_back({route_.back().tick, ending});
    std::ranges::stable_sort(lines_, {}, &Line::tick);

    std::size_t width = 0;
    for (const Line& line : lines_) width = std::max(width, show_time(level_, line.tick).size());
    std::string text;
    for (const Line& line : lines_)
      text += fmt::format("{:>{}} {}\n", "at " + show_time(level_, line.tick), width + 5, line.words);
    return text;
  }

 private:
  struct Line {
    Tick tick = 0;
    std::string words;
  };

  /// A hold is told when it begins.
  void add_use(const Keyframe& keyframe, const std::string& id) {
    const Tick tick = keyframe.tick;
    const std::optional<ActionId> found = rules_.find(id);
    const Distraction* used = found ? &level_.distractions[index(*found)] : nullptr;
    if (used == nullptr) return lines_.push_back({tick, "use " + printable(id)});
    if (used->kind == Distraction::Kind::kPlain) return lines_.push_back({tick, distraction_words(keyframe, *used)});
    const Action& action = rules_[*found];
    const Tick hold = action.pocket ? action.pocket->hold : action.hold;
    std::string name = with_article(used->id);
    if (used->carried_by) name += " from " + printable(level_.guards[index(*used->carried_by)].id);
    const std::string held = show_time(level_, hold);
    std::string words;
    if (used->kind == Distraction::Kind::kKey) {
      words = hold > 0 ? fmt::format("take {}, which takes {}", name, held) : "take " + name;
      if (hold > 0 && used->carried_by)
        words += fmt::format("; keep within {:g} m of that guard meanwhile", used->area.radius);
    } else {
      words = hold > 0 ? fmt::format("hold {} for {}", name, held) : (used->toggles ? "flip " : "work ") + name;
    }
    if (action.lasts) words += "; it then lasts " + show_time(level_, *action.lasts);
    lines_.push_back({tick - hold, std::move(words)});
    if (hold > 0) holds_.push_back({tick - hold, tick});
  }

  [[nodiscard]] std::string distraction_words(const Keyframe& keyframe, const Distraction& used) const {
    if (used.throw_range)
      return fmt::format("throw {} at {}", with_article(used.id), show(level_, keyframe.aim.value_or(keyframe.at)));
    if (!used.is_carried) return "use " + printable(used.id);
    const bool is_made_here = used.noise && used.noise->is_placed_by_use;
    return "use " + with_article(used.id) + (is_made_here ? " at " + show(level_, keyframe.at) : "");
  }

  void add_takedown(const Keyframe& keyframe) {
    const Tick still = takedown_ticks(level_);
    std::string words = "take down " + printable(keyframe.takedown);
    if (still > 0 && keyframe.tick < route_.back().tick) words += ", which takes " + show_time(level_, still);
    lines_.push_back({keyframe.tick, std::move(words)});
    takedowns_.push_back({keyframe.tick, keyframe.tick + still});
  }

  void add_glimpses(const World& world) {
    const std::vector<SeenStretch> stretches = seen_stretches(route_, shown_meter(world, route_));
    if (stretches.empty()) return;
    const RouteHistory history = rules_.play(route_);
    const std::vector<Firing> firings = rules_.firings_of(route_, history.taken);
    for (const SeenStretch& stretch : stretches) {
      const Tick tick = stretch.ticks.first;
      const Stance stance = stance_of(gait_at(world.mobility(), route_, tick));
      const std::vector<Pose> poses = poses_at(world, firings, tick);
      std::vector<std::string> guards;
      for (std::size_t i = 0; i < poses.size(); ++i) {
        if (notices(world, history.facts.at(tick), static_cast<GuardId>(i), poses[i], position_at(route_, tick),
                    tolerance::kLenient, stance))
          guards.push_back(printable(level_.guards[i].id));
      }
      lines_.push_back(
          {tick,
           fmt::format("be glimpsed for {}{}; the meter reaches {}", show_time(level_, stretch.ticks.last + 1 - tick),
                       guards.empty() ? "" : ", first by " + listed(guards, 3), meter_share(level_, stretch.meter))});
    }
  }

  void add_objectives() {
    for (const ActionId id : rules_.objectives()) {
      const std::optional<Tick> begun = rules_.first_hold(route_, id, 0);
      if (!begun) continue;
      const Tick hold = rules_[id].hold;
      const std::string name = printable(rules_[id].id);
      lines_.push_back({*begun + hold, hold == 0
                                           ? "visit " + name
                                           : fmt::format("finish {}, held for {}", name, show_time(level_, hold))});
    }
  }

  void add_legs() {
    const WaitReasons reasons(level_, rules_, route_);
    for (std::size_t i = 1; i < route_.size(); ++i) {
      const Keyframe& from = route_[i - 1];
      const Keyframe& to = route_[i];
      if (!from.take.empty() || from.at != to.at) {
        lines_.push_back({from.tick, from.take.empty() ? walk_words(from, to) : link_words(from, to)});
        continue;
      }
      const Tick begin = start_of_wait(from);
      if (const Tick ticks = end_of_wait(from, to) - begin; ticks > 0) {
        lines_.push_back({begin, fmt::format("wait {} at {}{}", show_time(level_, ticks), show(level_, to.at),
                                             reasons.of(i, ticks))});
      }
    }
  }

  /// The part of a wait that is spent on a takedown has been told already.
  [[nodiscard]] Tick start_of_wait(const Keyframe& from) const {
    Tick start = from.tick;
    for (const TickRange still : takedowns_) {
      if (still.first <= from.tick) start = std::max(start, still.last);
    }
    return start;
  }

  /// So has the part that is spent on a hold.
  [[nodiscard]] Tick end_of_wait(const Keyframe& from, const Keyframe& to) const {
    Tick end = to.tick;
    for (const TickRange hold : holds_) {
      if (from.tick < hold.last && to.tick <= hold.last) end = std::min(end, hold.first);
    }
    return end;
  }

  [[nodiscard]] std::string walk_words(const Keyframe& from, const Keyframe& to) const {
    const Tick ticks = to.tick - from.tick;
    const double way = distance(from.at, to.at);
    const Pace pace = pace_of(from, to);
    const bool is_full = way >= kFullPace * pace.stride * (ticks - 1);
    // Where there is only one gait, the words tell full speed from less.
    const bool runs = world_ ? pace.gait == Gait::kRunning : is_full;
    const char* verb = runs ? "run" : pace.gait == Gait::kCrouching ? "crouch" : "walk";
    const std::string speed = is_full ? "" : fmt::format(" at {:.2g} m/s", way / level_.time_of(ticks).count());
    return fmt::format("{} to {}{}", verb, show(level_, to.at), speed);
  }

  [[nodiscard]] Pace pace_of(const Keyframe& from, const Keyframe& to) const {
    return world_ ? pace_of_leg(*world_, from, to) : Pace{Gait::kWalking, level_.stride()};
  }

  [[nodiscard]] std::string link_words(const Keyframe& from, const Keyframe& to) const {
    if (storey_at(level_, from.at) == storey_at(level_, to.at))
      return fmt::format("take {} to {}", with_article(from.take), show(level_, to.at));
    return fmt::format("take {} to {}, and come out at {}", with_article(from.take),
                       printable(storey_name(level_, to.at)), show_within_storey(level_, to.at));
  }

  const Level& level_;
  Route route_;
  Rules rules_;
  std::optional<World> world_;  // Only if the player has moves, which need more than the rules to tell.
  std::vector<Line> lines_;
  std::vector<TickRange> holds_;
  std::vector<TickRange> takedowns_;
};

}  // namespace

std::string narrate(const Level& level, const Route& route) { return narrate(level, route, "reach the goal"); }

std::string narrate(const Level& level, const Route& route, const std::string& ending) {
  return Narrator(level, route).tell(ending);
}

}  // namespace skulk

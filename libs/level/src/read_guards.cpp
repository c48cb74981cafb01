#include "read_guards.hpp"

#include <fmt/core.h>

#include "ranges.hpp"
#include "shorthand.hpp"

namespace skulk {
namespace {

class GuardReader {
 public:
  GuardReader(Level& level, Sources& sources)
      : level_(level), sources_(sources), distractions_(ids_of(level.distractions)) {}

  void read() {
    // Steps may name later steps, so all are named before any is linked.
    const Field& root = sources_.root;
    if (const std::optional<Field> routines = root.find_unless_null("routines")) {
      for (const Field& routine : routines->members()) read_routine(routine);
    }
    const std::size_t written = level_.routines.size();
    Names ids;
    for (const Field& field : root.items_of("guards", limits::kGuards)) add_guard(field, ids);
    for (const Field& field : root.items_of("cameras", limits::kGuards - level_.guards.size())) add_camera(field, ids);
    for (std::size_t i = 0; i < written; ++i) link(level_.routines[i]);
    std::size_t guard_steps = 0;
    for (std::size_t i = 0; i < level_.guards.size(); ++i) {
      Guard& guard = level_.guards[i];
      const Field& field = sources_.guards[i];
      const std::optional<Field> patrol = field.find_unless_null("patrol");
      if (patrol && !guard.patrol) guard.patrol = step_named(*patrol);
      guard.on = read_reactions(field);
      guard_steps += level_.steps_of(guard).size();
      if (guard_steps <= limits::kGuardSteps) continue;
      field.fail(
          fmt::format("the guards so far have more than the limit of {} steps between them", limits::kGuardSteps),
          "shorten the routines that many guards share");
    }
  }

 private:
  /// The steps of one routine that have an id.
  struct Labels {
    Names names;
    std::vector<StepId> steps;
  };

  void check_room_for(std::size_t steps, const Field& field) const {
    if (level_.steps.size() + steps <= limits::kSteps) return;
    field.fail(fmt::format("the routines hold more than the limit of {} steps", limits::kSteps),
               "let guards share routines");
  }

  void read_routine(const Field& field) {
    const std::string& name = field.key();
    if (name.empty() || name == "stop" || name.find('.') != std::string::npos) {
      field.fail("a routine's name cannot be empty, be \"stop\" or hold a dot, which `next` reads in its own way",
                 "rename it");
    }
    if (!routines_.add(name)) field.fail("there is already a routine called " + in_quotes(name), "rename one of them");
    const std::vector<Field> steps = field.items(limits::kSteps);
    if (steps.empty()) field.fail("this routine has no steps", "add one, or remove the routine");
    check_room_for(steps.size(), field);
    level_.routines.push_back({name, static_cast<StepId>(level_.steps.size()), steps.size()});
    Labels& labels = labels_.emplace_back();
    for (const Field& item : steps) {
      Step step = read_step(item);
      if (item.find("id")) {
        step.id = read_id(item, labels.names);
        labels.steps.push_back(static_cast<StepId>(level_.steps.size()));
      }
      level_.steps.push_back(std::move(step));
      sources_.steps.push_back(item);
    }
  }

  static Step read_step(const Field& field) {
    field.allow({"move", "face", "wait", "strafe", "id", "speed", "turn_rate", "next", "on"});
    const std::optional<Field> move = field.find("move");
    const std::optional<Field> face = field.find("face");
    const std::optional<Field> wait = field.find("wait");
    if ((move ? 1 : 0) + (face ? 1 : 0) + (wait ? 1 : 0) != 1) {
      field.fail(R"(a step needs exactly one of "move", "face" and "wait")", "write one step for each action");
    }
    const std::optional<Field> strafe = field.find("strafe");
    const bool strafes = strafe && strafe->boolean();
    if (strafes && !move) strafe->fail("only a \"move\" can strafe", "remove \"strafe\"");

    Step step;
    if (move) step.action = Step::Move{move->point(), strafes};
    if (face) step.action = Step::Face{{face->number(ranges::kAngle)}};
    if (wait) step.action = Step::Wait{Seconds{wait->number(ranges::kDuration)}};
    if (const std::optional<Field> speed = field.find("speed")) step.speed = speed->number(ranges::kSpeed);
    if (const std::optional<Field> rate = field.find("turn_rate")) step.turn_rate = rate->number(ranges::kTurnRate);
    return step;
  }

  void link(const Routine& routine) {
    for (std::size_t n = 0; n < routine.count; ++n) {
      const Field& field = sources_.steps[index(routine.first) + n];
      Step& step = level_.steps[index(routine.first) + n];
      const std::optional<Field> next = field.find("next");
      if (!next) {
        step.next = static_cast<StepId>(index(routine.first) + (n + 1) % routine.count);
      } else if (!means_stop(next->text())) {
        step.next = step_named(*next);
      }
      step.on = read_reactions(field);
    }
  }

  [[nodiscard]] bool means_stop(const std::string& name) const {
    return name == "stop" || (equal_ignoring_case(name, "stop") && !routines_.find(name));
  }

  [[nodiscard]] StepId step_named(const Field& field) const {
    const std::string& name = field.text();
    if (means_stop(name)) {
      field.fail(R"(only a "next" can say "stop")", R"(name a routine such as [{"wait": 0, "next": "stop"}])");
    }
    const std::size_t dot = name.find('.');
    if (equal_ignoring_case(field.key(), "next") && !routines_.find(name.substr(0, dot))) {
      Names choices = routines_;
      choices.add("stop");
      field.fail("there is no routine called " + in_quotes(name.substr(0, dot)), choices.advice(name.substr(0, dot)));
    }
    const std::size_t routine = field.pick(name.substr(0, dot), routines_, "routine");
    if (dot == std::string::npos) return level_.routines[routine].first;
    const Labels& labels = labels_[routine];
    const std::string in_routine = in_quotes(level_.routines[routine].name);
    if (labels.names.empty()) {
      field.fail(fmt::format("no step of {} has an id", in_routine),
                 fmt::format("give one the \"id\" {}", in_quotes(name.substr(dot + 1))));
    }
    return labels.steps[field.pick(name.substr(dot + 1), labels.names, "step of " + in_routine)];
  }

  [[nodiscard]] std::vector<Reaction> read_reactions(const Field& owner) const {
    std::vector<Reaction> reactions;
    const std::optional<Field> on = owner.find_unless_null("on");
    if (!on) return reactions;
    for (const Field& entry : on->members()) {
      const auto to = static_cast<DistractionId>(entry.pick(entry.key(), distractions_, "distraction"));
      if (std::any_of(reactions.begin(), reactions.end(), [&](const Reaction& other) { return other.to == to; })) {
        entry.fail("this distraction is already listed here", "keep one of the two");
      }
      reactions.push_back({to, entry.is_null() ? std::nullopt : std::optional(step_named(entry))});
    }
    return reactions;
  }

  /// Makes a loop the guard's patrol. Other routines can lead back to it by the guard's id, unless that name is taken.
  void add_loop(const Loop& loop, Guard& guard) {
    if (loop.empty()) return;
    check_room_for(loop.size(), loop.front().second);
    const std::size_t first = level_.steps.size();
    guard.patrol = static_cast<StepId>(first);
    if (!routines_.find(guard.id) && !equal_ignoring_case(guard.id, "stop") && routines_.add(guard.id)) {
      level_.routines.push_back({guard.id, static_cast<StepId>(first), loop.size()});
      labels_.emplace_back();
    }
    for (const auto& [step, field] : loop) {
      const auto next = static_cast<StepId>(first + (level_.steps.size() + 1 - first) % loop.size());
      level_.steps.emplace_back(step).next = next;
      sources_.steps.push_back(field);
    }
  }

  /// Reads what guards and cameras share, over the defaults in `guard`.
  Guard& add_watcher(const Field& field, Guard guard) {
    guard.facing.value = field.number_or("facing", guard.facing.value, ranges::kAngle);
    guard.turn_rate = field.number_or("turn_rate", guard.turn_rate, ranges::kTurnRate);
    guard.eyes.fov.value = field.number_or("fov", guard.eyes.fov.value, ranges::kFov);
    guard.eyes.range = field.number_or("range", guard.eyes.range, ranges::kLength);
    sources_.guards.push_back(field);
    return level_.guards.emplace_back(std::move(guard));
  }

  void add_guard(const Field& field, Names& ids) {
    field.allow({"id", "at", "facing", "speed", "turn_rate", "fov", "range", "touch", "patrol", "on", "tree", "squad"});
    const std::optional<Field> patrol = field.find_unless_null("patrol");
    const Loop loop = patrol && (patrol->is_list() || patrol->is_object()) ? patrol_loop(*patrol) : Loop{};
    Guard guard{read_id(field, ids), (loop.empty() || field.find("at") ? field["at"] : loop.front().second).point()};
    const auto elsewhere =
        std::find_if(loop.begin(), loop.end(), [&](const auto& step) { return step.second.point() != guard.at; });
    if (elsewhere != loop.end()) guard.facing = heading(elsewhere->second.point() - guard.at);
    guard.speed = field.number_or("speed", guard.speed, ranges::kSpeed);
    guard.eyes.touch = field.number_or("touch", guard.eyes.touch, ranges::kLength);
    add_loop(loop, add_watcher(field, std::move(guard)));
  }

  void add_camera(const Field& field, Names& ids) {
    field.allow({"id", "at", "facing", "sweep", "turn_rate", "pause", "fov", "range", "on"});
    const Eyes lens{.fov = {45}, .range = 8, .touch = 0};
    Guard& camera = add_watcher(
        field,
        {.id = read_id(field, ids), .at = field["at"].point(), .turn_rate = 30, .eyes = lens, .is_camera = true});
    add_loop(sweep_loop(field, camera.facing), camera);
  }

  Level& level_;
  Sources& sources_;
  Names distractions_;
  Names routines_;
  std::vector<Labels> labels_;
};

}  // namespace

std::string read_id(const Field& item, Names& taken) {
  const Field id = item["id"];
  if (id.text().empty()) id.fail("the id is empty", "give it a name");
  if (!taken.add(id.text())) id.fail("duplicate id " + in_quotes(id.text()), "rename one of the two");
  return id.text();
}

void read_guards(Level& level, Sources& sources) { GuardReader(level, sources).read(); }

}  // namespace skulk

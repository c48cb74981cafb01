#include "read_guards.hpp"

#include <fmt/core.h>

#include <cassert>
#include <map>
#include <set>

#include "shorthand.hpp"

namespace skulk {
namespace {

class GuardReader {
 public:
  GuardReader(Level& level, Sources& sources, ShapeReader& shapes, FactReader& facts)
      : level_(level), sources_(sources), shapes_(shapes), facts_(facts), distractions_(ids_of(level.distractions)) {}

  void read(const FieldReader& root) {
    // Steps may name later steps, so all are named before any is linked.
    if (const std::optional<JsonNode> routines = root.find("routines")) {
      for (const JsonNode& routine : routines->members()) read_routine(routine);
    }
    const std::size_t written = level_.routines.size();
    Names ids;
    std::vector<FieldReader> objects = root.objects("guards");
    for (const FieldReader& guard : objects) add_guard(guard, ids);
    for (const FieldReader& camera : root.objects("cameras", objects.size()))
      add_camera(objects.emplace_back(camera), ids);
    assert(objects.size() == level_.guards.size());
    for (std::size_t i = 0; i < written; ++i) link(level_.routines[i]);
    std::size_t guard_steps = 0;
    for (std::size_t i = 0; i < level_.guards.size(); ++i) {
      Guard& guard = level_.guards[i];
      const FieldReader& object = objects[i];
      if (!guard.is_camera && !guard.patrol && object.find("patrol")) guard.patrol = step_named(object["patrol"]);
      guard.on = read_reactions(object);
      guard.condition = facts_.condition(object);
      move_to_storey(guard, shapes_.offset(object), object.node());
      guard_steps += level_.steps_of(guard).size();
      if (guard_steps <= limits::kGuardSteps) continue;
      object.fail(
          fmt::format("the guards so far have more than the limit of {} steps between them", limits::kGuardSteps),
          "shorten the routines that many guards share");
    }
    replace_unused_originals();
  }

 private:
  /// The steps of one routine that have an id.
  struct Labels {
    Names names;
    std::vector<StepId> steps;
  };

  void check_room_for(std::size_t steps, const JsonNode& node) const {
    if (level_.steps.size() + steps <= limits::kSteps) return;
    node.fail(fmt::format("the routines hold more than the limit of {} steps", limits::kSteps),
              "let guards share routines");
  }

  void read_routine(const JsonNode& node) {
    const std::string& name = node.key();
    if (name.empty() || name == "stop" || name.find('.') != std::string::npos) {
      node.fail("a routine's name cannot be empty, be \"stop\" or hold a dot, which `next` reads in its own way",
                "rename it");
    }
    if (!routines_.add(name)) node.fail("there is already a routine called " + in_quotes(name), "rename one of them");
    const std::vector<JsonNode> steps = node.items(limits::kSteps);
    if (steps.empty()) node.fail("this routine has no steps", "add one, or remove the routine");
    check_room_for(steps.size(), node);
    level_.routines.push_back({name, static_cast<StepId>(level_.steps.size()), steps.size()});
    Labels& labels = labels_.emplace_back();
    std::optional<Vec2> offset;
    for (const JsonNode& item : steps) {
      const FieldReader object(item, fields::table().step);
      Step step = read_step(object);
      if (auto* move = std::get_if<Step::Move>(&step.action)) {
        if (object.find("storey")) offset = shapes_.offset(object);
        if (!offset) on_own_storey_.insert(static_cast<StepId>(level_.steps.size()));
        move->to = shapes_.place(move->to, offset.value_or(Vec2{}));
      } else if (const std::optional<JsonNode> storey = object.find("storey")) {
        storey->fail(R"(only a "move" can go to a storey)", R"(remove "storey")");
      }
      if (object.find("id")) {
        step.id = object.id(labels.names);
        labels.steps.push_back(static_cast<StepId>(level_.steps.size()));
      }
      level_.steps.push_back(std::move(step));
      sources_.steps.push_back(item);
    }
  }

  static Step read_step(const FieldReader& object) {
    const bool moves = object.find("move").has_value();
    const bool faces = object.find("face").has_value();
    const bool waits = object.find("wait").has_value();
    if ((moves ? 1 : 0) + (faces ? 1 : 0) + (waits ? 1 : 0) != 1) {
      object.fail(R"(a step needs exactly one of "move", "face" and "wait")", "write one step for each action");
    }
    const bool strafes = object.flag("strafe");
    if (strafes && !moves) object["strafe"].fail("only a \"move\" can strafe", "remove \"strafe\"");

    Step step;
    if (moves) step.action = Step::Move{object.point("move"), strafes};
    if (faces) step.action = Step::Face{object.degrees("face")};
    if (waits) step.action = Step::Wait{object.seconds("wait")};
    step.speed = object.number_if_given("speed");
    step.turn_rate = object.number_if_given("turn_rate");
    return step;
  }

  void link(const Routine& routine) {
    for (std::size_t n = 0; n < routine.count; ++n) {
      const FieldReader object(sources_.steps[index(routine.first) + n], fields::table().step);
      Step& step = level_.steps[index(routine.first) + n];
      const std::optional<JsonNode> next = object.find("next");
      if (!next) {
        step.next = static_cast<StepId>(index(routine.first) + (n + 1) % routine.count);
      } else if (!means_stop(next->text())) {
        step.next = step_named(*next);
      }
      step.on = read_reactions(object);
    }
  }

  [[nodiscard]] bool means_stop(const std::string& name) const {
    return name == "stop" || (equal_ignoring_case(name, "stop") && !routines_.find(name));
  }

  [[nodiscard]] StepId step_named(const JsonNode& node) const {
    const std::string& name = node.text();
    if (means_stop(name)) {
      node.fail(R"(only a "next" can say "stop")", R"(name a routine such as [{"wait": 0, "next": "stop"}])");
    }
    const std::size_t dot = name.find('.');
    if (equal_ignoring_case(node.key(), "next") && !routines_.find(name.substr(0, dot))) {
      Names choices = routines_;
      choices.add("stop");
      node.fail("there is no routine called " + in_quotes(name.substr(0, dot)), choices.advice(name.substr(0, dot)));
    }
    const std::size_t routine = node.pick(name.substr(0, dot), routines_, "routine");
    if (dot == std::string::npos) return level_.routines[routine].first;
    const Labels& labels = labels_[routine];
    const std::string in_routine = in_quotes(level_.routines[routine].name);
    if (labels.names.empty()) {
      node.fail(fmt::format("no step of {} has an id", in_routine),
                fmt::format("give one the \"id\" {}", in_quotes(name.substr(dot + 1))));
    }
    return labels.steps[node.pick(name.substr(dot + 1), labels.names, "step of " + in_routine)];
  }

  [[nodiscard]] DistractionId stimulus_named(const JsonNode& entry) const {
    const std::string& name = entry.key();
    if (distractions_.find(name) || level_.objectives.empty())
      return static_cast<DistractionId>(entry.pick(name, distractions_, "distraction"));
    if (const std::optional<std::size_t> objective = find_id(level_.objectives, name))
      return static_cast<DistractionId>(level_.distractions.size() + *objective);
    Names choices = distractions_;
    for (const Objective& objective : level_.objectives) choices.add(objective.id);
    entry.fail("there is no distraction called " + in_quotes(name), choices.advice(name));
  }

  /// A routine whose moves name no storey can serve guards on several, so each storey but the first gets a copy.
  void move_to_storey(Guard& guard, Vec2 offset, const JsonNode& node) {
    if (offset == Vec2{}) return;
    const std::vector<StepId> steps = level_.steps_of(guard);
    if (std::none_of(steps.begin(), steps.end(), [&](StepId id) { return on_own_storey_.contains(id); })) return;
    std::map<StepId, StepId>& copies = copies_[offset.x];
    const std::size_t first = level_.steps.size();
    for (const StepId id : steps) {
      if (!copies.try_emplace(id, static_cast<StepId>(level_.steps.size())).second) continue;
      check_room_for(1, node);
      Step& copy = level_.steps.emplace_back(Step(level_.steps[index(id)]));
      sources_.steps.push_back(JsonNode(sources_.steps[index(id)]));
      if (Vec2* to = on_own_storey_.contains(id) ? &std::get<Step::Move>(copy.action).to : nullptr) *to = *to + offset;
    }
    const auto redirect = [&](std::optional<StepId>& start, std::vector<Reaction>& reactions) {
      const auto one = [&](std::optional<StepId>& id) {
        if (const auto copy = id ? copies.find(*id) : copies.end(); copy != copies.end()) id = copy->second;
      };
      one(start);
      for (Reaction& reaction : reactions) one(reaction.step);
    };
    redirect(guard.patrol, guard.on);
    for (std::size_t i = first; i < level_.steps.size(); ++i) redirect(level_.steps[i].next, level_.steps[i].on);
  }

  /// A move that nobody makes on the first storey need not make sense there.
  void replace_unused_originals() {
    if (copies_.empty()) return;
    std::set<StepId> used;
    for (const Guard& guard : level_.guards) {
      for (const StepId id : level_.steps_of(guard)) used.insert(id);
    }
    for (const auto& [offset, copies] : copies_) {
      for (const auto& [original, copy] : copies) {
        if (used.insert(original).second) level_.steps[index(original)].action = level_.steps[index(copy)].action;
      }
    }
  }

  [[nodiscard]] std::vector<Reaction> read_reactions(const FieldReader& owner) const {
    std::vector<Reaction> reactions;
    const std::optional<JsonNode> on = owner.find("on");
    if (!on) return reactions;
    for (const JsonNode& entry : on->members()) {
      const auto to = stimulus_named(entry);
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
    for (const auto& [step, node] : loop) {
      const auto next = static_cast<StepId>(first + (level_.steps.size() + 1 - first) % loop.size());
      level_.steps.emplace_back(step).next = next;
      sources_.steps.push_back(node);
    }
  }

  Guard& add(const FieldReader& object, Guard guard) {
    sources_.guards.push_back(object.node());
    return level_.guards.emplace_back(std::move(guard));
  }

  void add_guard(const FieldReader& object, Names& ids) {
    const std::optional<JsonNode> patrol = object.find("patrol");
    const bool has_points = patrol && (patrol->is_list() || patrol->is_object());
    const Loop loop = has_points ? patrol_loop(*patrol, shapes_, shapes_.offset(object)) : Loop{};
    std::vector<Vec2> points;
    for (const auto& [step, node] : loop) {
      if (const auto* move = std::get_if<Step::Move>(&step.action)) points.push_back(move->to);
    }
    Guard guard{object.id(ids), points.empty() || object.find("at") ? shapes_.place(object, "at") : points.front()};
    guard.facing = object.degrees("facing");
    // It begins as its first turn or walk would leave it.
    for (auto step = loop.begin(); step != loop.end() && !object.find("facing"); ++step) {
      const auto* face = std::get_if<Step::Face>(&step->first.action);
      const auto* move = std::get_if<Step::Move>(&step->first.action);
      if (face == nullptr && (move == nullptr || move->to == guard.at)) continue;
      guard.facing = face != nullptr ? face->toward : heading(move->to - guard.at);
      break;
    }
    read_abilities(object, guard);
    add_loop(loop, add(object, std::move(guard)));
  }

  void add_camera(const FieldReader& object, Names& ids) {
    Guard& camera = add(object, {.id = object.id(ids),
                                 .at = shapes_.place(object, "at"),
                                 .facing = object.degrees("facing"),
                                 .turn_rate = object.number("turn_rate"),
                                 .eyes = {.fov = object.degrees("fov"), .range = object.number("range"), .touch = 0},
                                 .is_camera = true,
                                 .crouch_range = object.number_if_given("crouch_range")});
    add_loop(sweep_loop(object, camera.facing), camera);
  }

  Level& level_;
  Sources& sources_;
  ShapeReader& shapes_;
  FactReader& facts_;
  std::set<StepId> on_own_storey_;                     // Moves that go to the storey of whichever guard makes them.
  std::map<double, std::map<StepId, StepId>> copies_;  // By the offset of their storey.
  Names distractions_;
  Names routines_;
  std::vector<Labels> labels_;
};

}  // namespace

void read_abilities(const FieldReader& object, Guard& guard) {
  guard.speed = object.number("speed");
  guard.turn_rate = object.number("turn_rate");
  guard.eyes = {object.degrees("fov"), object.number("range"), object.number("touch")};
  guard.crouch_range = object.number_if_given("crouch_range");
  guard.is_immune = object.flag("immune");
}

void read_guards(const FieldReader& root, Level& level, Sources& sources, ShapeReader& shapes, FactReader& facts) {
  GuardReader(level, sources, shapes, facts).read(root);
}

}  // namespace skulk

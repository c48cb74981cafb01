// A program of someone who used the C++ libraries of version 0.1. It is run in this folder.

#include <cstdio>
#include <cstdlib>
#include <skulk/ai/force.hpp>
#include <skulk/analysis/check.hpp>
#include <skulk/analysis/simulate.hpp>
#include <skulk/base/files.hpp>
#include <skulk/behavior/call.hpp>
#include <skulk/behavior/trace.hpp>
#include <skulk/geometry/overlay.hpp>
#include <skulk/import/import.hpp>
#include <skulk/level/read.hpp>
#include <skulk/level/sight.hpp>
#include <skulk/play/replay.hpp>
#include <skulk/report/draw.hpp>
#include <skulk/report/findings.hpp>
#include <skulk/report/json.hpp>
#include <skulk/rrt/sample.hpp>
#include <skulk/world/verify.hpp>

#define EXPECT(...) expect((__VA_ARGS__), __LINE__, #__VA_ARGS__)

namespace {

using namespace skulk;

void expect(bool holds, int line, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "program.cpp:%d: it is not so that %s\n", line, what);
  std::exit(1);
}

bool is_near(double a, double b) { return std::abs(a - b) < 1e-6; }

void read_files() {
  const Level level = read_level("level.json");
  EXPECT(level.name == "Porter" && level.last_tick() == 250 && level.hold_ticks(ObjectiveId{0}) == 5);
  EXPECT(level.guards.at(0).id == "porter" && level.guards[0].at == Vec2{9, 1} && level.guards[0].eyes.range == 5);
  EXPECT(level.distractions.at(0).noise->earshot.radius == 12 && level.distractions[0].area.centre == Vec2{2, 1});
  EXPECT(level.expect.needs == std::vector{DistractionId{0}});
  try {
    parse_level("{\"skulk\": 1,\n\"flor\": []}", "typo.json");
    EXPECT(false);
  } catch (const InputError& error) {
    EXPECT(error.problems().at(0).file == "typo.json" && error.problems()[0].line > 0);
  }
  const OpenedLevel field = open_level("field.map", {.start = TilePlace{0, 1}, .goal = TilePlace{5, 1}});
  EXPECT(solve(World(field.level)).verdict == Verdict::kSolved);
}

void measure() {
  const std::vector<Polygon> floor{Box{{0, 0}, {10, 10}}.corners()};
  const std::vector<Polygon> walls{Box{{4, 0}, {6, 8}}.corners()};
  const Region region(overlay(nullptr, floor, walls));
  EXPECT(is_near(region.area(), 84) && region.encloses({1, 1}) && !region.encloses({5, 1}));
  EXPECT(Pathfinder(region).path({1, 1}, {9, 1}).value().size() == 3);
}

/// A level that is made in code, with the defaults of its structs. Its guard paces across the only way.
void build_a_level() {
  Level level;
  level.time_limit = Seconds{30};
  level.floor = {Box{{0, 0}, {20, 2}}.corners(), Box{{9, 0}, {11, 20}}.corners()};
  level.player = {{1, 1}};
  level.goal = {{19, 1}, 0.5};
  level.steps = {{Step::Wait{Seconds{5}}, "", {}, {}, StepId{1}}, {Step::Move{{10, 19}}}};
  level.guards = {{"walker", {10, 1}, {180}, 1.5, 180, {{360}, 2, 0.5}, StepId{0}}};
  level.distractions = {{"stone", {{3, 1}, 1}}};
  level.objectives = {{"coin", {{15, 1}, 0.5}, Seconds{1}}};
  EXPECT(level.player.speed == 3 && level.player.radius == 0.25 && level.tick == Seconds{0.1});
  const World world(level);
  EXPECT(poses_at(world, {}, 40).at(0).at == Vec2{10, 1} && poses_at(world, {}, 250).at(0).at == Vec2{10, 19});
  EXPECT(sees(world.terrain(), level.guards[0].eyes, {{10, 1}, {180}}, {9, 1}));
  const Solution solution = solve(world);
  EXPECT(solution.verdict == Verdict::kSolved && !verify(world, solution.route));
  for (const char* name :
       {"rrt", "rrt-basic", "rrt-basic-d", "rrt-dd", "rrt-simptri", "rrt-full", "rrt-midpoint", "rrt-multi-midpoint"}) {
    const Route route = run_rrt(world, {planner_named(name).value(), 500, 2}).route;
    EXPECT(route.empty() || !verify(world, route));
  }
  level.guards[0].patrol.reset();
  EXPECT(solve(World(level, world)).verdict == Verdict::kImpossible);
  level.guards.clear();
  EXPECT(!run_rrt(World(level, world)).route.empty());
  level.walls = {{Box{{5, 0}, {6, 2}}.corners(), Blocks::kMovement}};
  EXPECT(solve(World(level)).verdict == Verdict::kImpossible && explain(World(level)).cause == Cause::kWalls);
}

void search() {
  const World world(read_level("level.json"));
  const Solution solution = solve(world);
  EXPECT(solution.verdict == Verdict::kSolved && !verify(world, solution.route, CloseCalls::kAgainstRoute));
  EXPECT(firings_of(world.level(), solution.route).size() == 1);
  EXPECT(!verify(world, parse_route(solution_json(world.level(), solution, Seconds{0}, nullptr), "route.json")));
  const Violation seen = verify(world, read_route("seen-route.json")).value();
  EXPECT(seen.rule == Rule::kSeen && seen.guard == GuardId{0} && seen.tick == 22);
  const Solution first = solve(world, {true, 1, [](const Progress& so_far) { return !so_far.arrival; }});
  EXPECT(first.verdict == Verdict::kSolved && first.lower_bound.value() <= first.route.back().tick);
  EXPECT(solve(world, {.keep_going = [](const Progress&) { return false; }}).verdict != Verdict::kImpossible);
  const std::vector<Route> routes = sample_routes(world, {.count = 3});
  EXPECT(routes.size() == 3);
  for (const Route& route : routes) EXPECT(!verify(world, route));
  EXPECT(draw_svg(world, solution.route, 0).find("<svg") != std::string::npos);

  const World deaf(read_level("deaf.json"), Looking::kContinuously);
  EXPECT(solve(deaf).verdict == Verdict::kImpossible);
  const Explanation explanation = explain(deaf);
  EXPECT(explanation.cause == Cause::kGuards && explanation.guards == std::vector{GuardId{0}});
  EXPECT(check_intent(deaf).at(0).key == "solvable" && check_intent(deaf)[0].status == Outcome::Status::kBroken);
}

void study() {
  const World world(read_level("level.json"));
  const Analysis analysis = analyze(world, {20, 1, 7, 2, [] { return true; }});
  EXPECT(analysis.verdict == Verdict::kSolved && !analysis.is_cut_short && !verify(world, analysis.fastest));
  EXPECT(analysis.lower_bound <= analysis.fastest.back().tick && analysis.speed_slack.at_least < 1);
  EXPECT(analysis.distractions.at(0).kind == DistractionFinding::Kind::kNeeded);
  EXPECT(analysis.guards.at(0).kind == GuardFinding::Kind::kMatters);
  EXPECT(analysis.strategies.at(0).uses == std::vector{DistractionId{0}});
  const Maps& maps = analysis.maps;
  EXPECT(maps.watched.at(maps.grid.number_at({7, 1})) > 0.99 && maps.is_safe.at(maps.grid.number_at({1, 1})));
  EXPECT(findings_of(world.level(), analysis).at(0).certainty == Certainty::kProved);
  EXPECT(changes_between(world, analysis, world, analysis).empty());
  EXPECT(report_html(world, analysis).find("<html") != std::string::npos);
  const std::vector<Outcome> outcomes = check_intent(world);
  EXPECT(outcomes.size() == 2 && outcomes[1].key == "needs" && outcomes[1].status == Outcome::Status::kHolds);
  EXPECT(analyze(world, {.keep_going = [] { return false; }}).is_cut_short);
}

void tick_a_tree() {
  using namespace behavior;
  Catalog catalog;
  catalog.add({"Double", Category::kAction, {{"number", Type::kInt, Port::Direction::kBoth}}, [](Call& call) {
                 ++call.world<int>();
                 return call.set(0, 2 * call.input<std::int64_t>(0).value()) ? Status::kSuccess : Status::kFailure;
               }});
  const Tree tree(read_blueprint("tree.xml"), catalog);
  State state = tree.start();
  Trace trace(tree);
  int calls = 0;
  EXPECT(tree.tick(state, {&calls, std::chrono::milliseconds{100}, &trace}) == Status::kSuccess && calls == 1);
  EXPECT(to_text(tree.get(state, tree.find_entry("count").value())) == "4" && !trace.events().empty());
  EXPECT(to_xml(parse_document(read_file("tree.xml"), "tree.xml")) == read_file("tree.xml"));
}

void run_guards() {
  Level level = read_level("level.json");
  level.guards[0].tree = "sentry";
  const World world(level);
  const ai::Force& force = *world.force();
  ai::Force::State state = force.start();
  force.step(state, {Vec2{7, 1}});
  EXPECT(force.view(state, force.find("porter").value()).sees_intruder);
  const Simulation simulation = simulate(world, {read_route("seen-route.json"), 100});
  EXPECT(simulation.ticks == 100 && simulation.seen.value().guard == GuardId{0} && simulation.in_wall.empty());
}

void play_a_game() {
  const play::Mission mission({read_file("level.json"), "level.json"}, {}, 1);
  play::Game game(mission);
  play::Input input;
  input.look({0});
  input.steer({1, 0});
  const std::vector inputs(10, input);
  for (const play::Input& each : inputs) game.step(each);
  EXPECT(game.frame() == 10 && game.player().at.x > 1 && game.outcome() == play::Outcome::kPlaying);
  const play::Replay replay = play::parse_replay(to_json(replay_of(game, inputs)), "replay.json");
  EXPECT(replay.inputs == inputs && replay.hash == game.hash());
}

}  // namespace

int main() {
  read_files();
  measure();
  build_a_level();
  search();
  study();
  tick_a_tree();
  run_guards();
  play_a_game();
}

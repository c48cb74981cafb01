#include <fmt/core.h>
#include <hwy/targets.h>
#include <sys/resource.h>
#include <tbb/task_arena.h>

#include <chrono>
#include <cstdio>

#include "guards.hpp"
#include "proof/outer_wave.hpp"
#include "scenes.hpp"
#include "skulk/report/findings.hpp"
#include "tables.hpp"
#include "trees.hpp"
#include "wave/inner_wave.hpp"

namespace skulk::bench {
namespace {

using Trial = Tables::Trial;
constexpr std::int64_t kBestTarget = 0;

template <class Action>
double seconds_on(std::int64_t target, Action action) {
  hwy::SetSupportedTargetsForTest(target);
  return seconds_for(action);
}

/// From the parsed level to the verified answer.
Trial solving(const Scene& scene, int threads = 1, std::int64_t target = kBestTarget) {
  return [=] {
    return seconds_on(target, [&] {
      if (solve(World(scene.level), {.threads = threads}).verdict != scene.verdict)
        throw std::runtime_error("wrong verdict: " + scene.name);
    });
  };
}

/// The same in a new process, with cold caches and no memory mapped yet: its `search_seconds`.
Trial solving_afresh(const Scene& scene) {
  const std::string without = scene.without.empty() ? "" : " --without " + scene.without;
  const std::string command =
      fmt::format("'{}' solve '{}' --json --threads 1{}", SKULK_PROGRAM, scene.file.string(), without);
  return [=] {
    std::FILE* const pipe = popen(command.c_str(), "r");
    if (pipe == nullptr) throw std::runtime_error("cannot run " + command);
    std::string output;
    for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) output += static_cast<char>(letter);
    if (WEXITSTATUS(pclose(pipe)) != static_cast<int>(scene.verdict))
      throw std::runtime_error("wrong verdict: " + scene.name);
    return std::stod(output.substr(output.rfind(':') + 1));
  };
}

/// With no crew followed, there is only ever one branch.
void run_outer_wave(const solver::RasterLevel& raster) {
  const solver::GameRules rules(raster.world, {.undisturbed = solver::every_crew(raster.world)});
  solver::proof::ConeCache cones(raster);
  solver::proof::OuterWave wave(rules, raster, cones);
  const solver::proof::Aim aim{raster.world.level().last_tick()};
  for (solver::proof::Outcome outcome = wave.start(aim); !outcome.branches.empty();)
    outcome = wave.play(std::move(outcome.branches.front()), aim);
}

/// One wave and nothing else, for as long as it runs.
Trial waving(const Scene& scene, solver::Resolution resolution, std::int64_t target) {
  const auto world = std::make_shared<World>(scene.level);
  const auto raster = std::make_shared<solver::RasterLevel>(*world, resolution);
  return [=] {
    return tbb::task_arena(1).execute([&] {
      return seconds_on(target, [&] {
        if (resolution.side == solver::Side::kOuter) return run_outer_wave(*raster);
        solver::InnerWave(*raster, {}).run(world->level().last_tick(), std::numeric_limits<solver::Work>::max());
      });
    });
  };
}

Scene proof(const std::string& name, const std::string& without = "all") {
  return thesis_scene(name, without, Verdict::kImpossible);
}
Scene route(const std::string& name, const std::string& without = "") {
  return thesis_scene(name, without, Verdict::kSolved);
}

void add_answers(Tables& tables) {
  const std::vector<std::string> halls{"simple",     "state-of-decay",  "thief",   "multi-alarm",
                                       "knife-edge", "two-part-choice", "two-part"};
  const auto add = [&](const Scene& scene) { tables.add_row(scene.name, {solving(scene), solving_afresh(scene)}); };
  tables.begin("route", {"warm", "new process"});
  for (const std::string& name : halls) add(route(name));
  add(route("tailing"));
  add(route("tailing", "all"));
  for (const Scene& scene : map_scenes()) add(scene);
  tables.begin("proof", {"warm", "new process"});
  for (const std::string& name : halls) add(proof(name));
  add(proof("two-part", "first"));
  add(proof("two-part", "second"));
}

/// Each row is named with the size of its report.
void add_analyses(Tables& tables) {
  tables.begin("analyze", {"one thread", "two"}, "speed-up");
  for (const char* name :
       {"simple", "state-of-decay", "thief", "multi-alarm", "tailing", "two-part-choice", "two-part"}) {
    const Level level = route(name).level;
    const auto analysing = [level](int threads) -> Trial {
      return [=] { return seconds_on(kBestTarget, [&] { analyze(World(level), {.threads = threads}); }); };
    };
    const World world(level);
    const std::size_t bytes = report_html(world, analyze(world)).size();
    tables.add_row(fmt::format("{}: a report of {} kB", name, bytes / 1000), {analysing(1), analysing(2)});
  }
}

void add_threads(Tables& tables) {
  tables.begin("threads", {"one", "two"}, "speed-up");
  for (const Scene& scene :
       {proof("two-part-choice"), proof("two-part"), proof("two-part", "first"), proof("two-part", "second")}) {
    tables.add_row(scene.name, {solving(scene, 1), solving(scene, 2)});
  }
}

void add_vectors(Tables& tables) {
  std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  std::reverse(targets.begin(), targets.end());
  std::vector<std::string> names;
  names.reserve(targets.size());
  for (const std::int64_t target : targets) names.emplace_back(hwy::TargetName(target));
  tables.begin("vectors", names, "speed-up");
  const auto add = [&](const std::string& name, auto trial_on) {
    std::vector<Trial> trials;
    std::transform(targets.begin(), targets.end(), std::back_inserter(trials), trial_on);
    tables.add_row(name, trials);
  };
  const Scene hall = proof("knife-edge");
  using solver::Side;
  add("outer wave, 0.2 m cells", [&](std::int64_t target) { return waving(hall, {Side::kOuter, 1, 24}, target); });
  add("outer wave, 0.1 m cells", [&](std::int64_t target) { return waving(hall, {Side::kOuter, 2, 36}, target); });
  add("outer wave, 0.05 m cells", [&](std::int64_t target) { return waving(hall, {Side::kOuter, 4, 54}, target); });
  add("inner wave, 0.09 m cells", [&](std::int64_t target) {
    return waving(hall, {Side::kInner, std::sqrt(5), 0}, target);
  });
  for (const Scene& scene : {hall, route("two-part")}) {
    add("solve " + scene.name, [&](std::int64_t target) { return solving(scene, 1, target); });
  }
}

void add_scaling(Tables& tables) {
  tables.begin("ten times as large", {"large", "small"}, "cost");
  for (const bool is_sealed : {false, true}) {
    const Scene small = rooms_scene(6, is_sealed);
    tables.add_row("map: 361 against " + small.name, {solving(rooms_scene(19, is_sealed)), solving(small)});
  }
  for (const Scene& scene :
       {route("multi-alarm"), route("two-part"), proof("thief"), proof("multi-alarm"), proof("two-part")}) {
    Scene longer = scene;
    longer.level.time_limit *= 10;
    tables.add_row("time limit: " + scene.name, {solving(longer), solving(scene)});
  }
}

/// This comes first, because a child's peak counts what its parent held when it was started.
void print_memory() {
  for (const Scene& scene : map_scenes()) solving_afresh(scene)();
  rusage usage{};
  if (getrusage(RUSAGE_CHILDREN, &usage) == 0 && usage.ru_maxrss > 0)
    fmt::print("Peak memory on the map levels: {} MB\n", usage.ru_maxrss / 1024);
}

void run(std::vector<char*> arguments) {
  // Repetitions of all benchmarks are shuffled together, so that a slow spell of the machine does not skew a ratio.
  std::string shuffle = "--benchmark_enable_random_interleaving=true";
  arguments.insert(arguments.begin() + 1, shuffle.data());
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) throw std::runtime_error("see --help");
  print_memory();
  Tables tables;
  add_answers(tables);
  add_analyses(tables);
  add_threads(tables);
  add_vectors(tables);
  add_scaling(tables);
  add_trees(tables);
  add_guards(tables);
  benchmark::RunSpecifiedBenchmarks(&tables);
}

}  // namespace
}  // namespace skulk::bench

int main(int argc, char** argv) {
  try {
    skulk::bench::run({argv, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "skulk-bench: %s\n", error.what()));
    return 1;
  }
}

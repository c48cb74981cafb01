#include "guards.hpp"

#include <fmt/core.h>

#include <numeric>

#include "skulk/ai/force.hpp"
#include "skulk/base/files.hpp"
#include "skulk/behavior/call.hpp"
#include "skulk/level/read.hpp"
#include "skulk/level/squads.hpp"
#include "skulk/play/ghost.hpp"
#include "skulk/solve/solve.hpp"
#include "usual_tree.hpp"

namespace skulk::bench {
namespace {

using behavior::Call;
using behavior::Point;
using behavior::Status;
using enum behavior::Status;

/// A stand-in for a guard, so that what is timed is the tree. Its leaves use their ports as the real ones do, and last
/// about as long: a walk of 3 s to each of six points, a wait for orders, and a sound to go to once a minute.
struct Puppet {
  int clock = 0;
  int next_sound = 0;
  int points = 6;
  int walked = 0;
  int looked = 0;
  Point goal;
  std::int64_t sum = 0;  // Of what its leaves read, to show that both trees did the same.

  [[nodiscard]] bool hears() const { return clock >= next_sound; }
};

Status success_if(bool holds) { return holds ? kSuccess : kFailure; }

/// Each leaf is written once, for either way of reaching ports.
template <class Visit>
void each_leaf(Visit visit) {
  visit("IsDisturbed", [](Puppet& guard, auto /*ports*/) { return success_if(guard.hears()); });
  visit("HasSameOrder", [](Puppet& guard, auto /*ports*/) { return success_if(guard.points >= 0); });
  visit("HasMood", [](Puppet& /*guard*/, auto ports) {
    return success_if(ports.template input<std::int64_t, 0>("at_least") == 0);
  });
  visit("HeardSound", [](Puppet& guard, auto ports) {
    ports.template output<0>("at", Point{static_cast<float>(guard.next_sound), -1});
    ports.template output<1>("is_urgent", false);
    return kSuccess;
  });
  visit("ForgetSound",
        [](Puppet& guard, auto /*ports*/) { return success_if((guard.next_sound = guard.clock + 600) > 0); });
  visit("MoveTo", [](Puppet& guard, auto ports) {
    const auto to = ports.template input<Point, 0>("to");
    guard.sum +=
        (ports.template input<double, 1>("within") > 1 ? 2 : 1) + (ports.template input<bool, 2>("run") ? 4 : 0);
    guard.walked = to == guard.goal ? guard.walked + 1 : 0;
    guard.goal = to;
    return guard.walked >= 30 ? kSuccess : kRunning;
  });
  visit("LookAround", [](Puppet& guard, auto ports) {
    guard.looked = ports.is_starting() ? 0 : guard.looked + 1;
    return guard.looked >= 10 * ports.template input<double, 0>("seconds") ? kSuccess : kRunning;
  });
  const auto give_place = [](Puppet& guard, auto ports) {
    ports.template output<0>("at", Point{static_cast<float>(guard.points), 1});
    return success_if(guard.points > 0);
  };
  visit("NextSearchPoint", give_place);
  visit("OrderedPlace", [](Puppet& /*guard*/, auto ports) {
    ports.template output<0>("at", Point{-1, 1});
    return kSuccess;
  });
  visit("CrossOffPoint", [](Puppet& guard, auto /*ports*/) { return success_if(--guard.points >= 0); });
  visit("WaitForOrders", [](Puppet& guard, auto /*ports*/) {
    return guard.clock % 128 != 0 ? kRunning : success_if((guard.points = 6) > 0);
  });
  for (const char* kind :
       {"IsTrapped", "IsLeader", "Strike", "CalmDown", "Watch", "WaitForSquad", "OrderSearch", "OrderNextRoom"})
    visit(kind, [](Puppet& /*guard*/, auto /*ports*/) { return kFailure; });
}

struct OurPorts {
  Call& call;

  [[nodiscard]] bool is_starting() const { return call.is_starting(); }
  template <class T, std::size_t kPort>
  [[nodiscard]] T input(const char* /*name*/) const {
    return call.input<T>(kPort).value_or(T{});
  }
  template <std::size_t kPort, class T>
  void output(const char* /*name*/, const T& value) {
    call.set(kPort, value);
  }
};

struct UsualPorts {
  usual::Node& node;

  [[nodiscard]] bool is_starting() const { return node.is_starting(); }
  template <class T, std::size_t kPort>
  [[nodiscard]] T input(const char* name) const {
    const T* value = node.input<T>(name);
    return value != nullptr ? *value : T{};
  }
  template <std::size_t kPort, class T>
  void output(const char* name, const T& value) {
    node.output(name, value);
  }
};

template <class Leaf>
class UsualLeaf final : public usual::Node {
  Status tick(void* world) override { return Leaf{}(*static_cast<Puppet*>(world), UsualPorts{*this}); }
};

behavior::Catalog puppet_catalog() {
  behavior::Catalog catalog = ai::guard_catalog();
  each_leaf([&]<class Leaf>(const char* id, Leaf /*leaf*/) {
    behavior::NodeKind kind = *catalog.find(id);
    kind.tick = [](Call& call) { return Leaf{}(call.world<Puppet>(), OurPorts{call}); };
    catalog.add(kind);
  });
  return catalog;
}

std::unique_ptr<usual::Node> usual_leaf(const std::string& kind) {
  std::unique_ptr<usual::Node> node;
  each_leaf([&]<class Leaf>(const char* id, Leaf /*leaf*/) {
    if (kind == id) node = std::make_unique<UsualLeaf<Leaf>>();
  });
  return node;
}

template <class Action>
double seconds_for(Action action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return Seconds(std::chrono::steady_clock::now() - start).count();
}

/// A million ticks, shared between the agents. Both designs must come to the same `sum`.
template <class Agent, class TickAgent>
double run_agents(std::vector<Agent> agents, std::int64_t& sum, TickAgent tick) {
  constexpr std::size_t kTicks = 1'000'000;
  std::vector<Puppet> guards(agents.size());
  for (std::size_t i = 0; i < guards.size(); ++i) guards[i].next_sound = static_cast<int>(i * 37 % 600);
  const double seconds = seconds_for([&] {
    for (std::size_t round = 0; round < kTicks / guards.size(); ++round) {
      for (std::size_t i = 0; i < guards.size(); ++guards[i++].clock) tick(agents[i], guards[i]);
    }
  });
  std::int64_t total = 0;
  for (const Puppet& guard : guards) total += guard.sum;
  if (sum != 0 && sum != total) throw std::runtime_error("the two trees did different things");
  sum = total;
  return seconds;
}

void add_trees(Tables& tables) {
  const auto catalog = std::make_shared<behavior::Catalog>(puppet_catalog());
  const behavior::Tree tree(behavior::parse_blueprint(ai::guard_trees(), "guard.xml"), *catalog);
  tables.begin("a million ticks", {"usual design", "Skulk"}, "speed-up");
  for (const std::size_t count : {16, 160, 2000, 20'000}) {
    const auto sum = std::make_shared<std::int64_t>();
    const auto usually = [=] {
      std::vector<std::unique_ptr<usual::Node>> agents(count);
      for (auto& agent : agents) agent = usual::build(tree, *catalog, usual_leaf);
      return run_agents(std::move(agents), *sum, [](auto& agent, Puppet& guard) { agent->execute(&guard); });
    };
    const auto ours = [=] {
      return run_agents(std::vector(count, tree.start()), *sum,
                        [&](behavior::State& state, Puppet& guard) { tree.tick(state, {&guard}); });
    };
    tables.add_row(fmt::format("{} guards, of {} bytes each", count, tree.start().size()), {usually, ours});
  }
}

/// A whole game that the solver wins, so the guards search all the way through.
void add_game(Tables& tables) {
  const char* file = SKULK_ROOT "/examples/office.json";
  const auto mission = std::make_shared<play::Mission>(play::Script{read_file(file), file}, play::Difficulty{}, 0);
  const auto timing = [mission, route = solve(mission->world()).route](bool is_slowest) -> Tables::Trial {
    return [=] {
      play::Game game(*mission);
      std::vector<double> frames;
      for (play::Ghost ghost(route); !ghost.is_finished(game);)
        frames.push_back(seconds_for([&] { game.step(ghost.act(game)); }));
      if (game.outcome() != play::Outcome::kWon) throw std::runtime_error("the ghost did not win");
      return is_slowest ? *std::max_element(frames.begin(), frames.end())
                        : std::accumulate(frames.begin(), frames.begin() + 1000, 0.0);
    };
  };
  tables.begin("NoEsc's rules", {"a thousand frames", "the slowest frame"});
  tables.add_row(fmt::format("the office, with {} guards", mission->level().guards.size()),
                 {timing(false), timing(true)});
}

}  // namespace

void add_guards(Tables& tables) {
  add_trees(tables);
  const Level office = read_level(SKULK_ROOT "/examples/office.json");
  const auto simulating = [&](int guards) -> Tables::Trial {
    Level level = office;
    Squads squads = level.squads;
    squads.guards = guards;
    muster(level, squads);
    return [world = World(level)] {
      ai::Force::State state = world.force()->start();
      return seconds_for([&] {
        for (Tick tick = 0; tick < world.level().last_tick(); ++tick) world.force()->step(state);
      });
    };
  };
  tables.begin("ten minutes", {"160 guards", "16 guards"}, "cost");
  tables.add_row("the office", {simulating(160), simulating(16)});
  add_game(tables);
}

}  // namespace skulk::bench

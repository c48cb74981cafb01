#include "guards.hpp"

#include <fmt/core.h>

#include <numeric>

#include "skulk/ai/force.hpp"
#include "skulk/base/files.hpp"
#include "skulk/level/read.hpp"
#include "skulk/level/squads.hpp"
#include "skulk/play/ghost.hpp"
#include "skulk/solve/solve.hpp"

namespace skulk::bench {
namespace {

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

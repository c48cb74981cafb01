#include "skulk/base/problem.hpp"
#include "skulk/play/replay.hpp"

/// Any bytes are a replay or an InputError, and no inputs can put the player in a wall.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace skulk;
  static const play::Mission mission(
      {R"({"skulk": 1, "floor": [{"rect": [0, 0, 6, 4]}], "walls": [{"rect": [3, 1, 3.1, 4]}],
    "player": {"start": [1, 1]}, "goal": {"at": [5, 3]}, "doors": [{"id": "d", "from": [3, 0], "to": [3, 1]}],
    "guards": [{"id": "g", "at": [5, 1], "tree": "guard"}], "x-noesc": {"bottles": [[1, 2]]}})",
       "level.json"},
      {}, 0);
  try {
    const play::Replay replay = play::parse_replay({bytes, size}, "replay.json");
    play::Game game(mission);
    for (std::size_t frame = 0; frame < std::min<std::size_t>(replay.inputs.size(), 100); ++frame)
      game.step(replay.inputs[frame]);
    if (!mission.ground().covers(game.player().at)) __builtin_trap();
  } catch (const InputError& error) {
    if (error.problems().front().fix.empty()) __builtin_trap();
  }
  return 0;
}

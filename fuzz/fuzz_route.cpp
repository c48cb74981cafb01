#include "skulk/level/read.hpp"
#include "skulk/world/verify.hpp"

/// Any bytes give a route or an InputError, and any route can be verified.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace skulk;
  static const World world(parse_level(R"({
    "skulk": 1, "time_limit": 20, "floor": [{"rect": [0, 0, 12, 8]}], "walls": [{"rect": [5, 3, 6, 8]}],
    "player": {"start": [1, 1]}, "goal": {"at": [11, 1]},
    "objectives": [{"id": "safe", "at": [3, 1], "hold": 1}], "distractions": [{"id": "bell", "at": [3, 1], "delay": 1}],
    "routines": {"look": [{"move": [2, 6], "next": "stop"}]},
    "guards": [{"id": "sentry", "at": [9, 5], "facing": 270, "on": {"bell": "look"}}]})",
                                       "level.json"));
  static const World with_moves(parse_level(R"({
    "skulk": 1, "time_limit": 20, "grace": 0.3, "storeys": ["ground", "up"],
    "floor": [{"rect": [0, 0, 12, 8]}, {"rect": [0, 0, 4, 4], "storey": "up"}],
    "walls": [{"rect": [5, 3, 6, 8], "blocks": "low"}, {"rect": [8, 0, 8.2, 3], "blocks": "standing"}],
    "loud": [{"rect": [9, 0, 12, 2], "heard": 3}],
    "links": [{"id": "stairs", "from": [1, 3], "to": {"at": [1, 1], "storey": "up"}, "guards": true}],
    "player": {"start": [1, 1], "crouch": {}, "run": {"heard": 2}, "takedown": {"uses": 1, "bodies": true}},
    "goal": {"at": [11, 1], "if": "card"}, "keys": [{"id": "card", "carried_by": "porter", "hold": 0.2}],
    "distractions": [{"id": "stone", "throw": 9, "delay": 0.5, "noise": {"range": 4}}, {"id": "whistle", "noise": {"range": 3}}],
    "guards": [{"id": "porter", "at": [3.9, 1], "range": 2}, {"id": "sentry", "at": [10, 5], "facing": 270, "crouch_range": 2}]})",
                                            "level.json"));
  try {
    const std::vector<Route> routes = parse_routes({bytes, size}, "route.json");
    const Route route = routes.empty() ? Route{} : routes.back();
    // What passes the strict check must pass the lenient one.
    for (const World* one : {&world, &with_moves}) {
      if (verify(*one, route) && !verify(*one, route, CloseCalls::kAgainstRoute)) __builtin_trap();
    }
  } catch (const InputError& error) {
    if (error.problems().front().fix.empty()) __builtin_trap();
  }
  return 0;
}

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
  try {
    const std::vector<Route> routes = parse_routes({bytes, size}, "route.json");
    const Route route = routes.empty() ? Route{} : routes.back();
    // What passes the strict check must pass the lenient one.
    if (verify(world, route) && !verify(world, route, CloseCalls::kAgainstRoute)) __builtin_trap();
  } catch (const InputError& error) {
    if (error.problems().front().fix.empty()) __builtin_trap();
  }
  return 0;
}

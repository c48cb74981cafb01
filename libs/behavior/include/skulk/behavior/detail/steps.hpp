#pragma once

#include <utility>

#include "skulk/behavior/call.hpp"

/// Not part of the API. The steps round a node's own tick, which the interpreter and generated code share.
namespace skulk::behavior::detail {

inline void tell(const Run& run, const Place& place, Status status) {
  if (run.context.observer != nullptr) run.context.observer->changed(place.id, status);
}

inline void keep_running(Run& run, const Place& place) {
  if (std::exchange(run.state[place.at], std::byte{1}) == std::byte{0}) tell(run, place, Status::kRunning);
}

inline void forget(Run& run, const Place& place) {
  run.state[place.at] = std::byte{0};
  if (place.memory > 0 && !place.keeps_memory) std::memset(run.state + place.at + 1, 0, place.memory);
}

/// The result of a leaf that was ticked before the walk from the root began.
inline Status catch_up(Run& run) {
  if (run.passed.empty()) {
    run.is_catching_up = false;
    return run.then;
  }
  const Status status = run.passed.front().passes;
  run.passed = run.passed.subspan(1);
  return status;
}

inline Status refuse_idle(Run& run, const Place& place, Status status) {
  return status == Status::kIdle ? Call(run, place).fault("a tick cannot give IDLE") : status;
}

using Root = Status (*)(Run&);

/// Ticks the whole tree.
Status walk(Root root, const Cell* cells, std::byte* state, const Context& context);
/// The same, after `passed` checks of the resting leaf have passed and the next has given `then`.
Status walk(Root root, const Cell* cells, std::byte* state, const Context& context, std::size_t passed, Status then);

/// The leaf that this tick may go straight to, plus 1. An observer hears of every node, so it gets the whole walk.
inline Resting resting_of(const std::byte* state, const Context& context) {
  return context.observer != nullptr ? 0 : load<Resting>(state);
}

template <auto kTick>
void tick_each(const Cell* cells, std::size_t state_size, std::span<const Agent> agents,
               std::chrono::microseconds step) {
  for (const Agent& agent : agents) {
    if (agent.state.size() != state_size) throw_other_state();
    kTick(cells, agent.state.data(), Context{agent.world, step});
  }
}

template <auto kTick>
inline constexpr Ticker kTickerOf{kTick, tick_each<kTick>};

}  // namespace skulk::behavior::detail

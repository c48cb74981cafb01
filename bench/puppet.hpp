#pragma once

#include "skulk/behavior/call.hpp"

/// A stand-in for a guard, so that what is timed is the tree. Its leaves use their ports as the real ones do, and last
/// about as long: a walk of 3 s to each of six points, a wait for orders, and a sound to go to once a minute.
/// Each leaf is written once, for either way of reaching ports.
namespace skulk::bench::puppet {

using behavior::Point;
using enum behavior::Status;

struct Puppet {
  int clock = 0;
  int next_sound = 0;
  int points = 6;
  int walked = 0;
  int looked = 0;
  Point goal;
  std::int64_t sum = 0;  // Of what its leaves read, to show that all trees did the same.
};

inline behavior::Status success_if(bool holds) { return holds ? kSuccess : kFailure; }

inline constexpr auto kIsDisturbed = [](Puppet& guard, auto /*ports*/) {
  return success_if(guard.clock >= guard.next_sound);
};
inline constexpr auto kHasSameOrder = [](Puppet& guard, auto /*ports*/) { return success_if(guard.points >= 0); };
inline constexpr auto kHasMood = [](Puppet& /*guard*/, auto ports) {
  return success_if(ports.template input<std::int64_t, 0>("at_least") == 0);
};
inline constexpr auto kHeardSound = [](Puppet& guard, auto ports) {
  ports.template output<0>("at", Point{static_cast<float>(guard.next_sound), -1});
  ports.template output<1>("is_urgent", false);
  return kSuccess;
};
inline constexpr auto kForgetSound = [](Puppet& guard, auto /*ports*/) {
  return success_if((guard.next_sound = guard.clock + 600) > 0);
};
inline constexpr auto kMoveTo = [](Puppet& guard, auto ports) {
  const auto to = ports.template input<Point, 0>("to");
  guard.sum += (ports.template input<double, 1>("within") > 1 ? 2 : 1) + (ports.template input<bool, 2>("run") ? 4 : 0);
  guard.walked = to == guard.goal ? guard.walked + 1 : 0;
  guard.goal = to;
  return guard.walked >= 30 ? kSuccess : kRunning;
};
inline constexpr auto kLookAround = [](Puppet& guard, auto ports) {
  guard.looked = ports.is_starting() ? 0 : guard.looked + 1;
  return guard.looked >= 10 * ports.template input<double, 0>("seconds") ? kSuccess : kRunning;
};
inline constexpr auto kNextSearchPoint = [](Puppet& guard, auto ports) {
  ports.template output<0>("at", Point{static_cast<float>(guard.points), 1});
  return success_if(guard.points > 0);
};
inline constexpr auto kOrderedPlace = [](Puppet& /*guard*/, auto ports) {
  ports.template output<0>("at", Point{-1, 1});
  return kSuccess;
};
inline constexpr auto kCrossOffPoint = [](Puppet& guard, auto /*ports*/) { return success_if(--guard.points >= 0); };
inline constexpr auto kWaitForOrders = [](Puppet& guard, auto /*ports*/) {
  return guard.clock % 128 != 0 ? kRunning : success_if((guard.points = 6) > 0);
};
inline constexpr auto kNever = [](Puppet& /*guard*/, auto /*ports*/) { return kFailure; };

struct CallPorts {
  behavior::Call& call;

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

template <const auto& kLeaf>
inline constexpr behavior::NodeCode kCodeOf{
    [](behavior::Call& call) { return kLeaf(call.world<Puppet>(), CallPorts{call}); }};

}  // namespace skulk::bench::puppet

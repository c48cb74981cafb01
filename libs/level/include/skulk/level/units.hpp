#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace skulk {

/// A moment of game time, or a length of it, in steps of the level's `tick`.
using Tick = std::int32_t;
using Seconds = std::chrono::duration<double>;

/// Places in a level's lists. Where guards react to an objective, it has a `DistractionId` that counts on from the
/// last of the distractions.
enum class GuardId : std::uint32_t {};
enum class DistractionId : std::uint32_t {};
enum class ObjectiveId : std::uint32_t {};
enum class StepId : std::uint32_t {};
enum class LinkId : std::uint32_t {};
enum class StoreyId : std::uint32_t {};

template <class Id>
constexpr std::size_t index(Id id) {
  static_assert(std::is_enum_v<Id>);
  return static_cast<std::size_t>(id);
}

}  // namespace skulk

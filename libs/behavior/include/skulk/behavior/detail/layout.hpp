#pragma once

#include <array>
#include <cstring>
#include <span>

#include "skulk/behavior/tree.hpp"

/// Not part of the API. It is in a header so that a node reads its ports without a call.
namespace skulk::behavior::detail {

struct Script;

template <class T>
T load(const std::byte* from) {
  T value;
  std::memcpy(&value, from, sizeof(T));
  return value;
}

/// Where an entry is in a state: a byte for the type of its value, then the value.
struct Slot {
  EntryId id{};
  Type type = Type::kAny;
  Type unwatched_type = Type::kAny;  ///< The same, if it has no watchers.
  std::uint32_t at = 0;
  std::uint32_t size = 0;               ///< After the type.
  std::vector<std::uint32_t> watchers;  ///< Bytes of the state to set when it is written.
};

struct Binding {
  const Slot* slot = nullptr;
  Value literal;
  const Script* script = nullptr;
};

/// The scripts that any node may have, in the order in which they are tried.
enum Hook { kFailureIf, kSuccessIf, kSkipIf, kWhile, kOnSuccess, kOnFailure, kPost, kOnHalted, kHookCount };
using Hooks = std::array<const Script*, kHookCount>;

struct Cell;

/// A condition that a tick meets on its way down to a running leaf, and the result that lets it pass.
struct Check {
  Status (*tick)(Call&);
  const Cell* cell;
  Status passes;
};

/// A compiled node. Its part of a state is a byte that is 1 while it runs, then its memory.
struct Cell {
  Status (*tick)(Call&) = nullptr;
  const Binding* ports = nullptr;
  std::uint32_t at = 0;
  std::uint32_t memory = 0;
  NodeId id{};
  bool can_rest = false;
  std::vector<Check> checks;
  std::vector<const Cell*> children;
  const Hooks* hooks = nullptr;
  const NodeKind* kind = nullptr;
};

/// One tick of one agent.
struct Run {
  std::byte* state;
  const Context& context;
  int rounds_left = 0;
  const Cell* last_running = nullptr;
  std::span<const Check> passed{};  ///< Leaves that have been ticked already, and are not to be ticked again.
  std::optional<Status> then{};     ///< The result of the one after those.
};

[[noreturn]] void throw_short_memory(const Cell& cell);

}  // namespace skulk::behavior::detail

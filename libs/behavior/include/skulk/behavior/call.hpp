#pragma once

#include <cstring>
#include <type_traits>

#include "skulk/behavior/detail/layout.hpp"
#include "skulk/behavior/tree.hpp"

namespace skulk::behavior {

/// One node of one agent, while it is ticked or halted. Ports are numbered as their kind lists them.
class Call {
 public:
  Call(detail::Run& run, const detail::Cell& cell) : run_(run), cell_(cell) {}

  [[nodiscard]] NodeId node() const { return cell_.id; }
  [[nodiscard]] bool is_starting() const { return run_.state[cell_.at] == std::byte{0}; }
  [[nodiscard]] std::chrono::microseconds step() const { return run_.context.step; }
  template <class World>
  [[nodiscard]] World& world() const {
    return *static_cast<World*>(run_.context.world);
  }

  /// `Memory` must have no padding, and fit in the kind's `memory`.
  template <class Memory>
  [[nodiscard]] Memory recall() const {
    return detail::load<Memory>(memory_for(sizeof(Memory)));
  }
  template <class Memory>
  void remember(const Memory& memory) {
    static_assert(std::is_trivially_copyable_v<Memory>);
    std::memcpy(memory_for(sizeof(Memory)), &memory, sizeof(Memory));
  }

  /// Whether the tree file gave the port a value or an entry, or its kind has a default.
  [[nodiscard]] bool is_bound(std::size_t port) const {
    return cell_.ports[port].slot != nullptr || cell_.ports[port].literal.index() != 0;
  }
  /// As it is stored. It is empty for an entry that was never set.
  [[nodiscard]] Value get(std::size_t port) const;
  /// `T` is one of the types of `Value`. Nothing if the port has no such value.
  template <class T>
  [[nodiscard]] std::optional<T> input(std::size_t port) const;
  /// Returns false if the port names no entry, or the value does not fit it. An empty value unsets the entry.
  bool set(std::size_t port, const Value& value);
  template <class T>
  requires std::is_same_v<T, bool> || std::is_same_v<T, std::int64_t> || std::is_same_v<T, double> ||
      std::is_same_v<T, Point>
  bool set(std::size_t port, T value) {
    const detail::Slot* slot = cell_.ports[port].slot;
    if (slot == nullptr || slot->unwatched_type != kTypeOf<T> || run_.context.observer != nullptr) [[unlikely]]
      return set(port, Value(value));
    run_.state[slot->at] = static_cast<std::byte>(kTypeOf<T>);
    std::memcpy(run_.state + slot->at + 1, &value, sizeof(T));
    return true;
  }
  /// Runs a script port, and says whether its value is true. Nothing after a fault, which it has reported.
  std::optional<bool> evaluate(std::size_t port);

  [[nodiscard]] std::size_t child_count() const { return cell_.children.size(); }
  Status tick_child(std::size_t child);
  /// It does nothing to a child that is not running. A node that ends has its running children halted for it.
  void halt_child(std::size_t child);
  [[nodiscard]] bool is_running(std::size_t child) const {
    return run_.state[cell_.children[child]->at] != std::byte{0};
  }
  /// Whether a loop may go round again in this tick.
  bool may_loop() { return --run_.rounds_left >= 0; }

  /// Tells the observer why the node cannot do its job, and returns `kFailure`.
  Status fault(std::string_view cause) const;

 private:
  template <class T>
  static constexpr auto kTypeOf = static_cast<Type>(Value(T{}).index());

  template <class T>
  [[gnu::noinline, gnu::cold]] bool convert_input(std::size_t port, T& into) const {
    const std::optional<Value> value = convert(get(port), kTypeOf<T>);
    if (value) into = std::get<T>(*value);
    return value.has_value();
  }
  [[nodiscard]] std::byte* memory_for(std::size_t size) const {
    if (size > cell_.memory) detail::throw_short_memory(cell_);
    return run_.state + cell_.at + 1;
  }

  detail::Run& run_;
  const detail::Cell& cell_;
};

/// For a node of the game's where there is no game: it ticks its children as a `Sequence` does, so a leaf succeeds.
Status stand_in(Call& call);
inline constexpr std::size_t kStandInMemory = 8;

template <class T>
inline std::optional<T> Call::input(std::size_t port) const {
  const detail::Binding& binding = cell_.ports[port];
  if (const T* literal = std::get_if<T>(&binding.literal)) return *literal;
  if constexpr (kTypeOf<T> != Type::kText) {
    if (binding.slot != nullptr && static_cast<Type>(run_.state[binding.slot->at]) == kTypeOf<T>) [[likely]]
      return detail::load<T>(run_.state + binding.slot->at + 1);
  }
  T converted{};
  return convert_input(port, converted) ? std::optional(converted) : std::nullopt;
}

}  // namespace skulk::behavior

#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "skulk/geometry/shapes.hpp"
#include "skulk/level/pose.hpp"
#include "skulk/level/units.hpp"

namespace skulk {

/// Ticks in a row over which one guard walks and turns evenly.
struct Glide {
  std::size_t member = 0;  ///< The guard's place in its crew.
  Tick ticks = 1;
  Pose origin;
  Pose step{};       ///< The change in one tick.
  double first = 0;  ///< How many steps from the origin its first tick is.

  [[nodiscard]] Pose pose(Tick tick) const {
    return {origin.at + step.at * (first + tick), origin.facing + step.facing * (first + tick)};
  }
};

/// All that a crew remembers, as plain bytes. Equal states have equal futures, at whatever tick they occur.
class CrewState {
 public:
  /// `Data` must have no padding, which would make equal states differ.
  template <class Data>
  void store(const Data& data) {
    static_assert(std::is_trivially_copyable_v<Data>);
    size_ = sizeof(Data);
    large_.resize(is_small() ? 0 : size_);
    std::memcpy(sizeof(Data) <= kSmall ? small_.data() : large_.data(), &data, sizeof(Data));
  }
  template <class Data>
  [[nodiscard]] Data load() const {
    Data data;
    std::memcpy(&data, sizeof(Data) <= kSmall ? small_.data() : large_.data(), sizeof(Data));
    return data;
  }
  /// For a model whose state has no fixed type. The bytes are aligned for a double.
  void assign(std::span<const std::byte> from) {
    size_ = from.size();
    large_.resize(is_small() ? 0 : size_);
    std::copy(from.begin(), from.end(), bytes().begin());
  }
  [[nodiscard]] std::span<std::byte> bytes() {
    return std::as_writable_bytes(std::span(is_small() ? small_.data() : large_.data(), size_));
  }
  [[nodiscard]] std::span<const std::byte> bytes() const { return std::as_bytes(std::span(view())); }
  /// Of what was stored.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t hash() const { return std::hash<std::string_view>{}(view()); }

  friend bool operator==(const CrewState& a, const CrewState& b) { return a.view() == b.view(); }
  /// Some total order.
  friend bool operator<(const CrewState& a, const CrewState& b) { return a.view() < b.view(); }

 private:
  /// States are copied all the time, so one that is no larger than this needs no memory of its own.
  static constexpr std::size_t kSmall = 128;

  [[nodiscard]] bool is_small() const { return size_ <= kSmall; }
  [[nodiscard]] std::string_view view() const { return {is_small() ? small_.data() : large_.data(), size_}; }

  std::size_t size_ = 0;
  std::array<char, kSmall> small_{};
  std::vector<char> large_;
};

enum class CrewId : std::uint32_t {};

/// Guards whose future depends on their shared state and the distractions that fire, and on nothing else.
struct Crew {
  std::vector<GuardId> guards;
  std::vector<DistractionId> hears;  ///< Every distraction that could ever change the state.
  std::optional<Box> haunt{};        ///< Its guards never leave this while up. With none, they may go anywhere.

  [[nodiscard]] bool can_hear(DistractionId distraction) const {
    return std::find(hears.begin(), hears.end(), distraction) != hears.end();
  }
  /// A guard's place in it, or its size.
  [[nodiscard]] std::size_t member(GuardId guard) const {
    return static_cast<std::size_t>(std::find(guards.begin(), guards.end(), guard) - guards.begin());
  }
  [[nodiscard]] bool has(GuardId guard) const { return member(guard) < guards.size(); }
};

/// The only way that planners and the verifier see guards. Implementations are safe to call from any thread.
///
/// A model splits its guards into crews, as finely as it can. That lets a planner share the work on crews which a
/// distraction leaves alone, and lets a proof leave crews out.
class GuardModel {
 public:
  GuardModel() = default;
  GuardModel(const GuardModel&) = delete;
  GuardModel& operator=(const GuardModel&) = delete;
  virtual ~GuardModel() = default;

  [[nodiscard]] virtual const std::vector<Crew>& crews() const = 0;
  /// Whether a distraction could change what any guard does.
  [[nodiscard]] bool is_heard(DistractionId distraction) const {
    return std::any_of(crews().begin(), crews().end(), [&](const Crew& crew) { return crew.can_hear(distraction); });
  }

  /// The state at tick 0.
  [[nodiscard]] virtual CrewState start(CrewId crew) const = 0;
  /// Lets a distraction fire at the state's tick. Take that tick's poses first: the effect belongs to the next.
  virtual void fire(CrewId crew, CrewState& state, DistractionId distraction) const = 0;
  /// The poses at the state's tick, one for each guard of the crew.
  virtual void look(CrewId crew, const CrewState& state, std::span<Pose> poses) const = 0;
  /// Moves on by as many ticks as `poses` has room for, and gives the crew's poses at each, tick after tick.
  virtual void advance(CrewId crew, CrewState& state, std::span<Pose> poses) const = 0;
  /// The same for a number of ticks, which adds each guard's poses as glides, in order. Unless a model knows better,
  /// every tick is a glide of its own.
  virtual void glide(CrewId crew, CrewState& state, Tick ticks, std::vector<Glide>& glides) const;
  /// Adds what the crew does between the state's tick and the next. Unless a model knows better, each guard goes
  /// straight from one pose to the other, and turns the shorter way.
  virtual void sweep(CrewId crew, const CrewState& state, std::vector<Sweep>& sweeps) const;
  /// As `fire`, for a distraction whose noise is made wherever its use says. `fire` itself makes no such noise. Unless
  /// a model knows better, nor does this.
  virtual void fire_at(CrewId crew, CrewState& state, DistractionId distraction, Vec2 at) const;
  /// From the next tick a guard is nowhere, as in a link, for good. Unless a model knows better, nothing changes.
  virtual void take_down(CrewId crew, CrewState& state, GuardId guard) const;

  [[nodiscard]] CrewId crew_of(GuardId guard) const;
};

}  // namespace skulk

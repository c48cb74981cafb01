#pragma once

#include "skulk/behavior/tree.hpp"

namespace skulk::behavior {

/// Records what one agent's tree does. The tree must outlive it.
class Trace final : public Observer {
 public:
  struct Event {
    enum class Kind : std::uint8_t { kChanged, kWrote, kFaulted };

    int tick = 0;
    Kind kind = Kind::kChanged;
    NodeId node{};
    EntryId entry{};
    std::string text;  ///< The status, the value or the cause.

    friend bool operator==(const Event&, const Event&) = default;
  };

  explicit Trace(const Tree& tree) : tree_(tree) {}

  /// Events belong to tick 0 until this is called.
  void next_tick() { ++tick_; }
  [[nodiscard]] const std::vector<Event>& events() const { return events_; }
  /// The saved form, which `docs/trees.md` describes.
  [[nodiscard]] std::string to_json() const;

  void changed(NodeId node, Status status) override;
  void wrote(EntryId entry, const Value& value) override;
  void faulted(NodeId node, std::string_view cause) override;

 private:
  const Tree& tree_;
  int tick_ = 0;
  std::vector<Event> events_;
};

}  // namespace skulk::behavior

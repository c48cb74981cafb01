#pragma once

#include "script/script.hpp"

namespace skulk::behavior::detail {

struct Program;

/// The entry that `{name}` names, or nothing if the attribute is a literal. `{=}` and `=` name the port's own.
std::optional<std::string_view> entry_in(const Attribute& attribute);

/// The blackboard of one use of one tree. An entry is made when it is first named.
class Scope {
 public:
  /// Which entries are its parent's. The public ones are those that do not begin with `_`.
  enum class Sharing : std::uint8_t { kNone, kPublic, kAll };

  explicit Scope(Program& program) : program_(program), root_(*this) {}
  Scope(Scope& parent, std::string_view name, Sharing sharing);

  Slot& slot(std::string_view name);
  /// Makes a name stand for an entry of the parent's.
  void remap(std::string_view name, Slot& to) { slots_[std::string(name)] = &to; }
  /// Makes an entry that is this scope's own, whatever it shares.
  Slot& own(std::string_view name);

  // These make nothing, so a tick may call them.
  [[nodiscard]] Slot* find(std::string_view name) const;
  [[nodiscard]] std::optional<std::int64_t> constant(std::string_view name) const;

 private:
  /// The scope that has the entry, or would make it. It takes any `@` off the name.
  template <class Self>
  static Self& holder(Self& scope, std::string_view& name);

  Program& program_;
  Scope& root_;
  Scope* parent_ = nullptr;
  Sharing sharing_ = Sharing::kNone;
  std::string prefix_;
  std::map<std::string, Slot*, std::less<>> slots_;
};

}  // namespace skulk::behavior::detail

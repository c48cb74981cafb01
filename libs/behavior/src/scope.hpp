#pragma once

#include "program.hpp"

namespace skulk::behavior::detail {

/// The entry that `{name}` names, or nothing if the attribute is a literal. `{=}` and `=` name the port's own.
std::optional<std::string_view> entry_in(const Attribute& attribute);

/// The blackboard of one use of one tree. An entry is made when it is first named.
class Scope {
 public:
  explicit Scope(Program& program) : program_(program), root_(*this) {}
  /// With `shares`, the entries that do not begin with `_` are its parent's.
  Scope(Scope& parent, std::string_view name, bool shares);

  Slot& slot(std::string_view name);
  /// Makes a name stand for an entry of the parent's.
  void remap(std::string_view name, Slot& to) { slots_[std::string(name)] = &to; }
  /// Makes an entry that is this scope's own, whatever it shares.
  Slot& own(std::string_view name);

 private:
  Program& program_;
  Scope& root_;
  Scope* shared_ = nullptr;
  std::string prefix_;
  std::map<std::string, Slot*, std::less<>> slots_;
};

}  // namespace skulk::behavior::detail

#include "built_in.hpp"
#include "program.hpp"

namespace skulk::behavior {
namespace {

using Syntax = Port::Syntax;

/// Does `change` to the entry that a port names: `door` is that entry, and `{key}` the one whose name `key` holds.
template <class Change>
Status change_entry(Call& call, std::size_t port, Change change) {
  const detail::Cell& cell = Inside::cell(call);
  // The compiler gives a literal its entry beforehand.
  if (cell.ports[port].literal.index() != 0) return change(*cell.ports[port].slot);
  detail::NumberText digits;
  const std::optional<std::string_view> name = detail::text_of(call.get(port), digits);
  if (!name) return call.fault("the entry in braces holds no name; to change that entry itself, leave the braces out");
  const detail::Slot* slot = cell.scope->find(*name);
  // Nothing can read an entry that the tree names nowhere.
  return slot != nullptr ? change(*slot) : Status::kSuccess;
}

Status set_entry(Call& call) {
  return change_entry(call, 1, [&](const detail::Slot& slot) {
    detail::Run& run = Inside::run(call);
    const detail::Cell& cell = Inside::cell(call);
    const Value value = call.get(0);
    if (value.index() == 0 && !cell.is_version3) return call.fault("the entry to copy is not set");
    const detail::Slot* from = cell.ports[0].slot;
    const bool fits =
        assign_slot(run, slot, value, from != nullptr ? spelling_of(run.state, *from) : detail::Spelling::kPlain);
    return fits ? Status::kSuccess : call.fault("the value does not fit the entry");
  });
}

Status unset_entry(Call& call) {
  return change_entry(call, 0, [&](const detail::Slot& slot) {
    remove_slot(Inside::run(call), slot);
    return Status::kSuccess;
  });
}

Status sleep(Call& call) {
  const std::optional<bool> is_up = count_down(call);
  return !is_up ? call.fault(kNoTime) : *is_up ? Status::kSuccess : Status::kRunning;
}

Status was_updated(Call& call) {
  const bool was = call.recall<bool>();
  call.remember(false);
  return success_if(was);
}

}  // namespace

std::vector<NodeKind> built_in_leaves() {
  const Port code = required("code", Type::kText, Syntax::kScript);
  constexpr Category kAction = Category::kAction;
  return {
      {"AlwaysSuccess", kAction, {}, [](Call&) { return Status::kSuccess; }},
      {"AlwaysFailure", kAction, {}, [](Call&) { return Status::kFailure; }},
      {"Script", kAction, {code}, [](Call& call) { return success_if(call.evaluate(0).has_value()); }},
      {"ScriptCondition",
       Category::kCondition,
       {code},
       [](Call& call) { return success_if(call.evaluate(0) == true); }},
      {"SetBlackboard",
       kAction,
       {required("value", Type::kAny), required("output_key", Type::kAny, Syntax::kEntry)},
       set_entry},
      {"UnsetBlackboard", kAction, {required("key", Type::kAny, Syntax::kEntry)}, unset_entry},
      {"Sleep", kAction, {required("msec", Type::kInt)}, sleep, nullptr, sizeof(Countdown)},
      {"WasEntryUpdated",
       kAction,
       {required("entry", Type::kAny, Syntax::kWatch)},
       was_updated,
       nullptr,
       sizeof(bool),
       true},
  };
}

}  // namespace skulk::behavior

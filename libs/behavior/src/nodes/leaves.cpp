#include "built_in.hpp"

namespace skulk::behavior {
namespace {

using Syntax = Port::Syntax;

Status set_entry(Call& call) {
  const Value value = call.get(0);
  if (value.index() == 0) return call.fault("the entry to copy is not set");
  return call.set(1, value) ? Status::kSuccess : call.fault("the value does not fit the entry");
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
      {"UnsetBlackboard",
       kAction,
       {required("key", Type::kAny, Syntax::kEntry)},
       [](Call& call) { return success_if(call.set(0, {})); }},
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

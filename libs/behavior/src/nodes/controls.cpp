#include "built_in.hpp"
#include "program.hpp"
#include "skulk/base/text.hpp"

namespace skulk::behavior {
namespace {

using enum Status;
using detail::Progress;

Status tick_only(Call& call, std::size_t child) {
  detail::keep_only(call, child);
  return call.tick_child(child);
}

/// The children of a parallel that are not running.
struct Tally {
  std::int32_t successes = 0;
  std::int32_t failures = 0;
  std::int32_t skips = 0;

  void add(Status status) {
    successes += status == kSuccess ? 1 : 0;
    failures += status == kFailure ? 1 : 0;
    skips += status == kSkipped ? 1 : 0;
  }
};

/// A count below 0 is taken from the end: -1 is all of the children.
std::int64_t count_in(const Call& call, std::size_t port) {
  const auto children = static_cast<std::int64_t>(call.child_count());
  const std::int64_t count = call.input<std::int64_t>(port).value_or(children + 1);
  return count < 0 ? std::max<std::int64_t>(children + count + 1, 0) : count;
}

constexpr std::string_view kTooFew = "its count is not a number up to that of its children";

/// A parallel has a byte of memory for each child, with its result once it has one. A skipped child is tried again.
Status tick_unless_ended(Call& call, std::size_t child) {
  std::byte& result = Inside::memory(call)[child];
  if (result != std::byte{0}) return static_cast<Status>(result);
  const Status status = call.tick_child(child);
  if (status == kSuccess || status == kFailure) result = static_cast<std::byte>(status);
  return status;
}

Status parallel(Call& call) {
  const auto children = static_cast<std::int64_t>(call.child_count());
  const std::int64_t to_succeed = count_in(call, 0);
  const std::int64_t to_fail = count_in(call, 1);
  if (std::max(to_succeed, to_fail) > children) return call.fault(kTooFew);
  const bool skips_count = call.input<std::int64_t>(0) < 0;
  // Version 3 counts the result of an earlier tick only when it comes to that child.
  const bool counts_ahead = !Inside::cell(call).is_version3;
  const std::span<const std::byte> results = Inside::memory(call);
  Tally tally;
  for (std::size_t child = 0; counts_ahead && child < results.size(); ++child)
    tally.add(static_cast<Status>(results[child]));
  for (std::size_t child = 0; child < results.size(); ++child) {
    if (!counts_ahead || results[child] == std::byte{0}) tally.add(tick_unless_ended(call, child));
    if (tally.successes + (skips_count ? tally.skips : 0) >= to_succeed) return kSuccess;
    if (children - tally.failures < to_succeed || (tally.failures > 0 && tally.failures >= to_fail)) return kFailure;
  }
  return tally.skips == children ? kSkipped : kRunning;
}

Status parallel_all(Call& call) {
  const auto children = static_cast<std::int64_t>(call.child_count());
  const std::int64_t to_fail = count_in(call, 0);
  if (to_fail > children) return call.fault(kTooFew);
  Tally tally;
  for (std::size_t child = 0; child < call.child_count(); ++child) tally.add(tick_unless_ended(call, child));
  if (tally.successes + tally.failures + tally.skips < children) return kRunning;
  return tally.skips == children ? kSkipped : success_if(tally.failures < to_fail);
}

/// The branch for a condition's result. A missing one fails.
Status tick_branch(Call& call, Status condition) {
  if (condition == kRunning) return kRunning;
  if (condition == kSkipped) return call.fault("its condition was skipped");
  const std::size_t branch = condition == kSuccess ? 1 : 2;
  return branch < call.child_count() ? tick_only(call, branch) : kFailure;
}

Status if_then_else(Call& call) {
  for (std::size_t branch = 1; branch < call.child_count(); ++branch) {
    if (call.is_running(branch)) return call.tick_child(branch);
  }
  return tick_branch(call, call.tick_child(0));
}

Status while_do_else(Call& call) { return tick_branch(call, call.tick_child(0)); }

/// A switch takes a constant's name for its number, but not the text `true` for 1.
std::optional<Value> case_number(const Call& call, const Value& value) {
  const auto* text = std::get_if<std::string_view>(&value);
  if (text == nullptr) return value;
  const std::optional<std::int64_t> constant = Inside::cell(call).scope->constant(*text);
  return constant ? Value(*constant) : detail::number_in(*text);
}

bool is_case(const Call& call, const Value& variable, const Value& wanted) {
  if (variable.index() == 0 || wanted.index() == 0) return false;
  const bool are_texts =
      std::holds_alternative<std::string_view>(variable) && std::holds_alternative<std::string_view>(wanted);
  if (are_texts && (variable == wanted || Inside::cell(call).is_version3)) return variable == wanted;
  if (std::holds_alternative<Point>(variable) || std::holds_alternative<Point>(wanted))
    return detail::are_equal(variable, wanted) == true;
  const std::optional<Value> a = case_number(call, variable);
  const std::optional<Value> b = case_number(call, wanted);
  return a && b && detail::are_equal(*a, *b) == true;
}

Status choose_case(Call& call) {
  const Value variable = call.get(0);
  std::size_t child = 0;
  while (child + 1 < call.child_count() && !is_case(call, variable, call.get(child + 1))) ++child;
  return tick_only(call, child);
}

/// Version 3's `SequenceStar` keeps its place after a failure, but not after a halt.
void halt_with_memory(Call& call) {
  if (Inside::cell(call).is_version3) call.remember(Progress{});
}

Status try_catch(Call& call) {
  const std::size_t handler = call.child_count() - 1;
  auto progress = call.recall<Progress>();
  while (progress.child < handler) {
    const Status status = call.tick_child(progress.child);
    if (status == kSkipped) ++progress.skipped;
    if (status != kRunning)
      progress.child = status == kFailure ? static_cast<std::uint32_t>(handler) : progress.child + 1;
    call.remember(progress);
    if (status == kRunning) return status;
    if (status != kFailure && progress.child == handler) return progress.skipped == handler ? kSkipped : kSuccess;
  }
  return call.tick_child(handler) == kRunning ? kRunning : kFailure;
}

void halt_try_catch(Call& call) {
  const std::size_t handler = call.child_count() - 1;
  if (call.recall<Progress>().child == handler || call.input<bool>(0) != true) return;
  call.tick_child(handler);
  call.halt_child(handler);
}

/// Its children are a condition, the reaction to it, and what is done otherwise.
Status interrupt(Call& call) {
  if (call.is_running(1)) return call.tick_child(1);
  if (call.tick_child(0) == kSuccess) return tick_only(call, 1);
  call.halt_child(0);
  return call.tick_child(2);
}

NodeKind control(std::string id, Status (*tick)(Call&), std::size_t memory = 0, std::vector<Port> ports = {}) {
  return {std::move(id), Category::kControl, std::move(ports), tick, nullptr, memory};
}

NodeKind with_children(NodeKind kind, std::size_t least, std::size_t most) {
  kind.least_children = least;
  kind.most_children = most;
  return kind;
}

}  // namespace

Status stand_in(Call& call) {
  static_assert(kStandInMemory == sizeof(Progress));
  return call.child_count() > 0 ? rules::Sequence::tick(call) : kSuccess;
}

std::vector<NodeKind> built_in_controls() {
  NodeKind with_memory = control("SequenceWithMemory", rules::SequenceWithMemory::tick, sizeof(Progress));
  with_memory.keeps_memory = true;
  with_memory.halt = halt_with_memory;
  NodeKind guarded =
      control("TryCatch", try_catch, sizeof(Progress), {defaulted("catch_on_halt", Type::kBool, "false")});
  guarded.halt = halt_try_catch;
  std::vector<NodeKind> kinds{
      control("Sequence", rules::Sequence::tick, sizeof(Progress)),
      control("Fallback", rules::Fallback::tick, sizeof(Progress)),
      control("ReactiveSequence", rules::ReactiveSequence::tick),
      control("ReactiveFallback", rules::ReactiveFallback::tick),
      with_memory,
      control("AsyncSequence", rules::AsyncSequence::tick, sizeof(Progress)),
      control("AsyncFallback", rules::AsyncFallback::tick, sizeof(Progress)),
      control("Parallel", parallel, 0,
              {defaulted("success_count", Type::kInt, "-1"), defaulted("failure_count", Type::kInt, "1")}),
      control("ParallelAll", parallel_all, 0, {defaulted("max_failures", Type::kInt, "1")}),
      with_children(control("IfThenElse", if_then_else), 2, 3),
      with_children(control("WhileDoElse", while_do_else), 2, 3),
      with_children(control("Interrupt", interrupt), 3, 3),
      with_children(guarded, 2, SIZE_MAX),
  };
  std::vector<Port> ports{{"variable"}, {"case_1"}};
  for (std::size_t cases = 2; cases <= 6; ++cases) {
    ports.push_back({joined("case_", cases)});
    kinds.push_back(with_children(control(joined("Switch", cases), choose_case, 0, ports), cases + 1, cases + 1));
  }
  return kinds;
}

}  // namespace skulk::behavior

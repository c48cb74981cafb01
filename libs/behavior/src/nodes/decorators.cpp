#include "built_in.hpp"
#include "script/script.hpp"

namespace skulk::behavior {
namespace {

using enum Status;
using Syntax = Port::Syntax;

/// Ticks the child again while it gives `kGoesOn`, as often as port 0 says.
template <Status kGoesOn>
Status repeat(Call& call) {
  const std::optional<std::int64_t> rounds = call.input<std::int64_t>(0);
  const bool is_endless = rounds == -1;
  auto done = call.recall<std::int64_t>();
  // A round that is under way is always finished.
  for (bool resumes = call.is_running(0); resumes || is_endless || done < rounds; resumes = false) {
    const Status status = call.tick_child(0);
    if (status != kGoesOn) return status;
    if (is_endless) return kRunning;
    call.remember(++done);
    if (done < rounds && !call.may_loop()) return kRunning;
  }
  return rounds ? kGoesOn : call.fault("its port does not hold a whole number");
}

Status timeout(Call& call) {
  const std::optional<bool> is_up = count_down(call);
  if (!is_up) return call.fault(kNoTime);
  // A limit of 0 is no limit.
  return *is_up && call.input<std::int64_t>(0) != 0 ? kFailure : call.tick_child(0);
}

Status delay(Call& call) {
  const std::optional<bool> is_up = count_down(call);
  return !is_up ? call.fault(kNoTime) : *is_up ? call.tick_child(0) : kRunning;
}

Status run_once(Call& call) {
  if (const auto result = call.recall<Status>(); result != kIdle)
    return call.input<bool>(0) == false ? result : kSkipped;
  const Status status = call.tick_child(0);
  if (status == kSuccess || status == kFailure) call.remember(status);
  return status;
}

Status precondition(Call& call) {
  const std::optional<bool> holds = call.is_running(0) ? true : call.evaluate(0);
  return !holds ? kFailure : *holds ? call.tick_child(0) : status_in(call, 1);
}

/// A queue is a text, with `;` between its items. One in an entry is used up; a literal is read afresh on each start.
template <Type kType>
Status loop(Call& call) {
  enum { kQueue, kIfEmpty, kValue };
  while (true) {
    if (!call.is_running(0)) {
      const auto begin = call.recall<std::uint32_t>();
      const std::string_view queue = call.input<std::string_view>(kQueue).value_or("");
      if (begin >= queue.size()) return status_in(call, kIfEmpty);
      const std::size_t end = std::min(queue.find(';', begin), queue.size());
      const std::optional<Value> item = convert(queue.substr(begin, end - begin), kType);
      if (!item || (!call.set(kValue, *item) && call.is_bound(kValue))) return call.fault("an item is not of its type");
      if (!call.set(kQueue, queue.substr(std::min(end + 1, queue.size()))))
        call.remember(static_cast<std::uint32_t>(end + 1));
    }
    const Status status = call.tick_child(0);
    if (status == kFailure) return status;
    if (status == kRunning || !call.may_loop()) return kRunning;
  }
}

template <Status kOtherwise>
Status if_updated(Call& call) {
  if (!call.is_running(0)) {
    if (!call.recall<bool>()) return kOtherwise;
    call.remember(false);
  }
  return call.tick_child(0);
}

template <Type kType>
Status check_entry(Call& call) {
  const std::optional<Value> a = convert(call.get(0), kType);
  const std::optional<Value> b = convert(call.get(1), kType);
  if (a && b && detail::are_equal(*a, *b) == true) return call.tick_child(0);
  call.halt_child(0);
  return status_in(call, 2);
}

NodeKind decorator(std::string id, Status (*tick)(Call&), std::vector<Port> ports = {}, std::size_t memory = 0,
                   bool keeps_memory = false) {
  return {std::move(id), Category::kDecorator, std::move(ports), tick, nullptr, memory, keeps_memory};
}

template <Type kType>
NodeKind loop_of(std::string id) {
  Port queue = required("queue", Type::kText);
  queue.direction = Port::Direction::kBoth;
  return decorator(std::move(id), loop<kType>,
                   {queue,
                    defaulted("if_empty", Type::kText, "SUCCESS", Syntax::kStatus),
                    {"value", kType, Port::Direction::kOutput}},
                   sizeof(std::uint32_t));
}

template <Type kType>
NodeKind check_of(std::string id) {
  return decorator(std::move(id), check_entry<kType>,
                   {required("value_A", kType), required("value_B", kType),
                    defaulted("return_on_mismatch", Type::kText, "FAILURE", Syntax::kStatus)});
}

}  // namespace

std::vector<NodeKind> built_in_decorators() {
  const Port watched = required("entry", Type::kAny, Syntax::kWatch);
  return {
      {"SubTree", Category::kSubTree, {}, rules::SubTree::tick},
      decorator("Inverter", rules::Inverter::tick),
      decorator("ForceSuccess", rules::ForceSuccess::tick),
      decorator("ForceFailure", rules::ForceFailure::tick),
      decorator("KeepRunningUntilFailure", rules::KeepRunningUntilFailure::tick),
      decorator("Repeat", repeat<kSuccess>, {required("num_cycles", Type::kInt)}, sizeof(std::int64_t)),
      decorator("RetryUntilSuccessful", repeat<kFailure>, {required("num_attempts", Type::kInt)}, sizeof(std::int64_t)),
      decorator("Timeout", timeout, {required("msec", Type::kInt)}, sizeof(Countdown)),
      decorator("Delay", delay, {required("delay_msec", Type::kInt)}, sizeof(Countdown)),
      decorator("RunOnce", run_once, {defaulted("then_skip", Type::kBool, "true")}, sizeof(Status), true),
      decorator(
          "Precondition", precondition,
          {required("if", Type::kText, Syntax::kScript), defaulted("else", Type::kText, "FAILURE", Syntax::kStatus)}),
      decorator("SkipUnlessUpdated", if_updated<kSkipped>, {watched}, sizeof(bool), true),
      decorator("WaitValueUpdate", if_updated<kRunning>, {watched}, sizeof(bool), true),
      loop_of<Type::kInt>("LoopInt"),
      loop_of<Type::kBool>("LoopBool"),
      loop_of<Type::kReal>("LoopDouble"),
      loop_of<Type::kText>("LoopString"),
      check_of<Type::kInt>("BlackboardCheckInt"),
      check_of<Type::kBool>("BlackboardCheckBool"),
      check_of<Type::kReal>("BlackboardCheckDouble"),
      check_of<Type::kText>("BlackboardCheckString"),
  };
}

}  // namespace skulk::behavior

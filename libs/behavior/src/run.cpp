// Ticking and halting one node, and the blackboard.

#include <stdexcept>

#include "program.hpp"
#include "skulk/base/text.hpp"

namespace skulk::behavior {
namespace detail {
namespace {

using Length = std::uint16_t;

void run_hook(Run& run, const Cell& cell, Hook hook) {
  if (cell.hooks != nullptr && (*cell.hooks)[hook] != nullptr) evaluate(*(*cell.hooks)[hook], run, cell.id);
}

/// The result that a node's preconditions give in its place, if any.
std::optional<Status> overrule(Run& run, const Cell& cell) {
  constexpr std::array kResults{Status::kFailure, Status::kSuccess, Status::kSkipped, Status::kSkipped};
  for (int hook = run.is_running(cell) ? kWhile : kFailureIf; hook <= kWhile; ++hook) {
    const Script* script = (*cell.hooks)[hook];
    if (script == nullptr) continue;
    const std::optional<bool> holds = evaluate(*script, run, cell.id);
    if (holds && *holds == (hook == kWhile)) continue;
    halt_cell(run, cell);
    return holds ? kResults[hook] : Status::kFailure;
  }
  return std::nullopt;
}

Status call(Run& run, const Cell& cell) {
  if (run.is_catching_up && cell.children.empty()) return catch_up(run);
  Call call(run, cell);
  return cell.tick(call);
}

}  // namespace

Status tick_cell(Run& run, const Cell& cell) {
  const std::optional<Status> overruled = cell.hooks != nullptr ? overrule(run, cell) : std::nullopt;
  const Status status = refuse_idle(run, cell, overruled ? *overruled : call(run, cell));
  if (status == Status::kRunning) {
    if (cell.children.empty()) run.last_running = &cell;
    keep_running(run, cell);
    return status;
  }
  for (const Cell* child : cell.children) {
    if (run.is_running(*child)) halt_cell(run, *child);
  }
  forget(run, cell);
  if (cell.hooks != nullptr && status != Status::kSkipped) {
    run_hook(run, cell, status == Status::kSuccess ? kOnSuccess : kOnFailure);
    run_hook(run, cell, kPost);
  }
  tell(run, cell, status);
  return status;
}

void halt_cell(Run& run, const Cell& cell) {
  if (!run.is_running(cell)) return;
  for (const Cell* child : cell.children) halt_cell(run, *child);
  Call call(run, cell);
  if (cell.kind->halt != nullptr) cell.kind->halt(call);
  forget(run, cell);
  run_hook(run, cell, kOnHalted);
  tell(run, cell, Status::kIdle);
}

Value read_slot(const std::byte* state, const Slot& slot) {
  const std::byte* value = state + slot.at + 1;
  switch (static_cast<Type>(state[slot.at])) {
    case Type::kBool:
      return load<bool>(value);
    case Type::kInt:
      return load<std::int64_t>(value);
    case Type::kReal:
      return load<double>(value);
    case Type::kPoint:
      return load<Point>(value);
    case Type::kText:
      return std::string_view(reinterpret_cast<const char*>(value + sizeof(Length)), load<Length>(value));
    default:
      return {};
  }
}

bool write_slot(std::byte* state, const Slot& slot, const Value& value, Observer* observer) {
  NumberText digits;
  const bool is_as_is = value.index() == 0 || value.index() == static_cast<std::size_t>(slot.type);
  const std::optional<Value> fitted = is_as_is                   ? value
                                      : slot.type == Type::kText ? text_of(value, digits)
                                                                 : convert(value, slot.type);
  if (!fitted) return false;
  std::byte* into = state + slot.at + 1;
  std::size_t used = 0;
  if (const auto* text = std::get_if<std::string_view>(&*fitted)) {
    used = sizeof(Length) + text->size();
    if (used > slot.size) return false;
    if (!text->empty()) std::memmove(into + sizeof(Length), text->data(), text->size());
    const auto length = static_cast<Length>(text->size());
    std::memcpy(into, &length, sizeof(Length));
  } else if (fitted->index() != 0) {
    std::visit([&](const auto& plain) { std::memcpy(into, &plain, used = sizeof(plain)); }, *fitted);
  }
  if (used < slot.size) std::memset(into + used, 0, slot.size - used);
  state[slot.at] = static_cast<std::byte>(fitted->index());
  for (const std::uint32_t watcher : slot.watchers) state[watcher] = std::byte{fitted->index() != 0};
  if (observer != nullptr) observer->wrote(slot.id, read_slot(state, slot));
  return true;
}

Value read_port(const std::byte* state, const Binding& port) {
  return port.slot != nullptr ? read_slot(state, *port.slot) : port.literal;
}

bool write_port(std::byte* state, const Binding& port, const Value& value, Observer* observer) {
  return port.slot != nullptr && write_slot(state, *port.slot, value, observer);
}

void throw_short_memory(const Cell& cell) {
  throw std::logic_error(
      joined(cell.kind->id, " remembers more than the ", cell.memory, " bytes of its kind's memory"));
}

}  // namespace detail

std::optional<bool> Call::evaluate(std::size_t port) {
  const detail::Script* script = cell().ports[port].script;
  if (script != nullptr) return detail::evaluate(*script, run_, place_.id);
  fault("it has no script");
  return std::nullopt;
}

Status undefined(Call& call) { return call.fault("its kind is declared, but has no code"); }

}  // namespace skulk::behavior

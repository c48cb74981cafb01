#include "blackboard.hpp"

#include <charconv>
#include <cmath>

#include "skulk/behavior/limits.hpp"

namespace skulk::behavior::detail {
namespace {

constexpr TextLength kNumeralBit = 0x8000;
static_assert(limits::kTextBytes < kNumeralBit);

Type type_in(const std::byte* state, const Slot& slot) { return static_cast<Type>(state[slot.at]); }

}  // namespace

Value read_slot(const std::byte* state, const Slot& slot) {
  const std::byte* value = state + slot.at + 1;
  switch (type_in(state, slot)) {
    case Type::kBool:
      return load<bool>(value);
    case Type::kInt:
      return load<std::int64_t>(value);
    case Type::kReal:
      return load<double>(value);
    case Type::kPoint:
      return load<Point>(value);
    case Type::kText:
      return std::string_view(reinterpret_cast<const char*>(value + sizeof(TextLength)),
                              load<TextLength>(value) & (kNumeralBit - 1));
    default:
      return {};
  }
}

Spelling spelling_of(const std::byte* state, const Slot& slot) {
  return Spelling{type_in(state, slot) == Type::kText && (load<TextLength>(state + slot.at + 1) & kNumeralBit) != 0};
}

Value read_operand(const std::byte* state, const Slot& slot) {
  const Value stored = read_slot(state, slot);
  if (spelling_of(state, slot) == Spelling::kPlain) return stored;
  const std::optional<Value> number = number_in(std::get<std::string_view>(stored));
  return number ? *number : convert(stored, Type::kBool).value_or(convert(stored, Type::kReal).value_or(stored));
}

bool write_slot(std::byte* state, const Slot& slot, const Value& value, Observer* observer, Spelling spelling) {
  NumberText digits;
  const bool is_as_is = value.index() == 0 || value.index() == static_cast<std::size_t>(slot.type);
  const bool is_spelt = !is_as_is && slot.type == Type::kText;
  const std::optional<Value> fitted = is_as_is   ? value
                                      : is_spelt ? std::optional<Value>(text_of(value, digits))
                                                 : convert(value, slot.type);
  if (!fitted) return false;
  std::byte* into = state + slot.at + 1;
  std::size_t used = 0;
  if (const auto* text = std::get_if<std::string_view>(&*fitted)) {
    used = sizeof(TextLength) + text->size();
    if (used > slot.size) return false;
    if (!text->empty()) std::memmove(into + sizeof(TextLength), text->data(), text->size());
    const bool is_numeral = is_spelt || spelling == Spelling::kNumeral;
    const auto length = static_cast<TextLength>(text->size() | (is_numeral ? kNumeralBit : 0U));
    std::memcpy(into, &length, sizeof(TextLength));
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

bool assign_slot(Run& run, const Slot& slot, const Value& value, Spelling spelling) {
  if (const auto* text = std::get_if<std::string_view>(&value); text != nullptr && slot.type == Type::kAny) {
    const Value old = read_operand(run.state, slot);
    if (!std::holds_alternative<std::string_view>(old) && convert(old, Type::kReal) && number_in(*text))
      spelling = Spelling::kNumeral;
  }
  return write_slot(run.state, slot, value, run.context.observer, spelling);
}

// An entry that is not set has no use for its first byte, so that marks one that was removed.
void remove_slot(Run& run, const Slot& slot) {
  write_slot(run.state, slot, {}, run.context.observer);
  if (slot.is_declared) run.state[slot.at + 1] = std::byte{1};
}

bool slot_exists(const std::byte* state, const Slot& slot) {
  return type_in(state, slot) != Type::kAny || (slot.is_declared && state[slot.at + 1] == std::byte{0});
}

std::optional<Value> number_in(std::string_view text) {
  const auto is_read_as = [&](auto& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size();
  };
  if (std::int64_t whole = 0; is_read_as(whole)) return whole;
  if (double real = 0; is_read_as(real) && std::isfinite(real)) return real;
  return std::nullopt;
}

std::optional<std::string_view> text_of(const Value& value, NumberText& digits) {
  const auto spell = [&](auto number) {
    return std::string_view(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
  };
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return spell(*whole);
  if (const auto* real = std::get_if<double>(&value)) return spell(*real);
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const auto* text = std::get_if<std::string_view>(&value)) return *text;
  return std::nullopt;
}

}  // namespace skulk::behavior::detail

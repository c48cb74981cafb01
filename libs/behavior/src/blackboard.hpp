#pragma once

#include "skulk/behavior/detail/layout.hpp"

namespace skulk::behavior::detail {

/// A text in a state is its length, and then its bytes.
using TextLength = std::uint16_t;

/// A numeral is a text that stands for a number: a subtree's literal, or a number in an entry of the type `string`.
/// Ports read the text, and scripts the number.
enum class Spelling : bool { kPlain, kNumeral };

Value read_slot(const std::byte* state, const Slot& slot);
Spelling spelling_of(const std::byte* state, const Slot& slot);
/// As a script sees it.
Value read_operand(const std::byte* state, const Slot& slot);

bool write_slot(std::byte* state, const Slot& slot, const Value& value, Observer* observer,
                Spelling spelling = Spelling::kPlain);
/// As a tree writes it: an entry that holds a number takes a text such as `5` for a number too.
bool assign_slot(Run& run, const Slot& slot, const Value& value, Spelling spelling = Spelling::kPlain);
/// Unsets it, and takes back what its ports declared.
void remove_slot(Run& run, const Slot& slot);
/// Whether `=` may assign to it.
bool slot_exists(const std::byte* state, const Slot& slot);

/// The number that the whole of a text spells, with no space or `+` round it.
std::optional<Value> number_in(std::string_view text);

using NumberText = std::array<char, 32>;
/// A value as a text, made in `digits` if it is a number. Nothing for a point.
std::optional<std::string_view> text_of(const Value& value, NumberText& digits);

}  // namespace skulk::behavior::detail

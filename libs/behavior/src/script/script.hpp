#pragma once

#include <functional>

#include "skulk/behavior/detail/layout.hpp"

namespace skulk::behavior::detail {

enum class Op : std::uint8_t {
  kLiteral,
  kText,
  kEntry,
  kNegate,
  kComplement,
  kNot,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kJoin,
  kBitAnd,
  kBitOr,
  kBitXor,
  kEqual,
  kUnequal,
  kLess,
  kAtMost,
  kGreater,
  kAtLeast,
  kAnd,
  kOr,
  kChoose,
  kDefine,
  kAssign,
};

struct Term {
  Op op = Op::kLiteral;
  std::array<std::uint32_t, 3> operands{};
  bool is_chained = false;  ///< A comparison whose left side is the comparison before it, as in `1 < x < 3`.
  std::uint16_t depth = 1;
  Value literal{};
  const Slot* slot = nullptr;
  std::string text{};  ///< A quoted text. For an entry, the fault of reading it while it is not set.
};

struct Script {
  std::vector<Term> terms;
  std::vector<std::uint32_t> statements;
  std::size_t longest_text = 0;
};

/// What a name in a script stands for: an entry or a constant.
using Symbol = std::variant<const Slot*, std::int64_t>;

/// Throws InputError, with a cause and a fix but no place.
Script parse_script(std::string_view code, const std::function<Symbol(std::string_view)>& resolve);
/// Whether the last statement's value is true. Nothing after a fault, of which the observer is told.
std::optional<bool> evaluate(const Script& script, Run& run, NodeId node);

using NumberText = std::array<char, 32>;
/// A value as a text, made in `digits` if it is a number. Nothing for a point.
std::optional<Value> text_of(const Value& value, NumberText& digits);
/// Whether two values are equal as scripts compare them. Nothing if they cannot be compared.
std::optional<bool> are_equal(const Value& a, const Value& b);

}  // namespace skulk::behavior::detail

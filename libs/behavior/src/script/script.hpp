#pragma once

#include <functional>
#include <memory_resource>

#include "skulk/behavior/detail/layout.hpp"

namespace skulk::behavior::detail {

enum class Op : std::uint8_t {
  kLiteral,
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
};

/// Its texts are views of the code that it was parsed from.
struct Script {
  std::pmr::vector<Term> terms{};
  std::pmr::vector<std::uint32_t> statements{};
  std::size_t longest_text = 0;
};

/// What a name in a script stands for: an entry, which is null if there is none, or a constant.
using Symbol = std::variant<const Slot*, std::int64_t>;

struct ScriptMistake {
  std::string_view cause;
  std::string_view fix;
  std::size_t at = 0;  ///< In the code.
};

/// It allocates nothing if `script` has room for `most_terms` terms and statements.
std::optional<ScriptMistake> parse_script(std::string_view code, const std::function<Symbol(std::string_view)>& resolve,
                                          Script& script, std::size_t most_terms = SIZE_MAX);
/// Whether the last statement's value is true. Nothing after a fault, of which the observer is told.
std::optional<bool> evaluate(const Script& script, Run& run, const Cell& cell);
/// The same for the script that an entry holds.
std::optional<bool> evaluate_entry(const Slot& slot, Run& run, const Cell& cell);

/// Whether two values are equal as scripts compare them. Nothing if they cannot be compared.
std::optional<bool> are_equal(const Value& a, const Value& b);

}  // namespace skulk::behavior::detail

#include "scope.hpp"

#include "program.hpp"
#include "skulk/base/text.hpp"

namespace skulk::behavior::detail {

std::optional<std::string_view> entry_in(const Attribute& attribute) {
  const std::string_view value = trimmed(attribute.value);
  if (value == "=" || value == "{=}") return attribute.name;
  if (value.size() < 3 || value.front() != '{' || value.back() != '}') return std::nullopt;
  return trimmed(value.substr(1, value.size() - 2));
}

Scope::Scope(Scope& parent, std::string_view name, Sharing sharing)
    : program_(parent.program_), root_(parent.root_), parent_(&parent), sharing_(sharing) {
  // Only the end of a long path is kept, so that names do not grow with the square of a tree's depth.
  constexpr std::size_t kLongest = 200;
  prefix_ = joined(parent.prefix_.size() < kLongest ? parent.prefix_ : ".../", name.substr(0, kLongest), "/");
}

template <class Self>
Self& Scope::holder(Self& scope, std::string_view& name) {
  if (name.starts_with('@')) {
    name.remove_prefix(std::min(name.find_first_not_of('@'), name.size()));
    return scope.root_;
  }
  const bool is_shared = scope.sharing_ >= (name.starts_with('_') ? Sharing::kAll : Sharing::kPublic);
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is only ever called on `*this`.
  return is_shared && !scope.slots_.contains(name) ? holder<Self>(*scope.parent_, name) : scope;
}

Slot* Scope::find(std::string_view name) const {
  const auto& slots = holder(*this, name).slots_;
  const auto known = slots.find(name);
  return known != slots.end() ? known->second : nullptr;
}

Slot& Scope::slot(std::string_view name) {
  if (Slot* known = find(name)) return *known;
  Scope& scope = holder(*this, name);
  return scope.own(name);
}

std::optional<std::int64_t> Scope::constant(std::string_view name) const {
  const auto found = program_.catalog.constants().find(name);
  return found != program_.catalog.constants().end() ? std::optional(found->second) : std::nullopt;
}

Slot& Scope::own(std::string_view name) {
  Slot& slot = program_.slots.emplace_back();
  slot.id = static_cast<EntryId>(program_.entries.size());
  program_.entries.push_back({joined(prefix_, name)});
  slot.if_unset = joined("the entry ", in_quotes(name), " is not set");
  remap(name, slot);
  return slot;
}

}  // namespace skulk::behavior::detail

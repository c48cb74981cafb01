#include "scope.hpp"

#include "skulk/base/text.hpp"

namespace skulk::behavior::detail {

std::optional<std::string_view> entry_in(const Attribute& attribute) {
  const std::string_view value = trimmed(attribute.value);
  if (value == "=" || value == "{=}") return attribute.name;
  if (value.size() < 3 || value.front() != '{' || value.back() != '}') return std::nullopt;
  return trimmed(value.substr(1, value.size() - 2));
}

Scope::Scope(Scope& parent, std::string_view name, bool shares)
    : program_(parent.program_), root_(parent.root_), shared_(shares ? &parent : nullptr) {
  // Only the end of a long path is kept, so that names do not grow with the square of a tree's depth.
  constexpr std::size_t kLongest = 200;
  prefix_ = joined(parent.prefix_.size() < kLongest ? parent.prefix_ : ".../", name.substr(0, kLongest), "/");
}

Slot& Scope::slot(std::string_view name) {
  if (name.starts_with('@')) return root_.slot(name.substr(std::min(name.find_first_not_of('@'), name.size())));
  if (const auto known = slots_.find(name); known != slots_.end()) return *known->second;
  return shared_ != nullptr && !name.starts_with('_') ? shared_->slot(name) : own(name);
}

Slot& Scope::own(std::string_view name) {
  Slot& slot = program_.slots.emplace_back();
  slot.id = static_cast<EntryId>(program_.entries.size());
  program_.entries.push_back({joined(prefix_, name)});
  remap(name, slot);
  return slot;
}

}  // namespace skulk::behavior::detail

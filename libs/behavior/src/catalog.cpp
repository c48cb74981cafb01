#include "skulk/behavior/catalog.hpp"

#include <array>
#include <stdexcept>

#include "nodes/built_in.hpp"
#include "skulk/base/text.hpp"

namespace skulk::behavior {

std::string_view name_of(Category category) {
  constexpr std::array<std::string_view, 5> kNames{"Action", "Condition", "Decorator", "Control", "SubTree"};
  return kNames[static_cast<std::size_t>(category)];
}

Catalog::Catalog() {
  for (const auto list : {built_in_controls, built_in_decorators, built_in_leaves}) {
    for (NodeKind& kind : list()) add(std::move(kind));
  }
  built_in_ = kinds_.size();
}

void Catalog::add(NodeKind kind) {
  if (names_.add(kind.id)) return kinds_.push_back(std::move(kind));
  const std::size_t place = names_.find(kind.id).value();
  if (place < built_in_) throw std::invalid_argument(joined(kind.id, " is built in, and cannot be replaced"));
  kinds_[place] = std::move(kind);
}

void Catalog::declare(const std::vector<NodeKind>& kinds) {
  for (const NodeKind& kind : kinds) {
    if (names_.add(kind.id)) kinds_.push_back(kind);
  }
}

const NodeKind* Catalog::find(std::string_view id) const {
  const std::optional<std::size_t> place = names_.find(id);
  return place ? &kinds_[*place] : nullptr;
}

bool Catalog::is_built_in(std::string_view id) const { return names_.find(id).value_or(built_in_) < built_in_; }

}  // namespace skulk::behavior

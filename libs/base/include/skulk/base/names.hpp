#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace skulk {

bool equal_ignoring_case(std::string_view a, std::string_view b);

/// The things of one kind that a user may name, numbered in order.
class Names {
 public:
  Names() = default;
  explicit Names(const std::vector<std::string>& names);

  /// Numbers the next thing. Returns false if the name is taken.
  bool add(std::string name);
  /// The thing with this name or, failing that, the only one that differs from it in letter case alone.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
  /// What to tell someone who typed a name that is not here: the nearest one, or the choices.
  [[nodiscard]] std::string advice(std::string_view name) const;
  [[nodiscard]] bool empty() const { return names_.empty(); }

 private:
  std::vector<std::string> names_;
  std::map<std::string, std::size_t, std::less<>> exact_;
  std::multimap<std::string, std::size_t> folded_;
};

/// The ids of a level's guards, distractions or objectives.
template <class Item>
Names ids_of(const std::vector<Item>& items) {
  Names names;
  for (const Item& item : items) names.add(item.id);
  return names;
}

/// The same as `ids_of(items).find(id)`, and much quicker for an id that is spelt exactly.
template <class Item>
std::optional<std::size_t> find_id(const std::vector<Item>& items, std::string_view id) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].id == id) return i;
  }
  return ids_of(items).find(id);
}

}  // namespace skulk

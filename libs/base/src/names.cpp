#include "skulk/base/names.hpp"

#include <algorithm>
#include <array>

#include "skulk/base/problem.hpp"

namespace skulk {
namespace {

constexpr std::size_t kLettersCompared = 40;

char lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

std::string folded(std::string_view text) {
  std::string result(text);
  std::transform(result.begin(), result.end(), result.begin(), lower);
  return result;
}

/// Letters added, dropped, changed or swapped with a neighbour.
std::size_t typos_between(std::string_view a, std::string_view b) {
  a = a.substr(0, kLettersCompared);
  b = b.substr(0, kLettersCompared);
  std::array<std::array<std::size_t, kLettersCompared + 1>, kLettersCompared + 1> cost{};
  const auto same = [&](std::size_t i, std::size_t j) { return lower(a[i - 1]) == lower(b[j - 1]); };
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) { return lower(x) == lower(y); });
}

Names::Names(const std::vector<std::string>& names) {
  for (const std::string& name : names) add(name);
}

bool Names::add(std::string name) {
  if (!exact_.emplace(name, names_.size()).second) return false;
  folded_.emplace(folded(name), names_.size());
  names_.push_back(std::move(name));
  return true;
}

std::optional<std::size_t> Names::find(std::string_view name) const {
  if (const auto exact = exact_.find(name); exact != exact_.end()) return exact->second;
  const auto [first, last] = folded_.equal_range(folded(name));
  if (first != last && std::next(first) == last) return first->second;
  return std::nullopt;
}

std::string Names::advice(std::string_view name) const {
  if (names_.empty()) return "the level has none; add one with this name";
  std::size_t nearest = 0;
  std::size_t fewest = kLettersCompared + 1;
  for (std::size_t i = 0; i < names_.size(); ++i) {
    const std::size_t typos = typos_between(name, names_[i]);
    if (typos < fewest) {
      fewest = typos;
      nearest = i;
    }
  }
  constexpr std::size_t kMostListed = 32;
  const bool is_near = 2 * fewest <= std::max(name.size(), names_[nearest].size());
  if (is_near) return "did you mean " + in_quotes(names_[nearest]) + "?";
  if (names_.size() > kMostListed) return "check the spelling: no name is near to it";
  std::string choices;
  for (const std::string& choice : names_) choices += (choices.empty() ? "use one of " : ", ") + in_quotes(choice);
  return choices;
}

}  // namespace skulk

#include "nearby.hpp"

#include <algorithm>
#include <array>

namespace skulk::import {

std::vector<std::filesystem::path> folders_over(const std::filesystem::path& map) {
  constexpr std::array kRootMarks{".git", ".hg", ".svn", ".plastic"};
  std::error_code ignored;
  if (!exists(map.has_parent_path() ? map.parent_path() : map, ignored)) return {};
  std::vector folders{absolute(map, ignored).lexically_normal().parent_path()};
  const auto is_here = [&](const char* mark) { return exists(folders.back() / mark, ignored); };
  while (folders.back().has_relative_path() && std::none_of(kRootMarks.begin(), kRootMarks.end(), is_here))
    folders.push_back(folders.back().parent_path());
  return folders;
}

}  // namespace skulk::import

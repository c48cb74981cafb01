#pragma once

#include <map>

#include "skulk/base/problem.hpp"
#include "skulk/behavior/tree.hpp"
#include "tree/tree_edits.hpp"

namespace studio {

/// What comes of compiling every tree of a file.
struct CheckedTrees {
  CheckedTrees() = default;
  /// `document` is that of `text`. `models` are other files that declare kinds of node.
  /// Where not even the declarations can be read, the kinds are those of `last`.
  CheckedTrees(const std::string& text, const Document& document, const std::filesystem::path& file,
               const std::vector<std::filesystem::path>& models, CheckedTrees last);

  behavior::Blueprint blueprint;
  behavior::Catalog catalog;
  std::optional<behavior::Tree> main;
  std::vector<Address> addresses;  ///< Of the main tree's nodes. Empty for one that is in another file.
  std::vector<Problem> problems;
  std::map<Address, std::string> mistakes;  ///< The causes of those that belong to a node.
};

}  // namespace studio

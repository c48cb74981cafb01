#pragma once

#include "skulk/behavior/blueprint.hpp"

namespace skulk::behavior {

struct Generated {
  std::vector<std::filesystem::path> written;
  std::vector<std::string> new_stubs;  ///< Ids of kinds.
};

/// Writes `NAME_tree.hpp` and `NAME_tree.cpp`, which build the blueprint's main tree, and adds a stub to
/// `NAME_leaves.hpp` for each kind that is not built in and has none yet. Nothing that a person wrote is changed: if
/// one of the first two was edited, it throws InputError and writes nothing. So it does for a wrong tree.
Generated generate(const Blueprint& blueprint, const Catalog& catalog, const std::string& name,
                   const std::filesystem::path& folder);
/// The usual `name` for a tree file.
std::string code_name_of(const std::filesystem::path& file);

}  // namespace skulk::behavior

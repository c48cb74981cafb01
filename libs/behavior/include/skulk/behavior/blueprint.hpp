#pragma once

#include <filesystem>

#include "skulk/base/problem.hpp"
#include "skulk/behavior/catalog.hpp"
#include "skulk/behavior/document.hpp"

namespace skulk::behavior {

/// A node as version 4 of the format writes it. The tree that a `SubTree` runs is its attribute `ID`.
struct Node {
  std::string kind;
  std::vector<Attribute> attributes{};
  std::vector<Node> children{};
  int line = 0;
  bool is_version3 = false;  ///< Where the two versions differ, it does as version 3 does.
};

struct Definition {
  std::string id;
  Node root;
  std::vector<Port> ports{};  ///< From its `SubTree` model, for their defaults.
  std::string file{};
  int line = 0;
};

/// Trees that may run one another, as they were read or as code builds them. `Tree` checks and compiles one.
struct Blueprint {
  std::string main;  ///< If it is empty, the main tree is the only one that no other runs.
  std::vector<Definition> trees{};
  std::vector<NodeKind> models{};  ///< Declared by `TreeNodesModel`, or by use as in `<Action ID="...">`.
  std::string file{};
  std::vector<std::string> includes{};  ///< The other files that were read.
  std::vector<Problem> warnings{};      ///< What was ignored in them all.
};

/// Reads a BehaviorTree.CPP file of version 3 or 4, and those that it includes. Throws InputError.
Blueprint read_blueprint(const std::filesystem::path& file);
/// Includes are looked for beside `file`.
Blueprint parse_blueprint(std::string_view bytes, const std::filesystem::path& file);

/// The kinds that a file declares. Throws InputError, also if there are none.
std::vector<NodeKind> read_models(const std::filesystem::path& file);
/// Kinds for the nodes that `catalog` does not have, guessed from their children and attributes.
std::vector<NodeKind> infer_kinds(const Blueprint& blueprint, const Catalog& catalog);

}  // namespace skulk::behavior

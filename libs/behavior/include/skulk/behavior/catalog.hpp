#pragma once

#include <map>
#include <string>
#include <vector>

#include "skulk/base/names.hpp"
#include "skulk/behavior/value.hpp"

namespace skulk::behavior {

class Call;

struct Port {
  enum class Direction : std::uint8_t { kInput, kOutput, kBoth };
  /// How the attribute is read.
  enum class Syntax : std::uint8_t {
    kValue,   ///< A literal, or `{entry}`.
    kEntry,   ///< An entry's name, with or without braces.
    kWatch,   ///< The same. Each write to the entry sets the first byte of the node's memory to 1.
    kScript,  ///< An expression, or an `{entry}` that holds one.
    kStatus,  ///< A value whose literal is a status.
  };

  std::string name;
  Type type = Type::kAny;
  Direction direction = Direction::kInput;
  std::optional<std::string> fallback{};  ///< What the attribute is taken to be when it is left out.
  bool is_required = false;
  Syntax syntax = Syntax::kValue;
};

enum class Category : std::uint8_t { kAction, kCondition, kDecorator, kControl, kSubTree };

/// As a `TreeNodesModel` spells it.
std::string_view name_of(Category category);

/// A kind of node. It holds no state: what a node remembers is in the state of each agent.
struct NodeKind {
  std::string id;
  Category category = Category::kAction;
  std::vector<Port> ports{};
  /// With none the kind is only declared: a tree that uses it can be checked and drawn, and the node fails if ticked.
  Status (*tick)(Call&) = nullptr;
  /// Called when a running node is stopped from above, after its children were.
  void (*halt)(Call&) = nullptr;
  std::size_t memory = 0;          ///< Bytes for each agent. They are 0 whenever the node starts,
  bool keeps_memory = false;       ///< unless it keeps them.
  std::size_t least_children = 1;  ///< For a control.
  std::size_t most_children = SIZE_MAX;
  bool replaces_built_in = false;  ///< For `Catalog::declare`: it is a game's own kind, with a built-in kind's id.
};

/// The kinds of node that a tree may use, and the named constants of its scripts.
class Catalog {
 public:
  /// It starts with the built-in kinds.
  Catalog();

  /// Adds a kind, or replaces the one with its id. Throws std::invalid_argument for an id that no game can have used,
  /// because it is built into both versions of BehaviorTree.CPP.
  void add(NodeKind kind);
  /// Adds those of `kinds` that it does not have.
  void declare(const std::vector<NodeKind>& kinds);
  void add_constant(std::string name, std::int64_t value) { constants_[std::move(name)] = value; }

  [[nodiscard]] const NodeKind* find(std::string_view id) const;
  [[nodiscard]] bool is_built_in(std::string_view id) const;
  [[nodiscard]] const std::vector<NodeKind>& kinds() const { return kinds_; }
  [[nodiscard]] const Names& names() const { return names_; }
  [[nodiscard]] const std::map<std::string, std::int64_t, std::less<>>& constants() const { return constants_; }

 private:
  std::vector<NodeKind> kinds_;
  std::vector<bool> is_built_in_;
  Names names_;
  std::map<std::string, std::int64_t, std::less<>> constants_;
};

}  // namespace skulk::behavior

#pragma once

#include <deque>

#include "script/script.hpp"
#include "skulk/behavior/detail/steps.hpp"

namespace skulk::behavior::detail {

/// What a `Tree` is made of. Its parts point at one another, so it never moves.
struct Program {
  std::string id;
  Blueprint blueprint;
  Catalog catalog;
  std::vector<NodeInfo> nodes;
  std::vector<EntryInfo> entries;
  std::vector<Cell> cells;
  std::deque<Slot> slots;
  std::deque<std::vector<Binding>> bindings;
  std::deque<Hooks> hooks;
  std::deque<Script> scripts;
  State start;
};

std::shared_ptr<const Program> compile(const Blueprint& blueprint, const Catalog& catalog, const TreeOptions& options);
Ticker interpreter();
void rest_on(std::byte* state, const Cell* leaf);
/// Finds the leaves that a tick can go straight to, and what it must check on the way.
void plan_resting(Program& program);

Value read_slot(const std::byte* state, const Slot& slot);
bool write_slot(std::byte* state, const Slot& slot, const Value& value, Observer* observer);

/// Attributes that are not ports: a node's name, and those that begin with `_`.
inline bool is_port_name(std::string_view name) { return !name.starts_with('_') && !equal_ignoring_case(name, "name"); }

}  // namespace skulk::behavior::detail

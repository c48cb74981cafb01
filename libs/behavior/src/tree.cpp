#include "skulk/behavior/tree.hpp"

#include <stdexcept>

#include "program.hpp"
#include "skulk/behavior/limits.hpp"

namespace skulk::behavior {
namespace {

using detail::Cell;
using detail::Resting;

void check_size(const detail::Program& program, std::size_t size) {
  if (size != program.start.size()) throw std::invalid_argument("the state is not one of this tree's");
}

void rest_on(std::byte* state, const Cell* leaf) {
  const Resting resting = leaf != nullptr ? static_cast<Resting>(leaf->id) + 1 : 0;
  std::memcpy(state, &resting, sizeof(Resting));
}

[[gnu::noinline]] Status tick_from_root(const detail::Program& program, detail::Run& run) {
  run.rounds_left = limits::kRoundsInTick;
  const Status status = tick_cell(run, program.cells.front());
  const Cell* leaf = run.last_running;
  rest_on(run.state, leaf != nullptr && leaf->can_rest && run.state[leaf->at] != std::byte{0} ? leaf : nullptr);
  return status;
}

}  // namespace

Tree::Tree(const Blueprint& blueprint, const Catalog& catalog, const TreeOptions& options)
    : program_(detail::compile(blueprint, catalog, options)) {}

Status Tree::tick(std::span<std::byte> state, const Context& context) const {
  const detail::Program& program = *program_;
  check_size(program, state.size());
  detail::Run run{state.data(), context};
  const auto resting = detail::load<Resting>(run.state);
  // An observer hears of every node on the way down, so it gets the whole walk.
  if (resting == 0 || context.observer != nullptr) return tick_from_root(program, run);

  const std::vector<detail::Check>& checks = program.cells[resting - 1].checks;
  for (const detail::Check& check : checks) {
    Call call(run, *check.cell);
    const Status status = check.tick(call);
    if (status == check.passes) continue;
    run.passed = {checks.data(), &check};
    run.then = status;
    return tick_from_root(program, run);
  }
  return Status::kRunning;
}

void Tree::halt(std::span<std::byte> state, const Context& context) const {
  check_size(*program_, state.size());
  detail::Run run{state.data(), context};
  halt_cell(run, program_->cells.front());
  rest_on(run.state, nullptr);
}

const State& Tree::start() const { return program_->start; }
const std::string& Tree::id() const { return program_->id; }
const std::vector<NodeInfo>& Tree::nodes() const { return program_->nodes; }
const std::vector<EntryInfo>& Tree::entries() const { return program_->entries; }

bool Tree::is_running(std::span<const std::byte> state, NodeId node) const {
  check_size(*program_, state.size());
  return state[program_->cells.at(static_cast<std::size_t>(node)).at] != std::byte{0};
}

std::optional<NodeId> Tree::active(std::span<const std::byte> state) const {
  if (!is_running(state, NodeId{})) return std::nullopt;
  for (const Cell* cell = &program_->cells.front();;) {
    const auto child = std::find_if(cell->children.begin(), cell->children.end(),
                                    [&](const Cell* one) { return state[one->at] != std::byte{0}; });
    if (child == cell->children.end()) return cell->id;
    cell = *child;
  }
}

std::optional<EntryId> Tree::find_entry(std::string_view name) const {
  for (std::size_t i = 0; i < entries().size(); ++i) {
    if (entries()[i].name == name) return static_cast<EntryId>(i);
  }
  return std::nullopt;
}

Value Tree::get(std::span<const std::byte> state, EntryId entry) const {
  check_size(*program_, state.size());
  return read_slot(state.data(), program_->slots.at(static_cast<std::size_t>(entry)));
}

bool Tree::set(std::span<std::byte> state, EntryId entry, const Value& value) const {
  check_size(*program_, state.size());
  return write_slot(state.data(), program_->slots.at(static_cast<std::size_t>(entry)), value, nullptr);
}

}  // namespace skulk::behavior

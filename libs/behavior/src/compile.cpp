#include <algorithm>
#include <set>

#include "scope.hpp"
#include "skulk/base/problem.hpp"
#include "skulk/base/text.hpp"
#include "skulk/behavior/limits.hpp"

namespace skulk::behavior::detail {
namespace {

constexpr std::size_t kMostProblems = 20;

const Attribute* find(const Node& node, std::string_view name) {
  for (const Attribute& attribute : node.attributes) {
    if (equal_ignoring_case(attribute.name, name)) return &attribute;
  }
  return nullptr;
}

class Compiler {
 public:
  Compiler(Program& program, const TreeOptions& options)
      : program_(program), trees_(ids_of(program.blueprint.trees)), text_bytes_(options.text_bytes) {}

  void compile(const std::string& main) {
    const Blueprint& blueprint = program_.blueprint;
    const auto refuse = [&](std::string cause, std::string fix) {
      throw InputError(Problem{blueprint.file, 0, "", std::move(cause), std::move(fix)});
    };
    if (blueprint.trees.empty()) refuse("there is no tree here", "add a <BehaviorTree ID=\"Main\"> to the <root>");
    if (main.empty() && blueprint.trees.size() > 1)
      refuse("there are several trees, and none is the main one", "give the <root> a main_tree_to_execute");
    const std::optional<std::size_t> found = main.empty() ? 0 : trees_.find(main);
    if (!found) refuse(joined("there is no tree called ", in_quotes(main)), trees_.advice(main));

    const Definition& definition = blueprint.trees[*found];
    program_.id = definition.id;
    Scope scope(program_);
    open_.push_back(&definition);
    add(definition.root, std::nullopt, scope, 0);
    if (problems_.empty()) lay_out();
    if (!problems_.empty()) throw InputError(std::move(problems_));
    plan_resting(program_);
  }

 private:
  struct Initial {
    const Slot* slot;
    std::string_view text;
    Problem if_unfit;
  };

  [[nodiscard]] Problem problem(const Node& node, std::string cause, std::string fix) const {
    return {open_.back()->file, node.line, node.kind, std::move(cause), std::move(fix)};
  }

  /// A subtree that is used twice is compiled twice, but each of its mistakes is told once.
  void report(const Node& node, std::string cause, std::string fix) {
    if (told_.emplace(&node, cause).second) problems_.push_back(problem(node, std::move(cause), std::move(fix)));
    if (problems_.size() >= kMostProblems) throw InputError(std::move(problems_));
  }

  void check_limits(const Node& node, std::size_t depth) {
    for (const Attribute& attribute : node.attributes)
      attribute_bytes_ += attribute.name.size() + attribute.value.size();
    const auto check = [&](std::size_t count, std::size_t limit, std::string_view what) {
      if (count < limit) return;
      throw InputError(problem(node, joined("with its subtrees laid out, the tree is over the limit of ", limit, what),
                               "split it into smaller trees"));
    };
    check(depth, limits::kDepth, " levels");
    check(visited_++, limits::kNodes, " nodes");
    check(attribute_bytes_, limits::kAttributeBytes, " bytes of attributes");
  }

  void add(const Node& node, std::optional<NodeId> parent, Scope& scope, std::size_t depth) {
    check_limits(node, depth);
    const NodeKind* kind = program_.catalog.find(node.kind);
    if (kind == nullptr) {
      const bool is_tree = trees_.find(node.kind).has_value();
      report(node, joined("there is no kind of node called ", in_quotes(node.kind)),
             is_tree ? joined("to run that tree, write <SubTree ID=", in_quotes(node.kind), "/>")
                     : joined("declare it in a TreeNodesModel; or ", program_.catalog.names().advice(node.kind)));
      for (const Node& child : node.children) add(child, parent, scope, depth + 1);
      return;
    }
    const auto id = static_cast<NodeId>(program_.nodes.size());
    const Attribute* name = find(node, "name");
    if (name == nullptr && kind->category == Category::kSubTree) name = find(node, "ID");
    program_.nodes.push_back(
        {kind, name != nullptr ? name->value : kind->id, node.attributes, parent, {}, open_.back(), node.line});
    if (parent) program_.nodes[static_cast<std::size_t>(*parent)].children.push_back(id);

    Cell cell;
    cell.id = id;
    cell.kind = kind;
    cell.tick = kind->tick != nullptr ? kind->tick : undefined;
    cell.at = static_cast<std::uint32_t>(size_);
    cell.memory = static_cast<std::uint32_t>(kind->memory);
    cell.keeps_memory = kind->keeps_memory;
    size_ += 1 + kind->memory;
    cell.hooks = hooks_of(node, scope);
    if (kind->category != Category::kSubTree) cell.ports = bind_ports(node, cell, scope);
    program_.cells.push_back(std::move(cell));

    check_children(node, *kind);
    if (kind->category == Category::kSubTree) return add_subtree(node, id, scope, depth);
    for (const Node& child : node.children) add(child, id, scope, depth + 1);
  }

  void check_children(const Node& node, const NodeKind& kind) {
    const std::size_t fixed = kind.category == Category::kDecorator ? 1 : 0;
    const std::size_t least = kind.category == Category::kControl ? kind.least_children : fixed;
    const std::size_t most = kind.category == Category::kControl ? kind.most_children : fixed;
    const std::size_t count = node.children.size();
    if (count >= least && count <= most) return;
    const std::string wanted = most == 0          ? "none"
                               : least == most    ? joined(least)
                               : most == SIZE_MAX ? joined("at least ", least)
                                                  : joined(least, " to ", most);
    report(node, joined("it has ", count, count == 1 ? " child" : " children", ", and takes ", wanted),
           count < least ? "add what is missing"
           : most == 0   ? "make them its siblings"
                         : "put some under a Sequence");
  }

  const Script* script_of(const Node& node, const Attribute& attribute, Scope& scope) {
    const auto resolve = [&](std::string_view name) -> Symbol {
      const auto constant = program_.catalog.constants().find(name);
      if (constant != program_.catalog.constants().end()) return constant->second;
      return &scope.slot(name);
    };
    try {
      const Script& script = program_.scripts.emplace_back(parse_script(attribute.value, resolve));
      text_bytes_ = std::max(text_bytes_, script.longest_text);
      return &script;
    } catch (const InputError& error) {
      report(node, joined(attribute.name, ": ", error.problems().front().cause), error.problems().front().fix);
      return nullptr;
    }
  }

  const Hooks* hooks_of(const Node& node, Scope& scope) {
    static const Names known({"_failureIf", "_successIf", "_skipIf", "_while", "_onSuccess", "_onFailure", "_post",
                              "_onHalted", "_autoremap", "_description", "_uid", "_fullpath", "__autoremap"});
    Hooks hooks{};
    for (const Attribute& attribute : node.attributes) {
      if (!attribute.name.starts_with('_')) continue;
      const std::optional<std::size_t> hook = known.find(attribute.name);
      if (!hook)
        report(node, joined("no node has an attribute ", in_quotes(attribute.name)), known.advice(attribute.name));
      if (hook && *hook < hooks.size() && !trimmed(attribute.value).empty())
        hooks[*hook] = script_of(node, attribute, scope);
    }
    return hooks == Hooks{} ? nullptr : &program_.hooks.emplace_back(hooks);
  }

  const Binding* bind_ports(const Node& node, const Cell& cell, Scope& scope) {
    const std::vector<Port>& ports = cell.kind->ports;
    const auto [entry, is_new] = port_names_.try_emplace(cell.kind);
    Names& names = entry->second;
    for (std::size_t i = 0; is_new && i < ports.size(); ++i) names.add(ports[i].name);

    std::vector<const std::string*> values(ports.size());
    for (const Attribute& attribute : node.attributes) {
      const std::optional<std::size_t> port = names.find(attribute.name);
      if (port && values[*port] != nullptr) report(node, joined(ports[*port].name, " is given twice"), "keep one");
      if (port) values[*port] = &attribute.value;
      if (port || !is_port_name(attribute.name)) continue;
      report(node, joined("it has no port ", in_quotes(attribute.name)),
             names.empty() ? "it has no ports, so remove the attribute" : names.advice(attribute.name));
    }
    attribute_bytes_ += ports.size() * sizeof(Binding);
    std::vector<Binding>& bindings = program_.bindings.emplace_back(ports.size());
    for (std::size_t i = 0; i < ports.size(); ++i) {
      const Port& port = ports[i];
      // Groot2 writes every port, with an empty value for those that are not used.
      const bool is_given =
          values[i] != nullptr && (!values[i]->empty() || port.type == Type::kText || port.is_required);
      if (is_given) {
        bindings[i] = bind(node, port, *values[i], cell, scope);
      } else if (port.fallback) {
        bindings[i] = bind(node, port, *port.fallback, cell, scope);
      } else if (port.is_required) {
        report(node, joined("its port ", in_quotes(port.name), " is missing"), joined("add ", port.name, "=\"...\""));
      }
    }
    return bindings.data();
  }

  /// `text` lasts as long as the program.
  Binding bind(const Node& node, const Port& port, const std::string& text, const Cell& cell, Scope& scope) {
    const Attribute attribute{port.name, text};
    if (port.syntax == Port::Syntax::kScript) return {.script = script_of(node, attribute, scope)};
    std::optional<std::string_view> entry = entry_in(attribute);
    const bool is_name = port.syntax == Port::Syntax::kEntry || port.syntax == Port::Syntax::kWatch;
    // BehaviorTree.CPP takes a bare word on an output as the entry's name.
    if (!entry && (is_name || port.direction == Port::Direction::kOutput)) entry = trimmed(text);
    if (entry) {
      if (entry->empty()) report(node, joined(port.name, " names no entry"), "write an entry's name, as in {target}");
      Slot& slot = scope.slot(*entry);
      if (port.syntax == Port::Syntax::kWatch && cell.memory > 0) slot.watchers.push_back(cell.at + 1);
      settle_type(node, port, slot);
      return {.slot = &slot};
    }
    text_bytes_ = std::max(text_bytes_, text.size());
    if (port.syntax == Port::Syntax::kStatus && status_named(text).value_or(Status::kIdle) == Status::kIdle)
      report(node, joined(port.name, ": ", in_quotes(text), " is not a result"),
             "use SUCCESS, FAILURE, RUNNING or SKIPPED");
    const auto constant = program_.catalog.constants().find(text);
    const bool is_constant = constant != program_.catalog.constants().end() && port.type == Type::kInt;
    const std::optional<Value> literal =
        is_constant ? Value(constant->second) : convert(std::string_view(text), port.type);
    // A model's default may be only a description, such as the name of a C++ constant.
    if (!literal && (!port.fallback || &text != &*port.fallback)) {
      report(node, joined(port.name, ": ", in_quotes(text), " is not of the type ", name_of(port.type)),
             joined("write a value of that type, or an entry's name in braces, as in {", port.name, "}"));
    }
    return {literal.value_or(Value{})};
  }

  /// An entry has the type of the ports that name it. Texts are parsed on the way, so they go with any type.
  void settle_type(const Node& node, const Port& port, Slot& slot) {
    if (port.type == Type::kAny || port.type == slot.type) return;
    if (slot.type == Type::kAny || slot.type == Type::kText) {
      slot.type = port.type;
    } else if (port.type != Type::kText && (port.type == Type::kPoint || slot.type == Type::kPoint)) {
      report(
          node,
          joined(port.name, " is of the type ", name_of(port.type), ", but another port gives the entry ",
                 in_quotes(program_.entries[static_cast<std::size_t>(slot.id)].name), " the type ", name_of(slot.type)),
          "use two entries");
    } else if (port.type != Type::kText) {
      slot.type = std::max(slot.type, port.type);
    }
  }

  [[nodiscard]] const Definition* target_of(const Node& node) {
    const Attribute* id = find(node, "ID");
    const std::optional<std::size_t> found = id != nullptr ? trees_.find(id->value) : std::nullopt;
    if (id == nullptr) report(node, "it has no ID", "add ID=\"...\" with the tree to run");
    if (id != nullptr && !found)
      report(node, joined("there is no tree called ", in_quotes(id->value)), trees_.advice(id->value));
    if (!found) return nullptr;
    const Definition* target = &program_.blueprint.trees[*found];
    std::string loop;
    for (auto open = std::find(open_.begin(), open_.end(), target); open != open_.end(); ++open)
      loop += joined((*open)->id, " > ");
    if (loop.empty()) return target;
    report(node, joined("a tree cannot run itself: ", loop, target->id), "use a loop, such as Repeat");
    return nullptr;
  }

  void add_subtree(const Node& node, NodeId id, Scope& outer, std::size_t depth) {
    const Definition* target = target_of(node);
    if (target == nullptr) return;
    const Attribute* autoremap = find(node, "_autoremap");
    const std::optional<Value> flag =
        autoremap != nullptr ? convert(std::string_view(autoremap->value), Type::kBool) : false;
    if (!flag) report(node, "_autoremap is neither true nor false", "write _autoremap=\"true\"");
    const bool shares = flag == Value(true);
    Scope inner(outer, program_.nodes.back().name, shares);
    const auto pass = [&](const std::string& name, const std::string& value) {
      const Attribute attribute{name, value};
      if (const std::optional<std::string_view> entry = entry_in(attribute))
        return inner.remap(name, outer.slot(*entry));
      text_bytes_ = std::max(text_bytes_, value.size());
      attribute_bytes_ += sizeof(Initial);
      initials_.push_back({&inner.own(name), value,
                           problem(node, joined(name, ": ", in_quotes(value), " does not fit the ports that read it"),
                                   "write a value of their type, or an entry's name in braces")});
    };
    for (const Port& port : target->ports) {
      if (port.fallback && !shares && find(node, port.name) == nullptr) pass(port.name, *port.fallback);
    }
    for (const Attribute& attribute : node.attributes) {
      if (is_port_name(attribute.name) && &attribute != find(node, "ID") && !attribute.value.empty())
        pass(attribute.name, attribute.value);
    }
    open_.push_back(target);
    add(target->root, id, inner, depth + 1);
    open_.pop_back();
  }

  void lay_out() {
    for (std::size_t i = 0; i < program_.cells.size(); ++i) {
      for (const NodeId child : program_.nodes[i].children)
        program_.cells[i].children.push_back(&program_.cells[static_cast<std::size_t>(child)]);
    }
    const std::size_t text_size = 2 + std::clamp<std::size_t>(text_bytes_, 8, limits::kTextBytes);
    for (Slot& slot : program_.slots) {
      const bool holds_text = slot.type == Type::kAny || slot.type == Type::kText;
      slot.at = static_cast<std::uint32_t>(size_);
      slot.size = static_cast<std::uint32_t>(holds_text ? text_size : slot.type == Type::kBool ? 1 : 8);
      size_ += 1 + slot.size;
      program_.entries[static_cast<std::size_t>(slot.id)].type = slot.type;
    }
    for (std::vector<Binding>& ports : program_.bindings) {
      for (Binding& port : ports) {
        if (port.slot == nullptr) continue;
        port.at = port.slot->at;
        if (port.slot->watchers.empty()) port.unwatched_type = port.slot->type;
      }
    }
    if (size_ > limits::kStateBytes) {
      throw InputError(problem(
          open_.back()->root, joined("an agent's state would be over the limit of ", limits::kStateBytes >> 20, " MiB"),
          "use fewer entries, or shorter texts"));
    }
    program_.start.resize(size_);
    for (const Initial& initial : initials_) {
      if (!write_slot(program_.start.data(), *initial.slot, initial.text, nullptr) && problems_.size() < kMostProblems)
        problems_.push_back(initial.if_unfit);
    }
  }

  Program& program_;
  Names trees_;
  std::size_t text_bytes_;
  std::size_t size_ = sizeof(Resting);
  std::size_t visited_ = 0;
  std::size_t attribute_bytes_ = 0;
  std::vector<const Definition*> open_;  // The tree being compiled, after those that run it.
  std::map<const NodeKind*, Names> port_names_;
  std::vector<Initial> initials_;
  std::vector<Problem> problems_;
  std::set<std::pair<const Node*, std::string>> told_;
};

}  // namespace

std::shared_ptr<const Program> compile(const Blueprint& blueprint, const Catalog& catalog, const TreeOptions& options) {
  const auto program = std::make_shared<Program>();
  program->blueprint = blueprint;
  program->catalog = catalog;
  program->catalog.declare(blueprint.models);
  Compiler(*program, options).compile(options.main.empty() ? blueprint.main : options.main);
  return program;
}

}  // namespace skulk::behavior::detail

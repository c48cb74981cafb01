#include "usual_tree.hpp"

namespace skulk::bench::usual {
namespace {

using enum Status;

template <Status kGoesOn>
class InTurn final : public Node {
 public:
  void halt() override {
    Node::halt();
    next_ = 0;
  }

 private:
  Status tick(void* world) override {
    Status status = kGoesOn;
    while (next_ < children.size() && (status = children[next_]->execute(world)) == kGoesOn) ++next_;
    if (status != kRunning) next_ = 0;
    return status;
  }

  std::size_t next_ = 0;
};

template <Status kGoesOn>
class Reactive final : public Node {
  Status tick(void* world) override {
    for (std::size_t i = 0; i < children.size(); ++i) {
      const Status status = children[i]->execute(world);
      if (status == kGoesOn) continue;
      while (++i < children.size()) {
        if (!children[i]->is_starting()) children[i]->halt();
      }
      return status;
    }
    return kGoesOn;
  }
};

template <Status kOnSuccess, Status kOnFailure>
class Mapping final : public Node {
  Status tick(void* world) override {
    const Status status = children.front()->execute(world);
    return status == kSuccess ? kOnSuccess : status == kFailure ? kOnFailure : status;
  }
};

std::unique_ptr<Node> make(const std::string& kind, const LeafMaker& make_leaf) {
  if (kind == "Sequence") return std::make_unique<InTurn<kSuccess>>();
  if (kind == "Fallback") return std::make_unique<InTurn<kFailure>>();
  if (kind == "ReactiveSequence") return std::make_unique<Reactive<kSuccess>>();
  if (kind == "ReactiveFallback") return std::make_unique<Reactive<kFailure>>();
  if (kind == "SubTree") return std::make_unique<Mapping<kSuccess, kFailure>>();
  if (kind == "ForceSuccess") return std::make_unique<Mapping<kSuccess, kSuccess>>();
  if (kind == "KeepRunningUntilFailure") return std::make_unique<Mapping<kRunning, kFailure>>();
  return make_leaf(kind);
}

Node::Port port_of(const behavior::Port& port, const behavior::NodeInfo& node, const behavior::Catalog& catalog) {
  std::string text = port.fallback.value_or("");
  for (const auto& [name, value] : node.attributes) text = name == port.name ? value : text;
  if (text.starts_with('{')) return {text.substr(1, text.size() - 2), {}};
  if (catalog.constants().contains(text)) return {"", catalog.constants().at(text)};
  return {"",
          std::visit([](auto value) { return std::any(value); }, convert(std::string_view(text), port.type).value())};
}

}  // namespace

void Node::halt() {
  for (const std::unique_ptr<Node>& child : children) {
    if (!child->is_starting()) child->halt();
  }
  status_ = kIdle;
}

const std::any* Node::find(const std::string& port) const {
  const Port& bound = ports.at(port);
  if (bound.entry.empty()) return &bound.literal;
  const auto entry = blackboard->find(bound.entry);
  return entry != blackboard->end() ? &entry->second : nullptr;
}

std::unique_ptr<Node> build(const behavior::Tree& tree, const behavior::Catalog& catalog, const LeafMaker& make_leaf) {
  const auto add = [&](const auto& self, behavior::NodeId id,
                       const std::shared_ptr<Blackboard>& outer) -> std::unique_ptr<Node> {
    const behavior::NodeInfo& info = tree[id];
    std::unique_ptr<Node> node = make(info.kind->id, make_leaf);
    node->blackboard = info.kind->id == "SubTree" ? std::make_shared<Blackboard>() : outer;
    for (const behavior::Port& port : info.kind->ports) node->ports[port.name] = port_of(port, info, catalog);
    for (const behavior::NodeId child : info.children) node->children.push_back(self(self, child, node->blackboard));
    return node;
  };
  return add(add, behavior::NodeId{}, std::make_shared<Blackboard>());
}

}  // namespace skulk::bench::usual

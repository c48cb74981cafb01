#pragma once

#include <any>
#include <functional>
#include <memory>
#include <unordered_map>

#include "skulk/behavior/tree.hpp"

/// The baseline: a behaviour tree as it is usually written. Each agent has its own nodes, on the heap, with virtual
/// functions. A port is looked up by name in its node, and an entry by name in a blackboard of `std::any`.
/// It is kinder than most: it has no locks, scripts or observers, and its literals are parsed once.
namespace skulk::bench::usual {

using behavior::Status;
using Blackboard = std::unordered_map<std::string, std::any>;

class Node {
 public:
  virtual ~Node() = default;

  Status execute(void* world) { return status_ = tick(world); }
  virtual void halt();

  [[nodiscard]] bool is_starting() const { return status_ != Status::kRunning; }
  template <class T>
  [[nodiscard]] const T* input(const std::string& port) const {
    return std::any_cast<T>(find(port));
  }
  template <class T>
  void output(const std::string& port, const T& value) {
    (*blackboard)[ports.at(port).entry] = value;
  }

  struct Port {
    std::string entry;
    std::any literal;
  };
  std::unordered_map<std::string, Port> ports;
  std::shared_ptr<Blackboard> blackboard;
  std::vector<std::unique_ptr<Node>> children;

 private:
  virtual Status tick(void* world) = 0;
  [[nodiscard]] const std::any* find(const std::string& port) const;

  Status status_ = Status::kIdle;
};

using LeafMaker = std::function<std::unique_ptr<Node>(const std::string& kind)>;

/// The same tree, for one agent.
std::unique_ptr<Node> build(const behavior::Tree& tree, const behavior::Catalog& catalog, const LeafMaker& make_leaf);

}  // namespace skulk::bench::usual

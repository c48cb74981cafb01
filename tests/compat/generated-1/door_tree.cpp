// Written by skulk tree generate. Edit the tree, not this file. Checksum 10011245549610466886.
#include <skulk/behavior/detail/inlined.hpp>

#include "door_leaves.hpp"

namespace skulk::behavior::detail::door_tree {
namespace {

using namespace ::door_tree;

// The tree as types and constants, for speed. Another release of Skulk may leave it out.
#if SKULK_BEHAVIOR_LAYOUT == 1
constexpr std::uint32_t kAt0 = sizeof(Resting);
constexpr std::uint32_t kAt1 = kAt0 + 1 + 0;
constexpr std::uint32_t kAt2 = kAt1 + 1 + 0;
constexpr std::uint32_t kAt3 = kAt2 + 1 + 8;
constexpr std::uint32_t kAt4 = kAt3 + 1 + code_of_Push.memory;
constexpr std::uint32_t kAt5 = kAt4 + 1 + code_of_Push.memory;
constexpr std::uint32_t kAt6 = kAt5 + 1 + 8;

constexpr Place kPlace5{NodeId{5}, kAt5, 8, false};
struct Node5 : Interpreted<kPlace5> {};
constexpr Binding kPorts4[]{{3.0}};
constexpr Place kPlace4{NodeId{4}, kAt4, code_of_Push.memory, code_of_Push.keeps_memory, kPorts4};
struct Node4 : Leaf<kPlace4, code_of_Push> {};
constexpr Binding kPorts3[]{{Value{}, kAt6 + 0, Type::kReal}};
constexpr Place kPlace3{NodeId{3}, kAt3, code_of_Push.memory, code_of_Push.keeps_memory, kPorts3};
struct Node3 : Leaf<kPlace3, code_of_Push> {};
constexpr Place kPlace2{NodeId{2}, kAt2, 8, false};
struct Node2 : Parent<kPlace2, rules::Sequence, Node3, Node4, Node5> {};
constexpr Place kPlace1{NodeId{1}, kAt1, 0, false};
struct Node1 : Interpreted<kPlace1> {};
constexpr Place kPlace0{NodeId{0}, kAt0, 0, false};
struct Node0 : Parent<kPlace0, rules::ReactiveSequence, Node1, Node2> {};

[[gnu::always_inline]] inline Status tick(const Cell* cells, std::byte* state, const Context& context) {
  switch (resting_of(state, context)) {
    case 2: return resume<Node0, Passes<Node1, Status::kRunning>>(cells, state, context);
    case 4: return resume<Node0, Passes<Node1, Status::kSuccess>, Passes<Node3, Status::kRunning>>(cells, state, context);
    case 5: return resume<Node0, Passes<Node1, Status::kSuccess>, Passes<Node4, Status::kRunning>>(cells, state, context);
    case 6: return resume<Node0, Passes<Node1, Status::kSuccess>, Passes<Node5, Status::kRunning>>(cells, state, context);
    default: return walk(Node0::tick, cells, state, context);
  }
}
#endif

Tree make() {
  Catalog catalog;
  catalog.add(kind_of("Push", Category::kAction, code_of_Push, {
    Port{"force", Type::kReal, Port::Direction::kInput},}));

  Blueprint blueprint{"Door"};
  blueprint.trees.push_back({"Door",
    Node{"ReactiveSequence", {}, {
      Node{"Script", {Attribute{"code", "force := 2"}}},
      Node{"Sequence", {}, {
        Node{"Push", {Attribute{"force", "{force}"}}},
        Node{"Push", {Attribute{"force", "3"}}},
        Node{"Sleep", {Attribute{"msec", "200"}}},
      }},
    }},
  });
#if SKULK_BEHAVIOR_LAYOUT == 1
  return with_ticker({blueprint, catalog}, kTickerOf<tick>);
#endif
  return {blueprint, catalog};
}

}  // namespace
}  // namespace skulk::behavior::detail::door_tree

skulk::behavior::Tree door_tree::build() { return skulk::behavior::detail::door_tree::make(); }

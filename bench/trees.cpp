#include "trees.hpp"

#include <fmt/core.h>

#include "guard_tree.hpp"
#include "puppet.hpp"
#include "skulk/ai/force.hpp"
#include "usual_tree.hpp"

namespace skulk::bench {
namespace {

using namespace puppet;

struct UsualPorts {
  usual::Node& node;

  [[nodiscard]] bool is_starting() const { return node.is_starting(); }
  template <class T, std::size_t kPort>
  [[nodiscard]] T input(const char* name) const {
    const T* value = node.input<T>(name);
    return value != nullptr ? *value : T{};
  }
  template <std::size_t kPort, class T>
  void output(const char* name, const T& value) {
    node.output(name, value);
  }
};

template <const auto& kLeaf>
class UsualLeaf final : public usual::Node {
  behavior::Status tick(void* world) override { return kLeaf(*static_cast<Puppet*>(world), UsualPorts{*this}); }
};

std::unique_ptr<usual::Node> usual_leaf(const std::string& kind) {
  if (kind == "IsDisturbed") return std::make_unique<UsualLeaf<kIsDisturbed>>();
  if (kind == "HasSameOrder") return std::make_unique<UsualLeaf<kHasSameOrder>>();
  if (kind == "HasMood") return std::make_unique<UsualLeaf<kHasMood>>();
  if (kind == "HeardSound") return std::make_unique<UsualLeaf<kHeardSound>>();
  if (kind == "ForgetSound") return std::make_unique<UsualLeaf<kForgetSound>>();
  if (kind == "MoveTo") return std::make_unique<UsualLeaf<kMoveTo>>();
  if (kind == "LookAround") return std::make_unique<UsualLeaf<kLookAround>>();
  if (kind == "NextSearchPoint") return std::make_unique<UsualLeaf<kNextSearchPoint>>();
  if (kind == "OrderedPlace") return std::make_unique<UsualLeaf<kOrderedPlace>>();
  if (kind == "CrossOffPoint") return std::make_unique<UsualLeaf<kCrossOffPoint>>();
  if (kind == "WaitForOrders") return std::make_unique<UsualLeaf<kWaitForOrders>>();
  return std::make_unique<UsualLeaf<kNever>>();
}

/// A million ticks, shared between the agents. All designs must come to the same `sum`.
template <class TickAll>
double run_rounds(std::vector<Puppet>& guards, std::int64_t& sum, TickAll tick_all) {
  constexpr std::size_t kTicks = 1'000'000;
  for (std::size_t i = 0; i < guards.size(); ++i) guards[i].next_sound = static_cast<int>(i * 37 % 600);
  const double seconds = seconds_for([&] {
    for (std::size_t round = 0; round < kTicks / guards.size(); ++round) {
      tick_all();
      for (Puppet& guard : guards) ++guard.clock;
    }
  });
  std::int64_t total = 0;
  for (const Puppet& guard : guards) total += guard.sum;
  if (sum != 0 && sum != total) throw std::runtime_error("the trees did different things");
  sum = total;
  return seconds;
}

}  // namespace

void add_trees(Tables& tables) {
  const behavior::Tree generated = guard_tree::build();
  const auto catalog = std::make_shared<behavior::Catalog>(ai::guard_catalog());
  for (const behavior::NodeInfo& node : generated.nodes()) {
    if (!catalog->is_built_in(node.kind->id)) catalog->add(*node.kind);
  }
  const behavior::Tree interpreted(behavior::parse_blueprint(ai::guard_trees(), "guard.xml"), *catalog);
  tables.begin("a million ticks", {"usual design", "interpreted", "generated"}, "speed-up");
  for (const std::size_t count : {16, 160, 2000, 20'000}) {
    const auto sum = std::make_shared<std::int64_t>();
    const auto usually = [=] {
      std::vector<std::unique_ptr<usual::Node>> agents(count);
      for (auto& agent : agents) agent = usual::build(interpreted, *catalog, usual_leaf);
      std::vector<Puppet> guards(count);
      return run_rounds(guards, *sum, [&] {
        for (std::size_t i = 0; i < count; ++i) agents[i]->execute(&guards[i]);
      });
    };
    const auto with = [=](const behavior::Tree& tree) {
      return [=] {
        std::vector states(count, tree.start());
        std::vector<Puppet> guards(count);
        std::vector<behavior::Agent> agents(count);
        for (std::size_t i = 0; i < count; ++i) agents[i] = {states[i], &guards[i]};
        return run_rounds(guards, *sum, [&] { tree.tick_all(agents); });
      };
    };
    tables.add_row(fmt::format("{} guards, of {} bytes each", count, generated.start().size()),
                   {usually, with(interpreted), with(generated)});
  }
}

}  // namespace skulk::bench

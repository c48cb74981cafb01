#include "orders.hpp"

#include "deeds.hpp"
#include "tuning.hpp"

namespace skulk::analysis {
namespace {

/// Numbers the steps as one route does them, and then tries to turn each pair round. Near pairs go first, so that
/// a chain of n steps takes n - 1 proofs, and every route that is found settles all the pairs that it turns.
class OrderFinder {
 public:
  OrderFinder(const Inquirer& inquirer, const std::vector<DistractionFinding>& needs, const Route& first)
      : inquirer_(inquirer), rules_(inquirer.world().rules()) {
    for (const auto [tick, id] : deeds_of(rules_, first)) {
      const bool is_needed = rules_.objective_of(id) || needs[index(id)].kind == DistractionFinding::Kind::kNeeded;
      if (is_needed && std::ranges::find(steps_, id) == steps_.end()) steps_.push_back(id);
    }
    for (std::size_t late = 0; late < steps_.size(); ++late) {
      for (std::size_t early = 0; early < late; ++early)
        orders_.push_back({std::string(rules_[steps_[early]].id), std::string(rules_[steps_[late]].id)});
    }
  }

  std::vector<Precedence> run(const std::vector<const Route*>& routes) {
    Allowance allowance(inquirer_.keeper());
    finishes([&] {
      for (const Route* route : orders_.empty() ? std::span<const Route* const>() : routes) {
        allowance.spend(work_to_verify(inquirer_.world(), *route));
        learn_from(*route);
      }
    });
    for (std::size_t apart = 1; apart < steps_.size(); ++apart) {
      for (std::size_t late = apart; late < steps_.size(); ++late) settle(late - apart, late);
    }
    return std::move(orders_);
  }

 private:
  Precedence& order_of(std::size_t early, std::size_t late) { return orders_[late * (late - 1) / 2 + early]; }

  void learn_from(const Route& route) {
    const std::vector<Occurrence> deeds = deeds_of(rules_, route);
    std::vector<Tick> ticks;
    for (const ActionId id : steps_) ticks.push_back(first_time_of(id, deeds).value_or(0));
    for (std::size_t late = 0; late < steps_.size(); ++late) {
      for (std::size_t early = 0; early < late; ++early) {
        Precedence& order = order_of(early, late);
        if (order.kind != Precedence::Kind::kUndecided || ticks[late] >= ticks[early]) continue;
        order.kind = Precedence::Kind::kEither;
        order.route_reversed = route;
      }
    }
  }

  void settle(std::size_t early, std::size_t late) {
    Precedence& order = order_of(early, late);
    if (order.kind != Precedence::Kind::kUndecided) return;
    for (std::size_t between = early + 1; between < late; ++between) {
      if (!order_of(early, between).is_fixed() || !order_of(between, late).is_fixed()) continue;
      order.kind = Precedence::Kind::kImplied;
      return;
    }
    if (!inquirer_.has_time() || left_open_ >= tuning::kMostOrdersLeftOpen || ++asked_ > tuning::kMostOrdersAsked)
      return;
    const Solution solution = inquirer_.ask(turned_round(steps_[early], steps_[late]), tuning::kOrderWork);
    if (solution.verdict == Verdict::kImpossible) order.kind = Precedence::Kind::kFixed;
    if (solution.verdict == Verdict::kSolved) go_on_from(solution.route, steps_[late]);
    if (order.kind == Precedence::Kind::kUndecided) ++left_open_;
  }

  /// A route of a changed level may go only as far as where an action can be taken.
  void go_on_from(Route route, ActionId id) {
    if (wins(inquirer_.world(), route)) return learn_from(route);
    route = ending_with(rules_, id, std::move(route));
    if (!wins(inquirer_.with([&](Level& level) { aim_anywhere(inquirer_.world(), level); }), route)) return;
    const Solution whole = inquirer_.ask(with_rules(inquirer_.world(), rules_.after(route)), tuning::kOrderWork);
    if (whole.verdict == Verdict::kSolved) learn_from(whole.route);
  }

  /// A level that has a route if any winning route of this one does `late` before `early`.
  [[nodiscard]] World turned_round(ActionId early, ActionId late) const {
    const Action& first = rules_[late];
    const Action& then = rules_[early];
    const bool holds_overlap = then.trigger == Trigger::kHold && then.hold > 0 &&
                               first.area.bounds().padded(tolerance::kLenient).overlaps(then.area.bounds());
    return inquirer_.with([&](Level& level) {
      if (first.delay == 0 && !first.is_undone() && !holds_overlap) {
        condition_of(early, level).all |= first.facts();
        return;
      }
      // Its fact does not tell whether it has been done, so this asks only whether it can be done first.
      withhold(early, level);
      aim_at(inquirer_.world(), late, level, first.condition);
    });
  }

  const Inquirer& inquirer_;
  const Rules& rules_;
  std::vector<ActionId> steps_;
  std::vector<Precedence> orders_;
  int asked_ = 0;
  int left_open_ = 0;
};

}  // namespace

std::vector<Precedence> find_orders(const Inquirer& inquirer, const std::vector<DistractionFinding>& needs,
                                    const std::vector<const Route*>& routes) {
  if (!has_mechanisms(inquirer.world())) return {};
  return OrderFinder(inquirer, needs, *routes.front()).run(routes);
}

}  // namespace skulk::analysis

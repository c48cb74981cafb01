#include "hindrances.hpp"

#include "tuning.hpp"

namespace skulk::analysis {
namespace {

/// A change to a level, to a value that lies from the hindrance's `value` to its `would_do`.
struct Relief {
  Hindrance hindrance;
  std::function<void(double, Level&)> apply;
  double step = 0;  // Values are whole numbers of these. With 0 there is only the one.
};

class ReliefList {
 public:
  ReliefList(const Level& level, const std::vector<GuardId>& guards) : level_(level) {
    add_crouching(!guards.empty());
    if (guards.empty()) return;
    add_notice();
    if (level.has(Ability::kTakedown)) add_takedowns(guards);
    for (std::size_t i = 0; i < level.distractions.size(); ++i) add_carried(i);
  }

  std::vector<Relief> reliefs;

 private:
  using Kind = Hindrance::Kind;
  static constexpr double kTenth = 0.1;
  static constexpr int kMoreUses = 3;

  void add_crouching(bool is_guarded) {
    const Player& player = level_.player;
    if (player.crouch_speed) {
      reliefs.push_back({{Kind::kSlowCrouch, "", *player.crouch_speed, player.speed - kTenth},
                         [](double speed, Level& level) { level.player.crouch_speed = speed; },
                         kTenth});
      if (player.speed - kTenth <= *player.crouch_speed) reliefs.pop_back();
      return;
    }
    const auto has_walls = [&](Blocks blocks) { return std::ranges::count(level_.walls, blocks, &Wall::blocks) > 0; };
    const bool would_hide =
        has_walls(Blocks::kLow) || !level_.low_cover.empty() || !level_.loud.empty() ||
        std::ranges::any_of(level_.guards, [](const Guard& one) { return one.crouch_range.has_value(); });
    if (has_walls(Blocks::kStanding) || (is_guarded && would_hide))
      reliefs.push_back(
          {{Kind::kNoCrouch}, [](double, Level& level) { level.player.crouch_speed = level.player.speed / 2; }});
  }

  void add_notice() {
    if (const std::optional<Player::Run>& run = level_.player.run; run && run->heard > 0) {
      reliefs.push_back({{Kind::kRunIsHeard, "", run->heard, 0},
                         [](double heard, Level& level) { level.player.run.value().heard = heard; },
                         kTenth});
    }
    if (!level_.loud.empty()) reliefs.push_back({{Kind::kLoudFloor}, [](double, Level& level) { level.loud.clear(); }});
    if (const double grace = level_.grace.count(); grace > 0) {
      reliefs.push_back({{Kind::kShortGrace, "", grace, 2 * grace + 1},
                         [](double seconds, Level& level) { level.grace = Seconds{seconds}; },
                         kTenth});
    }
  }

  void add_takedowns(const std::vector<GuardId>& guards) {
    const Player::Takedown& takedown = level_.player.takedown.value();
    if (takedown.leaves_bodies) {
      reliefs.push_back(
          {{Kind::kBodyIsFound}, [](double, Level& level) { level.player.takedown.value().leaves_bodies = false; }});
    }
    if (const auto victims = std::ranges::count_if(level_.guards, &Guard::can_be_taken_down); takedown.uses < victims) {
      reliefs.push_back({{Kind::kFewTakedowns, "", 1.0 * takedown.uses, static_cast<double>(victims)},
                         [](double uses, Level& level) { level.player.takedown.value().uses = static_cast<int>(uses); },
                         1});
    }
    reliefs.push_back({{Kind::kShortReach, "", takedown.reach, 2 * takedown.reach},
                       [](double reach, Level& level) { level.player.takedown.value().reach = reach; },
                       kTenth});
    for (const GuardId guard : guards) {
      if (!level_.guards[index(guard)].is_immune) continue;
      reliefs.push_back({{Kind::kImmune, level_.guards[index(guard)].id},
                         [guard](double, Level& level) { level.guards[index(guard)].is_immune = false; }});
    }
  }

  void add_carried(std::size_t i) {
    const Distraction& one = level_.distractions[i];
    if (one.uses == 0 || (one.has_place() && !one.throw_range)) return;
    if (one.carried_by) {
      reliefs.push_back({{Kind::kGuardedPocket, one.id, one.area.radius, 2 * one.area.radius},
                         [i](double radius, Level& level) { level.distractions[i].area.radius = radius; },
                         kTenth});
      return;
    }
    if (one.uses < kWithoutEnd) {
      reliefs.push_back({{Kind::kFewUses, one.id, 1.0 * one.uses, 1.0 * (one.uses + kMoreUses)},
                         [i](double uses, Level& level) { level.distractions[i].uses = static_cast<int>(uses); },
                         1});
    }
    if (one.throw_range) {
      reliefs.push_back({{Kind::kShortThrow, one.id, *one.throw_range, 3 * *one.throw_range},
                         [i](double range, Level& level) { level.distractions[i].throw_range = range; },
                         kTenth});
    }
    if (one.noise) {
      reliefs.push_back(
          {{Kind::kFaintNoise, one.id, one.noise->earshot.radius, 3 * one.noise->earshot.radius},
           [i](double range, Level& level) { level.distractions[i].noise.value().earshot.radius = range; },
           kTenth});
    }
  }

  const Level& level_;
};

std::optional<Hindrance> least_relief(const Relief& relief, const Level& level, const Ask& ask) {
  const auto will_do = [&](double value, int rounds) {
    Level changed = level;
    relief.apply(value, changed);
    return ask(changed, rounds) == Verdict::kSolved;
  };
  // The value that is tried is the one that a designer would type.
  const auto rounded = [&](double value) {
    return relief.step > 0 ? std::round(value / relief.step) / std::round(1 / relief.step) : value;
  };
  Hindrance hindrance = relief.hindrance;
  hindrance.would_do = rounded(hindrance.would_do);
  if (!will_do(hindrance.would_do, tuning::kHindranceRounds)) return std::nullopt;
  double too_little = hindrance.value;
  for (int i = 0; i < tuning::kHindranceHalvings && std::abs(hindrance.would_do - too_little) > 1.5 * relief.step;
       ++i) {
    const double middle = rounded((too_little + hindrance.would_do) / 2);
    (will_do(middle, tuning::kSmallerHindranceRounds) ? hindrance.would_do : too_little) = middle;
  }
  return hindrance;
}

}  // namespace

std::vector<Hindrance> find_hindrances(const Level& level, const std::vector<GuardId>& guards, const Ask& ask) {
  std::vector<Hindrance> found;
  const ReliefList list(level, guards);
  for (const Relief& relief : list.reliefs) {
    if (std::optional<Hindrance> hindrance = least_relief(relief, level, ask)) found.push_back(std::move(*hindrance));
  }
  return found;
}

}  // namespace skulk::analysis

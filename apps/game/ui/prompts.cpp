#include <fmt/format.h>

#include "ui/hud.hpp"

namespace noesc {
namespace {

std::string prompt_at(const play::Game& game, const play::Fixture& fixture, const std::string& use) {
  if (!fixture.distraction) return fmt::format("{} Take the {}", use, fixture.id);
  const Distraction& thing = game.mission().level().distractions[index(*fixture.distraction)];
  const bool is_key = thing.kind == Distraction::Kind::kKey;
  if (thing.hold > Seconds{0}) return fmt::format("Hold {} to {} the {}", use, is_key ? "pick up" : "work", thing.id);
  constexpr std::array kVerbs{"Set off", "Pick up", "Work"};
  return fmt::format("{} {} the {}", use, kVerbs[index(thing.kind)], thing.id);
}

std::string why_locked(const play::Game& game, const Condition& condition) {
  const Level& level = game.mission().level();
  const std::vector<std::string> missing = level.ids_of_facts(condition.all & ~game.facts());
  if (!missing.empty()) return fmt::format("Locked: needs {}", fmt::join(missing, " and "));
  return fmt::format("Locked by {}", fmt::join(level.ids_of_facts(condition.none & game.facts()), " and "));
}

}  // namespace

std::string prompt_for(const play::Game& game, const Controls& controls) {
  constexpr std::array kProps{"bottle", "chair", "speaker"};
  const play::Avatar& player = game.player();
  const std::string use = controls.label(Action::kUse);
  if (player.transit || game.use_progress()) return "";
  if (player.fenced > Seconds{0}) return fmt::format("Fenced in for {:.0f} s", std::ceil(player.fenced.count()));
  if (game.objective_in_reach()) return player.hacking ? "" : fmt::format("Hold {} to hack", use);
  if (const std::vector<play::Fixture> fixtures = game.fixtures_in_reach(); !fixtures.empty())
    return prompt_at(game, fixtures.front(), use);
  if (const std::optional<Condition> condition = game.unmet_condition()) return why_locked(game, *condition);
  if (const std::optional<play::PropId> id = game.prop_in_reach())
    return fmt::format("{} Pick up the {}", controls.label(Action::kGrab),
                       kProps[index(game.props()[index(*id)].kind)]);
  if (const std::optional<play::DoorId> id = game.door_in_reach())
    return fmt::format("{} {} the door", use, game.doors()[index(*id)].is_ajar ? "Shut" : "Open");
  if (game.objectives_left() > 0 && game.is_at_exit()) return "Locked until every computer is hacked";
  return player.held ? fmt::format("{} Throw", controls.label(Action::kGrab)) : "";
}

std::vector<std::string> holdings_of(const play::Game& game) {
  const std::vector<Distraction>& things = game.mission().level().distractions;
  std::vector<std::string> keys;
  std::vector<std::string> switches;
  for (std::size_t i = 0; i < things.size(); ++i) {
    const std::optional<Seconds> left = game.time_on(static_cast<DistractionId>(i));
    if (!left) continue;
    (things[i].kind == Distraction::Kind::kKey ? keys : switches)
        .push_back(things[i].lasts ? fmt::format("{} ({:.0f} s)", things[i].id, std::ceil(left->count()))
                                   : things[i].id);
  }
  std::vector<std::string> lines;
  if (!keys.empty()) lines.push_back(fmt::format("Keys: {}", fmt::join(keys, ", ")));
  if (!switches.empty()) lines.push_back(fmt::format("On: {}", fmt::join(switches, ", ")));
  return lines;
}

}  // namespace noesc

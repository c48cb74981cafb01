#include "read_intent.hpp"

namespace skulk {
namespace {

void read_fastest(const JsonNode& node, Range range, Intent& intent) {
  const std::vector<JsonNode> ends = node.items(limits::kJsonValues);
  if (ends.size() != 2) node.fail("this needs two times", "write it like [15, 25], with null for an open end");
  if (!ends[0].is_null()) intent.fastest_at_least = Seconds{ends[0].number(range)};
  if (!ends[1].is_null()) intent.fastest_at_most = Seconds{ends[1].number(range)};
  if (intent.fastest_at_most && intent.fastest_at_least > intent.fastest_at_most)
    node.fail("the first time is after the second", "swap them");
}

void read_slack(const FieldReader& slack, Intent& intent) {
  const std::optional<JsonNode> speed = slack.find("speed");
  if (speed && speed->number({-kInfinity, kInfinity}) > slack.spec()["speed"].quantity.range.most)
    speed->fail("this is a share, below 1", "write 0.1 for a player who is 10% slower");
  intent.speed_slack = slack.number_if_given("speed");
  intent.sight_slack = slack.number_if_given("sight");
  if (slack.find("reaction")) intent.reaction_slack = slack.seconds("reaction");
}

Intent::Count read_count(const JsonNode& node) {
  const std::vector<JsonNode> ends = node.is_list() ? node.items(limits::kJsonValues) : std::vector<JsonNode>{};
  if (ends.size() != 2) node.fail("this needs two numbers", "write it like [1, 2], with null for an open end");
  Intent::Count count;
  if (!ends[0].is_null()) count.at_least = ends[0].whole(fields::kUses);
  if (!ends[1].is_null()) count.at_most = ends[1].whole(fields::kUses);
  if (count.at_most && count.at_least > count.at_most) node.fail("the first number is over the second", "swap them");
  return count;
}

/// For a name that is neither an id nor a word. What was meant may be one of the player's moves.
void refuse_among_moves(const JsonNode& name, Names choices, const Level& level) {
  bool has_moves = false;
  for (std::size_t i = 0; i < kAbilityWords.size(); ++i) {
    if (level.has(static_cast<Ability>(i))) has_moves |= choices.add(std::string(kAbilityWords[i]));
  }
  if (has_moves)
    name.fail("there is no distraction, link or move called " + in_quotes(name.text()), choices.advice(name.text()));
}

/// An id wins over a word, in any letter case.
void read_needs(const FieldReader& expect, const Level& level, Intent& intent) {
  Names ids = ids_of(level.distractions);
  for (const Link& link : level.links) ids.add(link.id);
  const Names words({kAbilityWords.begin(), kAbilityWords.end()});
  for (const JsonNode& name : expect.items("needs")) {
    if (const std::optional<std::size_t> word = words.find(name.text()); word && !ids.find(name.text())) {
      intent.needs_abilities.push_back(static_cast<Ability>(*word));
      continue;
    }
    if (!ids.find(name.text())) refuse_among_moves(name, ids, level);
    const std::size_t number = name.pick(name.text(), ids, level.links.empty() ? "distraction" : "distraction or link");
    if (number < level.distractions.size()) {
      intent.needs.push_back(static_cast<DistractionId>(number));
    } else {
      intent.needs_links.push_back(static_cast<LinkId>(number - level.distractions.size()));
    }
  }
  for (const JsonNode& name : expect.items("wins_without"))
    intent.wins_without.push_back(static_cast<Ability>(name.pick(name.text(), words, "ability")));
}

std::vector<Intent::Area> read_areas(const FieldReader& expect, std::string_view key, ShapeReader& shapes) {
  std::vector<Intent::Area> areas;
  for (const FieldReader& area : expect.objects(key)) {
    const std::optional<JsonNode> id = area.find("id");
    areas.push_back({id ? id->text() : "", shapes.read(area)});
  }
  return areas;
}

}  // namespace

Intent read_intent(const FieldReader& expect, const Level& level, ShapeReader& shapes) {
  Intent intent;
  intent.solvable = expect.flag("solvable");
  intent.margin = expect.number("margin");
  for (const char* key :
       {"needs", "fastest", "strategies", "slack", "wins_without", "takedowns", "throws", "throw_works_from"}) {
    const std::optional<JsonNode> node = expect.find(key);
    if (node && !node->is_null() && !intent.solvable)
      node->fail("this needs a route, and the level is expected to have none", R"(remove it, or "solvable": false)");
  }
  intent.allows_dead_ends = expect.flag("dead_ends");
  read_needs(expect, level, intent);
  if (const std::optional<JsonNode> fastest = expect.find("fastest"))
    read_fastest(*fastest, expect.spec()["fastest"].quantity.range, intent);
  if (expect.find("strategies")) intent.strategies = expect.whole("strategies");
  if (const std::optional<FieldReader> slack = expect.object("slack")) read_slack(*slack, intent);
  intent.never_reaches = read_areas(expect, "never_reaches", shapes);
  intent.throw_works_from = read_areas(expect, "throw_works_from", shapes);
  if (const std::optional<JsonNode> count = expect.find("takedowns")) intent.takedowns = read_count(*count);
  if (const std::optional<JsonNode> count = expect.find("throws")) intent.throws = read_count(*count);
  const Names guards = ids_of(level.guards);
  for (const JsonNode& name : expect.items("never_taken_down"))
    intent.never_taken_down.push_back(static_cast<GuardId>(name.pick(name.text(), guards, "guard")));
  return intent;
}

}  // namespace skulk

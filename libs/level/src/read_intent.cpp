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

}  // namespace

Intent read_intent(const FieldReader& expect, const Level& level, ShapeReader& shapes) {
  Intent intent;
  intent.solvable = expect.flag("solvable");
  intent.margin = expect.number("margin");
  for (const char* key : {"needs", "fastest", "strategies", "slack"}) {
    const std::optional<JsonNode> node = expect.find(key);
    if (node && !node->is_null() && !intent.solvable)
      node->fail("this needs a route, and the level is expected to have none", R"(remove it, or "solvable": false)");
  }
  intent.allows_dead_ends = expect.flag("dead_ends");
  Names ids = ids_of(level.distractions);
  for (const Link& link : level.links) ids.add(link.id);
  for (const JsonNode& name : expect.items("needs")) {
    const std::size_t number = name.pick(name.text(), ids, level.links.empty() ? "distraction" : "distraction or link");
    if (number < level.distractions.size()) {
      intent.needs.push_back(static_cast<DistractionId>(number));
    } else {
      intent.needs_links.push_back(static_cast<LinkId>(number - level.distractions.size()));
    }
  }
  if (const std::optional<JsonNode> fastest = expect.find("fastest"))
    read_fastest(*fastest, expect.spec()["fastest"].quantity.range, intent);
  if (expect.find("strategies")) intent.strategies = expect.whole("strategies");
  if (const std::optional<FieldReader> slack = expect.object("slack")) read_slack(*slack, intent);
  for (const FieldReader& area : expect.objects("never_reaches")) {
    const std::optional<JsonNode> id = area.find("id");
    intent.never_reaches.push_back({id ? id->text() : "", shapes.read(area)});
  }
  return intent;
}

}  // namespace skulk

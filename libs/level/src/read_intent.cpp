#include "read_intent.hpp"

#include "ranges.hpp"

namespace skulk {
namespace {

void read_fastest(const Field& field, Intent& intent) {
  const std::vector<Field> ends = field.items(limits::kJsonValues);
  if (ends.size() != 2) field.fail("this needs two times", "write it like [15, 25], with null for an open end");
  if (!ends[0].is_null()) intent.fastest_at_least = Seconds{ends[0].number(ranges::kDuration)};
  if (!ends[1].is_null()) intent.fastest_at_most = Seconds{ends[1].number(ranges::kDuration)};
  if (intent.fastest_at_most && intent.fastest_at_least > intent.fastest_at_most)
    field.fail("the first time is after the second", "swap them");
}

void read_slack(const Field& field, Intent& intent) {
  field.allow({"speed", "sight", "reaction"});
  if (const std::optional<Field> speed = field.find("speed")) {
    intent.speed_slack = speed->number({0, kInfinity});
    if (intent.speed_slack > 0.99) speed->fail("this is a share, below 1", "write 0.1 for a player who is 10% slower");
  }
  if (const std::optional<Field> sight = field.find("sight")) intent.sight_slack = sight->number({0, 1e3});
  if (const std::optional<Field> late = field.find("reaction")) intent.reaction_slack = Seconds{late->number({0, 60})};
}

}  // namespace

Intent read_intent(const Field& expect, const Level& level, ShapeReader& shapes) {
  expect.allow({"solvable", "needs", "fastest", "strategies", "slack", "never_reaches"});
  Intent intent;
  if (const std::optional<Field> solvable = expect.find("solvable")) intent.solvable = solvable->boolean();
  for (const char* key : {"needs", "fastest", "strategies", "slack"}) {
    const std::optional<Field> field = expect.find_unless_null(key);
    if (field && !intent.solvable)
      field->fail("this needs a route, and the level is expected to have none", R"(remove it, or "solvable": false)");
  }
  const Names ids = ids_of(level.distractions);
  for (const Field& name : expect.items_of("needs", limits::kDistractions))
    intent.needs.push_back(static_cast<DistractionId>(name.pick(name.text(), ids, "distraction")));
  if (const std::optional<Field> fastest = expect.find_unless_null("fastest")) read_fastest(*fastest, intent);
  if (const std::optional<Field> count = expect.find("strategies")) intent.strategies = count->whole({1, 1000});
  if (const std::optional<Field> slack = expect.find_unless_null("slack")) read_slack(*slack, intent);
  for (const Field& area : expect.items_of("never_reaches", limits::kForbiddenAreas)) {
    area.allow({"rect", "polygon", "id"});
    const std::optional<Field> id = area.find("id");
    intent.never_reaches.push_back({id ? id->text() : "", shapes.read(area)});
  }
  return intent;
}

}  // namespace skulk

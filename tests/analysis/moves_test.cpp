// The analysis of levels with the player's moves.

#include "skulk/analysis/check.hpp"
#include "skulk/report/findings.hpp"
#include "skulk/report/words.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

using ::testing::ElementsAre;

TEST(Moves, AKeyStaysWithItsCarrierWhenOtherGuardsAreLeftOut) {
  const World world(corridor(R"("floor": [{"rect": [0, 0, 30, 2]}, {"rect": [4, 0, 6, 9]}], "time_limit": 30,
      "doors": [{"id": "door", "from": [10, 0], "to": [10, 2], "if": "card"}],
      "guards": [{"id": "idler", "at": [29.7, 0.1], "range": 0, "touch": 0.1},
                 {"id": "porter", "at": [5, 6], "facing": 90, "touch": 1.5}],
      "keys": [{"id": "card", "carried_by": "porter", "radius": 1.2}])"));
  const Explanation why = explain(world);
  EXPECT_EQ(why.cause, Cause::kGuards);
  EXPECT_THAT(why.guards, ElementsAre(GuardId{1}));
  EXPECT_TRUE(why.none_to_spare);
}

}  // namespace
}  // namespace skulk::test

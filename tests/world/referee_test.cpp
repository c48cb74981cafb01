#include <sstream>

#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"
#include "support/random_level.hpp"

namespace skulk::test {
namespace {

/// Reads a route from each line of standard input, and prints whether the referee finds it legal.
constexpr const char* kAskReferee = R"(
import json, sys
sys.path.insert(0, sys.argv[1])
import referee
level = referee.Level.read(sys.argv[2])
for line in open(sys.argv[3]):
    print(int(referee.fault(level, json.loads(line)["route"]) is None))
)";

Route spoilt(Route route, Random& random) {
  const int size = static_cast<int>(route.size());
  const int at = random.below(size);
  const int kind = random.below(6);
  if (kind == 0) route[at].at = route[at].at + random.point_in({{-0.3, -0.3}, {0.3, 0.3}});
  if (kind == 1) route[at].tick += random.below(5) - 2;
  if (kind == 2 && size > 1) route.erase(route.begin() + at);
  if (kind == 3) route[at].use = route[random.below(size)].use;
  if (kind >= 4) {
    // Slower from some keyframe on, which breaks no rule of movement.
    const int delay = 1 + random.below(kind == 4 ? 3 : 40);
    for (int later = std::max(at, 1); later < size; ++later) route[later].tick += delay;
  }
  return route;
}

class Referee : public ::testing::Test {
 protected:
  void SetUp() override { SKIP_WITHOUT_SHARED(); }

  /// Compares on the routes themselves, which must be legal, and on spoilt copies.
  void compare(const std::string& level, std::vector<Route> routes, int copies) {
    const std::size_t originals = routes.size();
    for (int i = 0; i < copies; ++i) routes.push_back(spoilt(routes[i % originals], random_));
    std::string lines;
    for (const Route& route : routes) lines += to_json(route) + "\n";
    const Ran ran = run_python({"-c", kAskReferee, kShared, level, folder.write("routes", lines)});
    ASSERT_EQ(ran.exit, 0) << ran.err;
    const World world(read_level(level));
    std::istringstream answers(ran.out);
    for (std::size_t i = 0; i < routes.size(); ++i) {
      bool is_legal = false;
      ASSERT_TRUE(answers >> is_legal);
      EXPECT_TRUE(is_legal || i >= originals) << to_json(routes[i]);
      EXPECT_EQ(!verify(world, routes[i]), is_legal) << to_json(routes[i]);
      ++(is_legal ? legal : illegal);
    }
  }

  Folder folder;
  int legal = 0;
  int illegal = 0;

 private:
  Random random_{1};
};

TEST_F(Referee, AgreesOnTheThesisRoutesAndSpoiltCopies) {
  for (const auto& level : std::filesystem::directory_iterator(kShared / "levels/thesis")) {
    const Route known = read_route(kShared / "levels/routes" / level.path().filename());
    compare(level.path(), {known, solve_for(World(read_level(level.path()))).route}, 40);
  }
  EXPECT_GE(legal, 30);
  EXPECT_GE(illegal, 100);
}

TEST_F(Referee, AgreesOnRandomLevels) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Planted planted = plant(seed, {.miss = 0.01, .guards = 8, .pace = 0.9, .straight_walks = true});
    planted.level.time_limit *= 1.2;
    std::vector<Route> routes{planted.route};
    if (Route found = solve_for(World(planted.level), 30).route; !found.empty()) routes.push_back(std::move(found));
    compare(folder.write("level.json", to_json(planted.level)), routes, 25);
  }
  EXPECT_GE(legal, 200);
  EXPECT_GE(illegal, 400);
}

}  // namespace
}  // namespace skulk::test

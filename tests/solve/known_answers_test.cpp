#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"

namespace skulk::test {
namespace {

struct Known {
  std::string level;
  int exit_without_all;  // Below 0 if it is not known.
  std::vector<std::string> needed{};
};

const std::vector<Known> kKnown{
    {"levels/thesis/simple", 1, {"glass"}},
    {"levels/thesis/state-of-decay", 1, {"firecracker"}},
    {"levels/thesis/thief", 1, {"water-arrow"}},
    {"levels/thesis/multi-alarm", 1, {"alarm"}},
    {"levels/thesis/two-part", 1, {"first", "second"}},
    {"levels/thesis/two-part-choice", 1, {"alarm"}},
    {"levels/tailing", 0},
    {"levels/knife-edge", 1, {"alarm"}},
    {"levels/maps/den312d", -1},
    {"levels/maps/lak303d", -1},
    {"levels/maps/den520d", -1},
    {"levels/maps/brc202d", -1},
    {"public/mcgill/dock", 0},
    {"public/mcgill/either-lure", 0},
    {"public/mcgill/simple", 0},
    {"public/mcgill/study-03", 0},
    {"public/mcgill/study-07", 0},
    {"public/mcgill/study-13", 0},
    {"public/mcgill/two-lures", 1},
};

class KnownAnswer : public ::testing::TestWithParam<Known> {
 protected:
  void SetUp() override { SKIP_WITHOUT_SHARED(); }

  /// A route must get past both `verify` and the referee.
  static void expect_exit(int exit, std::vector<std::string> options) {
    const std::string level = kShared / (GetParam().level + ".json");
    options.insert(options.begin(), {"solve", level, "--json", "--timeout", "300"});
    const Ran solved = run_skulk(options);
    ASSERT_EQ(solved.exit, exit) << solved.out << solved.err;
    if (exit != 0) return;
    const Folder folder;
    const std::string route = folder.write("route.json", solved.out);
    EXPECT_EQ(run_skulk({"verify", level, route}).exit, 0);
    EXPECT_EQ(run_python({kShared / "referee.py", level, route}).out, "legal\n");
  }
};

TEST_P(KnownAnswer, IsGiven) {
  expect_exit(0, {});
  if (GetParam().exit_without_all >= 0) expect_exit(GetParam().exit_without_all, {"--without", "all"});
  for (const std::string& needed : GetParam().needed) expect_exit(1, {"--without", needed});
}

INSTANTIATE_TEST_SUITE_P(Shared, KnownAnswer, ::testing::ValuesIn(kKnown), [](const auto& known) {
  std::string name = known.param.level;
  std::replace_if(
      name.begin(), name.end(), [](char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
});

TEST(KnownRoutes, AreLegal) {
  SKIP_WITHOUT_SHARED();
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator(kShared / "levels/routes")) {
    const std::filesystem::path name = file.path().filename();
    const std::filesystem::path level =
        kShared / (exists(kShared / "levels" / name) ? "levels" : "levels/thesis") / name;
    EXPECT_FALSE(verify(World(read_level(level)), read_route(file.path()))) << name;
    ++count;
  }
  EXPECT_GE(count, 7);
}

}  // namespace
}  // namespace skulk::test

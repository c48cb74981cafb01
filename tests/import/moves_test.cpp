#include "skulk/level/read.hpp"
#include "skulk/level/storeys.hpp"
#include "small_map.hpp"

namespace skulk::test::small_map {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

const std::string kCrouch = said("crouch", "true", "bool");

/// The player has these properties.
OpenedLevel played(std::string_view moves, const std::string& body = "", const ImportOptions& options = {}) {
  const std::string ends = objects(thing_at(5, R"(type="player")", moves) + thing_at(115, R"(type="goal")"));
  return open_level(bare(body + ends), "map.tmx", options);
}

/// Floor that is painted, but for column 6, whose middle tile is tile 1 of `tiles`.
std::string gap_of(std::string_view tiles) {
  return tileset(fmt::format(R"(<tile id="0" type="floor"/>{})", tiles)) +
         R"(<layer name="L" width="12" height="3"><data encoding="csv">
         1,1,1,1,1,1,0,1,1,1,1,1, 1,1,1,1,1,1,2,1,1,1,1,1, 1,1,1,1,1,1,0,1,1,1,1,1</data></layer>)";
}

TEST(MapMoves, ThePlayerHasTheMovesThatItsFlagsGive) {
  const Player usual = played(kCrouch + said("Run", "yes") + said("takedown", "false", "bool")).level.player;
  EXPECT_EQ(std::tuple(usual.crouch_speed, usual.run.value().speed, usual.takedown.has_value()),
            std::tuple(1.5, 6, false));
  const Player own =
      played(kCrouch + said("CrouchSpeed", "1") + said("run", "true") + said("run_speed", "0") +
             said("run heard", "7") + said("takedown", "true") + said("takedown_reach", "2") +
             said("takedown_seconds", "0") + said("takedown_uses", "3") + said("takedown_bodies", "true"))
          .level.player;
  EXPECT_EQ(std::tuple(own.crouch_speed, own.run.value().speed, own.run->heard), std::tuple(1, 6, 7));
  const Player::Takedown& takedown = own.takedown.value();
  EXPECT_EQ(std::tuple(takedown.reach, takedown.time, takedown.uses, takedown.leaves_bodies),
            std::tuple(2, Seconds{0}, 3, true));
}

TEST(MapMoves, ObjectsLayersAndPropertiesGiveTheGround) {
  const Level level =
      played(kCrouch, objects(across("LowWall", "") + across("crouch cover", "") + across("cover", kCrouch) +
                              across("cover", "") + across("loud", said("heard", "7"))) +
                          objects(across("", ""), R"(name="Crawlways")"))
          .level;
  EXPECT_EQ(std::pair(level.walls.at(0).blocks, level.walls.at(1).blocks), std::pair(Blocks::kLow, Blocks::kStanding));
  EXPECT_EQ(std::pair(level.low_cover.size(), level.cover.size()), (std::pair<std::size_t, std::size_t>(2, 1)));
  EXPECT_EQ(level.loud.at(0).heard, 7);
}

TEST(MapMoves, PaintedGroundHasFloorUnderIt) {
  Level crawl = played(kCrouch, gap_of(R"(<tile id="1" type="crawlway"/>)")).level;
  EXPECT_EQ(verdict_on(crawl), Verdict::kSolved);
  crawl.take_away(Ability::kCrouch);
  EXPECT_EQ(verdict_on(crawl), Verdict::kImpossible);

  const Level desk = played(kCrouch, gap_of(R"(<tile id="1" type="low_wall"/>)")).level;
  EXPECT_TRUE(blocks(desk, 6.5, 1.5));
  EXPECT_TRUE(Terrain(desk).open_to_sight().encloses({6.5, 1.5}));

  const OpenedLevel gravel = played(kCrouch, gap_of(R"(<tile id="1" type="loud"/>)"));
  EXPECT_FALSE(blocks(gravel.level, 6.5, 1.5));
  EXPECT_EQ(gravel.level.loud.at(0).heard, 5);
  EXPECT_THAT(gravel.notes, Contains(HasSubstr("heard from 5 m")));
  const Level marble =
      played(kCrouch, gap_of(R"(<tile id="1" type="floor">)" + properties(said("heard", "3")) + "</tile>")).level;
  EXPECT_EQ(marble.loud.at(0).heard, 3);
  EXPECT_FALSE(blocks(marble, 6.5, 1.5));
}

TEST(MapMoves, ALowWallStaysLowWhenItIsMarkedAsSolid) {
  const std::string desk = objects(across("low wall", said("collides", "true", "bool")));
  EXPECT_EQ(played(kCrouch, desk, {.as = {"collides=wall"}}).level.walls.at(0).blocks, Blocks::kLow);
  EXPECT_EQ(played(kCrouch, desk, {.solid = {"Things=low wall"}}).level.walls.at(0).blocks, Blocks::kLow);
}

TEST(MapMoves, ALoudFloorThatSaysHowLoudNeedsNoMoves) {
  EXPECT_EQ(played("", objects(across("Loud", said("heard", "4")))).level.loud.size(), 1);
  const Level idle = played("", objects(across("Loud", ""))).level;
  EXPECT_THAT(idle.loud, IsEmpty());
  EXPECT_THAT(idle.warnings, Contains(HasSubstr("--as Loud=loud")));
}

TEST(MapMoves, AGamesOwnWordsChangeNothing) {
  const auto map_with = [](std::string_view player, const std::string& low, std::string_view others) {
    return played(
        player, properties(others.empty() ? "" : said("grace", "Kelly")) + objects(across(low, ""), R"(name="Walls")") +
                    objects(across("", ""), fmt::format(R"(name="{}")", low)) +
                    objects(across("cover", others) + across("floor", others) +
                            thing_at(85, R"(type="guard")", others) + thing_at(25, R"(type="distraction")", others)) +
                    objects(R"(<object type="floor" x="0" y="0" width="120" height="30"/>)"));
  };
  const std::string theirs = kCrouch + said("crouch_range", "1") + said("immune", "fire") + said("heard", "2") +
                             said("throw", "arc") + said("carried", "left hand");
  const OpenedLevel opened = map_with(said("run", "hero_run.png") + said("crouchSpeed", "40"), "LowWall", theirs);
  EXPECT_EQ(opened.converted, map_with("", "Desk", "").converted);
  for (const char* doubt : {"--as LowWall=low_wall", "--as crouchSpeed=crouch_speed", "--as run=ignore",
                            "--as throw=ignore", "--as grace=ignore"})
    EXPECT_THAT(opened.level.warnings, Contains(HasSubstr(doubt)));
}

TEST(MapMoves, AGamesOwnNamesCanBeGivenTheirMeaning) {
  const Level level =
      played(said("sneakSpeed", "16") + said("canChoke", "true", "bool"),
             properties(said("forgive", "0.5")) +
                 objects(across("Desk", "") + across("Gravel", said("px", "64")) +
                         thing_at(85, R"(type="guard")", said("armoured", "true") + said("near", "32"))),
             {.as = {"sneakSpeed=crouch_speed/16", "canChoke=takedown", "forgive=grace", "Desk=low wall", "Gravel=loud",
                     "px=heard/16", "armoured=immune", "near=crouch_range/16"}})
          .level;
  EXPECT_EQ(std::tuple(level.player.crouch_speed, level.grace, level.walls.at(0).blocks, level.loud.at(0).heard),
            std::tuple(1, Seconds{0.5}, Blocks::kLow, 4));
  EXPECT_TRUE(level.player.takedown && level.guards.at(0).is_immune);
  EXPECT_EQ(level.guards[0].crouch_range, 2);
}

TEST(MapMoves, DistractionsAreCarriedOrThrown) {
  const std::string carried = said("carried", "true", "bool");
  const Level level = read(
      objects(thing_at(500, R"(type="distraction" name="stone")",
                       carried + said("throw", "9") + said("uses", "2") + said("needed", "true")) +
              thing_at(25, R"(type="distraction" name="whistle")", carried + said("throw", "0") + said("range", "4")) +
              R"(<object type="distraction" x="30" y="10" width="40" height="10">)" + properties(said("throw", "5")) +
              "</object>" + thing_at(25, R"(type="distraction" name="radio")", carried + said("noise", "speaker")) +
              thing_at(95, R"(name="speaker")")));
  const std::vector<Distraction>& all = level.distractions;
  EXPECT_EQ(std::tuple(all.at(0).is_carried, all[0].throw_range, all[0].uses, level.expect.needs.size()),
            std::tuple(true, 9, 2, 1U));
  EXPECT_TRUE(all.at(1).is_carried && !all[1].throw_range && all[1].noise.value().is_placed_by_use);
  EXPECT_TRUE(all.at(2).has_place() && all[2].throw_range == 5);
  EXPECT_THAT(all.at(3).noise.value().earshot.centre, is_at(9.5, 1.5));
}

TEST(MapMoves, WhatIsCarriedMayBeDrawnOnAnyStorey) {
  const Level level =
      read(on_storey("ground", objects("")) +
           on_storey("loft",
                     objects(thing_at(25, R"(type="distraction")", said("carried", "true") + said("noise", "speaker")) +
                             thing_at(95, R"(name="speaker")"))));
  EXPECT_EQ(index(storey_at(level, level.distractions.at(0).noise.value().earshot.centre)), 1);
}

std::string pocketed(const std::string& carrier) {
  return objects(
      thing_at(115, R"(type="key" name="card")", carrier) + "\n" + across("door", said("if", "card")) +
      R"(<object id="4" type="guard" name="cook" x="100" y="2"/><object id="5" type="guard" name="Night Porter" x="30" y="2" rotation="-90"/>)");
}

TEST(MapMoves, AGuardCarriesAKeyByReferenceOrByName) {
  for (const std::string& carrier : {said("carried_by", "5", "object"), said("CarriedBy", "night_porter")}) {
    const Level level = read(pocketed(carrier));
    EXPECT_EQ(level.distractions.at(0).carried_by, GuardId{1}) << carrier;
    EXPECT_EQ(level.distractions[0].area.radius, 1);
    EXPECT_EQ(verdict_on(level), Verdict::kSolved);
  }
  EXPECT_EQ(verdict_on(read(pocketed(said("carried_by", "0", "object")))), Verdict::kImpossible);
  EXPECT_EQ(read(pocketed(said("owner", "cook")), {"owner=carried_by"}).distractions.at(0).carried_by, GuardId{0});
}

TEST(MapMoves, MistakesPointIntoTheMap) {
  const auto of_carrier = [](const std::string& carrier) {
    return problem_from([&] { read("\n" + pocketed(carrier)); });
  };
  const Problem slip = of_carrier(said("carried_by", "cok"));
  EXPECT_EQ(slip.line, 2);
  EXPECT_THAT(slip.text(), AllOf(HasSubstr(R"(key "card" at tile 11,1)"), HasSubstr(R"(did you mean "cook"?)")));
  EXPECT_THAT(of_carrier(said("carried_by", "guard")).cause, HasSubstr("2 things"));
  EXPECT_THAT(of_carrier(said("carried_by", "cook, night porter")).cause, HasSubstr("several"));
  EXPECT_THAT(of_carrier(said("carried_by", "99", "object")).cause, HasSubstr("not a guard"));

  const Problem fast = problem_from([] { played(kCrouch + said("crouch_speed", "9"), "\n\n"); });
  EXPECT_EQ(fast.line, 3);
  EXPECT_THAT(fast.text(), AllOf(HasSubstr("player at tile 0,1"), HasSubstr("faster than walking")));
  EXPECT_THAT(problem_from([] { played(said("sprint", "fast"), "", {.as = {"sprint=run"}}); }).cause,
              HasSubstr("neither true nor false"));
  EXPECT_EQ(problem_from([] { played(kCrouch, "\n" + objects(across("loud", said("heard", "-1")))); }).line, 2);
}

TEST(MapMoves, TheClassesDefaultsMeanNone) {
  const Folder folder;
  folder.write("game.tiled-project",
               fmt::format(R"({{"propertyTypes": {}}})", read_file(kRoot / "examples/tiled/propertytypes.json")));
  const auto open_with = [&](const std::string& moves, const std::string& eyes) {
    folder.write("map.tmx",
                 bare(objects(thing_at(5, R"(type="player")", moves) + thing_at(115, R"(type="goal")") +
                              thing_at(85, R"(type="guard")", eyes) + thing_at(25, R"(type="distraction")"))));
    return open_level(folder.path("map.tmx")).level;
  };
  const Level walker = open_with("", "");
  EXPECT_THAT(walker.warnings, IsEmpty());
  EXPECT_FALSE(walker.player.crouch_speed || walker.player.run || walker.player.takedown ||
               walker.distractions.at(0).throw_range);
  const Level able = open_with(kCrouch + said("takedown", "true", "bool"), "");
  EXPECT_EQ(std::pair(able.player.crouch_speed.value(), able.player.takedown.value().uses),
            std::pair(1.5, kWithoutEnd));
  EXPECT_FALSE(able.guards.at(0).crouch_range);
  EXPECT_EQ(open_with(kCrouch, said("crouch_range", "0", "float")).guards.at(0).crouch_range, 0);
}

TEST(MapMoves, TheExamplesAreOneLevelInBothEditors) {
  for (const char* name : {"examples/tiled/depot.tmx", "examples/ldtk/depot.ldtk"}) {
    const OpenedLevel opened = open_level(kRoot / name);
    const Level& level = opened.level;
    EXPECT_THAT(level.warnings, IsEmpty()) << name;
    EXPECT_THAT(opened.notes, Not(Contains(HasSubstr("ignored")))) << name;
    EXPECT_TRUE(level.has(Ability::kThrow) && level.has(Ability::kTakedown) && level.has(Ability::kRun)) << name;
    EXPECT_FALSE(level.loud.empty() || level.low_cover.empty() || !level.distractions.at(1).carried_by) << name;
    EXPECT_EQ(verdict_on(level), Verdict::kSolved) << name;
    Level upright = level;
    upright.take_away(Ability::kCrouch);
    EXPECT_EQ(verdict_on(upright), Verdict::kImpossible) << name;
  }
}

}  // namespace
}  // namespace skulk::test::small_map

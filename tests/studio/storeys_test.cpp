#include "skulk/level/storeys.hpp"
#include "level/level_editor.hpp"
#include "level/map_shapes.hpp"
#include "studio/desk.hpp"

namespace studio {
namespace {

using ::testing::HasSubstr;

constexpr const char* kHouse = R"({"skulk": 1, "time_limit": 30, "storeys": ["ground", "attic"],
  "floor": [{"rect": [0, 0, 10, 10]}, {"rect": [0, 0, 10, 10], "storey": "attic"}],
  "player": {"start": [1, 1]},
  "goal": {"rect": [8, 0, 10, 2]},
  "doors": [{"id": "vault", "from": [7, 0], "to": [7, 10], "shut": true, "if": "card"}],
  "keys": [{"id": "card", "at": [4, 2], "storey": "attic", "x-mine": [1, 2]}],
  "links": [{"id": "stairs", "from": [1, 5], "to": {"at": [1, 5], "storey": "attic"}, "seconds": 3, "guards": true}],
  "guards": [{"id": "maid", "range": 0.5, "touch": 0.1, "speed": 3,
              "patrol": [[3, 8], {"at": [3, 8], "storey": "attic", "wait": 2}, [8, 8]]}]
})";

const MapScene& answered(Desk& desk) {
  const MapScene& scene = dynamic_cast<LevelEditor&>(*desk.window->editor()).scene();
  Desk::await([&] { return scene.is_fresh; });
  return scene;
}

std::string edited(const std::string& from, const std::string& to) {
  std::string text = kHouse;
  return text.replace(text.find(from), from.size(), to);
}

TEST(StudioStoreys, ItemsAreWhereTheLevelHasThem) {
  const JsonText text(kHouse);
  const Level level = parse_level(kHouse, "house.json");
  for (const Level* last : {&level, static_cast<const Level*>(nullptr)}) {
    const Items items(text.root(), layout_of(text.root(), last));
    EXPECT_TRUE(items.layout.matches(level));
    EXPECT_EQ(items.holding({"keys", "0"})->area.centre, level.distractions[0].area.centre);
    EXPECT_EQ(items.at(level.links[0].to, 0.1), items.holding({"links", "0"}));
    EXPECT_EQ(items.holding({"goal"})->outline, level.goal_shape);
    EXPECT_EQ(show_place(level, items.holding({"guards", "0"})->patrol.at(2).pin.at()), R"((8, 8) on "attic")");
  }
}

TEST(StudioStoreys, DraggingWritesAStoreysOwnCoordinatesAndNothingElse) {
  Desk desk;
  desk.open(desk.folder.write("house.json", kHouse));
  const Vec2 attic = answered(desk).items.layout.offset(1);
  const auto after_drag = [&](Vec2 from, Vec2 to) {
    desk.drag(from, to);
    std::string text = desk.text();
    desk.press(Qt::Key_Z, Qt::ControlModifier);
    return text;
  };
  EXPECT_EQ(after_drag(attic + Vec2{4, 2}, attic + Vec2{6, 3}), edited("[4, 2]", "[6, 3]"));
  desk.click(attic + Vec2{1, 5});
  EXPECT_EQ(after_drag(attic + Vec2{1, 5}, attic + Vec2{2, 6}), edited(R"({"at": [1, 5])", R"({"at": [2, 6])"));
  desk.click(Vec2{3, 8});
  EXPECT_EQ(after_drag(attic + Vec2{8, 8}, attic + Vec2{9, 7}), edited("[8, 8]", "[9, 7]"));
  desk.press(Qt::Key_W);
  EXPECT_THAT(after_drag(attic + Vec2{5, 4}, attic + Vec2{7, 6}),
              HasSubstr(R"({"rect": [5, 4, 7, 6], "storey": "attic"})"));
  desk.press(Qt::Key_X);
  EXPECT_EQ(after_drag(attic + Vec2{5, 5}, attic + Vec2{5, 5}),
            edited("[8, 0, 10, 2]", R"([4, 4, 6, 6], "storey": "attic")"));
  EXPECT_EQ(desk.text(), kHouse);
}

TEST(StudioStoreys, WaypointsKeepTheirStoreysWhenOthersComeAndGo) {
  const JsonText text(kHouse);
  const Items items(text.root(), layout_of(text.root(), nullptr));
  const Item& maid = *items.holding({"guards", "0"});
  EXPECT_THAT(remove_corner(text, maid, 1).text(), HasSubstr(R"([[3, 8], {"at": [8, 8], "storey": "attic"}])"));
  EXPECT_THAT(add_corner(text, items.layout, maid, items.layout.offset(1) + Vec2{5, 9}).text(),
              HasSubstr(R"("wait": 2}, [5, 9], [8, 8]])"));
  EXPECT_THAT(add_waypoint(text, items.layout, maid, {5, 9}).text(),
              HasSubstr(R"([8, 8], {"at": [5, 9], "storey": "ground"}])"));
}

TEST(StudioStoreys, LocksOpenAndNobodyIsDrawnInALink) {
  Desk desk;
  desk.open(desk.folder.write("house.json", kHouse));
  const MapScene& scene = answered(desk);
  ASSERT_FALSE(scene.route().empty());
  const auto opacity_at = [&](Tick tick, drawing::Kind kind) {
    desk.find<QSlider>("timeline").setValue(tick);
    double most = 0;
    for (const drawing::Shape& shape : shapes_of(scene, Box{{}, {}}.padded(100), 20))
      most = std::max(most, shape.kind == kind ? shape.opacity : 0);
    return most;
  };
  EXPECT_EQ(opacity_at(0, drawing::Kind::kLock), 1);
  EXPECT_LT(opacity_at(scene.route().back().tick, drawing::Kind::kLock), 1);
  const Tick taken = std::ranges::find(scene.route(), "stairs", &Keyframe::take)->tick;
  EXPECT_EQ(opacity_at(taken, drawing::Kind::kPlayer), 1);
  EXPECT_EQ(opacity_at(taken + 1, drawing::Kind::kPlayer), 0);
  EXPECT_EQ(opacity_at(5, drawing::Kind::kGuard), 1);
  EXPECT_LT(opacity_at(35, drawing::Kind::kGuard), 1) << "only the faint mark of where it started";
}

}  // namespace
}  // namespace studio

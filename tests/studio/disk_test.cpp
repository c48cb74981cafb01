// The ways in which the disk can come to differ from what the studio loaded, and what else must lose no work.

#include <QApplication>

#include "level/level_editor.hpp"
#include "skulk/base/files.hpp"
#include "studio/desk.hpp"

namespace studio {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;

std::string called(const std::string& name) { return room_json(R"("name": ")" + name + "\""); }
bool comes_to_show(Desk& desk, const char* part) {
  return Desk::await([&] { return desk.text().find(part) != std::string::npos; });
}
bool comes_to_say(Desk& desk, const char* label, const char* part) {
  return Desk::await([&] { return desk.find(label).isVisible() && desk.label(label).contains(part); });
}
void save(const Desk& desk) { desk.press(Qt::Key_S, Qt::ControlModifier); }

TEST(StudioDisk, AFileIsFollowedAfterItsFolderIsRemovedRenamedOrRelinked) {
  Desk desk;
  const auto make = [&](const std::string& top, const std::string& name) {
    fs::create_directories(desk.folder.path(top + "/levels"));
    desk.folder.write(top + "/levels/l.json", called(name));
  };
  make("game", "first");
  fs::create_symlink("game/levels/l.json", desk.folder.path("link.json"));
  Editor& editor = desk.open(desk.folder.path("link.json"));
  EXPECT_EQ(&desk.open(desk.folder.path("game/levels/l.json")), &editor);

  fs::remove_all(desk.folder.path("game"));
  EXPECT_TRUE(comes_to_say(desk, "banner", "cannot be read"));
  make("game", "second");
  EXPECT_TRUE(comes_to_show(desk, "second"));
  EXPECT_FALSE(desk.find("banner").isVisible());
  fs::rename(desk.folder.path("game"), desk.folder.path("old"));
  make("game", "third");
  EXPECT_TRUE(comes_to_show(desk, "third"));
  fs::remove(desk.folder.path("link.json"));
  fs::create_symlink("old/levels/l.json", desk.folder.path("link.json"));
  EXPECT_TRUE(comes_to_show(desk, "second"));
}

TEST(StudioDisk, ASaveStopsAtAChangeThatWasNotYetSeenAndTheNextKeepsIt) {
  for (const std::string& theirs : {called("theirs"), "<<<<<<< HEAD\n" + called("theirs")}) {
    Desk desk;
    const std::string file = desk.folder.write("l.json", room_json());
    Editor& editor = desk.open(file);
    desk.drag({1, 5}, {2, 5});
    write_file(file, theirs);
    EXPECT_FALSE(editor.save());
    EXPECT_EQ(read_file(file), theirs);
    EXPECT_THAT(desk.label("banner").toStdString(), HasSubstr("It was not saved"));
    save(desk);
    EXPECT_EQ(read_file(file), desk.text());
    EXPECT_EQ(read_file(file + ".bak"), theirs);
    desk.drag({2, 5}, {3, 5});
    save(desk);
    EXPECT_EQ(read_file(file), desk.text());
    EXPECT_FALSE(fs::exists(file + ".bak2"));
  }
}

TEST(StudioDisk, ASaveWithNoEditsTakesTheChangeAndOneOfARemovedFilePutsItBack) {
  Desk desk;
  const std::string file = desk.folder.write("l.json", room_json());
  Editor& editor = desk.open(file);
  write_file(file, called("theirs"));
  EXPECT_TRUE(editor.save());
  fs::remove(file);
  EXPECT_TRUE(editor.save());
  EXPECT_EQ(read_file(file), called("theirs"));
}

TEST(StudioDisk, ADragDoesNotUndoAReloadThatCameAfterItBegan) {
  Desk desk;
  const std::string file = desk.folder.write("l.json", room_json());
  Viewport& map = *desk.open(file).viewport();
  const auto at = [&](Vec2 place) { return map.mapTo(map.window(), map.pixel_of(place).toPoint()); };
  QTest::mousePress(desk.window->windowHandle(), Qt::LeftButton, {}, at({1, 5}));
  write_file(file, called("theirs"));
  EXPECT_TRUE(comes_to_show(desk, "theirs"));
  QTest::mouseMove(desk.window->windowHandle(), at({3, 5}));
  QTest::mouseRelease(desk.window->windowHandle(), Qt::LeftButton, {}, at({3, 5}));
  EXPECT_EQ(desk.text(), called("theirs"));
}

TEST(StudioDisk, AReadOnlyFileIsNotSavedOver) {
  Desk desk;
  const std::string file = desk.folder.write("l.json", room_json());
  fs::permissions(file, fs::perms::owner_read);
  desk.open(file);
  desk.drag({1, 5}, {2, 5});
  save(desk);
  EXPECT_THAT(desk.label("banner").toStdString(), HasSubstr("read-only"));
  EXPECT_EQ(read_file(file), room_json());
}

TEST(StudioDisk, TheVerdictFollowsALevelsMapAndNothingIsSavedOverThat) {
  Desk desk;
  fs::create_directory(desk.folder.path("maps"));
  Editor& editor = desk.open(desk.folder.write("l.json", R"({"skulk": 1, "map": {"file": "maps/hall.map"},
      "player": {"start": [0.5, 0.5]}, "goal": {"at": [4.5, 0.5]}})"));
  EXPECT_TRUE(comes_to_say(desk, "verdict", "has mistakes"));
  const std::string heading = "type octile\nheight 1\nwidth 5\nmap\n";
  const std::string map = desk.folder.write("maps/hall.map", heading + ".....\n");
  EXPECT_TRUE(comes_to_say(desk, "verdict", "solved"));
  write_file(map, heading + "..@..\n");
  EXPECT_TRUE(comes_to_say(desk, "verdict", "impossible"));
  EXPECT_THAT(problem_from([&] { editor.file().save_as(map); }).cause, HasSubstr("it would replace"));
}

TEST(StudioDisk, ATreeFollowsWhatItIncludes) {
  Desk desk;
  const auto library = [&](const std::string& id) {
    desk.folder.write("lib.xml",
                      "<root BTCPP_format='4'><BehaviorTree ID='" + id + "'><Strike/></BehaviorTree></root>");
  };
  library("B");
  desk.open(desk.folder.write("t.xml", R"(<root BTCPP_format='4' main_tree_to_execute='A'><include path='lib.xml'/>
      <BehaviorTree ID='A'><SubTree ID='B'/></BehaviorTree></root>)"));
  EXPECT_EQ(desk.label("verdict"), "No mistakes.");
  library("C");
  EXPECT_TRUE(comes_to_say(desk, "verdict", "\"B\""));
}

TEST(StudioDisk, AnImportSavedOverALevelKeepsThatLevel) {
  Desk desk;
  const std::string level = desk.folder.write("gallery.json", "edited by hand");
  desk.open(kRoot / "examples/tiled/gallery.tmx").file().save_as(level);
  EXPECT_EQ(read_file(level + ".bak"), "edited by hand");
}

TEST(StudioVerdict, HasTheWarningsBesideIt) {
  Desk desk;
  desk.shown(desk.window->open({.path = "l.json", .text = room_json(), .warnings = {"No guard was read.", "b", "c"}}));
  EXPECT_TRUE(comes_to_say(desk, "warnings", "No guard was read."));
  EXPECT_EQ(desk.find<QListWidget>("findings").item(0)->text(), "Warning: c");
}

class FailingView final : public Viewport {
 public:
  int draws = 0;

 private:
  [[nodiscard]] Box contents() const override { return {{0, 0}, {1, 1}}; }
  void draw(QPainter& /*painter*/) override {
    ++draws;
    throw std::runtime_error("no overlay");
  }
  void press(Vec2 /*at*/, Qt::KeyboardModifiers /*keys*/) override { throw std::out_of_range("no such corner"); }
};

TEST(StudioFailure, InPaintingOrInAClickIsToldWithTheFilesName) {
  Desk desk;
  auto* view = new FailingView;
  desk.open(desk.folder.write("vault.json", room_json())).layout()->addWidget(view);
  EXPECT_TRUE(Desk::await([&] { return view->draws > 0; }));
  Desk::drag(*view, {5, 5}, {5, 5});
  EXPECT_THAT(desk.label("banner").toStdString(), AllOf(HasSubstr("vault.json"), HasSubstr("no such corner")));
}

}  // namespace
}  // namespace studio

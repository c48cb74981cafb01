#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "skulk/base/files.hpp"
#include "skulk/base/text.hpp"
#include "skulk/level/json_text.hpp"
#include "skulk/planning/random.hpp"
#include "studio/desk.hpp"

namespace studio {
namespace {

using ::testing::HasSubstr;

TEST(JsonText, AnEditKeepsCommentsOrderAndSpelling) {
  const JsonText text(
      "{\r\n  // About.\r\n  \"B\": [1.50, 2], /* \"c\": } */\r\n  \"x-a\": [\r\n    {\"k\": 1}, # one\r\n    {\"k\": "
      "2} // two\r\n  ],\r\n}");
  EXPECT_EQ(text.set({"b", "1"}, "3").text(), std::string(text.text()).replace(text.text().find("2]"), 1, "3"));
  EXPECT_THAT(text.insert({"x-a"}, "3").text(), HasSubstr("{\"k\": 2}, // two\r\n    3\r\n  ],"));
  EXPECT_THAT(text.set({"new", "deep"}, "1").text(), HasSubstr("  ],\r\n  \"new\": {\"deep\": 1},\r\n}"));
  EXPECT_THAT(text.remove({"x-a", "1"}).text(), HasSubstr("{\"k\": 1} # one\r\n    // two\r\n"));
  EXPECT_THAT(text.remove({"B", "1"}).text(), HasSubstr("[1.50],"));
  EXPECT_EQ(text.with_numbers({{&text.root()["b"]["0"], 1.5}}).text(), text.text());
}

TEST(JsonText, AddingAndRemovingAnywhereLeavesTheTextAsItWas) {
  const JsonText level(read_file(kRoot / "examples/starter.json"));
  planning::Random random(3);
  for (int round = 0; round < 300; ++round) {
    Path path;
    for (const Json* child = &random.one_of(level.root().children); !child->children.empty() && random.chance(0.7);
         child = &random.one_of(child->children))
      path.push_back(child->key);
    const Json& parent = level.root().at(path);
    const std::size_t place = random.below(static_cast<int>(parent.children.size()) + 1);
    const Path added = parent.kind == Json::Kind::kList ? path / place : path / "x-new";
    const JsonText more = parent.kind == Json::Kind::kList ? level.insert(path, "[7]", place) : level.set(added, "[7]");
    EXPECT_EQ(more.source_of(more.root().at(added)), "[7]");
    EXPECT_EQ(more.remove(added).text(), level.text());
  }
}

TEST(StudioFiles, SavingWithNoEditChangesNoByteAndAnEditOneLine) {
  const std::string starter = read_file(kRoot / "examples/starter.json");
  std::string wide = "\xff\xfe";
  for (const char letter : room_json()) wide += {letter, '\0'};
  for (const std::string& bytes : {wide, starter}) {
    Desk desk;
    const std::string file = desk.folder.write("l.json", bytes);
    desk.open(file);
    desk.press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(read_file(file), bytes);
    if (bytes == wide) continue;
    desk.drag({2, 8}, {3, 8});
    desk.press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(read_file(file), std::string(starter).replace(starter.find("[2, 8]"), 2, "[3"));
  }
}

TEST(StudioFiles, AFailedSaveSaysSoAndKeepsTheEdit) {
  Desk desk;
  std::filesystem::create_directory(desk.folder.path("gone"));
  Editor& editor = desk.open(desk.folder.write("gone/l.json", room_json()));
  desk.drag({1, 5}, {2, 5});
  std::filesystem::remove_all(desk.folder.path("gone"));
  desk.press(Qt::Key_S, Qt::ControlModifier);
  EXPECT_THAT(desk.label("banner").toStdString(), HasSubstr("It was not saved"));
  EXPECT_TRUE(editor.file().has_edits());
}

TEST(StudioFiles, AChangeOnDiskReloadsOrAsks) {
  Desk desk;
  const std::string file = desk.folder.write("l.json", room_json());
  desk.open(file);
  write_file(file, room_json(R"("name": "first")"));
  EXPECT_TRUE(Desk::await([&] { return desk.text().find("first") != std::string::npos; }));
  desk.drag({1, 5}, {2, 5});
  const std::string mine = desk.text();
  write_file(file, room_json(R"("name": "second")"));
  EXPECT_TRUE(Desk::await([&] { return desk.find("banner").isVisible(); }));
  EXPECT_EQ(desk.text(), mine);
  desk.click("banner action");
  EXPECT_THAT(desk.text(), HasSubstr("second"));
  desk.press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_EQ(desk.text(), mine);
}

TEST(StudioFiles, AnImportedMapIsFollowedAndNeverWrittenTo) {
  Desk desk;
  std::filesystem::copy(kRoot / "examples/tiled", desk.folder.path(""));
  const std::string file = desk.folder.path("gallery.tmx");
  Editor& editor = desk.open(file);
  std::string map = read_file(file);
  write_file(file, map.replace(map.find("night watch"), 5, "day"));
  EXPECT_TRUE(Desk::await([&] { return desk.text().find("day watch") != std::string::npos; }));
  EXPECT_THAT(problem_from([&] { editor.file().save_as(file); }).cause, HasSubstr("another editor's map"));
}

TEST(StudioFiles, OpeningAMapWithNoMarksAsksAndRemembers) {
  Desk desk;
  const std::string file = desk.folder.write("bare.map", "type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n....\n");
  QSettings("skulk", "studio").setValue("recent", QStringList(qt(file)));
  for (const char* typed : {"\t0,0\t3, 2", ""}) {
    desk.window = std::make_unique<MainWindow>();
    desk.window->show();
    Desk::answer(typed);
    desk.click("bare.map");
    ASSERT_NE(desk.window->editor(), nullptr);
    EXPECT_EQ(desk.window->editor()->file().source().options,
              (ImportOptions{.start = TilePlace{0, 0}, .goal = TilePlace{3, 2}}));
  }
}

TEST(StudioFiles, ARecoveryCopySurvivesAKill) {
  Desk desk;
  const std::string file = desk.folder.write("l.json", room_json());
  const pid_t child = fork();
  if (child == 0) {
    TextFile doomed({file, room_json()});
    doomed.on_change = [] {};
    doomed.commit("Edit", room_json(R"("name": "unsaved")"));
    Desk::await([&] { return exists(std::filesystem::path(desk.folder.path("data/skulk/recovery"))); });
    static_cast<void>(std::raise(SIGKILL));
  }
  waitpid(child, nullptr, 0);
  desk.window = std::make_unique<MainWindow>();
  desk.window->show();
  desk.click("Recover l.json");
  EXPECT_THAT(desk.text(), HasSubstr("unsaved"));
  EXPECT_TRUE(desk.window->editor()->file().has_edits());
  EXPECT_TRUE(abandoned_copies().empty()) << "this studio's own copy is not abandoned";
  EXPECT_EQ(read_file(file), room_json());
}

TEST(StoredFiles, ARecoveryCopyStillOpens) {
  const Desk desk;
  std::filesystem::create_directories(desk.folder.path("data/skulk/recovery"));
  desk.folder.write("data/skulk/recovery/old.copy", read_file(kRoot / "tests/compat/recovery-1.copy"));
  EXPECT_EQ(abandoned_copies().at(0).text, "{\"skulk\": 1}\n");
}

TEST(StudioProgram, TakesAScreenshotOrSaysWhatIsWrong) {
  const Desk desk;
  EXPECT_EQ(run_program({SKULK_STUDIO, kRoot / "examples/museum.json", "--screenshot", desk.folder.path("s.png")}).exit,
            0);
  EXPECT_EQ(QImage(qt(desk.folder.path("s.png"))).size(), desk.window->size());
  const Ran broken = run_program({SKULK_STUDIO, desk.folder.write("l.json", "{\"skulk\": 1,\n\"floor\": [}"),
                                  "--screenshot", desk.folder.path("s.png")});
  EXPECT_EQ(broken.exit, 2);
  EXPECT_THAT(broken.err, HasSubstr("l.json:2:"));
}

}  // namespace
}  // namespace studio

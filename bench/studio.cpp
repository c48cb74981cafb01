// How quickly the studio answers, measured through its own windows with real input events.

#include <fmt/core.h>
#include <qtestkeyboard.h>
#include <qtestmouse.h>

#include <QApplication>

#include "level/level_editor.hpp"
#include "main_window.hpp"
#include "scenes.hpp"

namespace studio {
namespace {

template <class Action>
double milliseconds_for(Action action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return 1e3 * Seconds(std::chrono::steady_clock::now() - start).count();
}

void print_row(const std::string& name, std::vector<double> times) {
  std::sort(times.begin(), times.end());
  fmt::print("| {} | {:.1f} ms | {:.1f} ms |\n", name, times[times.size() / 2], times[times.size() * 19 / 20]);
}

/// A window on a level, with its first guard selected.
struct Bench {
  explicit Bench(const std::filesystem::path& file)
      : editor(dynamic_cast<LevelEditor&>(window.open(read_source(file)))) {
    window.show();
    await_verdict();
    const auto is_guard = [](const Item& item) { return item.kind == Item::Kind::kGuard; };
    const Vec2 at =
        std::find_if(editor.scene().items.all.begin(), editor.scene().items.all.end(), is_guard)->area.centre;
    guard = editor.viewport()->mapTo(&window, editor.viewport()->pixel_of(at).toPoint());
    QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {}, guard);
  }

  void await_verdict() const {
    while (!editor.scene().is_fresh) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QApplication::processEvents();
  }

  MainWindow window;
  LevelEditor& editor;
  QPoint guard;
};

void run() {
  fmt::print("| from a nudge to the verdict on the screen | median | 95% |\n|---|--:|--:|\n");
  for (const char* name :
       {"simple", "state-of-decay", "thief", "multi-alarm", "tailing", "two-part-choice", "two-part"}) {
    Bench bench(fmt::format(SKULK_ROOT "/examples/thesis/{}.json", name));
    std::vector<double> times(60);
    for (std::size_t i = 0; i < times.size(); ++i) {
      times[i] = milliseconds_for([&] {
        QTest::keyClick(bench.editor.viewport(),
                        std::array{Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Down}[i % 4]);
        bench.await_verdict();
      });
    }
    if (bench.editor.file().history().count() != std::ssize(times))
      throw std::runtime_error("the guard was not nudged");
    print_row(name, times);
  }
  const std::vector<bench::Scene> maps = bench::map_scenes();
  if (maps.empty()) return;
  fmt::print("\n| one frame of a drag, while it solves | median | 95% |\n|---|--:|--:|\n");
  Bench bench(maps.back().file);
  std::vector<double> times(200);
  QTest::mousePress(bench.window.windowHandle(), Qt::LeftButton, {}, bench.guard);
  for (int i = 0; i < std::ssize(times); ++i) {
    times[i] = milliseconds_for([&] {
      QTest::mouseMove(bench.window.windowHandle(), bench.guard + QPoint(4 + i % 3, i % 2));
      QApplication::processEvents();
    });
  }
  if (bench.editor.file().text() == bench.editor.file().source().text)
    throw std::runtime_error("the guard was not dragged");
  print_row(maps.back().name, times);
}

}  // namespace
}  // namespace studio

int main(int argc, char** argv) {
  try {
    const QTemporaryDir home;
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) qputenv(folder, home.path().toLocal8Bit());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    studio::run();
    return 0;
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "skulk-studio-bench: %s\n", error.what()));
    return 1;
  }
}

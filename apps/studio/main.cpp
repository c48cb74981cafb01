#include <QApplication>
#include <QBuffer>
#include <QCommandLineParser>
#include <QDeadlineTimer>
#include <QLoggingCategory>
#include <QThread>

#include "level/level_editor.hpp"
#include "main_window.hpp"
#include "skulk/base/files.hpp"
#include "tree/tree_editor.hpp"

namespace studio {
namespace {

constexpr int kBadInput = 2;

[[noreturn]] void refuse(const QString& cause, const char* fix) {
  throw InputError(Problem{"", 0, "", cause.toStdString(), fix});
}

std::optional<TilePlace> tile_of(const QCommandLineParser& parser, const char* option) {
  if (!parser.isSet(option)) return std::nullopt;
  std::array<bool, 2> is_read{};
  const TilePlace tile{parser.value(option).section(',', 0, 0).toInt(is_read.data()),
                       parser.value(option).section(',', 1).toInt(&is_read[1])};
  if (!is_read[0] || !is_read[1]) refuse(QString("--%1 is not a tile").arg(option), "write it like 3,7");
  return tile;
}

ImportOptions import_options(const QCommandLineParser& parser) {
  ImportOptions options{.start = tile_of(parser, "start"), .goal = tile_of(parser, "goal")};
  for (const QString& solid : parser.values("solid")) options.solid.push_back(solid.toStdString());
  if (parser.isSet("level")) options.level = parser.value("level").toStdString();
  return options;
}

/// It waits for the verdict, and a little longer for the analysis.
void take_picture(MainWindow& window, const QString& file) {
  const auto* level = dynamic_cast<const LevelEditor*>(window.editor());
  constexpr std::chrono::seconds kWait{5};
  QDeadlineTimer deadline(kWait);
  do {
    QApplication::processEvents();
    QThread::msleep(5);
    if (level != nullptr && !level->scene().is_fresh) deadline.setRemainingTime(kWait);
  } while (window.editor() != nullptr && !window.editor()->is_idle() && !deadline.hasExpired());
  QApplication::processEvents();
  QBuffer png;
  window.grab().save(&png, "PNG");
  write_file(file.toStdString(), png.data().toStdString());
}

int run(int argc, char** argv) {
  QStringList words;
  for (int i = 0; i < argc; ++i) words << QString::fromLocal8Bit(argv[i]);
  QCommandLineParser parser;
  parser.setApplicationDescription(
      "Skulk Studio edits levels, behaviour trees and sound tables, and solves as you go.");
  parser.addPositionalArgument("FILE", "A level, a map from another editor, a tree, or sound tables", "[FILE...]");
  parser.addOptions({{{"h", "help"}, "Prints this"},
                     {"version", "Prints the version"},
                     {"screenshot", "Draws the window once the verdict is in, and exits", "FILE.png"},
                     {"solid", "For a map: what is solid; may be repeated", "LAYER[=VALUE]"},
                     {"start", "For a map: the player's tile", "COL,ROW"},
                     {"goal", "For a map: the goal's tile", "COL,ROW"},
                     {"level", "Which level of an LDtk project", "NAME"},
                     {"model", "For a tree: a file that declares its nodes; may be repeated", "NODES.xml"}});
  if (!parser.parse(words)) refuse(parser.errorText(), "run skulk-studio --help");
  if (parser.isSet("screenshot") && !parser.value("screenshot").endsWith(".png", Qt::CaseInsensitive))
    refuse("the screenshot is a PNG", "give a name that ends in .png");
  if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
      qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
    if (!parser.isSet("screenshot") && !parser.isSet("help") && !parser.isSet("version"))
      refuse("there is no display", "run it on a desktop; --screenshot needs none");
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // It would only warn of all that a desktop has.
    QLoggingCategory::setFilterRules("*.warning=false");
  }
  const QApplication application(argc, argv);
  QApplication::setApplicationVersion(SKULK_VERSION);
  if (parser.isSet("help")) parser.showHelp();
  if (parser.isSet("version")) parser.showVersion();

  MainWindow window;
  for (const QString& file : parser.positionalArguments()) {
    auto* tree = dynamic_cast<TreeEditor*>(&window.open(read_source(file.toStdString(), import_options(parser))));
    for (const QString& model : tree != nullptr ? parser.values("model") : QStringList())
      tree->add_model(model.toStdString());
  }
  window.show();
  if (!parser.isSet("screenshot")) return QApplication::exec();
  take_picture(window, parser.value("screenshot"));
  return 0;
}

}  // namespace
}  // namespace studio

int main(int argc, char** argv) {
  try {
    return studio::run(argc, argv);
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "skulk-studio: %s\n", error.what()));
    return studio::kBadInput;
  }
}

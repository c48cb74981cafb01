#include <QApplication>
#include <QBuffer>
#include <QCommandLineParser>
#include <QDeadlineTimer>
#include <QLoggingCategory>
#include <QThread>

#include "files/map_options.hpp"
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
                     {"model", "For a tree: a file that declares its nodes; may be repeated", "NODES.xml"}});
  for (const MapOption& option : kMapOptions)
    parser.addOption({option.name, QString(option.label) + ", for a map from another editor", option.value});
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

  QVariantMap typed;
  for (const MapOption& option : kMapOptions) typed[option.name] = parser.values(option.name);
  MainWindow window;
  for (const QString& file : parser.positionalArguments()) {
    auto* tree = dynamic_cast<TreeEditor*>(&window.open(read_source(file.toStdString(), import_options(typed))));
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

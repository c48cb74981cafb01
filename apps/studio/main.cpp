#include <QApplication>
#include <QBuffer>
#include <QCommandLineParser>
#include <QDeadlineTimer>
#include <QLoggingCategory>
#include <QPointer>
#include <QThread>

#include "files/map_options.hpp"
#include "level/level_editor.hpp"
#include "main_window.hpp"
#include "skulk/base/failure.hpp"
#include "skulk/base/files.hpp"
#include "skulk/import/import.hpp"
#include "tree/tree_editor.hpp"

namespace studio {
namespace {

constexpr int kBadInput = 2;

[[noreturn]] void refuse(const QString& cause, const char* fix) {
  throw InputError(Problem{"", 0, "", cause.toStdString(), fix});
}

/// No failure in one tab may end the studio, and with it the work in the others.
class Application final : public QApplication {
 public:
  using QApplication::QApplication;

  bool notify(QObject* receiver, QEvent* event) override {
    const QPointer<QObject> target(receiver);
    try {
      return QApplication::notify(receiver, event);
    } catch (const std::exception& error) {
      Editor* editor = editor_of(target);
      if (editor == nullptr) editor = editor_of(focusWidget());
      if (editor == nullptr) throw;
      editor->tell(editor->words_for(error));
      return true;
    }
  }
};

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
  if (window.editor() != nullptr) window.editor()->file().check_not_input(file.toStdString());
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
  const std::string screenshot = parser.value("screenshot").toStdString();
  if (parser.isSet("screenshot")) check_writable(screenshot);
  check_not_level(screenshot);
  if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
      qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
    if (!parser.isSet("screenshot") && !parser.isSet("help") && !parser.isSet("version"))
      refuse("there is no display", "run it on a desktop; --screenshot needs none");
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // It would only warn of all that a desktop has.
    QLoggingCategory::setFilterRules("*.warning=false");
  }
  const Application application(argc, argv);
  QApplication::setApplicationVersion(SKULK_VERSION);
  if (parser.isSet("help")) parser.showHelp();
  if (parser.isSet("version")) parser.showVersion();

  QVariantMap typed;
  for (const MapOption& option : kMapOptions) typed[option.name] = parser.values(option.name);
  MainWindow window;
  for (const QString& file : parser.positionalArguments()) {
    Editor& editor = window.open(read_source(file.toStdString(), import_options(typed)));
    auto* tree = dynamic_cast<TreeEditor*>(&editor);
    for (const QString& model : tree != nullptr ? parser.values("model") : QStringList())
      tree->add_model(model.toStdString());
    editor.file().check_not_input(screenshot);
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
    static_cast<void>(std::fprintf(stderr, "skulk-studio: %s\n", skulk::failure_in("", error).what()));
    return studio::kBadInput;
  }
}

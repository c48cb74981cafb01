#pragma once

#include <qtestkeyboard.h>
#include <qtestmouse.h>

#include "main_window.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"

namespace studio {

using namespace skulk::test;

/// A studio, and a user's hands. It keeps its settings and recovery copies in a folder of its own.
class Desk {
 public:
  Desk();

  Editor& open(const std::string& path) { return shown(window->open(read_source(path))); }
  Editor& shown(Editor& editor);
  [[nodiscard]] const std::string& text() const { return window->editor()->file().text(); }

  /// The one of that name on the tab in front.
  template <class Widget = QWidget>
  Widget& find(const QString& name) {
    Widget* found = window->findChild<QTabWidget*>()->currentWidget()->findChild<Widget*>(name);
    if (found == nullptr) throw std::runtime_error("there is no " + name.toStdString());
    return *found;
  }
  QString label(const char* name) { return find<QLabel>(name).text(); }

  void click(const QString& name);
  void press(Qt::Key key, Qt::KeyboardModifiers keys = {}) const;
  /// In the plane of the editor's viewport.
  void click(Vec2 at, Qt::KeyboardModifiers keys = {}) const { drag(at, at, keys); }
  void drag(Vec2 from, Vec2 to, Qt::KeyboardModifiers keys = {}) const;
  /// Clicks once on the value of a property, or with a `column` of 0 on its name.
  void click_property(const QString& name, int column = 1);
  /// Key by key, past the window's shortcuts.
  void type(std::string_view letters) const;
  /// Types a value into the table of properties.
  void set(const QString& name, const QString& value);

  /// Types into the next dialog that opens, and presses Enter. A tab in `typed` goes to the next field.
  static void answer(const std::string& typed);
  static void drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers keys = {});
  /// Lets events pass until something holds. It gives up after a minute.
  static bool await(const std::function<bool()>& condition);

  Folder folder;
  std::unique_ptr<MainWindow> window;
};

}  // namespace studio

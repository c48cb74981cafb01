#pragma once

#include <QSplitter>
#include <QTreeWidget>

#include "editor.hpp"
#include "level/map_painter.hpp"
#include "property_table.hpp"

namespace studio {

/// The outline of a level, and the keys of what is selected. The keys come from the table of fields.
class Inspector final : public QSplitter {
 public:
  Inspector(MapScene& scene, Editor& editor);

  /// It waits for a pause, so that a drag does not rebuild it for every pixel.
  void show_soon() { timer_.start(); }
  [[nodiscard]] bool is_idle() const { return !timer_.isActive(); }

  std::function<void()> on_select = [] {};

 private:
  void show_outline();
  void add_rows(QTreeWidgetItem& parent, const Json& value, const Path& path);
  void show_properties();

  MapScene& scene_;
  Editor& editor_;
  QTreeWidget* outline_ = new QTreeWidget;
  PropertyTable* properties_ = new PropertyTable;
  QTimer timer_;
  int rows_ = 0;
};

}  // namespace studio

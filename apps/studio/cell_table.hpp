#pragma once

#include <QTableWidget>
#include <functional>
#include <optional>

namespace studio {

/// A table that is typed into. The keys that edit a cell are its own, and not the window's shortcuts.
class CellTable : public QTableWidget {
 public:
  CellTable();

  /// Takes what is being typed as if Enter had been pressed.
  void finish_typing();

  /// It is called once the cell's editor has closed, so it may rebuild the table.
  std::function<void(int row, int column, const QString& typed)> on_typed = [](int, int, const QString&) {};

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;

 private:
  struct Typed {
    int row = 0;
    int column = 0;
    QString text;
  };

  /// The current cell or, if that only names its row, the next. Null if there is none to type into.
  [[nodiscard]] QTableWidgetItem* cell_for_typing() const;
  void deliver();

  std::optional<Typed> typed_;
};

}  // namespace studio

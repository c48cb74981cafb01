#pragma once

#include <QHeaderView>

#include "cell_table.hpp"
#include "theme.hpp"

namespace studio {

/// The name of the row that a new key is typed in.
inline constexpr const char* kNewRow = "(add)";

/// Names, and values that can be typed over. One that is not set shows its default in grey.
class PropertyTable final : public CellTable {
 public:
  struct Row {
    QString name;
    QString value;
    bool is_set = true;
    QString help{};
  };

  PropertyTable() {
    setColumnCount(2);
    setObjectName("properties");
    horizontalHeader()->hide();
    horizontalHeader()->setStretchLastSection(true);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
    setWordWrap(false);
    on_typed = [this](int row, int /*column*/, const QString& typed) { on_edit(item(row, 0)->text(), typed); };
  }

  void show_rows(const std::vector<Row>& rows) {
    if (state() == EditingState) {
      waiting_ = rows;
      return;
    }
    waiting_.reset();
    const QSignalBlocker quiet(this);
    setRowCount(static_cast<int>(rows.size()));
    for (int row = 0; row < rowCount(); ++row) {
      for (int column = 0; column < 2; ++column) {
        auto* cell = new QTableWidgetItem(column == 0 ? rows[row].name : rows[row].value);
        if (!rows[row].help.isEmpty()) cell->setToolTip(QString("<p>%1</p>").arg(rows[row].help.toHtmlEscaped()));
        if (column == 0) cell->setFlags(Qt::ItemIsEnabled);
        if (!rows[row].is_set) cell->setForeground(ink::kGrey);
        setItem(row, column, cell);
      }
    }
    resizeColumnToContents(0);
  }

  /// An empty value unsets it.
  std::function<void(const QString& name, const QString& typed)> on_edit = [](const QString&, const QString&) {};

 private:
  void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override {
    CellTable::closeEditor(editor, hint);
    if (waiting_) show_rows(std::vector(*waiting_));
  }

  std::optional<std::vector<Row>> waiting_;  // What came while a cell was being typed in.
};

}  // namespace studio

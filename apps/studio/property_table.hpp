#pragma once

#include <QHeaderView>
#include <QTableWidget>
#include <QTimer>
#include <functional>

#include "theme.hpp"

namespace studio {

/// The name of the row that a new key is typed in.
inline constexpr const char* kNewRow = "(add)";

/// Names, and values that can be typed over. One that is not set shows its default in grey.
class PropertyTable final : public QTableWidget {
 public:
  struct Row {
    QString name;
    QString value;
    bool is_set = true;
    QString help{};
  };

  PropertyTable() : QTableWidget(0, 2) {
    setObjectName("properties");
    horizontalHeader()->hide();
    horizontalHeader()->setStretchLastSection(true);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
    setWordWrap(false);
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    // The edit rebuilds this table, so it waits until the cell's editor has closed.
    connect(this, &QTableWidget::itemChanged, [this](QTableWidgetItem* cell) {
      QTimer::singleShot(0, this, [this, name = item(cell->row(), 0)->text(), typed = cell->text().trimmed()] {
        on_edit(name, typed);
      });
    });
  }

  void show_rows(const std::vector<Row>& rows) {
    if (state() == EditingState) return;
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
};

}  // namespace studio

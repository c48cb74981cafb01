#include "cell_table.hpp"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QTimer>
#include <utility>

namespace studio {
namespace {

/// Whether it would begin to change the text of a field in which all is selected.
bool begins_typing(const QKeyEvent& key) {
  const bool is_chord = (key.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)) != 0;
  return (!is_chord && ((!key.text().isEmpty() && key.text().front().isPrint()) || key.key() == Qt::Key_Backspace ||
                        key.key() == Qt::Key_Delete)) ||
         key.matches(QKeySequence::Paste) || key.matches(QKeySequence::Cut) || key.matches(QKeySequence::SelectAll);
}

/// QLineEdit claims these on some desktops only. Elsewhere they would edit the file under the open cell.
bool is_text_chord(const QKeyEvent& key) {
  return key.modifiers().testFlag(Qt::ControlModifier) &&
         (key.key() == Qt::Key_D || key.key() == Qt::Key_Y || key.key() == Qt::Key_Z);
}

}  // namespace

CellTable::CellTable() {
  setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
  connect(this, &QTableWidget::itemChanged, [this](const QTableWidgetItem* cell) {
    typed_ = {cell->row(), cell->column(), cell->text().trimmed()};
    QTimer::singleShot(0, this, [this] { deliver(); });
  });
}

void CellTable::finish_typing() {
  QWidget* editor = state() == EditingState ? indexWidget(currentIndex()) : nullptr;
  if (editor == nullptr) return;
  commitData(editor);
  closeEditor(editor, QAbstractItemDelegate::NoHint);
}

QTableWidgetItem* CellTable::cell_for_typing() const {
  for (QTableWidgetItem* cell : {currentItem(), item(currentRow(), currentColumn() + 1)}) {
    if (cell != nullptr && cell->flags().testFlag(Qt::ItemIsEditable) && editTriggers() != NoEditTriggers) return cell;
  }
  return nullptr;
}

bool CellTable::event(QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride) return QTableWidget::event(event);
  const auto& key = *static_cast<QKeyEvent*>(event);
  event->setAccepted(state() == EditingState
                         ? is_text_chord(key)
                         : cell_for_typing() != nullptr && (begins_typing(key) || key.matches(QKeySequence::Copy)));
  return event->isAccepted();
}

void CellTable::keyPressEvent(QKeyEvent* event) {
  QTableWidgetItem* cell = state() != EditingState && begins_typing(*event) ? cell_for_typing() : nullptr;
  if (cell == nullptr) return QTableWidget::keyPressEvent(event);
  setCurrentItem(cell);
  editItem(cell);
  if (QWidget* editor = indexWidget(currentIndex())) QCoreApplication::sendEvent(editor, event);
}

/// A click elsewhere closes the editor first. Were the edit to wait, it would go to whatever that click selects.
void CellTable::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) {
  QTableWidget::closeEditor(editor, hint);
  deliver();
}

void CellTable::deliver() {
  if (const std::optional<Typed> typed = std::exchange(typed_, std::nullopt))
    on_typed(typed->row, typed->column, typed->text);
}

}  // namespace studio

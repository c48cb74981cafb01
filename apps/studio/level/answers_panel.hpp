#pragma once

#include <QComboBox>
#include <QListWidget>

#include "editor.hpp"
#include "level/map_painter.hpp"

namespace studio {

/// The verdict, the intents, the mistakes and the findings, and the choice of what the map shows.
class AnswersPanel final : public QWidget {
 public:
  explicit AnswersPanel(MapScene& scene);

  void refresh();
  [[nodiscard]] std::optional<Planner> planner() const { return planner_named(planners_->currentText().toStdString()); }

  std::function<void()> on_view_change = [] {};
  std::function<void()> on_planner_change = [] {};

 private:
  void show_badge();
  void show_warnings();
  void show_strategies();

  MapScene& scene_;
  QLabel* badge_ = plain_label();
  QLabel* detail_ = plain_label();
  QLabel* warnings_ = plain_label();
  QListWidget* findings_ = new QListWidget;
  QComboBox* layers_ = new QComboBox;
  QLabel* legend_ = plain_label();
  QComboBox* strategies_ = new QComboBox;
  QComboBox* planners_ = new QComboBox;
  QTimer staleness_;
};

}  // namespace studio

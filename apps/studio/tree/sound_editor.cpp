#include "tree/sound_editor.hpp"

#include <QFormLayout>
#include <QHeaderView>

#include "skulk/level/json_text.hpp"

namespace studio {

using namespace skulk::editing;

SoundEditor::SoundEditor(Source source) : Editor(std::move(source)) {
  file().validate = [this](const std::string& text) {
    return ai::SoundSelector(ai::parse_network(text, file().source().path), file().source().path.string());
  };
  file().validate(file().text());
  auto* side = new QWidget;
  auto* form = new QFormLayout(side);
  form->addRow(plain_label("How loudly the guard hears"));
  for (std::size_t kind = 0; kind < kSoundKinds; ++kind) {
    const QString name = qt(name_of(static_cast<SoundKind>(kind)));
    form->addRow(name, sliders_[kind] = new QSlider(Qt::Horizontal));
    sliders_[kind]->setObjectName(name);
    sliders_[kind]->setRange(0, 100);
    sliders_[kind]->setValue(std::array{20, 70, 0}[kind]);
    connect(sliders_[kind], &QSlider::valueChanged, [this] { show_odds(); });
  }
  form->addRow(plain_label("\nThe chance that it should go to"));
  for (std::size_t i = 0; i < bars_.size(); ++i)
    form->addRow(i == 0 ? "nothing" : qt(name_of(static_cast<SoundKind>(i - 1))), bars_[i] = new QProgressBar);
  form->addRow(choice_);
  choice_->setObjectName("choice");
  side->setMinimumWidth(380);
  table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
  table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
  set_body(row_of(
      {column_of({row_of({plain_label("Variable"), variables_, plain_label("Each row is scaled to add up to 1.")}, 2),
                  table_},
                 1),
       side},
      0));

  connect(variables_, &QComboBox::activated, [this] { show_table(); });
  table_->on_typed = [this](int row, int column, const QString& typed) {
    const Path path = Path{"variables"} / variables_->currentIndex() / "table" / row / column;
    edit("Change a table",
         [&] { return JsonText(file().text()).set(path, JsonText(typed.toStdString()).text()).text(); });
  };
  SoundEditor::refresh();
}

void SoundEditor::refresh() {
  network_ = ai::parse_network(file().text(), "");
  const int last = static_cast<int>(network_.variables.size()) - 1;
  const int chosen = variables_->currentIndex() < 0 ? last : std::min(variables_->currentIndex(), last);
  variables_->clear();
  for (const ai::Network::Variable& variable : network_.variables) variables_->addItem(qt(variable.id));
  variables_->setCurrentIndex(chosen);
  show_table();
  show_odds();
}

void SoundEditor::show_table() {
  const QSignalBlocker quiet(table_);
  const ai::Network::Variable& variable = network_.variables[variables_->currentIndex()];
  const JsonText text(file().text());
  const std::vector<Json>& rows = text.root().at(Path{"variables"} / variables_->currentIndex() / "table").children;
  table_->setRowCount(static_cast<int>(rows.size()));
  table_->setColumnCount(static_cast<int>(variable.states.size()));
  for (int column = 0; column < table_->columnCount(); ++column)
    table_->setHorizontalHeaderItem(column, new QTableWidgetItem(qt(variable.states[column])));
  for (int row = 0; row < table_->rowCount(); ++row) {
    QStringList given;
    std::size_t rest = row;
    for (auto number = variable.parents.rbegin(); number != variable.parents.rend(); ++number) {
      const ai::Network::Variable& parent = network_.variables[*number];
      given.prepend(QString("%1 %2").arg(qt(parent.id), qt(parent.states[rest % parent.states.size()])));
      rest /= parent.states.size();
    }
    table_->setVerticalHeaderItem(row, new QTableWidgetItem(given.isEmpty() ? "prior" : given.join(", ")));
    for (int column = 0; column < table_->columnCount(); ++column)
      table_->setItem(row, column, new QTableWidgetItem(qt(text.source_of(rows[row].children[column]))));
  }
}

void SoundEditor::show_odds() {
  const ai::SoundSelector selector(network_);
  const ai::Loudnesses heard{sliders_[0]->value() / 100.0, sliders_[1]->value() / 100.0, sliders_[2]->value() / 100.0};
  for (std::size_t i = 0; i < bars_.size(); ++i)
    bars_[i]->setValue(static_cast<int>(std::lround(100 * selector.odds(heard)[i])));
  const std::optional<SoundKind> chosen = selector.choose(heard);
  choice_->setText(chosen ? QString("It goes to the %1.").arg(qt(name_of(*chosen))) : "It carries on.");
}

}  // namespace studio

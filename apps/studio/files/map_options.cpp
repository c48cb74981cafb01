#include "files/map_options.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

#include "theme.hpp"

namespace studio {

using namespace skulk;

namespace {

/// A problem in the dialog's words, or nothing if it is not about an option.
QString in_dialog(const Problem& problem) {
  for (const MapOption& option : kMapOptions) {
    const QString flag = QString("--") + option.name;
    if (qt(problem.key) != flag) continue;
    return QString("%1: %2; %3.")
        .arg(option.label, qt(problem.cause), qt(problem.fix).remove(flag + " ").replace("--as ", "the name "));
  }
  return {};
}

bool ask_for_options(QWidget* parent, const QString& title, const QString& complaint, QVariantMap& typed) {
  QDialog dialog(parent);
  dialog.setWindowTitle(title);
  auto* form = new QFormLayout(&dialog);
  auto* words = new QLabel;
  words->setTextFormat(Qt::PlainText);
  words->setText(complaint);
  words->setWordWrap(true);
  words->setMinimumWidth(520);
  words->setContentsMargins(0, 0, 0, 12);
  form->addRow(words);
  for (const MapOption& option : kMapOptions) {
    auto* field = new QLineEdit(typed.value(option.name).toStringList().join("; "));
    field->setPlaceholderText(QString(option.value) + (option.may_repeat ? "; …" : ""));
    QObject::connect(field, &QLineEdit::textEdited, [&typed, &option](const QString& text) {
      QStringList parts;
      for (const QString& part : option.may_repeat ? text.split(';') : QStringList(text)) {
        if (!part.trimmed().isEmpty()) parts << part.trimmed();
      }
      typed[option.name] = parts;
    });
    form->addRow(option.label, field);
  }
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
  form->addRow(buttons);
  QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
  return dialog.exec() == QDialog::Accepted;
}

}  // namespace

ImportOptions import_options(const QVariantMap& typed) {
  const auto all = [&](const char* name) { return typed.value(name).toStringList(); };
  ImportOptions options;
  for (const QString& text : all("solid")) options.solid.push_back(text.toStdString());
  for (const QString& text : all("as")) options.as.push_back(text.toStdString());
  for (const QString& text : all("start")) options.start = parse_tile_place(text.toStdString(), "--start");
  for (const QString& text : all("goal")) options.goal = parse_tile_place(text.toStdString(), "--goal");
  for (const QString& text : all("level")) options.level = text.toStdString();
  for (const QString& text : all("tile")) {
    bool is_number = false;
    options.tile = text.toDouble(&is_number);
    if (!is_number)
      throw InputError(
          Problem{"", 0, "--tile", in_quotes(text.toStdString()) + " is not a number", "give metres, such as 0.5"});
  }
  return options;
}

std::optional<Source> read_or_ask(QWidget* parent, const std::filesystem::path& path, QVariantMap& typed) {
  // A map that has been marked up since it was last opened speaks for itself.
  for (bool has_asked = false;; has_asked = true) {
    QStringList complaints;
    try {
      return read_source(path, has_asked ? import_options(typed) : ImportOptions{});
    } catch (const InputError& error) {
      for (const Problem& problem : error.problems()) complaints << in_dialog(problem);
      if (complaints.contains(QString())) throw;
    }
    if (!ask_for_options(parent, "Open " + qt(path.filename().string()), complaints.join("\n\n"), typed))
      return std::nullopt;
  }
}

}  // namespace studio

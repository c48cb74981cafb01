#include "level/inspector.hpp"

#include "level/carriers.hpp"
#include "skulk/base/text.hpp"
#include "skulk/level/field_table.hpp"

namespace studio {
namespace {

constexpr int kMostRows = 5'000;

bool has_rows(const Json& value) {
  return value.kind == Json::Kind::kObject ||
         std::any_of(value.children.begin(), value.children.end(),
                     [](const Json& child) { return child.kind == Json::Kind::kObject; });
}

QStringList data_of(const Path& path) {
  QStringList keys;
  for (const std::string& key : path) keys << qt(key);
  return keys;
}

QString help_for(const FieldSpec& field) {
  std::string help = field.description();
  for (const std::string_view name : field.choices)
    help += joined(name == field.choices.front() ? " One of: " : ", ", name);
  return qt(help);
}

/// As it would be typed, or empty if there is none.
std::string default_of(const FieldSpec& field) {
  if (const auto* flag = std::get_if<bool>(&field.default_value)) return *flag ? "true" : "false";
  if (const auto* number = std::get_if<double>(&field.default_value)) return joined(*number);
  if (const auto* name = std::get_if<std::string_view>(&field.default_value)) return std::string(*name);
  return "";
}

/// Whether the format wants a text at `key` of an object, so that what is typed there is one, even if it looks like a
/// number.
bool wants_text(const Path& owner, const std::string& key, const std::string& typed) {
  const FieldSpec* holder = field_spec_at(owner);
  if (holder != nullptr && holder->type == FieldType::kReactions) return typed != "null";
  const FieldSpec* field = field_spec_at(owner / key);
  if (field == nullptr) return key == "$schema";
  if (field->type == FieldType::kFacts) return typed != "null" && !typed.starts_with('[') && !typed.starts_with('"');
  const bool is_text = !field->is_list && (field->type == FieldType::kText || field->type == FieldType::kId);
  return is_text && !(field->is_nullable && typed == "null");
}

/// Whether it is one of the player's moves, which `{}` gives.
bool is_move(const Path& path) {
  const FieldSpec* field = field_spec_at(path);
  return field != nullptr && field->object != nullptr &&
         object_spec_at({path.begin(), path.end() - 1}) == &fields::table().player;
}

/// A text needs no quotes.
JsonText with_typed(const JsonText& level, const Path& owner, const QString& name, const QString& typed) {
  const FieldSpec* field = field_spec_at(owner / name.toStdString());
  if (field == &fields::table().key["carried_by"]) return hand_key_to(level, owner, typed.toStdString());
  if (typed.isEmpty()) return level.remove(owner / name.toStdString());
  if (name == kNewRow && level.root().at(owner).kind == Json::Kind::kList)
    return level.insert(owner, JsonText(typed.toStdString()).text());
  if (name == kNewRow)
    return with_typed(level, owner, typed.section(':', 0, 0).remove('"').trimmed(), typed.section(':', 1).trimmed());
  const Path path = owner / name.toStdString();
  const std::string text = typed.toStdString();
  if (is_move(path) && (text == "true" || text == "false"))
    return text == "true" ? level.set(path, "{}") : level.remove(path);
  const bool is_text = wants_text(owner, path.back(), text) ||
                       (typed[0].isLetter() && text != "true" && text != "false" && text != "null");
  JsonText changed = level.set(path, is_text ? json_quoted(text) : JsonText(text).text());
  return field != nullptr && field->type == FieldType::kId ? follow_renaming(level, std::move(changed), owner)
                                                           : changed;
}

}  // namespace

Inspector::Inspector(MapScene& scene, Editor& editor) : QSplitter(Qt::Vertical), scene_(scene), editor_(editor) {
  outline_->setObjectName("outline");
  outline_->setHeaderHidden(true);
  outline_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  addWidget(outline_);
  addWidget(properties_);
  timer_.setSingleShot(true);
  timer_.setInterval(40);
  connect(&timer_, &QTimer::timeout, [this] {
    show_outline();
    show_properties();
  });
  connect(outline_, &QTreeWidget::itemSelectionChanged, [this] {
    scene_.selection.clear();
    for (const QTreeWidgetItem* row : outline_->selectedItems()) {
      Path path;
      for (const QString& key : row->data(0, Qt::UserRole).toStringList()) path.push_back(key.toStdString());
      if (!path.empty()) scene_.selection.push_back(path);
    }
    show_properties();
    on_select();
  });
  properties_->on_edit = [this](const QString& name, const QString& typed) {
    editor_.edit(QString("Set %1").arg(name), [&] {
      JsonText level = scene_.level;
      for (const Path& owner : scene_.selection.empty() ? std::vector<Path>(1) : scene_.selection)
        level = with_typed(level, owner, name, typed);
      return level.text();
    });
  };
}

void Inspector::add_rows(QTreeWidgetItem& parent, const Json& value, const Path& path) {
  for (const Json& child : value.children) {
    const bool is_list = child.kind == Json::Kind::kList && path.empty();
    if ((!has_rows(child) && !is_list) || ++rows_ > kMostRows) continue;
    const std::string name = !child["id"].text.empty()         ? child["id"].text
                             : value.kind == Json::Kind::kList ? joined(value.key, " ", child.key)
                                                               : child.key;
    auto* row = new QTreeWidgetItem(&parent, {qt(name)});
    row->setData(0, Qt::UserRole, data_of(path / child.key));
    add_rows(*row, child, path / child.key);
  }
}

void Inspector::show_outline() {
  const QSignalBlocker quiet(outline_);
  const auto path_in = [](const QTreeWidgetItemIterator& row) { return (*row)->data(0, Qt::UserRole).toStringList(); };
  QList<QStringList> open{QStringList()};
  for (QTreeWidgetItemIterator row(outline_); *row != nullptr; ++row) {
    if ((*row)->isExpanded()) open << path_in(row);
  }
  QSet<QStringList> chosen;
  for (const Path& path : scene_.selection) chosen << data_of(path);
  outline_->clear();
  rows_ = 0;
  add_rows(*new QTreeWidgetItem(outline_, {"Level"}), scene_.level.root(), {});
  for (QTreeWidgetItemIterator row(outline_); *row != nullptr; ++row) {
    (*row)->setExpanded(open.contains(path_in(row)));
    if (!chosen.contains(path_in(row))) continue;
    (*row)->setSelected(true);
    if (chosen.size() == 1) outline_->scrollToItem(*row);
  }
}

void Inspector::show_properties() {
  const Path path = scene_.selection.empty() ? Path{} : scene_.selection.front();
  const Json& value = scene_.level.root().at(path);
  const ObjectSpec* spec = object_spec_at(path);
  std::vector<PropertyTable::Row> rows;
  const auto add = [&](const std::string& key, std::string source, const QString& help) {
    const Json& given = value[key];
    if (given.exists()) source = given.kind == Json::Kind::kText ? given.text : scene_.level.source_of(given);
    // What is too long for a line is edited by its own rows in the outline.
    if (source.size() < 2'000 && (source.find('\n') == std::string::npos || !has_rows(given)))
      rows.push_back({qt(key), qt(source), given.exists(), help});
  };
  if (spec != nullptr) {
    // The table's radius is that of a thing with a place.
    const bool is_carried = spec->find("at") != nullptr && spec->find("rect") != nullptr && !names_a_place(value);
    for (const FieldSpec& field : spec->fields)
      add(std::string(field.key), is_carried && field.key == "radius" ? "" : default_of(field), help_for(field));
  }
  for (const Json& child : value.children) {
    if ((spec == nullptr || spec->find(child.key) == nullptr) && rows.size() < 500) add(child.key, "", "");
  }
  if (value.exists())
    rows.push_back(
        {kNewRow, "", false,
         value.kind == Json::Kind::kList ? "Type an item, as JSON." : "Type a key and its value, as in  x-note: mine"});
  properties_->show_rows(rows);
}

}  // namespace studio

#include "level/inspector.hpp"

#include "skulk/base/text.hpp"

namespace studio {
namespace {

constexpr int kMostRows = 5'000;

const JsonText& schema_text() {
  static const JsonText text(
#include "schema.inc"
  );
  return text;
}

const Json& schema() { return schema_text().root(); }

/// Follows a reference, and of several forms takes the object.
const Json* resolved(const Json& rule) {
  const std::string& reference = rule["$ref"].text;
  if (!reference.empty()) return resolved(schema()["definitions"][reference.substr(reference.rfind('/') + 1)]);
  for (const char* forms : {"oneOf", "anyOf"}) {
    for (const Json& form : rule[forms].children) {
      if (form["properties"].exists() && !rule["properties"].exists()) return &form;
    }
  }
  return &rule;
}

const Json& rule_for(const Path& path) {
  const Json* rule = &schema();
  for (const std::string& key : path) {
    const Json& named = (*rule)["properties"][key];
    rule = resolved(named.exists()              ? named
                    : (*rule)["items"].exists() ? (*rule)["items"]
                                                : (*rule)["additionalProperties"]);
  }
  return *rule;
}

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

QString help_for(const Json& rule) {
  QString help = qt(rule["description"].text);
  for (const Json& choice : rule["enum"].children) help += (choice.key == "0" ? " One of: " : ", ") + qt(choice.text);
  return help;
}

/// A text needs no quotes.
JsonText with_typed(const JsonText& level, const Path& owner, const QString& name, const QString& typed) {
  if (typed.isEmpty()) return level.remove(owner / name.toStdString());
  if (name == kNewRow && level.root().at(owner).kind == Json::Kind::kList)
    return level.insert(owner, JsonText(typed.toStdString()).text());
  if (name == kNewRow)
    return with_typed(level, owner, typed.section(':', 0, 0).remove('"').trimmed(), typed.section(':', 1).trimmed());
  const Path path = owner / name.toStdString();
  const std::string text = typed.toStdString();
  const Json& type = rule_for(path)["type"];
  const bool is_text = type.text == "string" || (type["0"].text == "string" && text != "null") ||
                       (typed[0].isLetter() && text != "true" && text != "false" && text != "null");
  return level.set(path, is_text ? json_quoted(text) : JsonText(text).text());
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
  const Json& keys = rule_for(path)["properties"];
  std::vector<PropertyTable::Row> rows;
  const auto add = [&](const std::string& key, const Json& rule) {
    const Json& shown = value[key].exists() ? value[key] : rule["default"];
    const std::string source = shown.kind == Json::Kind::kText
                                   ? shown.text
                                   : (value[key].exists() ? scene_.level : schema_text()).source_of(shown);
    // What is too long for a line is edited by its own rows in the outline.
    if (source.size() < 2'000 && (source.find('\n') == std::string::npos || !has_rows(shown)))
      rows.push_back({qt(key), qt(source), value[key].exists(), help_for(rule)});
  };
  for (const Json& key : keys.children) add(key.key, key["description"].exists() ? key : *resolved(key));
  for (const Json& child : value.children) {
    if (!keys[child.key].exists() && rows.size() < 500) add(child.key, Json{});
  }
  if (value.exists())
    rows.push_back(
        {kNewRow, "", false,
         value.kind == Json::Kind::kList ? "Type an item, as JSON." : "Type a key and its value, as in  x-note: mine"});
  properties_->show_rows(rows);
}

}  // namespace studio

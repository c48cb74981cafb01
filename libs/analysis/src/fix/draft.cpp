#include "fix/draft.hpp"

#include "fix/tuning.hpp"
#include "skulk/base/files.hpp"
#include "skulk/base/json_writer.hpp"
#include "skulk/base/text.hpp"
#include "skulk/level/read.hpp"

namespace skulk::fixing {
namespace {

World world_of(Level level, Looking looking, double margin) {
  margin = std::max(margin, level.expect.margin);
  return {std::move(level), looking, margin};
}

/// UTF-8 keeps its byte-order mark and its line endings.
std::string editable(std::string_view bytes) {
  return bytes.find('\0') == std::string_view::npos ? std::string(bytes) : decode_text(bytes);
}

std::string key_of(const Json& root, const Path& path) {
  std::string key;
  const Json* parent = &root;
  for (const std::string& part : path) {
    key += parent->kind == Json::Kind::kList ? joined("[", part, "]") : joined(key.empty() ? "" : ".", part);
    parent = &(*parent)[part];
  }
  return key;
}

/// Without the comments that its text may have.
OrderedJson plain_value(const Json& value) {
  switch (value.kind) {
    case Json::Kind::kNull:
      return nullptr;
    case Json::Kind::kBoolean:
      return value.number != 0;
    case Json::Kind::kNumber:
      return value.number;
    case Json::Kind::kText:
      return value.text;
    case Json::Kind::kList:
      return json_list(value.children, plain_value);
    case Json::Kind::kObject:
      break;
  }
  OrderedJson members = OrderedJson::object();
  for (const Json& child : value.children) members[child.key] = plain_value(child);
  return members;
}

JsonText with_setting(const JsonText& text, const Setting& setting) {
  if (setting.is_added) return text.insert(setting.path, setting.value);
  const Json& old = text.root().at(setting.path);
  const JsonText value(setting.value);
  if (!old.is_point() || !value.root().is_point()) return text.set(setting.path, setting.value);
  // There may be comments between the two numbers.
  const Vec2 to = value.root().point();
  return text.with_numbers({{&old.children.front(), to.x}, {&old.children.back(), to.y}});
}

}  // namespace

bool clash(const Edit& a, const Edit& b) {
  const auto overlap = [](const Setting& one, const Setting& other) {
    if (one.is_added || other.is_added) return one.is_added && other.is_added;
    const auto common = static_cast<std::ptrdiff_t>(std::min(one.path.size(), other.path.size()));
    return std::equal(one.path.begin(), one.path.begin() + common, other.path.begin());
  };
  return std::ranges::find_first_of(a.settings, b.settings, overlap) != a.settings.end();
}

Draft::Draft(std::string_view bytes, const std::filesystem::path& file, Looking looking, double margin)
    : file_(file),
      text_(std::make_shared<JsonText>(editable(bytes), file.string())),
      world_(world_of(parse_level(bytes, file), looking, margin)) {}

std::optional<Draft> Draft::after(const Edit& edit) const {
  if (!admits(edit)) return std::nullopt;
  Draft draft = *this;
  draft.edits_.push_back(edit);
  try {
    for (const Setting& setting : edit.settings) {
      const std::shared_ptr<const JsonText> before = draft.text_;
      const Json& list_or_old = before->root().at(setting.path);
      const Path path = setting.is_added ? setting.path / list_or_old.children.size() : setting.path;
      const Json& old = before->root().at(path);
      draft.text_ = std::make_shared<JsonText>(with_setting(*before, setting));
      draft.changes_.push_back({edit.kind, setting.id, key_of(draft.json(), path),
                                old.exists() ? json_line(plain_value(old)) : "",
                                json_line(plain_value(draft.json().at(path)))});
    }
    Level edited = parse_level(draft.text(), file_);
    if (edited.warnings.size() > level().warnings.size()) return std::nullopt;
    // Cover is part of the terrain, and storeys move apart if anything reaches further out.
    const bool is_same_terrain =
        edit.kind != Change::Kind::kNewCover &&
        std::ranges::equal(edited.storeys, level().storeys, {}, &Storey::offset, &Storey::offset);
    draft.world_ = is_same_terrain ? World(std::move(edited), world_)
                                   : World(std::move(edited), world_.looking(), world_.margin());
  } catch (const InputError&) {
    return std::nullopt;
  }
  return draft;
}

double Draft::size() const {
  double sum = 0;
  for (const Edit& edit : edits_) sum += tuning::kPerEdit + edit.size;
  return sum;
}

bool Draft::admits(const Edit& edit) const {
  return std::ranges::none_of(edits_, [&](const Edit& made) { return clash(made, edit); });
}

std::optional<Path> Draft::path_of(const std::string& id, std::initializer_list<const char*> lists) const {
  for (const char* list : lists) {
    for (const Json& thing : json()[list].children) {
      if (thing["id"].text == id) return Path{list, thing.key};
    }
  }
  return std::nullopt;
}

}  // namespace skulk::fixing

#include "skulk/level/json_text.hpp"

#include <algorithm>

#include "skulk/base/json_writer.hpp"
#include "skulk/base/names.hpp"
#include "skulk/base/text.hpp"

namespace skulk::editing {
namespace {

constexpr std::size_t kNone = std::string::npos;

/// Where the comment that begins at a place ends, or that place if none does.
std::size_t after_comment(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  if (rest.starts_with("//") || rest.starts_with('#')) return std::min(text.find_first_of("\r\n", at), text.size());
  return rest.starts_with("/*") ? text.find("*/", at + 2) + 2 : at;
}

/// The next letter that is not space or comment. Outside a text, no other letter is past ASCII.
std::size_t next_token(std::string_view text, std::size_t at) {
  while (at < text.size()) {
    const std::size_t next = static_cast<signed char>(text[at]) <= ' ' ? at + 1 : after_comment(text, at);
    if (next == at) break;
    at = next;
  }
  return at;
}

std::size_t after_text(std::string_view text, std::size_t at) {
  for (++at; text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
  return at + 1;
}

/// Walks a text that is known to be JSON, beside the value that was parsed from it.
Json locate(JsonValue& value, std::string_view text, std::size_t begin) {
  Json found{value.kind, value.number, std::move(value.text), std::move(value.key), begin, begin, begin, {}};
  if (value.kind != Json::Kind::kList && value.kind != Json::Kind::kObject) {
    found.end = text[begin] == '"' ? after_text(text, begin)
                                   : std::min(text.find_first_of(" \t\r\n,]}/#\xc2", begin), text.size());
    return found;
  }
  std::size_t at = next_token(text, begin + 1);
  for (JsonValue& child : value.children) {
    const bool is_named = value.kind == Json::Kind::kObject;
    Json& added = found.children.emplace_back(
        locate(child, text, is_named ? next_token(text, next_token(text, after_text(text, at)) + 1) : at));
    added.key_begin = at;
    if (!is_named) added.key = std::to_string(found.children.size() - 1);
    at = next_token(text, added.end);
    if (text[at] == ',') at = next_token(text, at + 1);
  }
  found.end = at + 1;
  return found;
}

/// The space before a place, if that is the first thing on its line.
std::optional<std::string> indent_at(const std::string& text, std::size_t at) {
  const std::size_t before = at == 0 ? kNone : text.find_last_not_of(" \t", at - 1);
  if (before == kNone || (text[before] != '\n' && text[before] != '\r')) return std::nullopt;
  return text.substr(before + 1, at - before - 1);
}

OrderedJson to_thousandth(double number) { return json_number(std::clamp(number, -1e12, 1e12), 3); }

}  // namespace

const Json& Json::operator[](std::string_view name) const {
  static const Json missing;
  std::size_t place = children.size();
  if (kind == Kind::kList) std::from_chars(name.data(), name.data() + name.size(), place);
  for (std::size_t i = children.size(); kind == Kind::kObject && i-- > 0;) {
    if (children[i].key == name) return children[i];
    if (equal_ignoring_case(children[i].key, name)) place = i;
  }
  return place < children.size() ? children[place] : missing;
}

const Json& Json::at(const Path& path) const {
  const Json* value = this;
  for (const std::string& key : path) value = &(*value)[key];
  return *value;
}

JsonText::JsonText(std::string text, const std::string& file) : text_(std::move(text)) {
  JsonValue parsed = parse_json(text_, file);
  root_ = locate(parsed, text_, next_token(text_, 0));
}

JsonText JsonText::set(const Path& path, const std::string& value) const {
  const Json& old = root_.at(path);
  if (old.exists()) return JsonText(std::string(text_).replace(old.begin, old.end - old.begin, value));
  const Path above(path.begin(), path.end() - 1);
  const std::string member = joined(json_quoted(path.back()), ": ", value);
  return root_.at(above).kind == Json::Kind::kObject ? add_child(root_.at(above), member, SIZE_MAX)
                                                     : set(above, joined("{", member, "}"));
}

JsonText JsonText::insert(const Path& list, const std::string& value, std::size_t place) const {
  const Json& old = root_.at(list);
  if (old.kind == Json::Kind::kList && !old.children.empty()) return add_child(old, value, place);
  // The level's own lists have a line for each item, so that a change to one is a change to one line.
  const std::string indent =
      root_.children.empty() ? "  " : indent_at(text_, root_.children.back().key_begin).value_or("  ");
  const std::string before = list.size() == 1 ? joined(line_break(), indent, indent) : "";
  const std::string after = list.size() == 1 ? joined(line_break(), indent) : "";
  if (old.kind != Json::Kind::kList) return set(list, joined("[", before, value, after, "]"));
  // A comment stays where it is, and on a line of its own.
  const std::size_t at = before.empty() ? old.begin + 1 : text_.find_last_not_of(" \t\r\n", old.end - 2) + 1;
  return JsonText(std::string(text_).insert(at, joined(before, value, at == old.end - 1 ? after : "")));
}

JsonText JsonText::add_child(const Json& parent, const std::string& child, std::size_t place) const {
  std::string text = text_;
  if (parent.children.empty()) return JsonText(text.insert(parent.begin + 1, child));
  const Json& neighbour = parent.children[std::min(place, parent.children.size() - 1)];
  const std::optional<std::string> indent = indent_at(text, neighbour.key_begin);
  const std::string gap = indent ? joined(line_break(), *indent) : " ";
  if (place < parent.children.size()) return JsonText(text.insert(neighbour.key_begin, joined(child, ",", gap)));

  // It goes after the comment on the last one's line, and keeps up a habit of trailing commas.
  const std::size_t comma = next_token(text, neighbour.end);
  const bool has_comma = text[comma] == ',';
  std::size_t at = has_comma ? comma + 1 : neighbour.end;
  if (const std::size_t next = text.find_first_not_of(" \t", at); indent && after_comment(text, next) > next)
    at = after_comment(text, next);
  text.insert(at, joined(gap, child, has_comma ? "," : ""));
  return JsonText(has_comma ? text : text.insert(neighbour.end, ","));
}

JsonText JsonText::remove(const Path& path) const {
  const Json& gone = root_.at(path);
  if (!gone.exists() || path.empty()) return *this;
  const Json& parent = root_.at({path.begin(), path.end() - 1});
  std::string text = text_;
  const std::size_t comma = next_token(text, gone.end);
  const bool has_comma = text[comma] == ',';
  if (has_comma) text.erase(comma, 1);
  std::size_t from = gone.key_begin;
  std::size_t to = text.find_first_not_of(" \t", gone.end);
  const std::optional<std::string> indent = indent_at(text, from);
  if (indent && (text[to] == '\r' || text[to] == '\n')) {
    from -= indent->size();
    to += text.compare(to, 2, "\r\n") == 0 ? 2 : 1;
  } else if (!has_comma && !indent) {
    from = text.find_last_not_of(" \t", from - 1) + 1;
    to = gone.end;
  }
  text.erase(from, to - from);
  // With no comma after it, it was the last.
  if (!has_comma && parent.children.size() > 1)
    text.erase(next_token(text, parent.children[parent.children.size() - 2].end), 1);
  return JsonText(std::move(text));
}

JsonText JsonText::with_numbers(std::vector<std::pair<const Json*, double>> numbers) const {
  std::sort(numbers.begin(), numbers.end(),
            [](const auto& a, const auto& b) { return a.first->begin < b.first->begin; });
  std::string text;
  std::size_t done = 0;
  for (const auto& [old, number] : numbers) {
    if (old->begin < done || old->number == number) continue;
    text.append(text_, done, old->begin - done).append(to_json(number));
    done = old->end;
  }
  return JsonText(text.append(text_, done));
}

std::string to_json(double number) { return json_line(to_thousandth(number)); }
std::string to_json(Vec2 point) { return json_line({to_thousandth(point.x), to_thousandth(point.y)}); }

}  // namespace skulk::editing

#include "tiled/xml.hpp"

#include <fmt/core.h>

#include <map>
#include <pugixml.hpp>
#include <set>

#include "drawing.hpp"
#include "json_builder.hpp"
#include "skulk/base/files.hpp"
#include "skulk/level/limits.hpp"

namespace skulk::import::tiled {
namespace {

/// The list that each kind of element goes into.
const std::map<std::string_view, std::string_view> kLists{
    {"tileset", "tilesets"}, {"layer", "layers"},          {"objectgroup", "layers"}, {"imagelayer", "layers"},
    {"group", "layers"},     {"object", "objects"},        {"tile", "tiles"},         {"property", "properties"},
    {"wangset", "wangsets"}, {"wangcolor", "colors"},      {"wangtile", "wangtiles"}, {"chunk", "chunks"},
    {"item", "items"},       {"objecttype", "objecttypes"}};
const std::set<std::string_view> kTexts{"name",  "type",   "class",   "source",       "template",
                                        "value", "wangid", "version", "propertytype", "default"};

class Translator {
 public:
  Translator(const std::string& text, const std::string& file) : text_(text), file_(file) {}

  JsonValue run() {
    // Each element and attribute takes far more memory than its text does.
    const auto parts = std::count(text_.begin(), text_.end(), '=') + std::count(text_.begin(), text_.end(), '<');
    if (parts > 2 * static_cast<std::ptrdiff_t>(limits::kJsonValues)) fail_as_too_large(0);
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result)
      fail(result.offset, fmt::format("this is not valid XML: {}", result.description()),
           "save the file again from Tiled");
    JsonValue root = element(document.document_element(), 0);
    json::member(root, "type", json::on_line(root.line, json::text(""))).text = document.document_element().name();
    return root;
  }

 private:
  int line_at(std::ptrdiff_t offset) {
    offset = std::clamp(offset, counted_, std::ssize(text_));
    line_ += static_cast<int>(std::count(text_.begin() + counted_, text_.begin() + offset, '\n'));
    counted_ = offset;
    return line_;
  }

  [[noreturn]] void fail(std::ptrdiff_t offset, std::string cause, std::string fix) {
    throw InputError(Problem{file_, line_at(offset), "", std::move(cause), std::move(fix)});
  }

  [[noreturn]] void fail_as_too_large(std::ptrdiff_t offset) {
    fail(offset, fmt::format("the file holds more than the limit of {} values", limits::kJsonValues),
         "save tile layers as CSV or compressed, or split the map");
  }

  void count_value(const pugi::xml_node& node) {
    if (++values_ > limits::kJsonValues) fail_as_too_large(node.offset_debug());
  }

  JsonValue element(const pugi::xml_node& node, std::size_t depth) {
    JsonValue object = json::on_line(line_at(node.offset_debug()), json::object());
    count_value(node);
    fill(object, node, depth);
    const std::string_view name = node.name();
    const auto list = kLists.find(name);
    if (list != kLists.end() && list->second == "layers")
      json::add(object, "type", json::on_line(object.line, json::text(name == "layer" ? "tilelayer" : node.name())));
    if ((name == "property" || name == "item") && !node.attribute("value") && !node.child("properties"))
      json::add(object, "value", json::on_line(object.line, json::text(node.child_value())));
    return object;
  }

  void fill(JsonValue& object, const pugi::xml_node& node, std::size_t depth) {
    if (depth > limits::kNesting) {
      fail(node.offset_debug(), fmt::format("elements nest deeper than the limit of {}", limits::kNesting),
           "use fewer groups within groups");
    }
    for (const pugi::xml_attribute& attribute : node.attributes()) {
      const std::optional<double> number =
          kTexts.contains(attribute.name()) ? std::nullopt : to_number(attribute.value());
      json::add(object, attribute.name(), number ? json::number(*number) : json::text(attribute.value())).line =
          object.line;
      count_value(node);
    }
    const std::string_view name = node.name();
    if ((name == "data" || name == "chunk") && !node.child("chunk")) return add_tiles(object, node);
    for (const pugi::xml_node& child : node.children()) {
      if (child.type() == pugi::node_element) add_child(object, name, child, depth + 1);
    }
  }

  void add_child(JsonValue& object, std::string_view parent, const pugi::xml_node& child, std::size_t depth) {
    const std::string_view name = child.name();
    const auto list = kLists.find(name);
    const bool is_only_one = parent == "template" || (parent == "tile" && name == "objectgroup");
    if (name == "properties" || name == "wangsets" || name == "data") {
      fill(object, child, depth);
    } else if (name == "polygon" || name == "polyline") {
      json::add(object, name, points(child));
    } else if (name == "ellipse" || name == "point" || name == "capsule") {
      json::add(object, name, json::on_line(object.line, json::boolean(true)));
    } else if (list != kLists.end() && !is_only_one) {
      JsonValue item = element(child, depth);
      json::member(object, list->second, json::on_line(item.line, json::list())).children.push_back(std::move(item));
    } else if (is_only_one || name == "image" || name == "tileoffset" || name == "grid" || name == "text") {
      json::add(object, name, element(child, depth));
    }
  }

  void add_tiles(JsonValue& object, const pugi::xml_node& node) {
    JsonValue data = json::on_line(line_at(node.offset_debug()), json::text(""));
    for (const pugi::xml_node& child : node.children()) {
      const bool is_tile = child.type() == pugi::node_element;
      data.text.append(is_tile ? child.attribute("gid").as_string("0") : child.value()).append(is_tile ? "," : "");
    }
    json::add(object, "data", std::move(data));
  }

  JsonValue points(const pugi::xml_node& node) {
    JsonValue list = json::list();
    std::string_view rest = node.attribute("points").value();
    while (rest.find_first_not_of(' ') != std::string_view::npos) {
      rest.remove_prefix(rest.find_first_not_of(' '));
      const std::string_view pair = rest.substr(0, rest.find(' '));
      rest.remove_prefix(pair.size());
      const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
      const std::optional<double> x = to_number(pair.substr(0, comma));
      const std::optional<double> y = to_number(pair.substr(comma + 1));
      if (!x || !y || pair[comma] != ',')
        fail(node.offset_debug(), in_quotes(pair) + " is not a point", "write it like 16,-8");
      JsonValue& point = list.children.emplace_back(json::object());
      json::add(point, "x", json::number(*x));
      json::add(point, "y", json::number(*y));
      values_ += 2;
      count_value(node);
    }
    return json::on_line(line_at(node.offset_debug()), std::move(list));
  }

  const std::string& text_;
  const std::string& file_;
  std::ptrdiff_t counted_ = 0;
  int line_ = 1;
  std::size_t values_ = 0;
};

}  // namespace

JsonValue parse_document(std::string_view bytes, const std::string& file) {
  const std::string text = decode_text(bytes);
  const std::size_t first = text.find_first_not_of(" \t\n");
  if (first == std::string::npos)
    throw InputError(Problem{file, 1, "", "the file is empty", "save it again from Tiled"});
  return text[first] == '<' ? Translator(text, file).run()
                            : parse_json(text, file, {.packed = {"data", "wangid"}, .skipped = {}});
}

}  // namespace skulk::import::tiled

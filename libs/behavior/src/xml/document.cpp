#include "skulk/behavior/document.hpp"

#include <algorithm>
#include <pugixml.hpp>
#include <utility>

#include "skulk/base/files.hpp"
#include "skulk/base/names.hpp"
#include "skulk/base/problem.hpp"
#include "skulk/base/text.hpp"
#include "skulk/behavior/limits.hpp"

namespace skulk::behavior {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

/// pugixml checks the text and decodes it. This walks beside it, to cut the same text into each element's bytes.
class SourceSplitter {
 public:
  SourceSplitter(std::string_view text, const std::string& file) : text_(text), file_(file) {}

  Element cut(const pugi::xml_node& node, std::size_t depth) {
    Element element{node.name()};
    Element::Written& written = element.written;
    written.before = take(static_cast<std::size_t>(node.offset_debug()) - 1);
    element.line = line_;
    if (depth > limits::kDepth + 1)
      fail(joined("the nesting is over the limit of ", limits::kDepth), "use fewer levels");
    if (++count_ > limits::kNodes)
      fail(joined("the file is over the limit of ", limits::kNodes, " elements"), "split it");
    for (const pugi::xml_attribute& attribute : node.attributes()) {
      const auto is_same = [&](const Attribute& other) { return other.name == attribute.name(); };
      if (std::any_of(element.attributes.begin(), element.attributes.end(), is_same))
        fail(joined("the attribute ", in_quotes(attribute.name()), " is given twice"), "keep one of the two");
      if (element.attributes.size() == limits::kAttributes)
        fail(joined("the element is over the limit of ", limits::kAttributes, " attributes"), "use fewer ports");
      element.attributes.push_back({attribute.name(), attribute.value()});
    }
    written.tag = element.tag;
    written.attributes = element.attributes;
    written.open = take(end_of_tag());
    if (written.open.ends_with("/>")) return element;
    for (const pugi::xml_node& child : node.children()) {
      if (child.type() == pugi::node_element) element.children.push_back(cut(child, depth + 1));
    }
    written.inside = take(closing_tag());
    written.close = take(end_of_tag());
    return element;
  }

  std::string take(std::size_t end) {
    end = std::clamp(end, at_, text_.size());
    const std::size_t begin = std::exchange(at_, end);
    for (std::size_t i = begin; i < end; ++i) {
      if (text_[i] == '\n' || (text_[i] == '\r' && text_.substr(i, 2) != "\r\n")) ++line_;
    }
    return std::string(text_.substr(begin, end - begin));
  }

  [[noreturn]] void fail(std::string cause, std::string fix) const {
    throw InputError(Problem{file_, line_, "", std::move(cause), std::move(fix)});
  }

 private:
  [[nodiscard]] std::size_t after(std::string_view mark, std::size_t from) const {
    const std::size_t found = text_.find(mark, from);
    return found == kNone ? text_.size() : found + mark.size();
  }

  [[nodiscard]] std::size_t end_of_tag() const {
    std::size_t at = text_.find_first_of("\"'>", at_);
    while (at != kNone && text_[at] != '>') at = text_.find_first_of("\"'>", after(text_.substr(at, 1), at + 1));
    return at == kNone ? text_.size() : at + 1;
  }

  [[nodiscard]] std::size_t closing_tag() const {
    std::size_t at = text_.find('<', at_);
    while (at != kNone && !text_.substr(at).starts_with("</")) {
      const std::string_view rest = text_.substr(at);
      at = text_.find(
          '<', rest.starts_with("<!--") ? after("-->", at + 4) : after(rest.starts_with("<?") ? "?>" : "]]>", at));
    }
    return at;
  }

  std::string_view text_;
  const std::string& file_;
  std::size_t at_ = 0;
  int line_ = 1;
  std::size_t count_ = 0;
};

std::string escaped(std::string_view value) {
  std::string text;
  for (const char letter : value) {
    const std::size_t special = std::string_view("&<\"\n\r\t").find(letter);
    constexpr std::array kEntities{"&amp;", "&lt;", "&quot;", "&#10;", "&#13;", "&#9;"};
    text += special == kNone ? std::string(1, letter) : kEntities[special];
  }
  return text;
}

/// A line break and the indent that follows it, from the end of some space.
std::string last_break(std::string_view space, std::string_view otherwise) {
  std::size_t at = space.rfind('\n');
  if (at == kNone || !trimmed(space.substr(at)).empty()) return std::string(otherwise);
  if (at > 0 && space[at - 1] == '\r') --at;
  return std::string(space.substr(at));
}

/// `margin` is the line break and the indent before the element.
void write(const Element& element, const std::string& margin, std::string& text) {
  const Element::Written& written = element.written;
  const bool was_closed = !written.close.empty();
  const bool is_closed = was_closed || !element.children.empty();
  if (element.tag == written.tag && element.attributes == written.attributes && is_closed == was_closed) {
    text += written.open;
  } else {
    text += joined("<", element.tag);
    for (const auto& [name, value] : element.attributes) text += joined(" ", name, "=\"", escaped(value), "\"");
    text += is_closed ? ">" : "/>";
  }
  if (!is_closed) return;
  std::string inner = margin + "  ";
  for (const Element& child : element.children) inner = last_break(child.written.before, inner);
  for (const Element& child : element.children) {
    text +=
        child.written.before.empty() && (child.written.open.empty() || child.line == 0) ? inner : child.written.before;
    write(child, last_break(child.written.before, inner), text);
  }
  text += was_closed ? written.inside : margin;
  text += was_closed && element.tag == written.tag ? written.close : joined("</", element.tag, ">");
}

}  // namespace

const std::string* Element::find(std::string_view name) const {
  const std::string* found = nullptr;
  for (const Attribute& attribute : attributes) {
    if (attribute.name == name || (found == nullptr && equal_ignoring_case(attribute.name, name)))
      found = &attribute.value;
  }
  return found;
}

Document parse_document(std::string_view bytes, const std::string& file) {
  const bool is_wide = bytes.substr(0, 4).find('\0') != kNone;
  std::string narrow = is_wide ? decode_text(bytes) : "";
  for (const std::string_view wide : {"UTF-16", "utf-16"}) {
    if (const std::size_t at = narrow.find(wide); at < narrow.find("?>") && narrow.starts_with("<?xml"))
      narrow.replace(at, wide.size(), "UTF-8");
  }
  const std::string_view text = is_wide ? narrow : bytes;
  SourceSplitter splitter(text, file);
  pugi::xml_document xml;
  const pugi::xml_parse_result result =
      xml.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result.status == pugi::status_no_document_element)
    splitter.fail("this is not a tree file: it holds no XML", "begin it with <root BTCPP_format=\"4\">");
  if (!result) {
    splitter.take(static_cast<std::size_t>(result.offset));
    splitter.fail(joined("this is not well-formed XML: ", result.description()),
                  "close every tag, and put every value in quotes");
  }
  Document document{splitter.cut(xml.document_element(), 0)};
  for (pugi::xml_node extra = xml.document_element().next_sibling(); extra; extra = extra.next_sibling()) {
    if (extra.type() != pugi::node_element) continue;
    splitter.take(static_cast<std::size_t>(extra.offset_debug()));
    splitter.fail(joined("<", extra.name(), "> is outside the root"), "put everything in one <root>");
  }
  document.after = splitter.take(text.size());
  return document;
}

std::string to_xml(const Document& document) {
  const Element& root = document.root;
  std::string text = root.written.before;
  write(root, document.after.find("\r\n") != kNone ? "\r\n" : "\n", text);
  return text + document.after;
}

}  // namespace skulk::behavior

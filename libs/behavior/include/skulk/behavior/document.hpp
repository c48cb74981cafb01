#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skulk::behavior {

struct Attribute {
  std::string name;
  std::string value;

  friend bool operator==(const Attribute&, const Attribute&) = default;
};

/// An XML element, with the very bytes that it was read from, so that saving changes only what was edited.
struct Element {
  /// All empty for an element that was not read from a file.
  struct Written {
    std::string before;  ///< Space and comments since the last tag.
    std::string open;
    std::string inside;  ///< What follows its last child.
    std::string close;
    std::string tag;
    std::vector<Attribute> attributes;
  };

  std::string tag;
  std::vector<Attribute> attributes{};
  std::vector<Element> children{};
  int line = 0;  ///< With 0 and nothing written before it, it is saved on a line of its own.
  Written written{};

  /// The attribute with this name in any letter case, or null.
  [[nodiscard]] const std::string* find(std::string_view name) const;
};

/// A tree file as it was written.
struct Document {
  Element root{"root", {{"BTCPP_format", "4"}}};
  std::string after = "\n";  ///< What follows the root.
};

/// `file` is for messages. Throws InputError.
Document parse_document(std::string_view bytes, const std::string& file);
/// With no edit, the bytes that were parsed. A UTF-16 file becomes UTF-8.
std::string to_xml(const Document& document);

}  // namespace skulk::behavior

#pragma once

#include <string>
#include <string_view>

namespace skulk {

/// Whether a byte of UTF-8 is the first of its letter.
inline bool starts_letter(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) != 0x80; }

/// One line of a user's text, made safe for an element or an attribute of HTML, SVG or XML.
std::string escaped(std::string_view words);

}  // namespace skulk

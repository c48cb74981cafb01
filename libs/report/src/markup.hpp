#pragma once

#include <string>
#include <string_view>

namespace skulk {

/// One line of a user's text, made safe for an element or an attribute of HTML, SVG or XML.
std::string escaped(std::string_view words);

}  // namespace skulk

#pragma once

#include <string>
#include <string_view>

namespace skulk {

struct Letter {
  char32_t code = 0;
  std::size_t bytes = 0;  ///< 0 if it is not UTF-8.
};

/// `text` is not empty.
Letter first_letter(std::string_view text);
/// Whether it can steer a terminal, break a line, or reorder the text round it.
bool is_control(char32_t code);
std::string in_hex(char32_t code, int digits);

}  // namespace skulk

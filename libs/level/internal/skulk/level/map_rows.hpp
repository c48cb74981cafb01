#pragma once

#include <string>
#include <vector>

namespace skulk {

/// The rows of a Moving AI map, from the top down. There is at least one, and all are as long. Throws InputError.
std::vector<std::string> parse_map_rows(std::string_view bytes, const std::string& file);

inline bool is_floor_letter(char letter) { return letter == '.' || letter == 'G' || letter == 'S'; }

}  // namespace skulk

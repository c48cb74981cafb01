#pragma once

#include <string>
#include <vector>

namespace skulk::bench {

/// Begins a table whose first `text_columns` are set to the left, and the rest to the right.
void print_heading(const std::string& title, const std::vector<std::string>& columns, std::size_t text_columns = 1);
void print_row(const std::vector<std::string>& cells);

}  // namespace skulk::bench

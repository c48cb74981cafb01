#include "markdown.hpp"

#include <fmt/format.h>

namespace skulk::bench {

void print_heading(const std::string& title, const std::vector<std::string>& columns, std::size_t text_columns) {
  fmt::print("\n### {}\n\n", title);
  print_row(columns);
  for (std::size_t i = 0; i < columns.size(); ++i) fmt::print("{}", i < text_columns ? "|---" : "|--:");
  fmt::print("|\n");
}

void print_row(const std::vector<std::string>& cells) {
  fmt::print("| {} |\n", fmt::join(cells, " | "));
  static_cast<void>(std::fflush(stdout));
}

}  // namespace skulk::bench

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skulk::cli {

/// Refuses an output that is named as another kind of file, or that is one of the inputs.
void check_output(const std::string& output, std::initializer_list<std::string_view> extensions,
                  const std::vector<std::string>& inputs, const char* option = "--output");

void write_output(const std::string& output, std::string_view bytes);

}  // namespace skulk::cli

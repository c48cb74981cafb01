#include "output.hpp"

#include <fmt/core.h>

#include "commands.hpp"
#include "skulk/base/names.hpp"

namespace skulk::cli {

void check_output(const std::string& output, std::initializer_list<std::string_view> extensions,
                  const std::vector<std::string>& inputs, const char* option) {
  // This also keeps a slip of the hand from writing over a level.
  const std::string extension = std::filesystem::path(output).extension().string();
  const auto is_its_own = [&](std::string_view own) { return equal_ignoring_case(own, extension); };
  if (!extension.empty() && std::none_of(extensions.begin(), extensions.end(), is_its_own))
    refuse(option, in_quotes(output) + " is named as another kind of file",
           fmt::format("end the name with {}", *extensions.begin()));
  std::error_code ignored;
  for (const std::string& input : inputs) {
    if (std::filesystem::equivalent(input, output, ignored))
      refuse(option, "it would replace one of the files that it is made from", "give it a name of its own");
  }
}

void write_output(const std::string& output, std::string_view bytes) { write_file(output, bytes); }

}  // namespace skulk::cli

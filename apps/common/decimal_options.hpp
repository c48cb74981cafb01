#pragma once

#include <CLI/CLI.hpp>
#include <charconv>

#include "skulk/base/problem.hpp"

namespace skulk {

/// For every option of type `N`. CLI11 would read 010 as octal, and wrap a negative or huge seed round.
inline void read_numbers_as_decimal(CLI::App& app) {
  std::vector<CLI::App*> commands{&app};
  for (std::size_t i = 0; i < commands.size(); ++i) {
    for (CLI::App* below : commands[i]->get_subcommands({})) commands.push_back(below);
    for (CLI::Option* option : commands[i]->get_options()) {
      if (option->get_type_name() != "N") continue;
      option->transform([name = option->get_name()](const std::string& text) {
        const auto refuse = [&](const char* cause, const char* fix) {
          throw InputError(Problem{"", 0, name, in_quotes(text) + cause, fix});
        };
        const char* const last = text.data() + text.size();
        std::int64_t number = 0;
        const auto [end, error] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), last, number);
        if (error == std::errc::result_out_of_range) refuse(" has too many digits", "give a smaller number");
        if (error != std::errc{} || end != last) refuse(" is not a whole number", "give digits only, such as 12");
        if (number < 0 && name == "--seed") refuse(" is negative", "give 0 or more");
        return std::to_string(number);
      });
    }
  }
}

}  // namespace skulk

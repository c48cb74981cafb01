// import and new: the two commands that write a level.

#include <fmt/core.h>

#include "commands.hpp"
#include "skulk/base/files.hpp"

namespace skulk::cli {
namespace {

constexpr std::string_view kStarter =
#include "starter.inc"
    ;

}  // namespace

Exit run(const ImportArguments& arguments) {
  if (arguments.output) check_output(*arguments.output, {".json", ".jsonc"}, {arguments.file});
  const std::string text = level_argument(arguments.file, arguments.map).converted;
  if (text.empty())
    throw InputError(
        Problem{arguments.file, 0, "", "this is a Skulk level already", "give a .tmx, .tmj, .ldtk or .map file"});
  arguments.output ? write_file(*arguments.output, text) : fmt::print("{}", text);
  return Exit::kYes;
}

Exit run(const NewArguments& arguments) {
  check_output(arguments.output, {".json", ".jsonc"}, {}, "FILE");
  std::error_code ignored;
  if (exists(std::filesystem::symlink_status(arguments.output, ignored)))
    throw InputError(Problem{arguments.output, 0, "", "there is already a file of this name",
                             "give another name, as in skulk new vault.json"});
  write_file(arguments.output, kStarter);
  fmt::print("Wrote {0}. Try: skulk analyze {0}\n", printable(arguments.output));
  return Exit::kYes;
}

}  // namespace skulk::cli

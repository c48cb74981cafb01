#include "quick_fix.hpp"

#include "commands.hpp"

namespace skulk::cli {

std::optional<Fix> quick_fix(const LevelFile& file, const Level& level, const SearchArguments& search,
                             Supervisor& supervisor) {
  // A level that is asked about with something changed may well be meant to be impossible.
  if (!level.expect.solvable || !search.without.empty() || (search.planner.seed && level.has_tree_guards()))
    return std::nullopt;
  static_cast<void>(std::fflush(stdout));  // What is known should not wait for it.
  FixSearch found = find_fixes(
      file.text, file.path,
      {.count = 1,
       .is_quick = true,
       .looking = looking_of(search.continuous),
       .margin = search.margin,
       .threads = search.threads,
       .keep_going = [&] { return supervisor.keep_going([] { return "looking for an edit. Ctrl-C stops."; }); }});
  supervisor.clear_progress();
  return found.fixes.empty() ? std::nullopt : std::optional(std::move(found.fixes.front()));
}

}  // namespace skulk::cli

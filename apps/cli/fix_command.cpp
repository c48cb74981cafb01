#include <fmt/core.h>

#include "commands.hpp"
#include "skulk/base/names.hpp"
#include "skulk/base/text.hpp"
#include "skulk/level/json_text.hpp"
#include "skulk/report/fixes.hpp"
#include "supervisor.hpp"

namespace skulk::cli {
namespace {

constexpr int kMostFixes = 20;

void check_fix_options(const FixArguments& arguments) {
  check_limits(arguments.search);
  for (const auto& [option, count] :
       {std::pair("--count", arguments.count), {"--apply", arguments.apply.value_or(1)}}) {
    if (count < 1 || count > kMostFixes)
      refuse(option, fmt::format("{} is out of range", count), fmt::format("give from 1 to {}", kMostFixes));
  }
  if (arguments.apply && !arguments.output) refuse("--apply", "it needs a file to write", "add -o FILE.json");
  if (!arguments.output) return;
  if (!arguments.apply) refuse("--output", "it needs the number of an edit", "add --apply 1");
  check_room_for_json(*arguments.output, arguments.search.json);
}

void check_things_to_keep(const Level& level, const std::vector<std::string>& keep) {
  const std::vector<std::string> things = things_to_keep(level);
  for (const std::string& name : keep) {
    if (std::ranges::any_of(things, [&](const std::string& thing) { return equal_ignoring_case(thing, name); }))
      continue;
    refuse("--keep", "no edit changes anything called " + in_quotes(name), Names(things).advice(name));
  }
}

/// A level names other files from its own folder, so in another those names must change.
std::string relocated(const std::string& level, const std::filesystem::path& from, const std::filesystem::path& to) {
  using namespace editing;
  JsonText text(level);
  std::vector<Path> paths{{"map", "file"}, {"squads", "tree"}, {"ai", "tables"}};
  for (const Json& guard : text.root()["guards"].children) paths.push_back({"guards", guard.key, "tree"});
  const auto folder_of = [](const std::filesystem::path& file) {
    return weakly_canonical(absolute(file).parent_path());
  };
  if (folder_of(from) == folder_of(to)) return level;
  for (const Path& path : paths) {
    const std::filesystem::path named = text.root().at(path).text;
    if (named.is_absolute() || !is_regular_file(folder_of(from) / named)) continue;
    text = text.set(
        path,
        json_quoted((folder_of(from) / named).lexically_normal().lexically_relative(folder_of(to)).generic_string()));
  }
  return text.text();
}

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  return std::filesystem::equivalent(a, b, ignored);
}

void apply(const FixArguments& arguments, const FixSearch& search) {
  const std::string& output = arguments.output.value();
  const auto number = static_cast<std::size_t>(arguments.apply.value());
  if (search.needs_no_edit())
    refuse("--apply", "the level needs no edit, so nothing was written", "leave out --apply and -o");
  if (number > search.fixes.size()) {
    refuse("--apply", fmt::format("there is no edit {}, so nothing was written", number),
           search.is_cut_short ? "give a longer --timeout" : fmt::format("give from 1 to {}", search.fixes.size()));
  }
  const std::string& text = search.fixes[number - 1].text;
  write_output_keeping_old(output, is_standard_output(output) ? text : relocated(text, arguments.search.level, output));
  if (!arguments.search.json && !is_standard_output(output))
    fmt::print("\nWrote {}, with edit {}.\n", printable(output), number);
}

}  // namespace

Exit run(const FixArguments& arguments) {
  const SearchArguments& search = arguments.search;
  check_fix_options(arguments);
  const LevelFile file = level_argument(search.level, search.map);
  check_things_to_keep(file.level, arguments.keep);
  if (arguments.output) {
    // A level may be edited where it is, and the old one is kept. Another editor's map may not.
    const bool is_in_place = !file.is_converted && is_same_file(search.level, *arguments.output);
    check_output(*arguments.output, {".json", ".jsonc"},
                 is_in_place ? std::vector<std::string>{} : std::vector{search.level});
  }
  const Caveats caveats = caveats_of(World(file.level, looking_of(search.continuous), search.margin), {});

  Supervisor supervisor(Seconds{search.timeout.value_or(kAnalysisTimeout.count())});
  std::vector<Seconds> found_after;
  const auto on_progress = [&](const FixSearch& so_far) {
    found_after.resize(so_far.fixes.size(), supervisor.elapsed());
    supervisor.clear_progress();
    if (search.json) return;
    if (so_far.fixes.empty()) {
      fmt::print("{}", describe_faults(so_far));
      print_caveats(file.level, caveats);
    } else {
      fmt::print("\n{}", describe(so_far.fixes.back(), so_far.fixes.size()));
    }
    static_cast<void>(std::fflush(stdout));
  };
  const FixSearch found = find_fixes(
      file.text, file.path,
      {.count = static_cast<std::size_t>(arguments.apply.value_or(arguments.count)),
       .keep = arguments.keep,
       .looking = looking_of(search.continuous),
       .margin = search.margin,
       .threads = search.threads,
       .keep_going = [&] { return supervisor.keep_going([] { return "looking for edits. Ctrl-C stops."; }); },
       .on_progress = on_progress});
  supervisor.clear_progress();
  if (arguments.apply && (!found.fixes.empty() || found.needs_no_edit())) apply(arguments, found);
  if (search.json) {
    fmt::print("{}", fixes_json(file.level, found, found_after, supervisor.elapsed(), caveats));
  } else if (found.fixes.empty()) {
    if (!found.needs_no_edit()) fmt::print("{}", describe_lack(found, arguments.keep));
    if (arguments.apply) fmt::print("Nothing was written.\n");
  } else if (!arguments.apply) {
    fmt::print("\nTo make one, add --apply N -o FILE.json to the same command{}\n",
               file.is_converted ? ", which writes the map as a level." : ".");
  }
  if (found.needs_no_edit() || !found.fixes.empty()) return Exit::kYes;
  return found.is_beyond_edits ? Exit::kNo : Exit::kUndecided;
}

}  // namespace skulk::cli

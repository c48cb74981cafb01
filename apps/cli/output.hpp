#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// A command's output: a file, or standard output if it is named `-`.
namespace skulk::cli {

[[nodiscard]] bool is_standard_output(const std::string& output);

/// Call it before the work, and before anything is read or printed. It refuses an output that is named as another kind
/// of file, that cannot be written, that holds a level, or that is one of `inputs`. From then on `note_input` refuses
/// to let it be read. If it is standard output, all else that is printed goes to standard error.
void check_output(const std::string& output, std::initializer_list<std::string_view> extensions,
                  const std::vector<std::string>& inputs = {}, const char* option = "--output");
/// For a command that prints JSON as well as writing its output.
void check_room_for_json(const std::string& output, bool prints_json, const char* option = "--output");

/// For a ReadWatch on every thread that reads. Throws InputError if the file is the output.
void note_input(const std::filesystem::path& file);
/// Throws that error again, in case a reader caught it.
void check_output_is_unread();

void write_output(const std::string& output, std::string_view bytes);
/// The same, but what the file held is kept beside it, and standard error says where.
void write_output_keeping_old(const std::string& output, std::string_view bytes);
/// "Wrote FILE.", with a line break. For standard output it is empty.
[[nodiscard]] std::string wrote(const std::string& output);

}  // namespace skulk::cli

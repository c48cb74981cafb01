#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>

// What a program needs so that `write_file` loses nobody's work.
namespace skulk {

/// Throws the InputError that `write_file` would, as far as that can be known without writing.
void check_writable(const std::filesystem::path& path);

/// Throws InputError if the two are one file, under whatever names.
void check_not_input(const std::filesystem::path& output, const std::filesystem::path& input);

/// Like `write_file`, but a file that holds something else is first copied beside itself, to NAME.bak or else to
/// NAME.bak2 and so on. Returns the copy, if there is one.
std::optional<std::filesystem::path> write_keeping_old(const std::filesystem::path& path, std::string_view bytes);

/// Is told of each file that `read_file` is about to read on this thread, and may throw to stop it.
/// Where watches are nested, only the innermost is told.
class ReadWatch {
 public:
  explicit ReadWatch(std::function<void(const std::filesystem::path&)> on_read);
  ReadWatch(const ReadWatch&) = delete;
  ReadWatch& operator=(const ReadWatch&) = delete;
  ~ReadWatch();

 private:
  std::function<void(const std::filesystem::path&)> on_read_;
  const std::function<void(const std::filesystem::path&)>* outer_;
};

}  // namespace skulk

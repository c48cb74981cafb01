#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace skulk {

namespace limits {
inline constexpr std::size_t kFileBytes = std::size_t{32} << 20;
}

/// The bytes of a file or pipe. Throws InputError if it cannot be read or is over the size limit.
std::string read_file(const std::filesystem::path& path);

/// Replaces a file in one step, so that a failure leaves the old one whole. Throws InputError.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Text as editors save it (UTF-8 or UTF-16, with or without a byte-order mark, any line ending) as plain UTF-8.
std::string decode_text(std::string_view bytes);

}  // namespace skulk

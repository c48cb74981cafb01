#include "tiled/tile_data.hpp"

#include <fmt/core.h>
#include <zstd.h>

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <charconv>

#include "drawing.hpp"

namespace skulk::import::tiled {
namespace {

constexpr const char* kSaveAgain = "restore the file, or save it again from its editor";
constexpr std::string_view kSpaces = " \t\n\r";
using Block = std::array<unsigned char, 1 << 15>;

void check_count(const JsonNode& data, std::size_t found, std::size_t count) {
  if (found > count)
    data.fail(fmt::format("this holds more than the {} tiles that its size calls for", count), kSaveAgain);
  if (found < count) data.fail(fmt::format("this holds {} tiles, and its size calls for {}", found, count), kSaveAgain);
}

std::vector<unsigned char> from_base64(const JsonNode& data) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::vector<unsigned char> bytes;
  std::uint32_t bits = 0;
  int held = 0;
  for (const char letter : data.text()) {
    const std::size_t digit = kDigits.find(letter);
    if (digit == std::string_view::npos) {
      if (letter == '=' || kSpaces.find(letter) != std::string_view::npos) continue;
      data.fail("this is not base64", kSaveAgain);
    }
    bits = bits << 6 | static_cast<std::uint32_t>(digit);
    if ((held += 6) >= 8) bytes.push_back(static_cast<unsigned char>(bits >> (held -= 8)));
  }
  return bytes;
}

/// Each of these stops as soon as it has made more than `most` bytes, and gives nothing for a damaged stream.
std::optional<std::vector<unsigned char>> from_zlib(const std::vector<unsigned char>& packed, std::size_t most) {
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  std::vector<unsigned char> bytes;
  Block block;
  for (int status = Z_OK; status != Z_STREAM_END && bytes.size() <= most;) {
    stream.next_out = block.data();
    stream.avail_out = block.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) return std::nullopt;
    bytes.insert(bytes.end(), block.data(), stream.next_out);
  }
  return bytes;
}

std::optional<std::vector<unsigned char>> from_zstd(const std::vector<unsigned char>& packed, std::size_t most) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_inBuffer in{packed.data(), packed.size(), 0};
  std::vector<unsigned char> bytes;
  Block block;
  for (std::size_t left = 1; (left != 0 || in.pos < in.size) && bytes.size() <= most;) {
    ZSTD_outBuffer out{block.data(), block.size(), 0};
    left = ZSTD_decompressStream(context.get(), &out, &in);
    if (ZSTD_isError(left) != 0 || (left != 0 && in.pos == in.size && out.pos < out.size)) return std::nullopt;
    bytes.insert(bytes.end(), block.data(), block.data() + out.pos);
  }
  return bytes;
}

}  // namespace

std::vector<std::uint32_t> read_csv(const JsonNode& data, std::size_t count) {
  if (data.is_list()) data.item(0).fail("this is not a tile's number", kSaveAgain);
  const std::string& text = data.text();
  std::vector<std::uint32_t> numbers;
  for (std::size_t at = 0;
       (at = text.find_first_not_of(", \t\n\r", at)) != std::string::npos && numbers.size() <= count;) {
    const auto [end, error] = std::from_chars(&text[at], text.data() + text.size(), numbers.emplace_back());
    if (error != std::errc{}) data.fail(fmt::format("item {} is not a tile's number", numbers.size()), kSaveAgain);
    at = end - text.data();
  }
  check_count(data, numbers.size(), count);
  return numbers;
}

std::vector<std::uint32_t> read_tile_data(const JsonNode& layer, const JsonNode& data, std::size_t count) {
  const auto choice = [&](const char* key, const Names& names) {
    const std::string name = text_or_empty(layer, key);
    return name.empty() ? 0 : layer[key].pick(name, names, key);
  };
  if (choice("encoding", Names({"csv", "base64"})) == 0) return read_csv(data, count);
  const std::size_t compression = choice("compression", Names({"none", "zlib", "gzip", "zstd"}));
  std::optional<std::vector<unsigned char>> bytes = from_base64(data);
  if (compression != 0) bytes = compression == 3 ? from_zstd(*bytes, 4 * count) : from_zlib(*bytes, 4 * count);
  if (!bytes) data.fail("the compressed data is damaged", kSaveAgain);
  check_count(data, bytes->size() > 4 * count ? count + 1 : bytes->size() / 4, count);
  std::vector<std::uint32_t> numbers(count);
  for (std::size_t i = 0; i < 4 * count; ++i) numbers[i / 4] |= std::uint32_t{(*bytes)[i]} << (i % 4 * 8);
  return numbers;
}

}  // namespace skulk::import::tiled

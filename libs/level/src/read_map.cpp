#include "read_map.hpp"

#include <fmt/core.h>

#include <charconv>

#include "skulk/base/files.hpp"
#include "skulk/base/names.hpp"
#include "skulk/base/text.hpp"
#include "skulk/level/limits.hpp"
#include "skulk/level/map_rows.hpp"
#include "skulk/level/read.hpp"

namespace skulk {
namespace {

/// The format makes these solid, but whoever typed them almost surely meant the capitals.
std::optional<Problem> find_doubtful_letter(std::string_view row) {
  const std::size_t column = row.find_first_of("gsw");
  if (column == std::string_view::npos) return std::nullopt;
  return Problem{"", 0, "", fmt::format("'{}' in column {} could mean floor or a solid", row[column], column + 1),
                 "write G, S or W for floor, or @ for a solid"};
}

/// The rows are from the top down, and equally long.
TileMap tiles_of(std::vector<std::string_view> rows, double tile) {
  const TileMask empty{static_cast<int>(rows.front().size()), static_cast<int>(rows.size()), tile,
                       std::vector<std::uint8_t>(rows.front().size() * rows.size())};
  TileMap map{empty, empty};
  std::size_t place = 0;
  std::reverse(rows.begin(), rows.end());
  for (const std::string_view row : rows) {
    for (const char letter : row) {
      const bool floor = is_floor_letter(letter);
      map.walkable.filled[place] = floor ? 1 : 0;
      map.open_to_sight.filled[place++] = floor || letter == 'W' ? 1 : 0;
    }
  }
  return map;
}

class MapReader {
 public:
  MapReader(std::string_view text, std::string file) : rest_(text), file_(std::move(file)) {}

  std::vector<std::string_view> read() {
    read_header();
    // Rows are gathered first, so that a header alone cannot make the reader take memory.
    std::vector<std::string_view> rows;
    while (static_cast<int>(rows.size()) < height_) rows.push_back(read_row(rows.size()));
    while (const std::optional<std::string_view> line = next_line()) {
      if (!is_comment(*line)) fail("height", fmt::format("there are more than {} rows", height_), "correct the height");
    }
    return rows;
  }

 private:
  static bool is_comment(std::string_view line) {
    const bool could_be_row = line.find(' ') == std::string_view::npos;
    return (line.starts_with('#') && !could_be_row) || line.starts_with("//");
  }

  /// The next line that is not blank, without the spaces round it.
  std::optional<std::string_view> next_line() {
    while (!rest_.empty()) {
      const std::string_view line = rest_.substr(0, rest_.find('\n'));
      rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
      ++line_;
      if (!trimmed(line).empty()) return trimmed(line);
    }
    return std::nullopt;
  }

  void read_header() {
    constexpr const char* kHeader = R"(begin with the lines "type octile", "height H", "width W" and "map")";
    while (true) {
      const std::optional<std::string_view> line = next_line();
      if (!line) fail("", "the file ends before the line \"map\"", kHeader);
      const std::string_view word = line->substr(0, line->find_first_of(" \t"));
      if (equal_ignoring_case(word, "map")) break;
      if (equal_ignoring_case(word, "height")) {
        read_side("height", line->substr(word.size()), height_);
      } else if (equal_ignoring_case(word, "width")) {
        read_side("width", line->substr(word.size()), width_);
      } else if (!equal_ignoring_case(word, "type") && !line->starts_with('#') && !is_comment(*line)) {
        fail("", "this line is not part of a Moving AI header", kHeader);
      }
    }
    if (height_ == 0 || width_ == 0) fail(height_ == 0 ? "height" : "width", "the header does not give it", kHeader);
  }

  void read_side(const char* key, std::string_view digits, int& side) const {
    if (side != 0) fail(key, "the header gives it twice", "keep one of the two");
    digits = trimmed(digits);
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), side);
    if (error != std::errc{} || end != digits.data() + digits.size() || side < 1 || side > limits::kMapSide) {
      fail(key, fmt::format("this is not a whole number from 1 to the limit of {}", limits::kMapSide),
           "give the number of tiles, or split the map");
    }
  }

  std::string_view read_row(std::size_t number) {
    std::optional<std::string_view> row = next_line();
    while (row && static_cast<int>(row->size()) != width_ && is_comment(*row)) row = next_line();
    if (!row) fail("height", fmt::format("the map has {} rows, not {}", number, height_), "correct the height");
    if (static_cast<int>(row->size()) != width_) {
      fail("width", fmt::format("this row has {} tiles, not {}", row->size(), width_), "make every row that long");
    }
    if (const std::optional<Problem> doubt = find_doubtful_letter(*row)) fail("", doubt->cause, doubt->fix);
    return *row;
  }

  [[noreturn]] void fail(std::string key, std::string cause, std::string fix) const {
    throw InputError(Problem{file_, std::max(line_, 1), std::move(key), std::move(cause), std::move(fix)});
  }

  std::string_view rest_;
  std::string file_;
  int line_ = 0;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace

TileMap read_rows(const FieldReader& map, double tile) {
  std::vector<std::string_view> texts;
  for (const JsonNode& row : map.items("rows")) {
    const std::string_view text = texts.emplace_back(row.text());
    if (std::any_of(text.begin(), text.end(), [](char letter) { return (letter & 0x80) != 0; }))
      row.fail("this row holds a letter that is not ASCII", "write . for floor and @ for a solid");
    if (text.empty() || std::ssize(text) > limits::kMapSide)
      row.fail(fmt::format("a row has from 1 to {} tiles", limits::kMapSide), "write one letter for each tile");
    if (text.size() != texts.front().size()) {
      row.fail(fmt::format("this row has {} tiles, and the first has {}", text.size(), texts.front().size()),
               "make every row as long");
    }
    if (const std::optional<Problem> doubt = find_doubtful_letter(text)) row.fail(doubt->cause, doubt->fix);
  }
  if (texts.empty()) map["rows"].fail("the map has no rows", R"(write them like ["..@", "..."])");
  return tiles_of(std::move(texts), tile);
}

void add_as_shapes(const TileMap& map, Vec2 offset, std::vector<Polygon>& floor, std::vector<Polygon>& water) {
  const TileMask& open = map.open_to_sight;
  const auto add_runs = [&](int row, std::vector<Polygon>& shapes, auto has) {
    for (int first = 0, end = 0; first < open.columns; first = ++end) {
      while (has(end)) ++end;
      if (end == first) continue;
      const auto corner = [&](int x, int y) { return Vec2{x * open.tile, y * open.tile} + offset; };
      shapes.push_back(Box{corner(first, row), corner(end, row + 1)}.corners());
    }
  };
  for (int row = 0; row < open.rows; ++row) {
    add_runs(row, floor, [&](int column) { return open.has(column, row); });
    add_runs(row, water, [&](int column) { return open.has(column, row) && !map.walkable.has(column, row); });
  }
}

TileMap parse_map(std::string_view bytes, double tile, const std::filesystem::path& file) {
  const std::string text = decode_text(bytes);
  return tiles_of(MapReader(text, file.string()).read(), tile);
}

std::vector<std::string> parse_map_rows(std::string_view bytes, const std::string& file) {
  const std::string text = decode_text(bytes);
  const std::vector<std::string_view> rows = MapReader(text, file).read();
  return {rows.begin(), rows.end()};
}

}  // namespace skulk

#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "skulk/level/level.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/level/route.hpp"

// Every reader throws InputError for a mistake. The `parse` forms take a file's bytes, and its name for messages.
namespace skulk {

/// Reads a level and checks that it makes sense.
Level read_level(const std::filesystem::path& file);
/// A `map` is looked for beside `file`.
Level parse_level(std::string_view bytes, const std::filesystem::path& file);

/// Reads a route file, or what `skulk solve --json` printed. Whether the route is legal is for `verify` to say.
Route read_route(const std::filesystem::path& file);
Route parse_route(std::string_view bytes, const std::filesystem::path& file);
/// The same, or what `skulk sample --json` printed.
std::vector<Route> read_routes(const std::filesystem::path& file);
std::vector<Route> parse_routes(std::string_view bytes, const std::filesystem::path& file);
/// The seed of the tree-driven guards that a file's routes were found against, if it gives one.
std::optional<std::uint64_t> parse_route_seed(std::string_view bytes, const std::filesystem::path& file);

/// Parses a Moving AI map whose tiles are `tile` metres wide.
TileMap parse_map(std::string_view bytes, double tile, const std::filesystem::path& file);

}  // namespace skulk

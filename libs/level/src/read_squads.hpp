#pragma once

#include <filesystem>

#include "read_facts.hpp"
#include "read_shapes.hpp"

namespace skulk {

/// Reads all that is for guards who run trees. The other guards and the walls must have been read.
void read_squads(const FieldReader& root, Level& level, Sources& sources, ShapeReader& shapes, FactReader& facts,
                 const std::filesystem::path& folder);

/// The file that a text names from `folder`. It must exist.
std::filesystem::path file_named(const JsonNode& name, const std::filesystem::path& folder);

}  // namespace skulk

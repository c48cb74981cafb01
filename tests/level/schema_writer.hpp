#pragma once

#include <string>

namespace skulk::test {

/// What schema/level.schema.json should hold, by the table of fields.
std::string level_schema();

}  // namespace skulk::test

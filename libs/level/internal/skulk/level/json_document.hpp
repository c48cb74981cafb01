#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace skulk {

/// A JSON value that remembers its line.
struct JsonValue {
  enum class Kind : std::uint8_t { kNull, kBoolean, kNumber, kText, kList, kObject };

  Kind kind = Kind::kNull;
  int line = 1;
  double number = 0;  ///< For a boolean, 0 or 1.
  std::string text;
  std::string key;  ///< Its name in the object that holds it.
  std::vector<JsonValue> children;
};

/// Keys whose values would take too much memory as they stand.
struct BulkKeys {
  std::vector<std::string_view> packed;   ///< A list of whole numbers becomes a text, with a comma after each.
  std::vector<std::string_view> skipped;  ///< Left out.
};

/// Parses JSON with comments and trailing commas. `file` is for messages. Throws InputError.
JsonValue parse_json(std::string_view bytes, const std::string& file, const BulkKeys& bulk = {});

}  // namespace skulk

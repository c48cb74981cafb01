#pragma once

#include "skulk/geometry/shapes.hpp"
#include "skulk/level/json_document.hpp"

// Makes JSON values that carry the line of whatever they were made from.
namespace skulk::import::json {

/// Coordinates are rounded to a micrometre, so that shapes which meet in the editor meet exactly.
inline constexpr double kPrecision = 1e-6;
double rounded(double metres);

JsonValue boolean(bool value);
JsonValue number(double value);
JsonValue text(std::string value);
JsonValue list();
JsonValue object();
JsonValue point(Vec2 at);
JsonValue points(const Polygon& polygon);
/// An object with a `rect` or a `polygon`.
JsonValue shape(const Polygon& polygon);

/// Adds a member to an object, or an item to a list.
JsonValue& add(JsonValue& parent, std::string_view key, JsonValue value);
/// The member with this key, which is added as `empty` if there is none.
JsonValue& member(JsonValue& object, std::string_view key, JsonValue empty);
/// Gives a line to a value and to all in it.
JsonValue on_line(int line, JsonValue value);

/// The text of a level, with a line for each thing in it.
std::string write(const JsonValue& root);

}  // namespace skulk::import::json

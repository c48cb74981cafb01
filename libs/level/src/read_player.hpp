#pragma once

#include "read_shapes.hpp"

namespace skulk {

Player read_player(const FieldReader& object, ShapeReader& shapes);

}  // namespace skulk

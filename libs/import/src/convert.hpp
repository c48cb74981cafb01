#pragma once

#include "drawing.hpp"
#include "skulk/import/import.hpp"
#include "vocabulary.hpp"

namespace skulk::import {

/// Makes a level of a drawing, and checks it. Throws InputError.
OpenedLevel convert(const Drawing& drawing, Vocabulary vocabulary, const ImportOptions& options);
/// Whether a drawing has a goal or a guard, and so was made for Skulk.
bool is_marked_up(const Drawing& drawing, const Vocabulary& vocabulary);

}  // namespace skulk::import

#pragma once

#include "drawing.hpp"
#include "skulk/import/import.hpp"
#include "vocabulary.hpp"

namespace skulk::import {

/// Makes a level of a drawing, and checks it. Throws InputError.
OpenedLevel convert(const Drawing& drawing, Vocabulary vocabulary, const ImportOptions& options);
/// Whether a drawing has a goal or a guard, and so was made for Skulk.
bool is_marked_up(const Drawing& drawing, const Vocabulary& vocabulary);
/// Whether one that is not marked up seems to be a stealth level in its own words, and is not to be ignored.
bool seems_a_level(const Drawing& drawing, const Vocabulary& vocabulary);

}  // namespace skulk::import

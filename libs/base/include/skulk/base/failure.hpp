#pragma once

#include "skulk/base/problem.hpp"

namespace skulk {

/// Whatever went wrong with the work on a file, as an error that is safe to print. An InputError keeps its words, and
/// a problem that names no file is laid to this one.
InputError failure_in(const std::string& file, const std::exception& error);

}  // namespace skulk

#pragma once

#include "ground.hpp"

namespace skulk::import {

/// A mistake in a converted level, with things named as the editor names them, and each place as a tile too. `labels`
/// are by key of the level, such as `guards[2]`.
Problem in_editors_terms(Problem problem, const std::map<std::string, std::string>& labels, const Frame& frame);

}  // namespace skulk::import

#pragma once

#include "trial.hpp"

namespace skulk::rrt {

/// The planner `rrt`: from choke point to choke point, falling back when it is stuck, and going to a distraction when
/// the guards in the way can hear one.
Route run_attempts(Trial& trial);

}  // namespace skulk::rrt

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace skulk {

/// How a level is cut into parts that are searched one after another.
enum class Composition {
  kWhole,
  kMidpoint,       ///< In two, at the triangle that is half as far from the start as the goal is.
  kMultiMidpoint,  ///< In two, trying the middle of each simple path in turn.
  kChokePoints,    ///< At any number of narrow places. It has a search of its own, and ignores the improvements.
};

/// The thesis's changes to a plain RRT. `docs/planners.md` describes each.
struct Improvements {
  bool reachable_times = false;
  bool line_casts = false;
  bool distance_limit = false;
  bool stack_prevention = false;
  bool triangles = false;
  bool frontier = false;  ///< Has no effect without `triangles`.
  bool dag = false;
  bool simplified_dag = false;  ///< Has no effect without `dag`.

  friend bool operator==(const Improvements&, const Improvements&) = default;
};

/// A sampling planner. The default is the best one, `rrt`.
struct Planner {
  Composition composition = Composition::kChokePoints;
  Improvements improvements{};
};

/// `rrt`, and then the thesis's configurations from the plainest.
std::vector<std::string> planner_names();
std::optional<Planner> planner_named(std::string_view name);

}  // namespace skulk

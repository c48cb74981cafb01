skulk_layer(analysis
  SOURCES abilities.cpp analyze.cpp check.cpp dead_ends.cpp deeds.cpp explain.cpp hindrances.cpp inquirer.cpp
          lateness.cpp needs.cpp orders.cpp route_edits.cpp simulate.cpp slack.cpp snags.cpp strategies.cpp throws.cpp
          time_keeper.cpp variants.cpp
          best_times.cpp course.cpp examples.cpp fences.cpp gazetteer.cpp pitfalls.cpp
          wariness.cpp wary_routes.cpp ways.cpp windows.cpp
          maps/chart.cpp maps/choke_points.cpp maps/flood.cpp maps/lattice.cpp maps/route_flood.cpp maps/spreads.cpp
          maps/throw_map.cpp maps/timetables.cpp
          fix/additions.cpp fix/blockers.cpp fix/closings.cpp fix/demands.cpp fix/dial.cpp fix/draft.cpp fix/examiner.cpp
          fix/fix.cpp fix/guard_ladders.cpp fix/openings.cpp fix/timing_ladders.cpp
  USES skulk::solve
  HIDES skulk::base_internal skulk::level_internal skulk::planning skulk::rrt skulk::solve_internal fmt::fmt TBB::tbb)

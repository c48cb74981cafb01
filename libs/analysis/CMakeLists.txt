skulk_layer(analysis
  SOURCES analyze.cpp check.cpp dead_ends.cpp deeds.cpp explain.cpp inquirer.cpp lateness.cpp needs.cpp orders.cpp
          simulate.cpp slack.cpp snags.cpp strategies.cpp time_keeper.cpp variants.cpp
          maps/chart.cpp maps/choke_points.cpp maps/flood.cpp maps/lattice.cpp maps/spreads.cpp
  USES skulk::solve
  HIDES skulk::planning skulk::rrt skulk::solve_internal fmt::fmt TBB::tbb)

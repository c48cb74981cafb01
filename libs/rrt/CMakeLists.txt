skulk_layer(rrt
  SOURCES kd_tree.cpp line_casts.cpp planner.cpp rrt.cpp sample.cpp site.cpp sketch.cpp tree.cpp trial.cpp
          mesh/dag.cpp mesh/frontier.cpp mesh/mesh.cpp mesh/triangulate.cpp
          staged/flow_field.cpp staged/attempt.cpp staged/stage.cpp
          thesis/composition.cpp thesis/midpoints.cpp thesis/search.cpp
  USES skulk::world
  HIDES skulk::planning TBB::tbb)

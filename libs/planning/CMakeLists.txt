# What the solver and the sampling planners share. Its headers are for those two only, and are not part of the API.
skulk_layer(planning
  SOURCES blockers.cpp exposure.cpp futures.cpp timeline.cpp watch.cpp
  USES skulk::world
  HIDES hwy::hwy)
target_compile_definitions(skulk_planning PRIVATE HWY_COMPILE_ALL_ATTAINABLE)

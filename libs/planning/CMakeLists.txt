# What the solver, the sampling planners and the analysis share. Its headers are not part of the API.
skulk_layer(planning
  SOURCES blockers.cpp exposure.cpp futures.cpp timeline.cpp tripwires.cpp watch.cpp
  USES skulk::world
  HIDES hwy::hwy)
target_compile_definitions(skulk_planning PRIVATE HWY_COMPILE_ALL_ATTAINABLE)
set_source_files_properties(src/exposure.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

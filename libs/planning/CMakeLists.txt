# What the solver, the sampling planners and the analysis share. Its headers are not part of the API.
skulk_layer(planning
  SOURCES exposure.cpp forced_actions.cpp futures.cpp halo.cpp timeline.cpp seen_area.cpp sight_span.cpp
  USES skulk::world skulk::world_internal
  HIDES hwy::hwy)
target_compile_definitions(skulk_planning PRIVATE HWY_COMPILE_ALL_ATTAINABLE)
set_source_files_properties(src/exposure.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

skulk_layer(world
  SOURCES alarms.cpp area.cpp detection.cpp exposure_of_routes.cpp fact_history.cpp glimpses.cpp guard_model.cpp margin_sight.cpp mobility.cpp playback.cpp
          reach.cpp rules.cpp rules_of_routes.cpp scenes.cpp
          scripted_guards.cpp sight_tracker.cpp tree_guards.cpp verify.cpp verify_moves.cpp visibility.cpp walker.cpp world.cpp
          errands.cpp
  USES skulk::ai
  HIDES skulk::geometry_internal skulk::level_internal fmt::fmt)
target_link_libraries(skulk_world_internal INTERFACE skulk::geometry_internal skulk::level_internal)
